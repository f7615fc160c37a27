"""Every copy of every document, active or not: the writer's side of the catalogue."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Engine, bindparam, delete, func, insert, select, update

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import APART_MARK_LENGTH, Document, DocumentInfo, Finding, plain_id
from legal_assets.core.effect import Effect
from legal_assets.core.held import Copy, DocumentKey, Held, Source, text_hash
from legal_assets.core.text import digest
from legal_assets.core.work import batched
from legal_assets.references.ids import act_year
from legal_assets.storage.database import upsert
from legal_assets.storage.former_ids import hand_down_ids
from legal_assets.storage.precedence import in_turn
from legal_assets.storage.tables import (
    COPIES,
    chunks,
    cited_acts,
    copies,
    copy_from_row,
    copy_texts,
    generations,
    sources,
)
from legal_assets.storage.timelines import undated, write_facts

_INFO = TypeAdapter(DocumentInfo)
_EFFECT = TypeAdapter(Effect)
# The fields that stored versions were made from.
_VERSIONED = {field.name for field in fields(Effect)} - {"named", "whole", "becomes", "shift", "amount"}
_DATED_AT_ONCE = 50
SERVED = copies.c.turn.is_not(None)


@dataclass(frozen=True, slots=True)
class NewCopy:
    source: Source
    document: Document
    origin_stats: dict[str, Any]
    # Part of its version. `Catalogue.date` stores them, with the rest of its dated facts.
    effects: Sequence[Effect] = ()


class Catalogue:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def stage(self, new_copies: Iterable[NewCopy]) -> list[str]:
        """Stores copies, unseen by readers, and gives their versions. Staging one again changes nothing."""
        with self._engine.begin() as connection:
            return [_stage(connection, new, position) for position, new in enumerate(new_copies)]

    def copies(self, *conditions: ColumnElement[bool]) -> list[Copy]:
        query = COPIES.where(*conditions).order_by(sources.c.location, copies.c.position)
        with self._engine.connect() as connection:
            return [copy_from_row(row) for row in connection.execute(query)]

    def by_versions(self, versions: Iterable[str]) -> list[Copy]:
        return [copy for some in batched(versions) for copy in self.copies(copies.c.version.in_(some))]

    def of_project(self, project: str) -> list[Copy]:
        return self.copies(copies.c.project == project)

    def of_sources(self, source_ids: Iterable[str]) -> list[Copy]:
        return [copy for ids in batched(source_ids) for copy in self.copies(copies.c.source_id.in_(ids))]

    def copies_of(self, keys: Collection[DocumentKey]) -> list[Copy]:
        """The published copies of these documents."""
        return self._of_documents(keys, copies.c.ready)

    def namesakes(self, keys: Collection[DocumentKey]) -> list[Copy]:
        """Every copy, published or not, that has one of these ids or was set apart from one that has."""
        unmarked = func.substr(copies.c.document_id, APART_MARK_LENGTH + 2)
        found = (
            self.copies(copies.c.document_id.in_(ids) | unmarked.in_(ids))
            for ids in batched({document_id for _, document_id in keys}, 10_000)
        )
        return [copy for some in found for copy in some if (copy.project, plain_id(copy.document_id)) in keys]

    def outdated_by(self, arriving: Collection[Copy]) -> set[Copy]:
        """What an earlier release, other settings or another stated jurisdiction made of the same files."""
        read_at = {(copy.project, copy.location, copy.sha256): copy.read_at for copy in arriving}
        ids = {(copy.location, copy.document_id) for copy in arriving}
        renamed = {
            copy
            for hashes in batched({copy.sha256 for copy in arriving})
            for copy in self.copies(sources.c.sha256.in_(hashes))
            if copy.read_at < read_at.get((copy.project, copy.location, copy.sha256), "")
            and (copy.location, copy.document_id) not in ids
        }
        return (set(self.of_sources({copy.source_id for copy in arriving})) | renamed) - set(arriving)

    def active(self, keys: Collection[DocumentKey] | None = None) -> dict[DocumentKey, Copy]:
        """The best copy of each document, which is the one that the owner sees."""
        is_active = copies.c.turn == 0
        found = self.copies(is_active) if keys is None else self._of_documents(keys, is_active)
        return {copy.key: copy for copy in found}

    def served(self, keys: Collection[DocumentKey] | None = None) -> list[Copy]:
        """The copies that some caller sees: the active ones and their stand-ins."""
        return self.copies(SERVED) if keys is None else self._of_documents(keys, SERVED)

    def winners(
        self, keys: Collection[DocumentKey], arriving: Iterable[Copy] = (), leaving: Iterable[Copy] = ()
    ) -> list[Copy]:
        """The copies to serve once some have arrived and others left, each document's best first."""
        rivals: dict[DocumentKey, list[Copy]] = defaultdict(list)
        for copy in {*self.copies_of(keys), *arriving} - set(leaving):
            rivals[copy.key].append(copy)
        return [copy for _, group in sorted(rivals.items()) for copy in in_turn(group)]

    def settle(self) -> None:
        """Ranks again the copies of every document that has several."""
        held = Counter(copy.key for copy in self.copies(copies.c.ready))
        self.activate(self.winners([key for key, count in held.items() if count > 1]))

    def summaries(self, versions: Iterable[str]) -> dict[str, tuple[dict[str, Any], list[Finding]]]:
        """The `origin_stats` and findings of each."""
        query = select(copies.c.version, copies.c.origin_stats, copy_texts.c.info).join(copy_texts)
        with self._engine.connect() as connection:
            return {
                row.version: (row.origin_stats, _INFO.validate_json(row.info).findings)
                for some in batched(versions)
                for row in connection.execute(query.where(copies.c.version.in_(some)))
            }

    def date(self, versions: Iterable[str] | None = None) -> int:
        """Stores the dated facts of those acts that lack them, and gives their number."""
        lacking = undated(self._engine, versions)
        for some in batched(lacking, _DATED_AT_ONCE):
            documents = [(copy.version, self.document(copy)) for copy in self.by_versions(some)]
            with self._engine.begin() as connection:
                for version, document in documents:
                    write_facts(connection, version, document)
        return len(lacking)

    def activate(
        self, winners: Iterable[Copy], arriving: Iterable[Copy] = (), leaving: Collection[Copy] = ()
    ) -> None:
        """One transaction: readers see all the old copies or all the new. `winners` are in their order."""
        winners, arriving = list(winners), list(arriving)
        self.date(copy.version for copy in (*winners, *arriving))
        turns: Counter[DocumentKey] = Counter()
        wanted: dict[str, tuple[int | None, bool, bool]] = {}
        for copy in winners:
            wanted[copy.version] = (turns[copy.key], copy.pinned, copy.unconfirmed)
            turns[copy.key] += 1
        for copy in self.served(turns):
            wanted.setdefault(copy.version, (None, False, copy.unconfirmed))
        state = copies.c["turn", "pinned", "unconfirmed"]
        with self._engine.begin() as connection:
            moved = [
                {"of": version, **dict(zip(state.keys(), wanted[version], strict=True))}
                for some in batched(wanted)
                for version, *now in connection.execute(
                    select(copies.c.version, *state).where(copies.c.version.in_(some))
                )
                if tuple(now) != wanted[version]
            ]
            for versions in batched(copy.version for copy in arriving):
                connection.execute(update(copies).where(copies.c.version.in_(versions)).values(ready=True))
            if moved:
                connection.execute(update(copies).where(copies.c.version == bindparam("of")), moved)
            if moved or leaving:
                count_revision(connection)
            hand_down_ids(connection, leaving, arriving)
            for versions in batched(copy.version for copy in leaving):
                connection.execute(delete(copies).where(copies.c.version.in_(versions)))

    def held(self, copy: Copy) -> list[Held]:
        query = select(chunks.c.record).where(chunks.c.version == copy.version).order_by(chunks.c.ordinal)
        with self._engine.connect() as connection:
            found = [Chunk.from_json(record) for record in connection.scalars(query)]
        for chunk in found:
            chunk.sensitivity = copy.labels.sensitivity
        return [Held(chunk, copy, ordinal) for ordinal, chunk in enumerate(found)]

    def document(self, copy: Copy) -> Document:
        with self._engine.connect() as connection:
            row = connection.execute(select(copy_texts).where(copy_texts.c.version == copy.version)).one()
        return Document(_INFO.validate_json(row.info), row.text, [held.chunk for held in self.held(copy)])

    def _of_documents(self, keys: Collection[DocumentKey], condition: ColumnElement[bool]) -> list[Copy]:
        wanted = set(keys)
        return [
            copy
            for ids in batched({document_id for _, document_id in wanted})
            for copy in self.copies(copies.c.document_id.in_(ids), condition)
            if copy.key in wanted
        ]


