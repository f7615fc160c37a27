"""A holding as a lawyer is shown it: how it binds, whether it stands, and what later decisions made of it."""

from collections import defaultdict
from typing import Any

from legal_assets.caselaw.authority import Treated, treatment_in
from legal_assets.query.reasoning.bench import listed, refer_to
from legal_assets.query.reasoning.holdings import Holding
from legal_assets.query.reasoning.results import Authority, Related, Treatment
from legal_assets.query.reasoning.verification import leads_to_its_words
from legal_assets.query.verify.check import Checker
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Passage

_MOST_MENTIONS = 100
_CONSTITUTION = "1988-10-05"
_UNTRACED = "A referência, como impressa, não levou a esta decisão e a este trecho: confira no tribunal."
_UNCHECKED = "Vigência não conferida: consta de um catálogo sem data, que pode estar desatualizado."
_BEFORE_1988 = "Anterior à Constituição de 1988: confira se o direito posterior a superou."


def as_authority(graph: CaseGraph, checker: Checker, holding: Holding) -> Authority:
    authority = Authority(
        **_fields(graph, holding),
        stance=holding.stance or "contraria",
        confidence=round(holding.confidence, 2),
        treatment=_treatment(graph, holding.case),
    )
    if authority.verified and not leads_to_its_words(checker, authority):
        authority.verified = False
        authority.warnings.append(_UNTRACED)
    return authority


def as_related(graph: CaseGraph, holding: Holding, reason: str) -> Related:
    return Related(**_fields(graph, holding), reason=reason)


def _fields(graph: CaseGraph, holding: Holding) -> dict[str, Any]:
    case, printed = holding.case, holding.hit.held.chunk.status
    shown = refer_to(graph, case, holding.proof)
    status = {"in_force": "in_force", "unknown": "pending"}.get(printed, "revoked")
    if case.is_statement and status == "in_force" and not case.date:
        status = "unchecked"
        shown.warnings.append(_UNCHECKED)
    elif case.is_statement and (case.date or _CONSTITUTION) < _CONSTITUTION:
        shown.warnings.append(_BEFORE_1988)
    return {**dict(shown), "binding": holding.binding.how, "rank": holding.binding.rank, "status": status}


def _treatment(graph: CaseGraph, precedent: Case) -> list[Treatment]:
    mentions = graph.mentions(precedent.case_key, _MOST_MENTIONS)
    cases = graph.cases_at(proof.version for proof, _ in mentions)
    treated: dict[Treated, list[tuple[Case, Passage]]] = defaultdict(list)
    for proof, sentence in mentions:
        case = cases.get(proof.version)
        if case and (case.date or "") >= (precedent.date or ""):
            treated[treatment_in(sentence, precedent.case_key)].append((case, proof))
    return [
        Treatment(
            kind=kind,
            decisions=len(citing),
            listed=listed(case for case, _ in citing),
            example=refer_to(
                graph, *max(citing, key=lambda one: (one[0].level, one[0].date, one[0].document_id))
            ),
        )
        for kind, citing in sorted(treated.items(), reverse=True)
    ]
