"""What depends on all the active decisions together: merged criteria, authority, communities, term counts."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Engine, Row, Select, bindparam, delete, insert, select, update

from legal_assets.core.text import digest
from legal_assets.storage.catalogue import SERVED
from legal_assets.storage.graph.arrivals import fit_in
from legal_assets.storage.graph.tables import (
    graph_criteria,
    graph_decisions,
    graph_links,
    graph_state,
    graph_terms,
)
from legal_assets.storage.tables import copies

_SHORTEST_BASE = 3
_SHORTEST_THESIS = 8
_THESIS_OVERLAP = 0.8
_NEGATIONS = frozenset({"nao", "sem"})


def merge_keys(counts: Mapping[str, int]) -> dict[str, str]:
    """Each key that is a paraphrase, with the commoner key it goes into. Merges never chain."""
    order = sorted(counts, key=lambda key: (-counts[key], len(key), key))
    frequency: dict[str, int] = defaultdict(int)
    for key in order:
        for stem in key.split():
            frequency[stem] += 1

    merged: dict[str, str] = {}
    kept: dict[frozenset[str], str] = {}
    theses_by_stem: dict[str, list[frozenset[str]]] = defaultdict(list)
    for key in order:
        stems = frozenset(key.split())
        if len(stems) < _SHORTEST_THESIS:
            # "Falha na prestação do serviço aéreo" is "falha na prestação do serviço" and one word more.
            shorter = (stems - {stem} for stem in sorted(stems - _NEGATIONS) if len(stems) > _SHORTEST_BASE)
            rivals = [base for base in shorter if base in kept and counts[kept[base]] >= 2 * counts[key]]
        else:
            # Two sets that overlap this much share one of their rarest stems.
            by_rarity = sorted(stems, key=lambda stem: (frequency[stem], stem))
            rarest = by_rarity[: int(len(stems) * (1 - _THESIS_OVERLAP)) + 1]
            rivals = [
                other for stem in rarest for other in theses_by_stem[stem] if _same_thesis(stems, other)
            ]
            for stem in () if rivals else rarest:
                theses_by_stem[stem].append(stems)
        if rivals:
            merged[key] = max((kept[rival] for rival in rivals), key=lambda rival: (counts[rival], rival))
        else:
            kept[stems] = key
    return merged


def _same_thesis(one: frozenset[str], other: frozenset[str]) -> bool:
    return not (one ^ other) & _NEGATIONS and len(one & other) >= _THESIS_OVERLAP * len(one | other)


Rows = Sequence[Row[Any]]

_SEED = 0
_RESOLUTION = 3.0
_SMALLEST_COMMUNITY = 3
# Provisions and precedents cited this often are procedure, and would pull every subject together.
_HUB_SHARE = 0.02
_SMALLEST_HUB = 50


# A graph of up to this many decisions is always recomputed. A larger one, each time it grows by this factor.
_ALWAYS_WHOLE, _GROWTH = 2000, 1.1


def refresh_graph(
    engine: Engine, arrived: Collection[str] = (), replaced: Collection[str] = ()
) -> dict[str, int]:
    """Call it after copies are activated or removed. Told the change, a large graph may only fit it in.

    `arrived` are the versions newly served, and `replaced` those that are now only kept in their favour.
    """
    with engine.connect() as connection:
        stored = set(connection.scalars(select(graph_decisions.c.version)).all())
        versions = stored.difference(connection.scalars(select(copies.c.version).where(~SERVED)))
        fingerprint, seen = digest(*sorted(versions)), connection.scalar(select(graph_state.c.fingerprint))
    if seen == fingerprint:
        return {"refreshed": 0}
    gone = stored.intersection(replaced)
    before = versions.difference(arrived) | gone
    # After any other change, a removed or newly restricted decision would still count.
    if len(before) > _ALWAYS_WHOLE and _size(before) == _size(versions) and seen == digest(*sorted(before)):
        with engine.begin() as connection:
            fit_in(connection, versions - before, gone)
            connection.execute(update(graph_state).values(fingerprint=fingerprint))
        return {"refreshed": len(versions - before)}
    return _recompute(engine, fingerprint)


def _size(versions: Collection[str]) -> int:
    return int(math.log(len(versions), _GROWTH))


def _recompute(engine: Engine, fingerprint: str) -> dict[str, int]:
    with engine.connect() as connection:
        decisions = connection.execute(_active(graph_decisions, *graph_decisions.c)).all()
        columns = graph_criteria.c["version", "position", "key", "concept"]
        criteria = connection.execute(_active(graph_criteria, *columns)).all()
        cited = _active(graph_links, *graph_links.c["relation", "target"])
        links = connection.execute(cited.where(graph_links.c.relation.in_(("provision", "precedent")))).all()

    merged = merge_keys(Counter(key for key, _ in {(row.key, row.document_id) for row in criteria}))
    concepts = {row.key: digest(merged.get(row.key, row.key)) for row in criteria}
    authority = _authority(decisions, links)
    communities = _communities(decisions, links, [(concepts[row.key], row.document_id) for row in criteria])

    moved = [
        {"of": row.version, "at": row.position, "concept": concepts[row.key]}
        for row in criteria
        if row.concept != concepts[row.key]
    ]
    ranked = [
        {
            "of": row.version,
            "authority": authority[row.case_key],
            "community": communities.get(row.document_id),
        }
        for row in decisions
    ]
    with engine.begin() as connection:
        if moved:
            place = graph_criteria.c.version == bindparam("of"), graph_criteria.c.position == bindparam("at")
            connection.execute(update(graph_criteria).where(*place), moved)
        if ranked:
            connection.execute(
                update(graph_decisions).where(graph_decisions.c.version == bindparam("of")), ranked
            )
        for table, rows in (
            (graph_terms, _term_counts(decisions)),
            (graph_state, [{"fingerprint": fingerprint}]),
        ):
            connection.execute(delete(table))
            connection.execute(insert(table), rows)
    return {
        "refreshed": len(decisions),
        "criteria": len(set(concepts.values())),
        "merged": len(merged),
        "communities": len(set(communities.values())),
    }


def _active(table: Any, *columns: Any) -> Select[Any]:
    return select(*columns, copies.c.document_id, copies.c.sensitivity).join_from(table, copies).where(SERVED)


def _term_counts(decisions: Rows) -> list[dict[str, Any]]:
    by_document = {row.document_id: row.terms for row in sorted(decisions, key=lambda row: row.terms)}
    counts = Counter(term for stems in by_document.values() for term in stems.split())
    return [{"term": term, "decisions": count} for term, count in [("", len(by_document)), *counts.items()]]


def _authority(decisions: Rows, links: Rows) -> dict[str, float]:
    """Each case's PageRank over citations, on a log scale from 0 (never cited) to 1 (the highest held)."""
    held = {row.document_id: row.case_key for row in decisions}
    cases = sorted(set(held.values()))
    # A restricted decision casts no vote: the score is shown to callers who may not know of it.
    votes = (row for row in links if row.relation == "precedent" and row.sensitivity == "Publico")
    edges = {(held[row.document_id], row.target) for row in votes}
    public = {row.case_key for row in decisions if row.sensitivity == "Publico"}
    edges = {edge for edge in edges if edge[1] in public}
    if not edges:
        return dict.fromkeys(cases, 0.0)
    import networkx

    ranks = networkx.pagerank(networkx.DiGraph(sorted(edges)))
    lowest, highest = min(ranks.values()), max(ranks.values())
    span = math.log(highest / lowest) or 1.0
    return {case: round(math.log(ranks.get(case, lowest) / lowest) / span, 4) for case in cases}


