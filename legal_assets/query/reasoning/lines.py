"""Sorting the criteria of the decisions on a subject into lines of argument, for the claimant and against."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from legal_assets.caselaw.polarity import denies
from legal_assets.caselaw.prose import flat
from legal_assets.query.reasoning.rates import Tally, name_of, tally_grounds
from legal_assets.query.reasoning.survey import Survey
from legal_assets.storage.graph.nodes import Case, Finding, Ground
from legal_assets.storage.graph.tables import graph_criteria

_CANDIDATES = 60
_SHORTEST_SENTENCE = 6
_LEAST_FIT = 0.3
_LEAST_SHARE = 0.08
_LEAST_OF_THE_BEST = 0.4
_SAME_POINT = 0.6


@dataclass(slots=True)
class Evidence:
    """One decision's statement of a criterion."""

    case: Case
    finding: Finding
    stems: frozenset[str]
    relevance: float
    # How much of the subject the passage itself speaks of.
    fit: float

    @property
    def is_sentence(self) -> bool:
        """A bare header phrase names a point and gives a lawyer nothing to quote."""
        return len(self.stems) >= max(
            _SHORTEST_SENTENCE, len(self.finding.key.split()) + (self.finding.kind == "header")
        )

    @property
    def weight(self) -> float:
        # A long passage covers the subject by chance.
        focus = min(1.0, (30 / max(len(self.stems), 1)) ** 0.3)
        standing = (1 + 0.1 * self.case.level) * (0.85 if self.case.second_hand else 1.0)
        return self.relevance * (0.1 + self.fit) * focus * standing * (1.0 if self.is_sentence else 0.5)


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
    def level(self) -> int:
        return max(one.case.level for one in self.evidence)

    @property
    def first_hand(self) -> list[Evidence]:
        return [one for one in self.evidence if not one.case.second_hand]


def find_lines(survey: Survey) -> list[Line]:
    """The strongest first."""
    evidence = [
        _weigh(survey, finding)
        for finding in survey.findings
        if survey.bench.decided(survey.cases[finding.proof.version])
    ]
    sides = _Sides(survey, evidence)
    grouped: dict[tuple[Ground, bool], Line] = {}
    for one in sorted(evidence, key=lambda one: -one.weight):
        key = one.finding.ground, sides.favours_claimant(one)
        line = grouped.setdefault(key, Line(*key))
        if all(one.case is not other.case for other in line.evidence):
            line.evidence.append(one)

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
        line.score = _score(line, mass, habitual=len(here[concept]) / spread.get(concept, len(here[concept])))
        line.tally = tallies[line.ground]
        line.both_ways = tallies[Ground(concept, False)] + tallies[Ground(concept, True)]
    return sorted((line for line in lines if line.score), key=_strongest)


def distinct(lines: Iterable[Line], most: int, best: float) -> list[Line]:
    """The strongest lines that each make a point of their own, and are not far weaker than `best`."""
    chosen: list[Line] = []
    for line in lines:
        if len(chosen) == most or line.score < _LEAST_OF_THE_BEST * best:
            continue
        shown = [other.evidence[0] for other in chosen]
        fresh = [
            one
            for one in line.evidence
            if not any(_overlap(one.stems, other.stems) > _SAME_POINT for other in shown)
        ]
        # A line whose best passage is taken may go on with another, if that is nearly as good.
        if (
            fresh
            and fresh[0].weight >= 0.7 * line.evidence[0].weight
            and not any(_same_ground(line, x) for x in chosen)
        ):
            line.evidence = fresh
            chosen.append(line)
    return chosen


def _weigh(survey: Survey, finding: Finding) -> Evidence:
    version, stems = finding.proof.version, frozenset(finding.terms.split())
    fit = survey.subject.covered_by(stems)
    return Evidence(survey.cases[version], finding, stems, survey.relevance[version], fit)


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
    # A phrase cut from prose is a criterion only if other judges use it too.
    if (count < 3 and all(one.finding.kind == "finding" for one in line.evidence)) or not (
        recurs or best.fit >= _LEAST_FIT
    ):
        return 0.0
    return best.weight + (math.sqrt(share * math.sqrt(habitual)) if recurs and best.is_sentence else 0.0)


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (min(len(one), len(other)) or 1)


def _same_ground(one: Line, other: Line) -> bool:
    keys = [frozenset(line.evidence[0].finding.key.split()) for line in (one, other)]
    comparable = max(map(len, keys)) <= 3 * min(map(len, keys))
    return one.ground.concept == other.ground.concept or (comparable and _overlap(*keys) > _SAME_POINT)


class _Sides:
    """Whom a passage favours: by who won; else by a like passage whose winner is known; else by its wording."""

    def __init__(self, survey: Survey, evidence: list[Evidence]) -> None:
        self._asked_in_the_negative = denies(flat(survey.pergunta))
        asked = survey.subject.question.keys() or survey.subject.facts.keys()
        # "DANO MORAL NÃO CONFIGURADO" turns the whole decision against one who asks for dano moral.
        self._refusing = {
            one.case.version
            for one in evidence
            if one.finding.kind == "header" and one.finding.ground.denied
            if len(asked & set(one.finding.key.split())) >= max(2, 0.6 * len(one.finding.key.split()))
        }
        self._decided = [
            one for one in evidence if one.case.winner and one.is_sentence and one.fit >= _LEAST_FIT
        ]

    def favours_claimant(self, evidence: Evidence) -> bool:
        if evidence.case.claimant_won is not None:
            return evidence.case.claimant_won
        denied = evidence.finding.ground.denied
        alike = [
            bool(other.case.claimant_won)
            for other in (self._decided if evidence.fit >= _LEAST_FIT and evidence.is_sentence else ())
            if other.finding.ground.denied == denied
            and len(evidence.stems & other.stems) >= 0.4 * len(evidence.stems | other.stems)
        ]
        if alike:
            return 2 * sum(alike) > len(alike)
        return (denied or evidence.case.version in self._refusing) == self._asked_in_the_negative
