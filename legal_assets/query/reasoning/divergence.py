"""Where the decisions on a subject disagree, and who can be shown to stand on the other side."""

from collections import defaultdict
from collections.abc import Collection

from legal_assets.portuguese.stems import content_stems
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench, coverage_of, find_bench, open_graph, refer_to
from legal_assets.query.reasoning.rates import name_of, tally_grounds
from legal_assets.query.reasoning.results import Dissent, Divergence, Divergences, Split
from legal_assets.query.reasoning.survey import survey
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Finding, Ground

Stated = tuple[Case, Finding]

_MOST_SPLITS = 8
_DECISIONS_SHOWN = 3


def get_divergencias(
    reader: Reader, tema: str, ministro: str | None = None, turma: str | None = None
) -> Divergences:
    """Find the criteria on which held decisions about a subject go both ways, with decisions for each side.

    `tema` is the subject or question, in Portuguese. `divergence_score` is the minority side's share. A judge
    is named as dissenting only with the first-hand decision that shows it.
    """
    graph = open_graph(reader)
    found = survey(reader, graph, tema, find_bench(graph, ministro, turma))
    asked, by_vote = (
        set(content_stems(tema)),
        {x.proof.version for x in found.links if x.relation == "dissent"},
    )
    by_concept: dict[str, dict[str, Stated]] = defaultdict(dict)
    for finding in found.findings:
        case = found.cases[finding.proof.version]
        if found.bench.decided(case) and not asked.isdisjoint(finding.key.split()):
            by_concept[finding.ground.concept].setdefault(case.version, (case, finding))
    splits: list[Split] = []
    for stated in sorted(by_concept.values(), key=len, reverse=True):
        highest_first = sorted(stated.values(), key=lambda one: -one[0].level)
        sides = [
            [x for x in highest_first if x[0].claimant_won is won][:_DECISIONS_SHOWN] for won in (True, False)
        ]
        if (all(sides) or by_vote & stated.keys()) and len(splits) < _MOST_SPLITS:
            shown = [*sides[0], *sides[1], *(x for x in highest_first if x[0].version in by_vote)]
            won, lost = ([refer_to(graph, case, one.proof) for case, one in side] for side in sides)
            splits.append(
                Split(
                    **dict(divergence_on(graph, found.bench, shown)), for_claimant=won, against_claimant=lost
                )
            )
    notes = (
        [] if splits or not found.of_the_bench else ["As decisões do acervo sobre o assunto não divergem."]
    )
    return Divergences(divergences=splits, coverage=coverage_of(found.of_the_bench, notes))


def divergence_on(graph: CaseGraph, bench: Bench, stated: Collection[Stated]) -> Divergence:
    """Of the criterion that these decisions share, whether they find it or deny it."""
    ground = min(finding.ground for _, finding in stated)
    tallies = tally_grounds(graph, [ground.concept], bench)
    tally = tallies[Ground(ground.concept, False)] + tallies[Ground(ground.concept, True)]
    first_hand = {case.version: (case, finding) for case, finding in stated if not case.second_hand}
    outvoted = [
        Dissent(
            ministro=x.label,
            kind="voto_vencido",
            decision=refer_to(graph, first_hand[x.proof.version][0], x.proof),
        )
        for x in graph.links(version=first_hand, relation="dissent")
    ]
    # Appellate judges whose own counted decision went the way that fewer did.
    in_the_minority = [
        Dissent(
            ministro=case.judge, kind="posicao_minoritaria", decision=refer_to(graph, case, finding.proof)
        )
        for case, finding in first_hand.values()
        if case.judge and case.is_counted and case.level and tally.share not in (None, 0.5)
        if case.claimant_won == (2 * tally.wins < tally.n)
    ]
    dissents = [*outvoted, *in_the_minority]
    return Divergence(
        criterion=name_of(finding for _, finding in stated if finding.ground == ground),
        criterion_id=ground.node_id,
        divergence_score=round(min(tally.wins, tally.n - tally.wins) / tally.n, 4) if tally.n else None,
        claimant_wins=tally.wins,
        n=tally.n,
        dissenting_ministers=list(dict.fromkeys(dissent.ministro for dissent in dissents)),
        dissents=dissents,
    )
