"""Checking that a decision is held first-hand and says what is attributed to it, by `query.verify`."""

from collections.abc import Sequence

from legal_assets.core.errors import UsageError
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import open_graph, refer_to
from legal_assets.query.reasoning.results import CheckedClaim, CheckedClaims, DecisionRef, LegalClaim
from legal_assets.query.verify.check import Checker
from legal_assets.query.verify.comparison import Source
from legal_assets.query.verify.words import pieces_of
from legal_assets.references import Reference, find_references
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Passage

MOST_CLAIMS = 200
_LONGEST_CITATION = 1000
_MESSAGES = {
    "verified": "O trecho consta da decisão, que está no acervo em primeira mão.",
    "second_hand": "O trecho consta de uma transcrição de segunda mão: confira no tribunal antes de citar.",
    "quote_not_found": "A decisão está no acervo, mas o trecho não consta do texto que ele tem.",
    "not_held": "A decisão não está no acervo, que não pode confirmá-la nem negá-la.",
}


def verify_legal_claims(reader: Reader, claims: Sequence[LegalClaim]) -> CheckedClaims:
    """Check quotes attributed to decisions. Each claim is a `decision` (citation or id) and a `quote`.

    A claim is verified only if the decision is held first-hand, the citation's details agree with it, and the
    quote is in it word for word, but for marked omissions. Second-hand ementas are never verified.
    """
    if len(claims) > MOST_CLAIMS:
        raise UsageError(f"claims: at most {MOST_CLAIMS} at a time")
    graph = open_graph(reader)
    return CheckedClaims(claims=[check_claim(graph, claim) for claim in claims])


def check_claim(graph: CaseGraph, claim: LegalClaim) -> CheckedClaim:
    outcome = _look_up(graph, claim.decision)
    verdict = Source(graph.library, [outcome], whole=True).compare(pieces_of(claim.quote))
    held = verdict.found[0] if verdict.found else next(iter(outcome.asked), None)
    case = held and graph.cases_at([held.copy.version]).get(held.copy.version)
    if not case or outcome.status == "ambiguous":
        return CheckedClaim(
            **dict(claim), verified=False, status="not_held", message=_MESSAGES["not_held"], found=None
        )
    status = (
        "mismatch"
        if outcome.status != "found" or outcome.substitute
        else "quote_not_found"
        if not verdict.found
        else "second_hand"
        if case.second_hand
        else "verified"
    )
    message = _MESSAGES.get(status) or f"A citação diverge do acervo. {' '.join(outcome.warnings)}"
    if case.second_hand and status == "quote_not_found":
        message += " Ela só consta de segunda mão."
    found = refer_to(graph, case, verdict.found and Passage(case.version, *verdict.found[1:]))
    return CheckedClaim.model_validate(
        {
            **dict(claim),
            "verified": status == "verified",
            "status": status,
            "message": message,
            "found": found,
        }
    )


def leads_to_its_words(checker: Checker, decision: DecisionRef) -> bool:
    """What a reader relies on: the citation as printed, with no id to help, finds it and the quote in it."""
    reference = _case_in(decision.citation)
    if reference is None or checker.outcomes(reference)[0].status != "found":
        return False
    verdict = checker.source(reference).compare(pieces_of(decision.quote))
    if verdict.status != "confirmed" or verdict.found is None:
        return False
    copy = verdict.found[0].copy
    # Two decisions of one case on one day are printed alike.
    return copy.document_id == decision.document_id or copy.title == decision.citation


def cases_cited(graph: CaseGraph, citation: str) -> list[Case]:
    """The held decisions that an id or a citation may mean."""
    outcome = _look_up(graph, citation)
    held = [] if outcome.status == "ambiguous" else outcome.asked + outcome.alike
    return list(graph.cases_at(one.copy.version for one in held).values())


def _look_up(graph: CaseGraph, citation: str) -> Outcome:
    written = citation[:_LONGEST_CITATION].strip().replace("\0", "")
    if by_id := graph.library.documents([written.removeprefix("decision:")]):
        first, *alike = graph.library.openings(copy.version for copy in by_id)
        return Outcome("found", asked=[first], alike=alike)
    reference = _case_in(written)
    return Checker(graph.library).outcomes(reference)[0] if reference else Outcome("not_covered")


def _case_in(citation: str) -> Reference | None:
    return next((one for one in find_references(citation) if one.case), None)
