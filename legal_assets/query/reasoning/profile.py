"""What the held decisions show of one judge."""

from collections import Counter, defaultdict

from legal_assets.caselaw.identity import titled
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import (
    Bench,
    coverage_of,
    find_judge,
    open_graph,
    provisions_in,
    refer_to,
)
from legal_assets.query.reasoning.rates import SMALLEST_SAMPLE, Tally, name_of, tally_grounds
from legal_assets.query.reasoning.results import CriterionRate, Profile
from legal_assets.query.reasoning.survey import survey
from legal_assets.storage.graph.nodes import Finding, Ground, judge_node_id

_LISTED = 10


def get_ministro_profile(reader: Reader, ministro: str, tema: str | None = None) -> Profile:
    """Describe a judge from the held decisions: panels, outcomes, criteria, provisions and dissents.

    `ministro` may be partial and unaccented; an unknown name gets suggestions. `tema` narrows it to a
    subject. The figures describe the corpus, which may be a small part of the judge's work.
    """
    graph = open_graph(reader)
    judge = find_judge(graph, ministro)
    bench = Bench(judge)
    if tema and tema.strip():
        cases = survey(reader, graph, tema, bench).of_the_bench
    else:
        cases = sorted(graph.cases(**bench.where), key=lambda case: case.date or "", reverse=True)
    first_hand = {case.version: case for case in cases if not case.second_hand}

    grounds: dict[Ground, list[Finding]] = defaultdict(list)
    for finding in graph.findings(**bench.where):
        if finding.proof.version in first_hand:
            grounds[finding.ground].append(finding)
    usual = sorted(grounds, key=lambda ground: (-len(grounds[ground]), ground))[:_LISTED]
    tallies = tally_grounds(graph, {ground.concept for ground in usual}, bench)
    cited = graph.links(relation="provision", **bench.where)
    dissents = graph.links(
        relation="dissent",
        target=judge.keys,
        tribunal=judge.tribunal,
        second_hand=False,
    )
    outvoted_in = graph.cases_at(link.proof.version for link in dissents)
    tally = Tally.of(cases)
    thin = f"A evidência de primeira mão é insuficiente para uma taxa (mínimo: {SMALLEST_SAMPLE} decisões)."
    return Profile(
        ministro=judge.label,
        node_id=judge_node_id(min(judge.keys)),
        panels=dict(Counter(titled(case.panel) for case in cases if case.panel).most_common()),
        outcomes=dict(Counter(case.outcome for case in first_hand.values() if case.outcome).most_common()),
        criteria=[
            CriterionRate(criterion=name_of(grounds[g]), criterion_id=g.node_id, **dict(tallies[g].rate))
            for g in usual
        ],
        provisions=list(provisions_in([x for x in cited if x.proof.version in first_hand]).values())[
            :_LISTED
        ],
        outvoted_in=[
            refer_to(graph, case, x.proof) for x in dissents if (case := outvoted_in.get(x.proof.version))
        ],
        decisions=[
            refer_to(graph, case) for case in sorted(cases, key=lambda case: case.second_hand)[:_LISTED]
        ],
        coverage=coverage_of(cases, [thin] if tally.share is None else []),
        **dict(tally.rate),
    )