def _communities(decisions: Rows, links: Rows, grounds: list[tuple[str, str]]) -> dict[str, str]:
    """Louvain over decisions and the criteria, provisions and precedents they share. Rare ones weigh most."""
    hub = max(_SMALLEST_HUB, _HUB_SHARE * len(decisions))
    sharing: dict[str, set[str]] = defaultdict(set)
    for row in links:
        sharing[row.target].add(row.document_id)
    sharing = defaultdict(
        set, {target: members for target, members in sharing.items() if len(members) <= hub}
    )
    for shared, document_id in [*grounds, *((row.case_key, row.document_id) for row in decisions)]:
        sharing[shared].add(document_id)
    edges = [
        (member, f" {shared}", math.log(1 + len(decisions) / len(members)))
        for shared, members in sorted(sharing.items())
        if len(members) > 1
        for member in sorted(members)
    ]
    if not edges:
        return {}
    import networkx

    # Numbered nodes: sets of strings iterate in an order that changes from one process to the next.
    names = sorted({name for edge in edges for name in edge[:2]})
    number = {name: position for position, name in enumerate(names)}
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (number[member], number[shared], weight) for member, shared, weight in edges
    )
    resolution = _RESOLUTION if len(decisions) > 1000 else 1.0
    found: dict[str, str] = {}
    for community in networkx.community.louvain_communities(
        graph, resolution=resolution, threshold=1e-3, seed=_SEED
    ):
        members = sorted(names[node] for node in community if not names[node].startswith(" "))
        if len(members) >= _SMALLEST_COMMUNITY:
            found |= dict.fromkeys(members, f"c{digest(*members, length=8)}")
    return found
