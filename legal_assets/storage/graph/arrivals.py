"""Fitting a few new decisions into a large graph, at a cost that depends on them alone."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, select, update

from legal_assets.core.work import batched
from legal_assets.storage.database import upsert
from legal_assets.storage.graph.tables import graph_criteria, graph_decisions, graph_terms

# Of those that share a ground with a new decision, the ones that are asked for their community.
_NEIGHBOURS = 20


def fit_in(connection: Connection, versions: Collection[str], replaced: Collection[str]) -> None:
    """Each takes the authority of its case and the community of its neighbours. No other changes."""
    rows = _rows(connection, versions)
    votes = _votes(connection, versions)
    placed = []
    for row in rows:
        of_its_case = select(graph_decisions.c.authority).where(graph_decisions.c.case_key == row.case_key)
        community = min(votes[row.version].items(), key=lambda vote: (-vote[1], vote[0]), default=[None])[0]
        placed.append(
            {"of": row.version, "authority": max(connection.scalars(of_its_case)), "community": community}
        )
    if placed:
        connection.execute(
            update(graph_decisions).where(graph_decisions.c.version == bindparam("of")), placed
        )

    counts = _terms(rows)
    counts.subtract(_terms(_rows(connection, replaced)))
    for some in batched(list(counts)):
        known = connection.execute(select(graph_terms).where(graph_terms.c.term.in_(some)))
        counts.update({row.term: row.decisions for row in known})
    upsert(connection, graph_terms, [{"term": term, "decisions": count} for term, count in counts.items()])
    for some in batched(term for term, count in counts.items() if count <= 0):
        connection.execute(delete(graph_terms).where(graph_terms.c.term.in_(some)))


def _rows(connection: Connection, versions: Collection[str]) -> list[Row[Any]]:
    return [
        row
        for some in batched(versions)
        for row in connection.execute(select(graph_decisions).where(graph_decisions.c.version.in_(some)))
    ]


def _terms(rows: list[Row[Any]]) -> Counter[str]:
    return Counter(term for row in rows for term in ["", *row.terms.split()])


def _votes(connection: Connection, versions: Collection[str]) -> dict[str, Counter[str]]:
    """Each ground has one vote, which is split among the communities of those that share it."""
    grounds = defaultdict(set)
    for some in batched(versions):
        query = select(*graph_criteria.c["concept", "version"]).where(graph_criteria.c.version.in_(some))
        for concept, version in connection.execute(query):
            grounds[concept].add(version)
    community = graph_decisions.c.community
    sharing = (
        select(community)
        .join(graph_criteria, graph_criteria.c.version == graph_decisions.c.version)
        .where(graph_criteria.c.concept == bindparam("concept"), community.is_not(None))
        .limit(_NEIGHBOURS)
    )
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for concept, having in sorted(grounds.items()):
        found: list[str] = list(connection.scalars(sharing, {"concept": concept}))
        for version in having:
            votes[version].update(found * (_NEIGHBOURS // max(len(found), 1)))
    return votes
