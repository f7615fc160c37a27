"""Reading the graph through a library's view, so that counts and labels hold only what the caller may see."""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import Any, Literal

from sqlalchemy import ColumnElement, Select, Table, func, select

from legal_assets.caselaw.record import STATEMENT_FORMS
from legal_assets.core.work import batched
from legal_assets.storage.graph.nodes import Case, Finding, Ground, Link, Passage
from legal_assets.storage.graph.tables import graph_criteria, graph_decisions, graph_links, graph_terms
from legal_assets.storage.library import Clause, Library
from legal_assets.storage.tables import copies, copy_texts

Condition = ColumnElement[bool]
_DATED_FIRST_HAND = (
    ~graph_decisions.c.second_hand
    & copies.c.date.is_not(None)
    & graph_decisions.c.form.not_in(STATEMENT_FORMS)
)
_KIND = graph_decisions.c["tribunal", "form", "community"]

_CASE_COLUMNS = [
    (graph_decisions if name in graph_decisions.c else copies).c[name] for name in Case.__slots__
]
_FINDING_COLUMNS = graph_criteria.c[
    "concept", "denied", "refused", "kind", "key", "label", "terms", "version", "proof_start", "proof_end"
]
_LINK_COLUMNS = graph_links.c["relation", "target", "label", "version", "proof_start", "proof_end"]


