"""The whole reasoning chain. It decides nothing: it runs the other capabilities over one search."""

import re
from collections.abc import Sequence
from typing import get_args

from legal_assets.caselaw.identity import court_name
from legal_assets.core.errors import UsageError
from legal_assets.portuguese.dates import date_in
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.argument import argue_from
from legal_assets.query.reasoning.bench import find_bench, open_graph
from legal_assets.query.reasoning.holdings import research
from legal_assets.query.reasoning.rates import evolutions
from legal_assets.query.reasoning.results import Argument, DecisionRef, Lado, Provenance, ReasoningChain
from legal_assets.query.reasoning.similar import similar_in
from legal_assets.references.courts import CNJ_NUMBER, cnj_digits
from legal_assets.storage.graph.nodes import Ground
from legal_assets.storage.library import Library

_SIMILAR_CASES = 5


def compose_legal_argument(
    reader: Reader,
    fatos: str,
    pergunta: str,
    ministro: str | None = None,
    turma: str | None = None,
    *,
    lado: Lado = "autor",
    excluir: Sequence[str] = (),
    tribunal: str | None = None,
    desde: str | None = None,
) -> ReasoningChain:
    """Compose a legal argument in which every claim traces to a held decision. Start with this one.

    `fatos` are the facts, and `pergunta` is the asker's own thesis as a yes-or-no question, in Portuguese.
    `lado` is the asker's side, `autor` or `reu`. `excluir` lists document ids or CNJ numbers to leave out.
    `ministro`, `turma`, `tribunal` ("STJ") and `desde` (a year or a day) narrow the decisions. Gives the
    `authorities` for and against the thesis by CPC art. 927, with verbatim quotes, the `outlook` of each
    claim in like rulings, and a `draft` for a brief. A model reads each stance and can err: read the quote.
    What is not `verified` must be checked at the court before it is cited.
    """
    if lado not in get_args(Lado):
        raise UsageError(f"lado: {lado!r} is neither autor nor reu")
    if tribunal and tribunal.strip() and not court_name(tribunal):
        raise UsageError(f"tribunal: {tribunal[:80]!r} is unknown: write its acronym, such as STJ or TJSP")
    excluded = {name: _documents_named(open_graph(reader).library, name) for name in excluir}
    graph = open_graph(reader, {document_id for named in excluded.values() for document_id in named})
    bench = find_bench(graph, ministro, turma, tribunal, _first_day(desde))
    found = research(reader, graph, fatos, pergunta, bench)
    argument = argue_from(reader, found, lado)
    if unheld := [name[:100] for name, named in excluded.items() if not named]:
        argument.coverage.notes.append(
            f"Não constam do acervo, e por isso nada excluem: {', '.join(unheld)}."
        )
    labels = {Ground.from_node_id(step.criterion_id): step.criterion for step in argument.argument_steps}
    return ReasoningChain(
        **dict(argument),
        temporal_strength=evolutions(graph, labels, bench),
        provenance=_provenance(argument),
        similar_cases=similar_in(found.survey, _SIMILAR_CASES),
    )


def _documents_named(library: Library, name: str) -> list[str]:
    """A CNJ number names every decision of its case."""
    name = name.strip().removeprefix("decision:")
    copies = (
        library.decisions(cnj_digits(name)) if re.fullmatch(CNJ_NUMBER, name) else library.documents([name])
    )
    return [copy.document_id for copy in copies]


def _first_day(desde: str | None) -> str | None:
    written = (desde or "").strip()
    day = date_in(f"01/01/{written}" if re.fullmatch(r"\d{4}", written) else written)
    if written and not day:
        raise UsageError(f"desde: {written[:40]!r} is neither a year nor a day, such as 2020 or 01/03/2020")
    return day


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
