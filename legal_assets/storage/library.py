"""Reading the active copies, as one caller may see them. Every query goes through here."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Engine, FromClause, Row, Select, and_, or_, select, tuple_

from legal_assets.core.batching import batched
from legal_assets.core.chunk import Chunk, Sensitivity
from legal_assets.core.document import DocumentInfo
from legal_assets.core.effect import Effect
from legal_assets.core.labels import DEFAULT_PROJECT, SENSITIVITIES
from legal_assets.statutes.effects.powers import within_powers
from legal_assets.storage.precedence import best_copy
from legal_assets.storage.records import COPIES, Copy, Held, copy_from_row
from legal_assets.storage.tables import chunks, copies, copy_texts, effects, speaker_names

_INFO = TypeAdapter(DocumentInfo)
_EFFECT = TypeAdapter(Effect)
_PAIRS_A_QUERY = 100
_RIVALS = copies.alias("rivals")


@dataclass(frozen=True, slots=True)
class View:
    """Which copies exist for a caller. None means no limit."""

    sensitivities: tuple[Sensitivity, ...] = SENSITIVITIES
    projects: tuple[str, ...] | None = None
    setor: str | None = None
    # The projects whose acts may change those of other projects.
    law_projects: tuple[str, ...] = (DEFAULT_PROJECT,)
    # Of the best copies in this view, only those at these levels.
    only: tuple[Sensitivity, ...] | None = None

    def believes(self, speaker: Copy, about: Copy | None) -> bool:
        """Whether one copy's word counts about another, or about an act that is not held."""
        if about is None:
            return not speaker.unconfirmed or self.projects in (None, (speaker.project,))
        if speaker.project == about.project:
            return about.unconfirmed or not speaker.unconfirmed
        return speaker.project in self.law_projects and not speaker.unconfirmed

    def admits(self, table: FromClause) -> ColumnElement[bool]:
        conditions: list[ColumnElement[bool]] = [
            table.c.turn.is_not(None),
            table.c.sensitivity.in_(self.sensitivities),
        ]
        if self.projects is not None:
            conditions.append(table.c.project.in_(self.projects))
        if self.setor is not None:
            conditions.append(table.c.setor == self.setor)
        if self.projects is None and self.setor is None:
            # What a limited token calls law is law only for those who look inside its limits.
            conditions.append(~table.c.unconfirmed)
        return and_(*conditions)


