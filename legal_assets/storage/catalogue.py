"""Every copy of every document, active or not: the writer's side of the catalogue."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import groupby
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Select,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from legal_assets.core.document import APART_MARK_LENGTH, Document, DocumentInfo, Finding, plain_id
from legal_assets.core.effect import Effect
from legal_assets.core.held import Copy, DocumentKey, Held, Source, text_hash
from legal_assets.core.text import digest
from legal_assets.core.work import batched
from legal_assets.references.ids import act_year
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
    held_from,
    sources,
)
from legal_assets.storage.timelines import undated, write_facts

_INFO = TypeAdapter(DocumentInfo)
_EFFECT = TypeAdapter(Effect)
# The fields that stored versions were made from.
_VERSIONED = {field.name for field in fields(Effect)} - {"named", "whole", "becomes", "shift", "amount"}
_LOADED_AT_ONCE, _STAGED_AT_ONCE = 50, 200
SERVED = copies.c.turn.is_not(None)


@dataclass(frozen=True, slots=True)
class NewCopy:
    source: Source
    document: Document
    origin_stats: dict[str, Any]
    # Part of its version. `Catalogue.date` stores them, with the rest of its dated facts.
    effects: Sequence[Effect] = ()


class _Stored(NamedTuple):
    version: str
    info: str
    records: list[str]

    @classmethod
    def of(cls, new: NewCopy) -> "_Stored":
        source, info = new.source, _INFO.dump_json(new.document.info).decode()
        records = [chunk.to_json() for chunk in new.document.chunks]
        effects = [_EFFECT.dump_json(effect, include=_VERSIONED).decode() for effect in new.effects]
        # Not of the file's bytes: a page saved again with the same text is the same version.
        return cls(
            digest(source.location, source.labels.stored_form, info, *records, *effects), info, records
        )


class Catalogue:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def stage(self, new_copies: Iterable[NewCopy]) -> list[str]:
        """Stores copies, unseen by readers, and gives their versions. Staging one again changes nothing."""
        with self._engine.begin() as connection:
            groups = batched(enumerate(new_copies), _STAGED_AT_ONCE)
            return [version for some in groups for version in _stage(connection, some)]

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
        for some in batched(lacking, _LOADED_AT_ONCE):
            documents = list(self.documents(self.by_versions(some)))
            with self._engine.begin() as connection:
                for copy, document in documents:
                    write_facts(connection, copy.version, document)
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
        return self.held_in([copy])

    def held_in(self, wanted: Iterable[Copy]) -> list[Held]:
        """In the order given, and each copy's in reading order."""
        found = []
        for some in batched(wanted):
            query = select(*chunks.c["version", "ordinal", "record"]).order_by(*chunks.primary_key)
            records = defaultdict(list)
            for version, ordinal, record in self._of_copies(query, some):
                records[version].append((ordinal, record))
            found += [held_from(copy, *stored) for copy in some for stored in records[copy.version]]
        return found

    def document(self, copy: Copy) -> Document:
        [(_, document)] = self.documents([copy])
        return document

    def documents(self, wanted: Iterable[Copy]) -> Iterator[tuple[Copy, Document]]:
        for some in batched(wanted, _LOADED_AT_ONCE):
            texts = {row.version: row for row in self._of_copies(select(copy_texts), some)}
            for copy, held in groupby(self.held_in(some), lambda one: one.copy):
                row = texts[copy.version]
                yield copy, Document(_INFO.validate_json(row.info), row.text, [one.chunk for one in held])

    def _of_copies(self, query: Select[Any], some: list[Copy]) -> Sequence[Any]:
        with self._engine.connect() as connection:
            versions = [copy.version for copy in some]
            return connection.execute(query.where(query.selected_columns.version.in_(versions))).all()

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


def _stage(connection: Connection, arriving: list[tuple[int, NewCopy]]) -> list[str]:
    stored = [_Stored.of(new) for _, new in arriving]
    query = select(copies.c.version).where(copies.c.version.in_([one.version for one in stored]))
    known = set(connection.scalars(query))
    rows: dict[Table, list[dict[str, Any]]] = {copies: [], copy_texts: [], chunks: [], cited_acts: []}
    again = []
    for (position, new), (version, info, records) in zip(arriving, stored, strict=True):
        placed, document = {"source_id": new.source.id, "position": position}, new.document
        if version in known:
            again.append((version, placed))
            continue
        known.add(version)
        rows[copies].append({"version": version, **placed, **_copy_row(new)})
        rows[copy_texts].append({"version": version, "info": info, "text": document.text})
        rows[chunks] += [
            {"version": version, "ordinal": ordinal, "record": record, "text_hash": text_hash(chunk)}
            | _pick(chunk, "span_id", "parent_id", "origin_reference", "origin_provision")
            for ordinal, (chunk, record) in enumerate(zip(document.chunks, records, strict=True))
        ]
        named = {act for chunk in document.chunks for act in chunk.mentions}
        rows[cited_acts] += [{"version": version, "act": act} for act in named]
    for table, values in rows.items():
        if values:
            connection.execute(insert(table), values)
    for version, placed in again:
        _place_again(connection, version, placed)
    return [one.version for one in stored]


def _place_again(connection: Connection, version: str, placed: dict[str, Any]) -> None:
    """Running an old batch again must not make the copy look older than it is."""
    read_before = connection.scalar(select(sources.c.read_at).join(copies).where(copies.c.version == version))
    not_older = select(sources).where(sources.c.id == placed["source_id"], sources.c.read_at >= read_before)
    connection.execute(update(copies).where(copies.c.version == version, not_older.exists()).values(placed))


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
