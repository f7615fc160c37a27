"""Checking that a decision is held first-hand and says what is attributed to it."""

import re
import unicodedata
from collections.abc import Sequence

from legal_assets.caselaw.cited import precedent_of
from legal_assets.caselaw.names import class_chain, judge_key, panel_key
from legal_assets.core.errors import UsageError
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.presenting import open_graph, refer_to
from legal_assets.query.reasoning.results import CheckedClaim, CheckedClaims, LegalClaim
from legal_assets.references import CaseCitation, find_references
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Passage
from legal_assets.storage.graph.tables import graph_decisions
from legal_assets.storage.tables import copies

MOST_CLAIMS = 200
_LONGEST_QUOTE = 20_000
_MESSAGES = {
    "verified": "O trecho consta da decisão, que está no acervo em primeira mão.",
    "second_hand": "O trecho consta de uma transcrição de segunda mão: confira no tribunal antes de citar.",
    "quote_not_found": "A decisão está no acervo, mas o trecho não consta do texto que ele tem.",
    "not_held": "A decisão não está no acervo, que não pode confirmá-la nem negá-la.",
}


def verify_legal_claims(reader: Reader, claims: Sequence[LegalClaim]) -> CheckedClaims:
    """Check quotes attributed to decisions. Each claim is a `decision` (citation or id) and a `quote`.

    A claim is verified only if the decision is held first-hand, the citation's details agree with it, and the
    quote is in it word for word. Second-hand ementas are never verified.
    """
    if len(claims) > MOST_CLAIMS:
        raise UsageError(f"claims: at most {MOST_CLAIMS} at a time")
    graph = open_graph(reader)
    return CheckedClaims(claims=[check_claim(graph, claim) for claim in claims])


def check_claim(graph: CaseGraph, claim: LegalClaim) -> CheckedClaim:
    cases, stated = cases_cited(graph, claim.decision)
    if not cases:
        return CheckedClaim(
            **dict(claim), verified=False, status="not_held", message=_MESSAGES["not_held"], found=None
        )
    checked = [(case, _differences(stated, case), _find_quote(graph, case, claim.quote)) for case in cases]
    case, differences, passage = min(
        checked, key=lambda one: (one[2] is None, len(one[1]), one[0].second_hand)
    )
    status = (
        "mismatch"
        if differences
        else "quote_not_found"
        if not passage
        else "second_hand"
        if case.second_hand
        else "verified"
    )
    found = refer_to(graph, case, passage)
    message = (
        _MESSAGES.get(status)
        or f"A citação diverge do acervo em: {', '.join(differences)}. Consta: {case.title}."
    )
    if case.second_hand and status != "second_hand":
        message += " Ela só consta de segunda mão."
    return CheckedClaim.model_validate(
        {
            **dict(claim),
            "verified": status == "verified",
            "status": status,
            "message": message,
            "found": found,
        }
    )


def cases_cited(graph: CaseGraph, citation: str) -> tuple[list[Case], CaseCitation | None]:
    """The held decisions that an id or a citation may mean, and what the citation states of them."""
    written = citation.strip().replace("\0", "")
    if by_id := graph.cases(copies.c.document_id == written.removeprefix("decision:")):
        return by_id, None
    if by_title := graph.cases(copies.c.title == written):
        return by_title, None
    for reference in find_references(written):
        # A higher court's decision named without its court is taken as the STJ's; a súmula never is.
        if reference.case and (precedent := precedent_of(reference, "STJ")):
            exact = graph.cases(graph_decisions.c.case_key == precedent[0])
            if exact or reference.kind != "decision":
                return exact, reference.case
            base = class_chain(reference.case.classe)[-1:]
            numbered = graph.cases(copies.c.case_number == reference.case.numero)
            return [case for case in numbered if case.case_key.split("-")[-2:-1] == base], reference.case
    return [], None


def _differences(stated: CaseCitation | None, case: Case) -> list[str]:
    if stated is None or case.is_statement:
        return []
    classe, uf = re.split(r" \d", case.processo)[0], case.processo.partition("/")[2]
    named = set(judge_key(stated.relator or "").split())
    differs = {
        "classe": case.level > 1 and stated.classe and class_chain(stated.classe) != class_chain(classe),
        "UF": stated.uf and uf and stated.uf != uf,
        # The title names both the relator and whoever wrote the prevailing vote.
        "relator": case.judge and not named <= set(judge_key(case.title.replace("(", " ")).split()),
        "órgão": stated.orgao and case.panel_key and not case.panel_key.startswith(panel_key(stated.orgao)),
        "data": stated.date and case.date and "j. " in case.title and stated.date != case.date,
    }
    return [detail for detail, different in differs.items() if different]


def _find_quote(graph: CaseGraph, case: Case, quote: str) -> Passage | None:
    """Word for word: only white space, and the marks around the whole quote, may differ."""
    text = graph.text(case.version)
    quote = unicodedata.normalize("NFC", quote).strip()
    for words in (quote.split(), quote.strip('"“”').split()):
        if words and len(quote) <= _LONGEST_QUOTE and any(map(str.isalpha, quote)):
            found = re.search(r"(?<!\w)" + r"\s+".join(map(re.escape, words)) + r"(?!(?<=\w)\w)", text)
            if found:
                return Passage(case.version, *found.span())
    return None