def count_revision(connection: Connection) -> None:
    """Called with every change to what readers see."""
    connection.execute(
        update(generations).where(generations.c.active).values(revision=generations.c.revision + 1)
    )


def _stage(connection: Connection, new: NewCopy, position: int) -> str:
    source, document = new.source, new.document
    info = _INFO.dump_json(document.info).decode()
    records = [chunk.to_json() for chunk in document.chunks]
    # Not of the file's bytes: a page saved again with the same text is the same version.
    effect_records = [_EFFECT.dump_json(effect, include=_VERSIONED).decode() for effect in new.effects]
    version = digest(source.location, source.labels.stored_form, info, *records, *effect_records)

    placed = {"source_id": source.id, "position": position}
    read_before = connection.scalar(select(sources.c.read_at).join(copies).where(copies.c.version == version))
    if read_before:
        # Running an old batch again must not make the copy look older than it is.
        not_older = (
            select(sources).where(sources.c.id == source.id, sources.c.read_at >= read_before).exists()
        )
        connection.execute(update(copies).where(copies.c.version == version, not_older).values(placed))
        return version
    connection.execute(insert(copies), {"version": version, **placed, **_copy_row(new)})
    connection.execute(insert(copy_texts), {"version": version, "info": info, "text": document.text})
    chunk_rows = [
        {"version": version, "ordinal": ordinal, "record": record, "text_hash": text_hash(chunk)}
        | _pick(chunk, "span_id", "parent_id", "origin_reference", "origin_provision")
        for ordinal, (chunk, record) in enumerate(zip(document.chunks, records, strict=True))
    ]
    connection.execute(insert(chunks), chunk_rows)
    named = {act for chunk in document.chunks for act in chunk.mentions}
    upsert(connection, cited_acts, [{"version": version, "act": act} for act in named])
    return version


def _copy_row(new: NewCopy) -> dict[str, Any]:
    document = new.document
    decision, is_standard = document.chunks[0].decision, document.info.document_id.startswith("NR-")
    return {
        **_pick(new.source.labels, "project", "sensitivity", "setor"),
        **_pick(document.info, "document_id", "kind", "title", "date", "edition", "amended_through"),
        "ready": False,
        "unconfirmed": not new.source.vouched
        and bool(decision or act_year(document.info.document_id) or is_standard),
        "case_number": decision.numero if decision else None,
        "scanned": any(chunk.media == "image" for chunk in document.chunks),
        "paged": any(chunk.regions for chunk in document.chunks),
        "length": len(document.text),
        "chunk_count": len(document.chunks),
        "origin_stats": new.origin_stats,
    }


def _pick(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
