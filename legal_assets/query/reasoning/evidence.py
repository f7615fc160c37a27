"""Each passage that states a criterion: how well it answers the question, and whom it favours."""

from dataclasses import dataclass

from legal_assets.caselaw.polarity import refused_in
from legal_assets.caselaw.prose import flat
from legal_assets.caselaw.terms import terms
from legal_assets.query.reasoning.survey import Subject, Survey
from legal_assets.storage.graph.nodes import Case, Finding

LEAST_FIT = 0.3
_SHORTEST_SENTENCE = 6
_USUAL_SENTENCE = 16
# A passage contradicts the question when it rules out this much of it.
_LEAST_REFUSED = 0.16
_ALIKE = 0.5
# The words of one side say the same: "não enseja nulidade" answers "é nulo?".
_OPPOSITES = [
    (set(terms(one)), set(terms(other)))
    for one, other in [
        (
            "ilícita ilicitude ilegal ilegalidade nula nulidade inválida abusiva abusividade ilegítima",
            "lícita licitude válida validade",
        ),
        ("objetiva", "subjetiva"),
    ]
]


@dataclass(slots=True, eq=False)
class Evidence:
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


def weigh_evidence(survey: Survey) -> list[Evidence]:
    """A passage's side: who won; else who won on like passages; else what its wording says."""
    subject = survey.subject
    asked_negatively = subject.share_asked(terms(refused_in(flat(survey.pergunta)))) >= _LEAST_REFUSED
    evidence = []
    for finding in survey.findings:
        case, stems = survey.cases[finding.proof.version], frozenset(finding.terms.split())
        if survey.bench.decided(case):
            contradicts = _rules_out(subject, finding, stems) != asked_negatively
            relevance = survey.relevance[case.version]
            fit, point = subject.covered_by(stems), stems.difference(subject.question)
            evidence.append(Evidence(case, finding, stems, relevance, fit, contradicts, point))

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


def _as_in_like_passages(one: Evidence, decided: list[Evidence]) -> bool | None:
    if one.fit < LEAST_FIT or not one.is_sentence:
        return None
    wins = [
        bool(other.case.claimant_won)
        for other in decided
        if other.contradicts == one.contradicts
        if len(one.stems & other.stems) >= _ALIKE * len(one.stems | other.stems)
    ]
    return 2 * sum(wins) > len(wins) if wins else None


def _weight(one: Evidence, subject: Subject) -> float:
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
