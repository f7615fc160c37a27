"""One node of the graph, with its edges and the passages that prove them."""

from collections.abc import Callable, Sequence

from legal_assets.caselaw.cited import article_label
from legal_assets.core.errors import NotFoundError
from legal_assets.core.ids import SpanId, split_chunk_id
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import open_graph, refer_to
from legal_assets.query.reasoning.rates import Tally, findings_of, name_of
from legal_assets.query.reasoning.results import Edge, Node
from legal_assets.query.standing import with_standing
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Finding, Link

_MOST_EDGES = 200


def get_node(reader: Reader, node_id: str) -> Node:
    """Open a node of the graph by its id, with its edges and the passage that proves each.

    Ids come from other replies: `decision:`, `criterion:`, `provision:`, `precedent:`, `fact:`, `judge:`,
    `panel:`, `passage:` and `community:`.
    """
    kind, _, name = node_id.partition(":")
    opener = _OPENERS.get(kind) if "\0" not in name else None
    node = opener(reader, open_graph(reader), node_id, name) if opener else None
    if node is None:
        raise NotFoundError(f"no node {node_id[:200]!r} is held")
    return node


def _decision(_: Reader, graph: CaseGraph, node_id: str, name: str) -> Node | None:
    cases = graph.cases(document_id=name)
    if not cases:
        return None
    case = cases[0]
    findings = graph.findings(version=case.version)
    links = graph.links(version=case.version)
    bench = ("judge", case.judge_node_id, case.judge), ("panel", case.panel_node_id, case.panel)
    outward = [
        *((relation, target, label, case.title) for relation, target, label in bench if target and label),
        *(("criterion", one.ground.node_id, one.label, graph.quote(one.proof)) for one in findings),
        *((one.relation, one.node_id, one.label, graph.quote(one.proof)) for one in links),
    ]
    edges = [
        Edge(
            relation=relation,
            direction="out",
            node_id=target,
            label=label,
            quote=quote,
            source_decision=case.title,
        )
        for relation, target, label, quote in outward
    ]
    citing = _links_to(graph, "precedent", case.case_key)
    return Node(
        id=node_id,
        type="decision",
        label=case.title,
        text=graph.text(case.version),
        decision=refer_to(graph, case),
        edges=(edges + _inward(graph, "precedent", citing))[:_MOST_EDGES],
        edge_count=len(edges) + len(citing),
    )


def _criterion(_: Reader, graph: CaseGraph, node_id: str, _name: str) -> Node:
    findings = findings_of(graph, node_id)
    rate = Tally.of(graph.cases_at(finding.proof.version for finding in findings).values()).rate
    edges = _inward(graph, "criterion", findings)
    return Node(
        id=node_id,
        type="criterion",
        label=name_of(findings),
        rate=rate,
        edges=edges,
        edge_count=len(findings),
    )


def _provision(reader: Reader, graph: CaseGraph, node_id: str, name: str) -> Node | None:
    """The statute's own chunk, with its amendments. Decisions cite by article."""
    document_id, span_id = split_chunk_id(name)
    library = reader.library
    held = [one for copy in library.documents([document_id])[:1] for one in library.provision(copy, span_id)]
    citing = _links_to(graph, "provision", name)
    if not (held or citing or (not span_id and library.documents([document_id]))):
        return None
    held[:1] = with_standing(library, held[:1])
    amendments = [
        Edge(
            relation=link.relation,
            direction="out",
            node_id="provision:" + SpanId.of(link.document_id, link.span_id),
            label=link.label,
            quote=held[0].chunk.text,
            source_decision=None,
        )
        for link in (held[0].links if held else [])
        if link.document_id
    ]
    return Node(
        id=node_id,
        type="provision",
        label=article_label(name),
        text="\n".join(one.chunk.live_text for one in held if one.chunk.status != "superseded") or None,
        held=bool(held) or not citing,
        edges=(amendments + _inward(graph, "provision", citing))[:_MOST_EDGES],
        edge_count=len(amendments) + len(citing),
    )


