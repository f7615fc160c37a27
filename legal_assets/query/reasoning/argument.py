"""The best argument that the held decisions allow, with what stands against it."""

from collections.abc import Sequence
from statistics import fmean

from legal_assets.core.errors import UsageError
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench, find_bench
from legal_assets.query.reasoning.divergence import as_counter, choose_counters
from legal_assets.query.reasoning.evidence import Evidence
from legal_assets.query.reasoning.lines import Line, find_lines
from legal_assets.query.reasoning.presenting import coverage_of, open_graph, refer_to
from legal_assets.query.reasoning.rates import SMALLEST_SAMPLE, Tally
from legal_assets.query.reasoning.results import (
    Anchor,
    Argument,
    CounterArgument,
    DecisionRef,
    MinisterDelta,
    Step,
)
from legal_assets.query.reasoning.steps import as_step, choose_steps
from legal_assets.query.reasoning.survey import Survey, survey
from legal_assets.query.reasoning.verification import leads_to_its_words
from legal_assets.query.verify.check import Checker
from legal_assets.storage.graph.tables import graph_links

_FULL_ARGUMENT = 3
_SECOND_HAND_SHOWN = 5
_HIGHEST_LEVEL = 3
_HIGHER_COURT_DISCOUNT = 0.75
_UNTRACED = "A referência, como impressa, não levou a esta decisão e a este trecho: confira no tribunal."


def get_optimal_argument(reader: Reader, fatos: str, pergunta: str) -> Argument:
    """Build the claimant's best argument for these facts and this legal question, both in Portuguese.

    Each step is a criterion that held decisions used, with verbatim quotes, the provisions cited for it and
    how often the claimant won under it. Counter-arguments say what stands against it.
    """
    found = survey(reader, open_graph(reader), fatos, pergunta, Bench())
    return argue_from(found, reader.settings.caselaw.max_steps)


def get_optimal_argument_by_ministro(
    reader: Reader, fatos: str, pergunta: str, ministro: str, turma: str | None = None
) -> Argument:
    """Build the claimant's best argument from one judge's decisions alone, optionally on one panel.

    Names may be partial and unaccented ("Nancy Andrighi", "3a Turma"); an unknown one gets suggestions.
    `minister_delta` sets the judge's rate on the subject beside everyone's.
    """
    if not ministro.strip():
        raise UsageError("ministro: it is empty")
    graph = open_graph(reader)
    found = survey(reader, graph, fatos, pergunta, find_bench(graph, ministro, turma))
    return argue_from(found, reader.settings.caselaw.max_steps)


def argue_from(found: Survey, most_steps: int) -> Argument:
    lines = find_lines(found)
    chosen = choose_steps(found, lines, most_steps)
    steps = [as_step(found, line) for line in chosen]
    counters = [as_counter(found, line, chosen) for line in choose_counters(lines, chosen)]
    anchor = _anchor(found, chosen)
    _check_citations(found, steps, counters, anchor)
    return Argument(
        argument_steps=steps,
        counter_arguments=counters,
        anchor_decision=anchor,
        overall_strength=_strength(steps, counters),
        minister_delta=_delta(found) if found.bench else None,
        second_hand_decisions=_second_hand(found),
        coverage=coverage_of(found.of_the_bench, _notes(found, steps, counters)),
    )


def _check_citations(
    found: Survey, steps: list[Step], counters: list[CounterArgument], anchor: Anchor | None
) -> None:
    """Takes `verified` from each decision whose citation and quote do not check out, and from its claim."""
    checker = Checker(found.graph.library)
    claims: list[tuple[Step | CounterArgument | Anchor, Sequence[DecisionRef]]] = [
        *((step, step.supporting_decisions) for step in steps),
        *((counter, counter.decisions) for counter in counters),
        *([(anchor, [anchor])] if anchor else []),
    ]
    for claim, decisions in claims:
        for decision in decisions:
            if decision.verified and not leads_to_its_words(checker, decision):
                claim.verified = decision.verified = False
                decision.warnings = [*decision.warnings, _UNTRACED]