class Library:
    """Every chunk is loaded by `chunks`, so a subclass that masks there leaves no way round."""

    def __init__(self, engine: Engine, view: View | None = None) -> None:
        self.engine = engine
        self.view = view or View()

    @cached_property
    def visible(self) -> ColumnElement[bool]:
        """True of the rows of `copies` that are the best, in their project, that the view admits."""
        better = select(_RIVALS.c.version).where(
            _RIVALS.c.document_id == copies.c.document_id,
            _RIVALS.c.project == copies.c.project,
            _RIVALS.c.turn < copies.c.turn,
            self.view.admits(_RIVALS),
        )
        narrowed = [] if self.view.only is None else [copies.c.sensitivity.in_(self.view.only)]
        return and_(self.view.admits(copies), or_(copies.c.turn == 0, ~better.exists()), *narrowed)

    def copies(self, *conditions: ColumnElement[bool]) -> list[Copy]:
        """The active copies that meet conditions on the `copies` table."""
        query = COPIES.where(self.visible, *conditions).order_by(copies.c.document_id, copies.c.project)
        return [copy_from_row(row) for row in self._rows(query)]

    def documents(self, document_ids: Collection[str]) -> list[Copy]:
        """One copy for each project that holds the document."""
        return [copy for ids in batched(document_ids) for copy in self.copies(copies.c.document_id.in_(ids))]

    def best(self, found: Collection[Copy]) -> Copy:
        """Of one document's copies in several projects."""
        return best_copy(found, self.view.law_projects)

    def document(self, document_id: str) -> Copy | None:
        found = self.documents([document_id])
        return self.best(found) if found else None

    def decisions(self, numero: str) -> list[Copy]:
        """The decisions with this case number, in digits."""
        return self.copies(copies.c.case_number == numero)

    def info(self, copy: Copy) -> DocumentInfo:
        [row] = self._rows(select(copy_texts.c.info).where(copy_texts.c.version == copy.version))
        return _INFO.validate_json(row.info)

    def chunks(self, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Held]:
        """The chunks that meet conditions on `chunks` and `copies`, each document's in reading order."""
        query = (
            COPIES.add_columns(chunks.c.ordinal, chunks.c.record)
            .join(chunks, chunks.c.version == copies.c.version)
            .where(self.visible, *conditions)
            .order_by(copies.c.document_id, copies.c.project, chunks.c.ordinal)
            .limit(limit)
        )
        by_version: dict[str, Copy] = {}
        found = []
        for row in self._rows(query):
            if row.version not in by_version:
                by_version[row.version] = copy_from_row(row)
            copy = by_version[row.version]
            chunk = Chunk.from_json(row.record)
            chunk.sensitivity = copy.labels.sensitivity
            found.append(Held(chunk, copy, row.ordinal))
        self._name_speakers(found)
        return found

    def by_keys(self, keys: Iterable[str]) -> dict[str, Held]:
        """Index hits by their row keys. Those of inactive or hidden copies drop out."""
        pairs = [(version, int(ordinal)) for version, ordinal in (key.split(":") for key in keys)]
        return {held.key: held for held in self._in_copies(chunks.c.ordinal, pairs)}

    def by_spans(self, spans: Iterable[tuple[str, str]]) -> list[Held]:
        """The chunks at these (version, span_id)."""
        return self._in_copies(chunks.c.span_id, spans)

    def provision(self, copy: Copy, span_id: str) -> list[Held]:
        """That span, if the copy has it, with all that nests under its id."""
        nested = chunks.c.span_id.startswith(f"{span_id}#", autoescape=True)
        return self.chunks(chunks.c.version == copy.version, or_(chunks.c.span_id == span_id, nested))

    def children(self, held: Held) -> list[Held]:
        return self.chunks(chunks.c.version == held.copy.version, chunks.c.parent_id == held.chunk.chunk_id)

    def parents(self, held: Iterable[Held]) -> dict[str, Held]:
        """The parent of each chunk that has one, under the child's key."""
        wanted = {
            child.key: (child.copy.version, child.chunk.parent_id.removeprefix(f"{child.copy.document_id}#"))
            for child in held
            if child.chunk.parent_id
        }
        found = {
            (parent.copy.version, parent.chunk.span_id): parent for parent in self.by_spans(wanted.values())
        }
        return {key: found[span] for key, span in wanted.items() if span in found}

    def quoted(self, act_id: str, provision: str | None = None) -> list[Held]:
        """Text of that act which other held acts print: all of it, or one provision with its parts."""
        conditions = [chunks.c.origin_reference == act_id]
        if provision:
            nested = chunks.c.origin_provision.startswith(f"{provision}#", autoescape=True)
            conditions.append(or_(chunks.c.origin_provision == provision, nested))
        return self.chunks(*conditions)

    def effects(self, *conditions: ColumnElement[bool]) -> list[tuple[Copy, Effect]]:
        """The effects that meet conditions on the `effects` table, each with the copy that causes it."""
        query = (
            COPIES.add_columns(effects.c.record)
            .join(effects, effects.c.version == copies.c.version)
            .where(self.visible, *conditions)
            .order_by(copies.c.date, copies.c.document_id, effects.c.position)
        )
        # Judged here, since earlier releases stored whatever a document said.
        return [
            (copy_from_row(row), effect)
            for row in self._rows(query)
            if (effect := within_powers(row.document_id, _EFFECT.validate_json(row.record)))
        ]

    def _in_copies(self, column: ColumnElement[Any], pairs: Iterable[tuple[str, Any]]) -> list[Held]:
        # The pairs alone would be enough, but SQLite uses no index for them.
        return [
            held
            for some in batched(sorted(set(pairs)), _PAIRS_A_QUERY)
            for held in self.chunks(
                chunks.c.version.in_({version for version, _ in some}),
                column.in_({value for _, value in some}),
                tuple_(chunks.c.version, column).in_(some),
            )
        ]

    def _name_speakers(self, found: list[Held]) -> None:
        versions = {held.copy.version for held in found if held.chunk.speaker_label}
        if versions:
            rows = self._rows(select(speaker_names).where(speaker_names.c.version.in_(versions)))
            names = {(row.version, row.speaker_label): row.name for row in rows}
            for held in found:
                held.speaker_name = names.get((held.copy.version, held.chunk.speaker_label))

    def _rows(self, query: Select[Any]) -> list[Row[Any]]:
        with self.engine.connect() as connection:
            return list(connection.execute(query))
