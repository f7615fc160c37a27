"""The graph as GraphML, for Gephi, Cytoscape or networkx."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from legal_assets.caselaw.cited import article_label
from legal_assets.core.effect import AMENDING
from legal_assets.storage.files import replacing
from legal_assets.storage.graph.nodes import Case
from legal_assets.storage.graph.reading import CaseGraph
from legal_assets.storage.library import Library

if TYPE_CHECKING:
    from networkx import MultiDiGraph

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CASE_FIELDS = (
    "tribunal",
    "form",
    "date",
    "outcome",
    "merits",
    "winner",
    "second_hand",
    "authority",
    "community",
)


def export_graphml(library: Library, path: Path) -> dict[str, int]:
    """Everything in the library's view. Each edge read from a text carries the `quote` that proves it."""
    import networkx

    source, graph = CaseGraph(library), networkx.MultiDiGraph()
    cases = {case.version: case for case in source.cases()}
    for case in cases.values():
        _add_case(graph, case)
    for finding in source.findings():
        if origin := cases.get(finding.proof.version):
            _add_node(graph, finding.ground.node_id, finding.label, denied=finding.ground.denied)
            _add_edge(graph, origin.node_id, finding.ground.node_id, "criterion", source.quote(finding.proof))
    held: dict[str, list[str]] = {}
    for case in cases.values():
        held.setdefault(case.case_key, []).append(case.node_id)
    for link in source.links():
        if origin := cases.get(link.proof.version):
            for target in held.get(link.target) or [link.node_id]:
                _add_node(graph, target, link.label)
                _add_edge(graph, origin.node_id, target, link.relation, source.quote(link.proof))
    _add_amendments(graph, library)
    with replacing(path) as partial:
        networkx.write_graphml(graph, partial)
    return {"nodes": graph.number_of_nodes(), "edges": graph.number_of_edges()}


def _add_case(graph: "MultiDiGraph", case: Case) -> None:
    _add_node(graph, case.node_id, case.title, **{name: getattr(case, name) for name in _CASE_FIELDS})
    for relation, node_id, label in (
        ("judge", case.judge_node_id, case.judge),
        ("panel", case.panel_node_id, case.panel),
    ):
        if node_id and label:
            _add_node(graph, node_id, label)
            _add_edge(graph, case.node_id, node_id, relation, case.title)


def _add_amendments(graph: "MultiDiGraph", library: Library) -> None:
    effects = [(copy, effect) for copy, effect in library.effects() if effect.kind in AMENDING]
    clauses = library.by_spans((copy.version, effect.span_id) for copy, effect in effects)
    wording = {held.chunk.chunk_id: held.chunk.text for held in clauses}
    for copy, effect in effects:
        clause = f"{copy.document_id}#{effect.span_id}"
        target = "#".join(filter(None, (effect.target_document, effect.target_provision)))
        for chunk_id in (clause, target):
            _add_node(graph, f"provision:{chunk_id}", article_label(chunk_id))
        _add_edge(graph, f"provision:{clause}", f"provision:{target}", effect.kind, wording.get(clause, ""))


def _add_node(graph: "MultiDiGraph", node_id: str, label: str, **fields: Any) -> None:
    if node_id not in graph:
        stated = {name: value for name, value in fields.items() if value is not None}
        graph.add_node(node_id, type=node_id.partition(":")[0], label=_NOT_XML.sub(" ", label), **stated)


def _add_edge(graph: "MultiDiGraph", origin: str, target: str, relation: str, quote: str) -> None:
    graph.add_edge(origin, target, relation=relation, quote=_NOT_XML.sub(" ", quote))
