"""Opening the graph for a caller, and showing its decisions."""

from collections import Counter
from collections.abc import Collection, Iterable

from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.results import Coverage, DecisionRef, Provision
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Link, Passage
from legal_assets.storage.library import Library

_LONGEST_SUMMARY = 700


def open_graph(reader: Reader) -> CaseGraph:
    """Copies that the caller may see only masked stay out: a masked quote could not be verbatim."""
    return CaseGraph(Library(reader.library.engine, reader.access.clear_view))


def refer_to(graph: CaseGraph, case: Case, proof: Passage | None = None) -> DecisionRef:
    """With no passage given, it quotes the start of the ementa."""
    quote = graph.quote(proof or case.summary)
    if proof is None and len(quote) > _LONGEST_SUMMARY:
        quote = quote[: max(quote.rfind(". ", 0, _LONGEST_SUMMARY) + 1, 0) or _LONGEST_SUMMARY]
    return DecisionRef(
        node_id=case.node_id,
        document_id=case.document_id,
        citation=case.title,
        processo=case.processo,
        tribunal=case.tribunal,
        ministro=case.judge,
        orgao=case.panel,
        date=case.date,
        outcome=case.outcome,
        merits=case.merits,
        winner=case.winner,
        second_hand=case.second_hand,
        quote=quote,
        verified=bool(quote) and not case.second_hand,
        warnings=case.warnings,
    )


def coverage_of(cases: Collection[Case], notes: Iterable[str] = ()) -> Coverage:
    second_hand = sum(case.second_hand for case in cases)
    return Coverage(
        decisions=len(cases),
        first_hand=len(cases) - second_hand,
        second_hand=second_hand,
        courts=dict(Counter(case.tribunal for case in cases).most_common()),
        years=sorted({int(case.date[:4]) for case in cases if case.date}),
        notes=[*notes] if cases else ["Não encontrei decisões sobre esse assunto no acervo.", *notes],
    )


def provisions_in(links: Collection[Link]) -> dict[str, Provision]:
    """By target, the most cited first."""
    by_target = {link.target: link for link in links}
    counts = Counter(target for target, _ in sorted({(link.target, link.proof.version) for link in links}))
    return {
        target: Provision(node_id=by_target[target].node_id, label=by_target[target].label, decisions=count)
        for target, count in counts.most_common()
    }
