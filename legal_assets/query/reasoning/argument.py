"""The best argument that the held decisions allow, with what stands against it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from legal_assets.core.errors import UsageError
from legal_assets.portuguese.stems import content_stems
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import (
    Bench,
    coverage_of,
    find_bench,
    open_graph,
    provisions_in,
    refer_to,
)
from legal_assets.query.reasoning.divergence import as_counter, choose_counters
from legal_assets.query.reasoning.lines import DECISIONS_SHOWN, Line, Support, distinct, find_lines
from legal_assets.query.reasoning.rates import SMALLEST_SAMPLE, Tally
from legal_assets.query.reasoning.results import (
    Anchor,
    Argument,
    CounterArgument,
    DecisionRef,
    MinisterDelta,
    Provision,
    Step,
)
from legal_assets.query.reasoning.survey import Survey, survey
from legal_assets.query.reasoning.verification import leads_to_its_words
from legal_assets.query.verify.check import Checker

_MOST_PROVISIONS = 3
# A provision is cited for a criterion in its sentence or in the one before or after.
_NEARBY = 250
_LEAST_BASIS = 0.25
# Every decision cites the codes of civil procedure for its own conduct, whatever its subject.
_RULES_OF_PROCEDURE = ("LEI-13105-2015#", "LEI-5869-1973#", "LEI-9099-1995#", "CF-1988#ART-105")
# The repetitive-appeal rite says how a thesis was fixed, and is never its basis.
_RITES = ("LEI-5869-1973#ART-543-C", "LEI-13105-2015#ART-1036")
_CLAUSE = re.compile(r"(?:[^,;.\n]|[,.](?=\S))+")


def choose_steps(survey: Survey, lines: list[Line], most: int) -> list[Line]:
    """Second-hand ementas make a step only when nothing held first-hand does."""
    usual = Tally.of(survey.of_the_bench).share or 0.0
    # A criterion under which claimants do worse than usual is no support, though some won despite it.
    helpful = [
        line
        for line in lines
        if line.favours_claimant and (line.tally.share is None or line.tally.share >= min(0.5, usual))
    ]
    # A bare header phrase gives nothing to quote, and says nothing of how the point was decided.
    quotable = [line for line in helpful if any(one.is_sentence for one in line.first_hand or line.evidence)]
    helpful = quotable or helpful
    first_hand = [line for line in helpful if line.first_hand]
    for line in first_hand:
        line.score *= line.first_hand[0].weight / line.evidence[0].weight
        line.evidence = line.first_hand
    candidates = sorted(first_hand or helpful, key=lambda line: -line.score)
    # Where the law leans against the claimant, steps that are weak beside the objections still count.
    best = max(candidates[0].score, 0.5 * lines[0].score) if candidates else 0.0
    return distinct(candidates, most, best)


def as_step(survey: Survey, line: Line) -> Step:
    shown = [refer_to(survey.graph, one.case, one.finding.proof) for one in line.evidence[:DECISIONS_SHOWN]]
    provisions = _provisions(survey, line)
    return Step(
        fact=_fact(survey, line),
        criterion=line.label,
        criterion_id=line.ground.node_id,
        dispositivo=provisions[0].label if provisions else None,
        provisions=provisions,
        supporting_decisions=shown,
        verified=all(decision.verified for decision in shown),
        **dict(line.tally.rate),
    )


def _fact(survey: Survey, line: Line) -> str:
    """The clause of the facts that the line's passages speak of most; failing one, all of them."""
    shown = line.evidence[:DECISIONS_SHOWN]
    named = set(shown[0].finding.key.split())

    def bearing(clause: str) -> float:
        return sum(
            survey.subject.facts.get(stem, 0.0)
            * (sum(stem in one.stems for one in shown) + 3 * (stem in named))
            for stem in set(content_stems(clause))
        )

    clause = max(_CLAUSE.findall(survey.fatos), key=bearing, default="")
    return clause.strip() if bearing(clause) else survey.fatos.strip()


def _provisions(survey: Survey, line: Line) -> list[Provision]:
    """Those that the line's decisions cite for the criterion: one far off may be for another point."""
    proofs = {one.case.version: one.finding.proof for one in line.evidence}
    everywhere = [link for link in survey.links if link.relation == "provision"]
    usual = Counter(target for target, _ in {(link.target, link.proof.version) for link in everywhere})
    links = [link for link in everywhere if link.proof.version in proofs]
    nearness: dict[str, dict[str, float]] = defaultdict(dict)
    for link in links:
        proof = proofs[link.proof.version]
        gap = max(link.proof.start - proof.end, proof.start - link.proof.end)
        # An ementa is short and lists its provisions apart, so there the subject's usual ones count anywhere.
        listed = survey.cases[proof.version].has_ementa and usual[link.target] >= 3
        closeness = 1.0 if gap < 0 else 0.4 if gap <= _NEARBY else 0.25 if listed else 0.03
        if gap >= 0 and link.target.startswith(_RULES_OF_PROCEDURE):
            closeness = 0.0
        nearness[link.target][proof.version] = max(closeness, nearness[link.target].get(proof.version, 0.0))
    weights = Counter(
        {target: sum(each.values()) for target, each in nearness.items() if not target.endswith(_RITES)}
    )
    least = max(_LEAST_BASIS, max(weights.values(), default=0) / 3)
    cited = provisions_in(links)
    return [cited[target] for target, weight in weights.most_common(_MOST_PROVISIONS) if weight >= least]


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

    def kg_score(one: Support) -> float:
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
        citation_count=graph.decisions_by("target", [case.case_key]).get(case.case_key, 0),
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
