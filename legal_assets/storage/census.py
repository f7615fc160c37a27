"""Counts over every active document, in all projects and at all levels. They are for the operator alone."""

from collections import Counter
from typing import Any, NamedTuple

from sqlalchemy import Engine, Select, func, select, union

from legal_assets.core.effect import AMENDING
from legal_assets.core.work import batched
from legal_assets.references.ids import is_bill
from legal_assets.storage.tables import cited_acts, copies, effects, sources

_ACTIVE = copies.c.turn == 0


class Counted(NamedTuple):
    """The documents of one kind that one file gave."""

    kind: str
    location: str
    batch: str
    documents: int
    chunks: int


class Wanted(NamedTuple):
    """An act that is not held, with how many documents name it, and how many of those amend it."""

    act: str
    cited_by: int
    amended_by: int


class Census:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def by_file(self) -> list[Counted]:
        sums = func.count().label("documents"), func.sum(copies.c.chunk_count).label("chunks")
        keys = copies.c["kind", "source_id"]
        counted = select(*keys, *sums).where(_ACTIVE).group_by(*keys).subquery()
        columns = [(counted if name in counted.c else sources).c[name] for name in Counted._fields]
        query = select(*columns).join_from(counted, sources, counted.c.source_id == sources.c.id)
        return [Counted(*row) for row in self._rows(query)]

    def hosts(self) -> list[tuple[str, dict[str, Any]]]:
        """The id and `origin_stats` of each document that has external material."""
        has_some = copies.c.origin_stats["external"].as_integer() > 0
        return self._rows(select(*copies.c["document_id", "origin_stats"]).where(_ACTIVE, has_some))

    def acts_held(self, project: str) -> set[str]:
        query = select(copies.c.document_id).where(
            _ACTIVE, copies.c.kind == "act", copies.c.project == project
        )
        return {act for (act,) in self._rows(query)}

    def acts_not_held(self) -> list[Wanted]:
        """The most wanted first. A document counts once, however often it names the act."""
        amending = select(effects.c.version, effects.c.target_document.label("act")).where(
            effects.c.kind.in_(AMENDING)
        )
        cited = self._documents_by_act(union(select(cited_acts), amending).subquery())
        amended = self._documents_by_act(amending.subquery())
        is_held = select(copies.c.document_id).where(_ACTIVE, ~copies.c.unconfirmed)
        held = {
            act
            for some in batched(cited)
            for (act,) in self._rows(is_held.where(copies.c.document_id.in_(some)))
        }
        found = [Wanted(act, cited[act], amended[act]) for act in cited.keys() - held if not is_bill(act)]
        return sorted(found, key=lambda one: (-one.cited_by, -one.amended_by, one.act))

    def _documents_by_act(self, links: Any) -> Counter[str]:
        counted = select(links.c.act, func.count(copies.c.document_id.distinct()))
        joined = counted.join_from(links, copies, links.c.version == copies.c.version)
        return Counter(dict(self._rows(joined.where(_ACTIVE).group_by(links.c.act))))

    def _rows(self, query: Select[Any]) -> list[Any]:
        with self._engine.connect() as connection:
            return list(connection.execute(query).all())
