"""Reading the active copies, as one caller may see them. Every query goes through here."""

from collections.abc import Collection, Iterable, Mapping
from copy import copy as shallow_copy
from functools import cached_property
from typing import Any, Self

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Engine, Executable, Row, and_, func, or_, select, tuple_

from legal_assets.core.chunk import Sensitivity
from legal_assets.core.document import DocumentInfo
from legal_assets.core.effect import Effect
from legal_assets.core.held import Copy, Held
from legal_assets.core.history import Calendar, Step
from legal_assets.core.ids import SpanId
from legal_assets.core.work import batched
from legal_assets.statutes.effects.powers import within_powers
from legal_assets.statutes.effects.wording import quoted_place
from legal_assets.storage.precedence import best_copy, current
from legal_assets.storage.tables import (
    COPIES,
    chunks,
    copies,
    copy_from_row,
    copy_texts,
    effects,
    held_from,
    index_entries,
    sources,
    speaker_names,
    timelines,
)
from legal_assets.storage.timelines import CALENDAR_ROW, calendar_from, effect_from, steps_from
from legal_assets.storage.view import View

_INFO = TypeAdapter(DocumentInfo)
# On the tables that the method names. Only this package builds one.
Clause = ColumnElement[bool]

_PAIRS_A_QUERY = 100
_RIVALS = copies.alias("rivals")


