"""Reading the graph through a library's view, so that counts and labels hold only what the caller may see."""

import math
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, func, select

from legal_assets.core.batching import batched
from legal_assets.storage.graph.nodes import Case, Finding, Ground, Link, Passage
from legal_assets.storage.graph.tables import graph_criteria, graph_decisions, graph_links, graph_terms
from legal_assets.storage.library import Library
from legal_assets.storage.tables import copies, copy_texts

Condition = ColumnElement[bool]

_CASE_COLUMNS = [
    (graph_decisions if name in graph_decisions.c else copies).c[name] for name in Case.__slots__
]
_FINDING_COLUMNS = graph_criteria.c[
    "concept", "denied", "refused", "kind", "key", "label", "terms", "version", "proof_start", "proof_end"
]
_LINK_COLUMNS = graph_links.c["relation", "target", "label", "version", "proof_start", "proof_end"]


class CaseGraph:
    """Text is not masked here: give it a library that holds only what the caller may read in the clear."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._texts: dict[str, str] = {}

    def select(self, table: Table, *columns: Any) -> Select[Any]:
        """Over one of the graph's tables joined to its decision and copy, visible rows only."""
        joined = graph_decisions.join(copies)
        if table is not graph_decisions:
            joined = joined.join(table, table.c.version == copies.c.version)
        return select(*columns).select_from(joined).where(self.library.visible)

    def rows(self, query: Select[Any]) -> list[Any]:
        with self.library.engine.connect() as connection:
            return list(connection.execute(query).all())

    def cases(self, *conditions: Condition, limit: int | None = None) -> list[Case]:
        """The most authoritative first. A decision held in several projects comes once."""
        order = graph_decisions.c.authority.desc(), copies.c.document_id, graph_decisions.c.second_hand
        query = self.select(graph_decisions, *_CASE_COLUMNS).where(*conditions).order_by(*order).limit(limit)
        found: dict[str, Case] = {}
        for row in self.rows(query):
            found.setdefault(row.document_id, Case(*row))
        return list(found.values())

    def cases_at(self, versions: Iterable[str]) -> dict[str, Case]:
        found = (self.cases(graph_decisions.c.version.in_(some)) for some in batched(set(versions), 10_000))
        return {case.version: case for cases in found for case in cases}

    def findings(self, *conditions: Condition) -> list[Finding]:
        order = copies.c.document_id, graph_criteria.c.position
        rows = self.rows(self.select(graph_criteria, *_FINDING_COLUMNS).where(*conditions).order_by(*order))
        return [
            Finding(Ground(concept, denied), refused, kind, key, label, terms, Passage(version, start, end))
            for concept, denied, refused, kind, key, label, terms, version, start, end in rows
        ]

    def links(self, *conditions: Condition) -> list[Link]:
        order = copies.c.document_id, graph_links.c.position
        rows = self.rows(self.select(graph_links, *_LINK_COLUMNS).where(*conditions).order_by(*order))
        return [Link(relation, target, label, Passage(*proof)) for relation, target, label, *proof in rows]

    def decisions_by(self, column: Any, values: Collection[str]) -> dict[str, int]:
        """How many decisions have each of these concepts, or link to each of these targets."""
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
