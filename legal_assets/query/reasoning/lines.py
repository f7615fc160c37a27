"""Sorting the criteria of the decisions on a subject into lines of argument, for the claimant and against."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from legal_assets.caselaw.polarity import refused_in
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.stems import content_stems
from legal_assets.query.reasoning.rates import Tally, name_of, tally_grounds
from legal_assets.query.reasoning.survey import Subject, Survey
from legal_assets.storage.graph.nodes import Case, Finding, Ground

LEAST_FIT = 0.3
_SHORTEST_SENTENCE = 6
_USUAL_SENTENCE = 16
# A passage contradicts the question when it rules out this much of it.
_LEAST_REFUSED = 0.16
_ALIKE = 0.5
# The words of one side say the same: "não enseja nulidade" answers "é nulo?".
_OPPOSITES = [
    (set(content_stems(one)), set(content_stems(other)))
    for one, other in [
        (
            "ilícita ilicitude ilegal ilegalidade nula nulidade inválida abusiva abusividade ilegítima",
            "lícita licitude válida validade",
        ),
        ("objetiva", "subjetiva"),
    ]
]


@dataclass(slots=True, eq=False)
class Support:
    """One decision's statement of a criterion."""

    case: Case
    finding: Finding
    stems: frozenset[str]
    relevance: float
    # How much of the subject the passage itself speaks of.
    fit: float
    # By its wording alone, it answers the question in the negative.
    contradicts: bool
    # What it says beyond the question's own words, by which two passages make the same point.
    point: frozenset[str]
    favours_claimant: bool = True
    weight: float = 0.0

    @property
    def is_sentence(self) -> bool:
        """A bare header phrase names a point and gives a lawyer nothing to quote."""
        named = len(self.finding.key.split()) + 1 if self.finding.kind == "header" else 0
        return len(self.stems) >= max(_SHORTEST_SENTENCE, named)


def weigh_evidence(survey: Survey) -> list[Support]:
    """A passage's side: who won; else who won on like passages; else what its wording says."""
    subject = survey.subject
    asked_negatively = (
        subject.share_asked(content_stems(refused_in(flatten(survey.pergunta)))) >= _LEAST_REFUSED
    )
    evidence = []
    for finding in survey.findings:
        case, stems = survey.cases[finding.proof.version], frozenset(finding.terms.split())
        if survey.bench.decided(case):
            contradicts = _rules_out(subject, finding, stems) != asked_negatively
            relevance = survey.relevance[case.version]
            fit, point = subject.covered_by(stems), stems.difference(subject.question)
            evidence.append(Support(case, finding, stems, relevance, fit, contradicts, point))

    decided = [one for one in evidence if one.case.winner and one.is_sentence and one.fit >= LEAST_FIT]
    # "DANO MORAL NÃO CONFIGURADO" turns the whole decision against one who asks for dano moral.
    refusing = {one.case.version for one in evidence if one.contradicts and one.finding.ground.denied}
    for one in evidence:
        won = one.case.claimant_won
        if won is None:
            won = False if _is_a_refused_habeas_corpus(one.case) else _as_in_like_passages(one, decided)
        by_wording = not (one.contradicts or (one.case.version in refusing and not one.case.is_statement))
        one.favours_claimant = by_wording if won is None else won
        one.weight = _weight(one, subject)
    return evidence


def _rules_out(subject: Subject, finding: Finding, stems: frozenset[str]) -> bool:
    refused = finding.refused.split()
    if finding.ground.denied and finding.kind != "thesis":
        refused += finding.key.split()
    opposed = any(
        (said & stems).difference(refused) or not asked.isdisjoint(refused)
        for pair in _OPPOSITES
        for asked, said in (pair, pair[::-1])
        if not asked.isdisjoint(subject.question)
    )
    return opposed or subject.share_asked(refused) >= _LEAST_REFUSED


def _is_a_refused_habeas_corpus(case: Case) -> bool:
    """Only the accused asks for one. Refused short of the merits, it counts in no rate, and is no support."""
    return case.outcome in ("desprovido", "nao_conhecido") and case.case_key.split("-")[-2] in ("HC", "RHC")


def _as_in_like_passages(one: Support, decided: list[Support]) -> bool | None:
    if one.fit < LEAST_FIT or not one.is_sentence:
        return None
    wins = [
        bool(other.case.claimant_won)
        for other in decided
        if other.contradicts == one.contradicts
        if len(one.stems & other.stems) >= _ALIKE * len(one.stems | other.stems)
    ]
    return 2 * sum(wins) > len(wins) if wins else None


def _weight(one: Support, subject: Subject) -> float:
    case = one.case
    # A long passage covers the subject by chance.
    focus = min(1.0, (_USUAL_SENTENCE / max(len(one.stems), 1)) ** 0.25)
    # The rule itself says little beyond the question; its exceptions and corollaries say much else.
    focus *= 0.7 + len(one.stems & {*subject.question, *subject.facts}) / max(
        len(one.stems), _SHORTEST_SENTENCE
    )
    standing = (1 + 0.1 * case.level) * (0.85 if case.second_hand else 1.0)
    # The side is surest when result and wording agree: a ruling also states the loser's rule.
    sure = 1.0 if case.winner or case.is_statement else 0.85
    if one.favours_claimant == one.contradicts:
        sure *= 0.6 if one.favours_claimant else 0.8
    return one.relevance * (0.1 + one.fit) * focus * standing * sure * (1.0 if one.is_sentence else 0.5)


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
    evidence: list[Support] = field(default_factory=list)
    score: float = 0.0
    tally: Tally = field(default_factory=Tally)
    # Of the concept, found or denied.
    both_ways: Tally = field(default_factory=Tally)

    @property
    def label(self) -> str:
        return name_of(one.finding for one in self.evidence)

    @property
    def first_hand(self) -> list[Support]:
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
    spread = survey.graph.decisions_by("concept", concepts)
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
