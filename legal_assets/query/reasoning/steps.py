"""A line of argument as a step: the fact it bears on, its rate, its provisions and its decisions."""

import re
from collections import Counter, defaultdict

from legal_assets.caselaw.terms import terms
from legal_assets.query.reasoning.lines import DECISIONS_SHOWN, Line, distinct
from legal_assets.query.reasoning.presenting import provisions_in, refer_to
from legal_assets.query.reasoning.rates import Tally
from legal_assets.query.reasoning.results import Provision, Step
from legal_assets.query.reasoning.survey import Survey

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
            for stem in set(terms(clause))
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