class CaseGraph:
    """Text is not masked here: give it a library that holds only what the caller may read in the clear.

    `where` names fields of the node or edge, or of its decision, each with its value or a collection of them,
    and `since` a first day. The documents in `without` are in no reply and no count.
    """

    def __init__(self, library: Library, without: Collection[str] = ()) -> None:
        self.library = library
        self._kept: list[Clause] = [copies.c.document_id.not_in(list(without))] if without else []
        if library.view.is_past:
            self._kept.append(copies.c.date.is_(None) | (copies.c.date <= library.view.day.isoformat()))
        self._texts: dict[str, str] = {}

    def select(self, table: Table, *columns: Any, **where: Any) -> Select[Any]:
        """Over one of the graph's tables joined to its decision and copy, visible rows only."""
        joined = graph_decisions.join(copies)
        if table is not graph_decisions:
            joined = joined.join(table, table.c.version == copies.c.version)
        conditions = self.library.visible, *self._kept, *_matching(table, where)
        return select(*columns).select_from(joined).where(*conditions)

    def rows(self, query: Select[Any]) -> list[Any]:
        with self.library.engine.connect() as connection:
            return list(connection.execute(query).all())

    def cases(self, *conditions: Condition, limit: int | None = None, **where: Any) -> list[Case]:
        """The most authoritative first. A decision held in several projects comes once."""
        order = graph_decisions.c.authority.desc(), copies.c.document_id, graph_decisions.c.second_hand
        query = self.select(graph_decisions, *_CASE_COLUMNS, **where).where(*conditions).order_by(*order)
        found: dict[str, Case] = {}
        for row in self.rows(query.limit(limit)):
            found.setdefault(row.document_id, Case(*row))
        return list(found.values())

    def cases_at(self, versions: Iterable[str]) -> dict[str, Case]:
        found = (self.cases(version=some) for some in batched(set(versions), 10_000))
        return {case.version: case for cases in found for case in cases}

    def findings(self, *conditions: Condition, **where: Any) -> list[Finding]:
        order = copies.c.document_id, graph_criteria.c.position
        rows = self.rows(
            self.select(graph_criteria, *_FINDING_COLUMNS, **where).where(*conditions).order_by(*order)
        )
        return [
            Finding(Ground(concept, denied), refused, kind, key, label, terms, Passage(version, start, end))
            for concept, denied, refused, kind, key, label, terms, version, start, end in rows
        ]

    def links(self, *conditions: Condition, **where: Any) -> list[Link]:
        order = copies.c.document_id, graph_links.c.position
        rows = self.rows(
            self.select(graph_links, *_LINK_COLUMNS, **where).where(*conditions).order_by(*order)
        )
        return [Link(relation, target, label, Passage(*proof)) for relation, target, label, *proof in rows]

    def names(self, field: Literal["judge", "panel"]) -> list[tuple[str, str, str]]:
        """The key, name and court of each, the busiest first."""
        key, tribunal = graph_decisions.c[f"{field}_key"], graph_decisions.c.tribunal
        query = self.select(graph_decisions, key, func.max(graph_decisions.c[field]), tribunal)
        grouped = query.where(key.is_not(None)).group_by(key, tribunal)
        return self.rows(grouped.order_by(func.count().desc(), key, tribunal))

    def document_ids(self, **where: Any) -> tuple[str, ...]:
        return tuple(
            {row[0]: None for row in self.rows(self.select(graph_decisions, copies.c.document_id, **where))}
        )

    def mentions(self, case_key: str, limit: int) -> list[tuple[Passage, str]]:
        """The sentences in which the latest first-hand decisions cite that precedent."""
        start, end = graph_links.c["proof_start", "proof_end"]
        citing = self.select(graph_links, copies.c.version, start, end, target=case_key).where(
            _DATED_FIRST_HAND
        )
        latest = citing.order_by(copies.c.date.desc(), copies.c.document_id).limit(limit).subquery()
        words = func.substr(
            copy_texts.c.text, latest.c.proof_start + 1, latest.c.proof_end - latest.c.proof_start
        )
        rows = self.rows(select(latest, words).join(copy_texts, copy_texts.c.version == latest.c.version))
        return [(Passage(*proof), sentence) for *proof, sentence in rows]

    def winners(self, **where: Any) -> list[tuple[Ground, str]]:
        """Who won, once for each ground of each decision that counts in rates."""
        columns = *graph_criteria.c["concept", "denied"], graph_decisions.c.winner, copies.c.document_id
        query = self.select(graph_criteria, *columns, merits=True, second_hand=False, **where).distinct()
        return [(Ground(row.concept, row.denied), row.winner) for row in self.rows(query) if row.winner]

    def by_year(self, **where: Any) -> list[Any]:
        """Of dated first-hand decisions: `tribunal`, `form`, `community`, `year`, `decisions`, `latest`."""
        year = func.substr(copies.c.date, 1, 4).label("year")
        counts = (
            func.count(copies.c.document_id.distinct()).label("decisions"),
            func.max(copies.c.date).label("latest"),
        )
        query = self.select(graph_decisions, *_KIND, year, *counts, **where).where(_DATED_FIRST_HAND)
        return self.rows(query.group_by(*_KIND, "year"))

    def dated_grounds(self, **where: Any) -> list[Any]:
        """Of the same decisions: `tribunal`, `form`, `community`, `concept`, `denied` and `date`."""
        columns = *_KIND, *graph_criteria.c["concept", "denied"], *copies.c["date", "document_id"]
        return self.rows(self.select(graph_criteria, *columns, **where).where(_DATED_FIRST_HAND).distinct())

    def community_leaders(self, count: int) -> dict[str, str]:
        """For the largest communities, the version of the most cited first-hand decision."""
        of = graph_decisions.c
        sizes = (
            self.select(graph_decisions, of.community).where(of.community.is_not(None)).group_by(of.community)
        )
        central = self.select(graph_decisions, of.version).order_by(
            of.second_hand, of.authority.desc(), of.case_key
        )
        return {
            name: version
            for (name,) in self.rows(sizes.order_by(func.count().desc(), of.community).limit(count))
            for (version,) in self.rows(central.where(of.community == name).limit(1))
        }

    def decisions_by(self, column: Any, values: Collection[str]) -> dict[str, int]:
        """How many decisions have each of these as a "concept", or as a link's "target"."""
        named = {"concept": graph_criteria.c.concept, "target": graph_links.c.target}
        column = named.get(column, column)
        counted = self.select(column.table, column, func.count(copies.c.document_id.distinct())).group_by(
            column
        )
        found = (self.rows(counted.where(column.in_(some))) for some in batched(values, 10_000))
        return {value: count for rows in found for value, count in rows}

    def rarity(self, terms: Collection[str]) -> dict[str, float]:
        """The inverse document frequency of the stems that some decision has. It ranks and is never shown."""
        queries = (
            select(graph_terms).where(graph_terms.c.term.in_(["", *some])) for some in batched(terms, 10_000)
        )
        counts = {term: count for query in queries for term, count in self.rows(query)}
        total = counts.pop("", 0)
        return {term: math.log(1 + total / count) for term, count in counts.items()}

    def text(self, version: str) -> str:
        if version not in self._texts:
            rows = self.rows(self.select(copy_texts, copy_texts.c.text).where(copies.c.version == version))
            # The copy may have been replaced since its edges were read.
            self._texts[version] = rows[0].text if rows else ""
        return self._texts[version]

    def quote(self, passage: Passage) -> str:
        return self.text(passage.version)[passage.start : passage.end]


def _matching(table: Table, where: dict[str, Any]) -> Iterator[Condition]:
    for name, value in where.items():
        if name == "since":
            yield copies.c.date >= value
            continue
        column = next(one.c[name] for one in (table, graph_decisions, copies) if name in one.c)
        yield column == value if isinstance(value, str | bool) else column.in_(list(value))