def _precedent(reader: Reader, graph: CaseGraph, node_id: str, name: str) -> Node | None:
    if held := graph.cases(case_key=name):
        return _decision(reader, graph, held[0].node_id, held[0].document_id)
    citing = _links_to(graph, "precedent", name)
    if not citing:
        return None
    edges = _inward(graph, "precedent", citing)
    return Node(
        id=node_id, type="precedent", label=citing[0].label, held=False, edges=edges, edge_count=len(citing)
    )


def _fact(_: Reader, graph: CaseGraph, node_id: str, name: str) -> Node | None:
    edges = _inward(graph, "fact", _links_to(graph, "fact", name))
    if not edges:
        return None
    return Node(
        id=node_id,
        type="fact",
        label=f"Fato em {edges[0].label}",
        text=edges[0].quote,
        edges=edges,
        edge_count=1,
    )


def _passage(reader: Reader, graph: CaseGraph, node_id: str, name: str) -> Node | None:
    document_id, span_id = split_chunk_id(name)
    cases = graph.cases(document_id=document_id)
    held = reader.library.by_spans((case.version, span_id) for case in cases)
    if not held:
        return None
    edges = [_member("passage", cases[0])]
    return Node(
        id=node_id, type="passage", label=cases[0].title, text=held[0].chunk.text, edges=edges, edge_count=1
    )


def _judge(_: Reader, graph: CaseGraph, node_id: str, name: str) -> Node | None:
    key = name.replace("-", " ")
    cases, dissents = graph.cases(judge_key=key), _links_to(graph, "dissent", key)
    if not (cases or dissents):
        return None
    edges = _inward(graph, "dissent", dissents) + [_member("judge", case) for case in cases[:_MOST_EDGES]]
    label = (cases[0].judge or key) if cases else dissents[0].label
    return Node(
        id=node_id,
        type="judge",
        label=label,
        edges=edges[:_MOST_EDGES],
        edge_count=len(cases) + len(dissents),
    )


def _panel(_: Reader, graph: CaseGraph, node_id: str, name: str) -> Node | None:
    tribunal, _colon, key = name.partition(":")
    cases = graph.cases(tribunal=tribunal, panel_key=key.replace("-", " "))
    if not cases:
        return None
    edges = [_member("panel", case) for case in cases[:_MOST_EDGES]]
    return Node(
        id=node_id, type="panel", label=f"{tribunal}, {cases[0].panel}", edges=edges, edge_count=len(cases)
    )


def _community(_: Reader, graph: CaseGraph, node_id: str, name: str) -> Node | None:
    cases = graph.cases(community=name)
    if not cases:
        return None
    edges = [_member("community", case) for case in cases[:_MOST_EDGES]]
    return Node(id=node_id, type="community", label=f"Comunidade {name}", edges=edges, edge_count=len(cases))


def _links_to(graph: CaseGraph, relation: str, target: str) -> list[Link]:
    return graph.links(target=target, relation=relation)


def _inward(graph: CaseGraph, relation: str, edges: Sequence[Finding | Link]) -> list[Edge]:
    """From the decisions that make them: first-hand ones and higher courts first."""
    cases = graph.cases_at(edge.proof.version for edge in edges)
    proofs = [(cases[edge.proof.version], edge.proof) for edge in edges if edge.proof.version in cases]
    proofs.sort(key=lambda pair: (pair[0].second_hand, -pair[0].level, -pair[0].authority))
    return [
        _member(relation, case).model_copy(update={"quote": graph.quote(p)})
        for case, p in proofs[:_MOST_EDGES]
    ]


def _member(relation: str, case: Case) -> Edge:
    label = case.title + (" (ementa de segunda mão)" if case.second_hand else "")
    return Edge(
        relation=relation,
        direction="in",
        node_id=case.node_id,
        label=label,
        quote=case.title,
        source_decision=case.title,
    )


_OPENERS: dict[str, Callable[[Reader, CaseGraph, str, str], Node | None]] = {
    "decision": _decision,
    "criterion": _criterion,
    "provision": _provision,
    "precedent": _precedent,
    "fact": _fact,
    "passage": _passage,
    "judge": _judge,
    "panel": _panel,
    "community": _community,
}