def _anchor(found: Survey, steps: list[Line]) -> Anchor | None:
    """The supporting decision to cite first: by `kg_score`, among those with an ementa if any has one."""

    def kg_score(one: Evidence) -> float:
        return round(
            0.6 * one.relevance + 0.2 * one.case.authority + 0.2 * one.case.level / _HIGHEST_LEVEL, 4
        )

    supporting = [one for line in steps for one in line.evidence]
    if not supporting:
        return None
    best = max(supporting, key=lambda one: (one.case.has_ementa, kg_score(one)))
    case, graph = best.case, found.graph
    return Anchor(
        **dict(refer_to(graph, case, best.finding.proof)),
        ementa=graph.quote(case.summary),
        kg_score=kg_score(best),
        citation_count=graph.decisions_by(graph_links.c.target, [case.case_key]).get(case.case_key, 0),
    )


def _strength(steps: list[Step], counters: list[CounterArgument]) -> float | None:
    """The mean of the steps' lowest plausible rates, less a quarter when a higher court disagrees."""
    floors = [step.interval[0] for step in steps if step.interval]
    discount = _HIGHER_COURT_DISCOUNT if any(counter.higher_court for counter in counters) else 1.0
    return round(fmean(floors) * discount, 4) if floors else None


def _delta(found: Survey) -> MinisterDelta:
    theirs, overall = Tally.of(found.of_the_bench), Tally.of(found.cases.values())
    note = (
        f"{found.bench.label}: o autor venceu {theirs.wins} de {theirs.n} decisões de mérito sobre o "
        "assunto; "
        f"no conjunto examinado, {overall.wins} de {overall.n}."
    )
    comparable = theirs.share is not None and overall.share is not None
    return MinisterDelta(
        ministro=found.bench.judge.label if found.bench.judge else None,
        turma=found.bench.panel.label if found.bench.panel else None,
        minister=theirs.rate,
        overall=overall.rate,
        delta=round((theirs.share or 0.0) - (overall.share or 0.0), 4) if comparable else None,
        note=note if comparable else f"{note} A evidência de primeira mão é insuficiente para uma taxa.",
    )


def _second_hand(found: Survey) -> list[DecisionRef]:
    cases = sorted((case for case in found.of_the_bench if case.second_hand), key=lambda case: -case.level)
    return [refer_to(found.graph, case) for case in cases[:_SECOND_HAND_SHOWN]]


def _notes(found: Survey, steps: list[Step], counters: list[CounterArgument]) -> list[str]:
    cases = found.of_the_bench
    whose = f" de {found.bench.label}" if found.bench else ""
    if not cases:
        return [f"Foram consideradas só as decisões{whose}."] if found.bench else []
    counted = Tally.of(cases).n
    shown = [*(d for s in steps for d in s.supporting_decisions), *(d for c in counters for d in c.decisions)]
    notes = [
        (
            len(steps) < _FULL_ARGUMENT,
            f"As decisões{whose} sobre o assunto ({len(cases)} no acervo) sustentam {len(steps)} passo(s) "
            "a favor do autor; nenhum outro foi acrescentado.",
        ),
        (
            counted < SMALLEST_SAMPLE,
            f"A evidência de primeira mão{whose} sobre o assunto é insuficiente para uma taxa: {counted} "
            f"decisão(ões) de mérito com vencedor conhecido, e o mínimo é {SMALLEST_SAMPLE}.",
        ),
        (
            any(case.second_hand for case in cases),
            "Ementas de segunda mão vêm marcadas: não são verificadas nem entram nas taxas.",
        ),
        (
            any(decision.winner is None for decision in shown),
            "Onde não há vencedor conhecido, o lado de uma tese foi inferido de sua redação: leia o trecho.",
        ),
        (
            any(step.success_rate is not None for step in steps),
            "As taxas contam todas as decisões do acervo sob cada critério e não preveem o resultado de "
            "um caso.",
        ),
    ]
    return [note for applies, note in notes if applies]