class Library:
    """Every chunk is loaded by `chunks`, so a subclass that masks there leaves no way round."""

    # The levels that it shows masked.
    masked: tuple[Sensitivity, ...] = ()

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

    def copies(self, *conditions: Clause) -> list[Copy]:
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

    def ending_in(self, ending: str) -> list[Copy]:
        return self.copies(copies.c.document_id.endswith(ending, autoescape=True))

    def serials(self, start_of_id: str) -> set[int]:
        """The numbers that end the ids which begin so."""
        named = copies.c.document_id.startswith(start_of_id, autoescape=True)
        rows = self._rows(select(copies.c.document_id).where(self.visible, named))
        return {int(end) for row in rows if (end := row.document_id.removeprefix(start_of_id)).isdecimal()}

    def acts_with(self, part_of_id: str) -> list[Copy]:
        return self.copies(copies.c.document_id.contains(part_of_id, autoescape=True), copies.c.kind == "act")

    def by_versions(self, versions: Collection[str]) -> list[Copy]:
        return self.copies(copies.c.version.in_(versions)) if versions else []

    def largest(self, kinds: Collection[str], count: int) -> list[Copy]:
        order = copies.c.chunk_count.desc(), copies.c.document_id, copies.c.project
        query = select(copies.c.version).where(self.visible, copies.c.kind.in_(kinds)).order_by(*order)
        found = self.by_versions([row.version for row in self._rows(query.limit(count))])
        return sorted(found, key=lambda copy: -copy.chunk_count)

    def listed(self, offset: int, count: int) -> list[Copy]:
        """Acts first, and the longest of each kind first."""
        order = copies.c.kind, copies.c.chunk_count.desc(), copies.c.version
        query = select(copies.c.version).where(self.visible).order_by(*order).offset(offset).limit(count)
        versions = [row.version for row in self._rows(query)]
        return sorted(self.by_versions(versions), key=lambda copy: versions.index(copy.version))

    def count_by_kind(self) -> dict[str, int]:
        count = func.count().label("documents")
        query = select(copies.c.kind, count).where(self.visible).group_by(copies.c.kind)
        return {row.kind: row.documents for row in self._rows(query.order_by(count.desc(), copies.c.kind))}

    def awaits_vectors(self) -> bool:
        """Whether some copy is published, and its vectors are not yet indexed."""
        indexed = select(index_entries).where(
            index_entries.c.version == copies.c.version,
            index_entries.c.index_name != "lexical",
            index_entries.c.complete,
        )
        arriving = copies.c.source_id.in_(select(sources.c.id).where(~sources.c.done))
        return bool(
            self._rows(select(copies.c.version).where(arriving, self.visible, ~indexed.exists()).limit(1))
        )

    def origin_stats(self) -> list[dict[str, Any]]:
        return [row.origin_stats for row in self._rows(select(copies.c.origin_stats).where(self.visible))]

    def decisions(self, numero: str) -> list[Copy]:
        """The decisions with this case number, in digits."""
        return self.copies(copies.c.case_number.in_({numero, numero.lstrip("0")}))

    def info(self, copy: Copy) -> DocumentInfo:
        [row] = self._rows(select(copy_texts.c.info).where(copy_texts.c.version == copy.version))
        return _INFO.validate_json(row.info)

    def chunks(self, *conditions: Clause, limit: int | None = None) -> list[Held]:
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
            found.append(held_from(by_version[row.version], row.ordinal, row.record))
        self._name_speakers(found)
        return found

    def by_keys(self, keys: Iterable[str]) -> dict[str, Held]:
        """Index hits by their row keys. Those of inactive or hidden copies drop out."""
        pairs = [(version, int(ordinal)) for version, ordinal in (key.split(":") for key in keys)]
        return {held.key: held for held in self._in_copies(chunks.c.ordinal, pairs)}

    def by_spans(self, spans: Iterable[tuple[str, str]]) -> list[Held]:
        """The chunks at these (version, span_id)."""
        return self._in_copies(chunks.c.span_id, spans)

    def by_places(self, places: Iterable[tuple[str, str]]) -> list[Held]:
        """The chunks at these (document_id, span_id), in each project that holds the document."""
        wanted = set(places)
        if not wanted:
            return []
        ids, spans = map(set, zip(*wanted, strict=True))
        found = self.chunks(copies.c.document_id.in_(ids), chunks.c.span_id.in_(spans))
        return [one for one in found if (one.chunk.document_id, one.chunk.span_id) in wanted]

    def text_of(self, *held: Copy) -> list[Held]:
        return self.chunks(chunks.c.version.in_([copy.version for copy in held])) if held else []

    def openings(self, versions: Iterable[str]) -> list[Held]:
        """The first chunk of each."""
        return self._in_copies(chunks.c.ordinal, ((version, 0) for version in versions))

    def in_any_act(self, span_id: str, limit: int) -> list[Held]:
        return self.chunks(copies.c.kind == "act", chunks.c.span_id == span_id, limit=limit)

    def in_annexes(self, copy: Copy, span_id: str) -> list[Held]:
        return self.chunks(chunks.c.version == copy.version, chunks.c.span_id.like(f"ANEXO%#{span_id}"))

    def article(self, copy: Copy, span_id: str) -> list[Held]:
        """With its parts, in every wording."""
        return self.article_in([copy.version], span_id)

    def article_in(self, versions: Collection[str], span_id: str) -> list[Held]:
        return self.chunks(chunks.c.version.in_(versions), _under(chunks.c.span_id, span_id, "#~"))

    def siblings(self, copy: Copy, span_id: SpanId) -> list[SpanId]:
        """Those of its level under its parent. It need not exist itself."""
        start = SpanId.of(span_id.parent, f"{span_id.leaf.level}-")
        alike = chunks.c.span_id.startswith(start, autoescape=True), chunks.c.span_id.not_like(f"{start}%#%")
        query = select(chunks.c.span_id).join(copies).where(self.visible, chunks.c.version == copy.version)
        return [SpanId(row.span_id) for row in self._rows(query.where(*alike))]

    def provision(self, copy: Copy, span_id: str) -> list[Held]:
        """That span, if the copy has it, with all that nests under its id."""
        return self.chunks(chunks.c.version == copy.version, _under(chunks.c.span_id, span_id))

    def children(self, held: Held) -> list[Held]:
        # By the stored id, which a masked copy does not show.
        parent_id = copies.c.document_id + f"#{held.chunk.span_id}"
        return self.chunks(chunks.c.version == held.copy.version, chunks.c.parent_id == parent_id)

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
        within = [_under(chunks.c.origin_provision, provision)] if provision else []
        return self.chunks(chunks.c.origin_reference == act_id, *within)

    def mentioning(self, act_id: str) -> list[Held]:
        """The chunks of other acts that name it."""
        others = copies.c.kind == "act", copies.c.document_id != act_id
        found = self.chunks(*others, chunks.c.record.contains(f'"{act_id}"', autoescape=True))
        return [one for one in found if act_id in one.chunk.mentions]

    def printed_by(self, copy: Copy, provision: str) -> list[Held]:
        """Where this copy prints that provision of some other act."""
        return self.chunks(chunks.c.version == copy.version, chunks.c.origin_provision == provision)

    def effects(self, *conditions: Clause) -> list[tuple[Copy, Effect]]:
        """The effects that meet conditions on the `effects` table, each with the copy that causes it."""
        query = (
            COPIES.add_columns(effects.c.record)
            .join(effects, effects.c.version == copies.c.version)
            .where(self.visible, *conditions)
            .order_by(copies.c.date, copies.c.document_id, effects.c.position)
        )
        # Judged here, since earlier releases stored whatever a document said.
        rows = self._rows(query)
        by_version = {
            version: copy_from_row(row) for version, row in {row.version: row for row in rows}.items()
        }
        return [
            (by_version[row.version], effect)
            for row in rows
            if (effect := within_powers(row.document_id, effect_from(row.record)))
        ]

    def effects_by(self, held: Collection[Held]) -> list[tuple[Copy, Effect]]:
        """A clause may have hundreds of effects, and a quoted provision needs only its own."""
        own = [(one.copy.version, one.chunk.span_id) for one in held if not one.chunk.structure.quoted]
        quoted = [(one.copy.version, place) for one in held if (place := quoted_place(one.chunk))]
        return self.effects(
            effects.c.version.in_({one.copy.version for one in held}),
            tuple_(effects.c.version, effects.c.span_id).in_(own)
            | tuple_(effects.c.version, effects.c.target_provision).in_(quoted),
        )

    def effects_on(self, places: Collection[tuple[str, SpanId]]) -> list[tuple[Copy, Effect]]:
        """All that may reach the articles of these (act, span_id)."""
        articles = {(act, span_id.article) for act, span_id in places}
        return self.effects(
            effects.c.target_document.in_({act for act, _ in places}),
            effects.c.target_article.is_(None)
            | tuple_(effects.c.target_document, effects.c.target_article).in_(articles),
        )

    def effects_on_acts(self, acts: Collection[str]) -> list[tuple[Copy, Effect]]:
        return self.effects(effects.c.target_document.in_(acts)) if acts else []

    def amended_among(self, some: Collection[Copy]) -> set[str]:
        """The ids of those of them that are compiled or amended, and of the acts that they change."""
        versions, ids = [copy.version for copy in some], [copy.document_id for copy in some]
        query = select(effects.c.target_document).distinct()
        found = self._rows(query.where(effects.c.version.in_(versions) | effects.c.target_document.in_(ids)))
        return {row.target_document for row in found} | {
            one.document_id for one in some if one.edition == "compiled"
        }

    def calendars(self, acts: Collection[str]) -> list[tuple[Copy, Calendar]]:
        query = COPIES.add_columns(timelines.c.record).join(
            timelines, timelines.c.version == copies.c.version
        )
        query = query.where(self.visible, timelines.c.article == CALENDAR_ROW)
        return [
            (copy_from_row(row), calendar_from(row.record))
            for some in batched(acts)
            for row in self._rows(query.where(copies.c.document_id.in_(some)))
        ]

    def steps(self, wanted: Mapping[str, Collection[str] | None]) -> dict[str, tuple[Calendar, list[Step]]]:
        """For each version that this library gave out: its calendar, and the steps of those articles, or of
        all.
        """
        whole = [version for version, articles in wanted.items() if articles is None]
        query = select(timelines).order_by(timelines.c.version, timelines.c.position)
        rows = self._rows(query.where(timelines.c.version.in_(whole))) if whole else []
        by_version = [
            and_(timelines.c.version == version, timelines.c.article.in_([CALENDAR_ROW, *articles]))
            for version, articles in wanted.items()
            if articles is not None
        ]
        rows += [
            row for some in batched(by_version, _PAIRS_A_QUERY) for row in self._rows(query.where(or_(*some)))
        ]
        read = {
            row.version: (calendar_from(row.record), list[Step]())
            for row in rows
            if row.article == CALENDAR_ROW
        }
        for row in rows:
            if row.article != CALENDAR_ROW:
                read[row.version][1].extend(steps_from(row.record))
        return read

    def first_publications(self, compiled: Collection[Copy]) -> dict[Copy, Copy]:
        """The original of each, if it is kept in the same project and the caller may see it."""
        permitted = self.view.permits(copies).label("permitted")
        ids = {copy.document_id for copy in compiled}
        rows = (
            self._rows(
                COPIES.add_columns(permitted).where(
                    copies.c.ready | self.visible, copies.c.document_id.in_(ids)
                )
            )
            if ids
            else []
        )
        allowed = {row.version for row in rows if row.permitted}
        originals = [one for one in current(list(map(copy_from_row, rows))) if one.edition == "original"]
        fitting = {
            copy: [
                one
                for one in originals
                if one.key == copy.key and one.version in allowed and self.view.believes(one, copy)
            ]
            for copy in compiled
        }
        return {copy: self.best(found) for copy, found in fitting.items() if found}

    def including(self, kept: Collection[Copy]) -> Self:
        """This library, also showing these copies. It is for the caller to know that they may be seen."""
        wider = shallow_copy(self)
        wider.visible = or_(self.visible, copies.c.version.in_([copy.version for copy in kept]))
        return wider if kept else self

    def effects_on_held_acts(self) -> list[tuple[Copy, Effect]]:
        return self.effects(effects.c.target_document.in_(select(_RIVALS.c.document_id)))

    def changed_acts(self, start_of_id: str) -> set[str]:
        found = self.effects(effects.c.target_document.startswith(start_of_id, autoescape=True))
        return {effect.target_document for _, effect in found}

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

    def _rows(self, query: Executable) -> list[Row[Any]]:
        with self.engine.connect() as connection:
            return list(connection.execute(query).all())


def text_and_names(engine: Engine, version: str) -> tuple[str, str, str]:
    """A copy's whole text, title and location, whoever is asking."""
    query = select(copy_texts.c.text, copies.c.title, sources.c.location).join_from(copy_texts, copies)
    with engine.connect() as connection:
        return tuple(connection.execute(query.join(sources).where(copies.c.version == version)).one())


def _under(column: ColumnElement[str], span_id: str, marks: str = "#") -> Clause:
    return or_(column == span_id, *(column.startswith(span_id + mark, autoescape=True) for mark in marks))
