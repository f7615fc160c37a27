"""Where the decisions on a subject disagree, and who can be shown to stand on the other side."""

from collections.abc import Iterable

from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import coverage_of, find_bench, open_graph, refer_to
from legal_assets.query.reasoning.lines import DECISIONS_SHOWN, Line, Support, distinct, find_lines
from legal_assets.query.reasoning.rates import Tally
from legal_assets.query.reasoning.results import (
    CounterArgument,
    DecisionRef,
    Dissent,
    Divergence,
    Divergences,
    Split,
)
from legal_assets.query.reasoning.survey import Survey, survey

_MOST_COUNTERS = 3
_MOST_SPLITS = 8
_LEAST_FIT_FROM_ABOVE = 0.35


def get_divergencias(
    reader: Reader, tema: str, ministro: str | None = None, turma: str | None = None
) -> Divergences:
    """Find the criteria on which held decisions about a subject go both ways, with decisions for each side.

    `tema` is the subject or question, in Portuguese. `divergence_score` is the minority side's share. A judge
    is named as dissenting only with the first-hand decision that shows it.
    """
    graph = open_graph(reader)
    found = survey(reader, graph, "", tema, find_bench(graph, ministro, turma))
    lines = find_lines(found)
    splits: list[Split] = []
    for concept in dict.fromkeys(line.ground.concept for line in lines):
        own = [line for line in lines if line.ground.concept == concept]
        sides = [
            [one for x in own if x.favours_claimant == side for one in x.evidence] for side in (True, False)
        ]
        shown = [_highest_first(side)[:DECISIONS_SHOWN] for side in sides]
        outvoted = _outvoted(found, [one for side in sides for one in side])
        if (all(sides) or outvoted) and len(splits) < _MOST_SPLITS:
            named = min(own, key=lambda line: line.ground.denied)
            minority = _in_the_minority(found, named.both_ways, [*shown[0], *shown[1]])
            splits.append(
                Split(
                    **dict(_divergence(named, [*outvoted, *minority])),
                    for_claimant=_references(found, shown[0]),
                    against_claimant=_references(found, shown[1]),
                )
            )
    notes = (
        [] if splits or not found.of_the_bench else ["As decisões do acervo sobre o assunto não divergem."]
    )
    return Divergences(divergences=splits, coverage=coverage_of(found.of_the_bench, notes))


def choose_counters(lines: list[Line], steps: list[Line]) -> list[Line]:
    """The strongest lines against the claimant, and first of all those of a court above the steps'."""
    used = {line.ground for line in steps}
    # A criterion under which most claimants win is no objection, though some lost despite it.
    against = [
        line
        for line in lines
        if not line.favours_claimant
        if line.evidence[0].contradicts or ((line.tally.share or 0.0) <= 0.5 and line.ground not in used)
    ]
    level = _level_of(steps)
    from_above = []
    for line in against:
        above = [one for one in line.evidence if one.case.level > level and one.fit >= _LEAST_FIT_FROM_ABOVE]
        if above and any(one.contradicts for one in above):
            line.evidence = _highest_first(above) + [one for one in line.evidence if one not in above]
            from_above.append(line)
    from_above.sort(key=lambda line: (-line.evidence[0].case.level, not line.ground.denied, -line.score))
    binding = distinct(from_above, _MOST_COUNTERS - 1, best=0.0)
    others = (line for line in against if line.score >= 0.3 * lines[0].score)
    return distinct([*binding, *others], _MOST_COUNTERS + bool(binding), best=0.0)


def as_counter(found: Survey, line: Line, steps: list[Line]) -> CounterArgument:
    shown = line.evidence[:DECISIONS_SHOWN]
    decisions = _references(found, shown)
    return CounterArgument(
        **dict(_divergence(line, _in_the_minority(found, line.both_ways, shown))),
        higher_court=bool(steps) and shown[0].case.level > _level_of(steps),
        decisions=decisions,
        verified=all(decision.verified for decision in decisions),
    )


def _level_of(steps: list[Line]) -> int:
    """That of the weakest authority among the steps' leading decisions."""
    return min((line.evidence[0].case.level for line in steps), default=-1)


def _highest_first(evidence: list[Support]) -> list[Support]:
    """Within a level, first the passage whose own words say what the court held."""

    def order(one: Support) -> tuple[int, bool, bool, float]:
        is_silent = one.contradicts and not one.finding.refused
        return -one.case.level, one.contradicts == one.favours_claimant, is_silent, -one.weight

    return sorted(evidence, key=order)


def _references(found: Survey, evidence: Iterable[Support]) -> list[DecisionRef]:
    return [refer_to(found.graph, one.case, one.finding.proof) for one in evidence]


def _divergence(line: Line, dissents: list[Dissent]) -> Divergence:
    wins, n = line.both_ways.wins, line.both_ways.n
    return Divergence(
        criterion=line.label,
        criterion_id=line.ground.node_id,
        divergence_score=round(min(wins, n - wins) / n, 4) if n else None,
        claimant_wins=wins,
        n=n,
        dissenting_ministers=list(dict.fromkeys(dissent.ministro for dissent in dissents)),
        dissents=dissents,
    )


def _in_the_minority(found: Survey, tally: Tally, evidence: list[Support]) -> list[Dissent]:
    """Appellate judges whose own counted decision went the way that fewer did."""
    if tally.share is None or tally.share == 0.5:
        return []
    return [
        Dissent(
            ministro=one.case.judge,
            kind="posicao_minoritaria",
            decision=refer_to(found.graph, one.case, one.finding.proof),
        )
        for one in evidence
        if one.case.judge
        and one.case.is_counted
        and one.case.level
        and one.case.claimant_won == (tally.share < 0.5)
    ]


def _outvoted(found: Survey, evidence: list[Support]) -> list[Dissent]:
    cases = {one.case.version: one.case for one in evidence if not one.case.second_hand}
    return [
        Dissent(ministro=link.label, kind="voto_vencido", decision=refer_to(found.graph, case, link.proof))
        for link in found.links
        if link.relation == "dissent" and (case := cases.get(link.proof.version))
    ]
