"""The whole reasoning chain. It decides nothing: it runs the other capabilities over one survey."""

from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.argument import argue_from
from legal_assets.query.reasoning.bench import find_bench, open_graph
from legal_assets.query.reasoning.rates import evolutions
from legal_assets.query.reasoning.results import Argument, DecisionRef, Provenance, ReasoningChain
from legal_assets.query.reasoning.similar import similar_in
from legal_assets.query.reasoning.survey import survey
from legal_assets.storage.graph.nodes import Ground

_SIMILAR_CASES = 5


def compose_legal_argument(
    reader: Reader, fatos: str, pergunta: str, ministro: str | None = None, turma: str | None = None
) -> ReasoningChain:
    """Compose a legal argument in which every claim traces to a held decision. Start with this one.

    `fatos` are the facts and `pergunta` the legal question, in Portuguese; `ministro` and `turma` narrow it
    to one judge's or panel's decisions. Gives the steps for the claimant, counter-arguments, trends, the
    decision to cite first, similar cases, and a verbatim quote for each claim. Rates describe the corpus
    and forecast nothing. What is not `verified` must be checked at the court before it is cited.
    """
    graph = open_graph(reader)
    found = survey(reader, graph, fatos, pergunta, find_bench(graph, ministro, turma))
    argument = argue_from(found, reader.settings.caselaw.max_steps)
    labels = {Ground.from_node_id(step.criterion_id): step.criterion for step in argument.argument_steps}
    return ReasoningChain(
        **dict(argument),
        temporal_strength=evolutions(graph, labels, found.bench),
        provenance=_provenance(argument),
        similar_cases=similar_in(found, _SIMILAR_CASES),
    )


def _provenance(argument: Argument) -> list[Provenance]:
    """One entry a claim. A trend rests on its step's criterion, and so on that step's decision."""
    steps = [(step.criterion_id, step.supporting_decisions[0]) for step in argument.argument_steps]
    counters = [(counter.criterion_id, counter.decisions[0]) for counter in argument.counter_arguments]
    anchor = argument.anchor_decision
    claims: list[tuple[str, DecisionRef]] = [
        *steps,
        *counters,
        *steps,
        *([(anchor.node_id, anchor)] if anchor else []),
    ]
    return [
        Provenance(
            claim_index=index,
            graph_node_id=node_id,
            graph_node_type=node_id.partition(":")[0],
            source_decision=source.citation,
            source_node_id=source.node_id,
            quote=source.quote,
            verified=source.verified,
        )
        for index, (node_id, source) in enumerate(claims)
    ]
