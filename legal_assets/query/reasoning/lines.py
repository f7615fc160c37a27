"""Sorting the criteria of the decisions on a subject into lines of argument, for the claimant and against."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from legal_assets.query.reasoning.evidence import LEAST_FIT, Evidence, weigh_evidence
from legal_assets.query.reasoning.rates import Tally, name_of, tally_grounds
from legal_assets.query.reasoning.survey import Subject, Survey
from legal_assets.storage.graph.nodes import Ground
from legal_assets.storage.graph.tables import graph_criteria

DECISIONS_SHOWN = 3
_CANDIDATES = 40
_LEAST_SHARE = 0.08
_LEAST_OF_THE_BEST = 0.38
_SAME_POINT = 0.6


@dataclass(slots=True)
class Line:
    """A criterion, and the decisions on the subject that use it for one side, the best first."""

    ground: Ground
    favours_claimant: bool
    evidence: list[Evidence] = field(default_factory=list)
    score: float = 0.0
    tally: Tally = field(default_factory=Tally)
    # Of the concept, found or denied.
    both_ways: Tally = field(default_factory=Tally)

    @property
    def label(self) -> str:
        return name_of(one.finding for one in self.evidence)

    @property
    def first_hand(self) -> list[Evidence]:
        return [one for one in self.evidence if not one.case.second_hand]


def find_lines(survey: Survey) -> list[Line]:
    """The strongest first."""
    evidence = weigh_evidence(survey)
    grouped: dict[tuple[Ground, bool], Line] = {}
    seen = set()
    for one in sorted(evidence, key=lambda one: -one.weight):
        key = one.finding.ground, one.favours_claimant
        if (key, one.case.version) not in seen:
            seen.add((key, one.case.version))
            grouped.setdefault(key, Line(*key)).evidence.append(one)

    mass = sum(survey.relevance[version] ** 2 for version in {one.case.version for one in evidence})
    for line in grouped.values():
        line.score = _score(line, mass, habitual=1.0)
    lines = [
        line
        for side in (True, False)
        for line in sorted(
            (x for x in grouped.values() if x.score and x.favours_claimant == side), key=_strongest
        )[:_CANDIDATES]
    ]
    concepts = {line.ground.concept for line in lines}
    spread = survey.graph.decisions_by(graph_criteria.c.concept, concepts)
    tallies = tally_grounds(survey.graph, concepts, survey.bench)
    here: dict[str, set[str]] = defaultdict(set)
    for finding in survey.findings:
        here[finding.ground.concept].add(finding.proof.version)
    for line in lines:
        concept = line.ground.concept
        habitual = len(here[concept]) / spread.get(concept, len(here[concept]))
        line.score = _score(line, mass, habitual) * _aptness(line, survey.subject)
        line.tally = tallies[line.ground]
        line.both_ways = tallies[Ground(concept, False)] + tallies[Ground(concept, True)]
    return sorted((line for line in lines if line.score), key=_strongest)


def distinct(lines: Iterable[Line], most: int, best: float) -> list[Line]:
    """The strongest lines that each make a point of their own, and are not far weaker than `best`."""
    chosen: list[Line] = []
    for line in lines:
        if len(chosen) == most or line.score < _LEAST_OF_THE_BEST * best:
            continue
        shown = [one for other in chosen for one in other.evidence[:DECISIONS_SHOWN]]
        fresh = [
            one for one in line.evidence if all(_overlap(one.point, x.point) <= _SAME_POINT for x in shown)
        ]
        # A line whose best passage is taken may go on with another, if that is nearly as good.
        stands = bool(fresh) and fresh[0].weight >= 0.6 * line.evidence[0].weight
        if stands and not any(_same_ground(line, other) for other in chosen):
            line.evidence = fresh
            chosen.append(line)
    return chosen


def _strongest(line: Line) -> tuple[float, Ground]:
    return -line.score, line.ground


def _score(line: Line, mass: float, habitual: float) -> float:
    """A line counts by a passage that answers the question, or by how many of the decisions rest on it.

    `habitual` is the share of the criterion's decisions that are on this subject: a low one marks a
    criterion that is used everywhere and says little here.
    """
    best, count = line.evidence[0], len(line.evidence)
    share = sum(one.relevance**2 for one in line.evidence) / mass
    recurs = count >= 3 and share >= _LEAST_SHARE
    # A phrase cut from prose is a criterion only if several judges use it: one judge's template is not.
    judges = {one.case.judge_key or one.case.version for one in line.evidence}
    is_a_criterion = len(judges) >= 3 or any(one.finding.kind != "finding" for one in line.evidence)
    if not (is_a_criterion and (recurs or best.fit >= LEAST_FIT)):
        return 0.0
    return best.weight + (math.sqrt(share * math.sqrt(habitual)) if recurs and best.is_sentence else 0.0)


def _aptness(line: Line, subject: Subject) -> float:
    """Less for a label that only names the subject ("Transporte aéreo"); more for one that meets a fact."""
    stems = set(line.evidence[0].finding.key.split())
    setting = {*subject.context, *(subject.question.keys() & subject.facts.keys())}
    if len(stems) == 1 or (stems <= setting and not line.ground.denied):
        return 0.7
    meets_a_fact = line.evidence[0].finding.kind != "thesis" and bool(
        stems & (subject.facts.keys() - subject.question.keys())
    )
    return 1.2 if meets_a_fact else 1.0


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (min(len(one), len(other)) or 1)


def _same_ground(one: Line, other: Line) -> bool:
    keys = [frozenset(line.evidence[0].finding.key.split()) for line in (one, other)]
    phrases = all(line.evidence[0].finding.kind != "thesis" for line in (one, other))
    return one.ground.concept == other.ground.concept or (phrases and _overlap(*keys) > _SAME_POINT)
