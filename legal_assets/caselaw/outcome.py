"""How a decision ended: the outermost appeal's result, whether the merits were reached, and who won."""

import re
from dataclasses import dataclass

from legal_assets.caselaw.layout import Layout
from legal_assets.caselaw.merits import reached_merits
from legal_assets.caselaw.names import class_chain
from legal_assets.caselaw.record import Record
from legal_assets.caselaw.rulings import Result, Ruling, closing_rulings, operative_rulings
from legal_assets.caselaw.winner import appeal_winner
from legal_assets.core.located import CharRange

_ON_APPEAL: dict[Result, str] = {
    "granted": "provido",
    "partly": "parcialmente_provido",
    "denied": "desprovido",
    "not_heard": "nao_conhecido",
}
_AT_TRIAL: dict[Result, str] = {
    "granted": "procedente",
    "partly": "parcialmente_procedente",
    "denied": "improcedente",
}
# Embargos de declaração, original actions and afetação are not appeals against a result.
_NOT_APPEALS = frozenset(
    {
        "EDCL",
        "ED",
        "EMBARGOS",
        "PROAFR",
        "MS",
        "HC",
        "HD",
        "MI",
        "AR",
        "CC",
        "RCL",
        "APN",
        "RVCR",
        "SS",
        "SLS",
    }
    | {"MANDADO", "HABEAS", "ACAO", "CONFLITO", "RECLAMACAO", "REVISAO"}
)
_INTERNAL_APPEAL = re.compile(r"agravo (?:interno|regimental)")
_INNER_APPEAL = re.compile(r"especial|ordinario|habeas|ordem|seguranca|divergencia")
_EX_OFFICIO_REVIEW = re.compile(r"remessa|reexame|de oficio")
_ENFORCEMENT = re.compile(r"cumprimento|execucao|embargos", re.IGNORECASE)
_CLARIFICATION = re.compile(r"embargos (?:de )?declara|aclaratorios")
_COUNTERCLAIM = re.compile(r"contraposto|reconven")


@dataclass(frozen=True, slots=True)
class Verdict:
    """What cannot be told is None."""

    outcome: str | None = None
    merits: bool | None = None
    winner: str | None = None
    proof: CharRange | None = None
    # The ementa and the acórdão state different results.
    conflicting: bool = False


def read_verdict(record: Record, layout: Layout) -> Verdict:
    if record.form == "sentenca":
        return _trial_verdict(record, operative_rulings(layout))
    stated, summarised = operative_rulings(layout), closing_rulings(layout)
    # The acórdão records the vote, and the ementa only sums it up.
    rulings = stated or summarised
    outermost = next(iter(class_chain(record.classe)), None)
    # Many courts file embargos de declaração under the class of the appeal that they ask to clarify.
    clarifies = outermost in ("EDCL", "ED") or _asks_to_clarify(layout, rulings, record.tribunal)
    if clarifies and outermost:
        outermost = "EDCL"
    if not rulings:
        return Verdict("outro" if outermost in _NOT_APPEALS else None, merits=False if clarifies else None)

    outcome = _appeal_outcome(rulings, outermost)
    results = {outcome, _appeal_outcome(summarised, outermost) if summarised else outcome}
    conflicting = "provido" in results and bool(results & {"desprovido", "nao_conhecido"})
    merits = reached_merits(layout, rulings, "EDCL" if clarifies else outermost)
    winner = appeal_winner(record, layout, rulings, summarised) if merits and not conflicting else None
    return Verdict(outcome, merits, winner, rulings[0].proof, conflicting)


def _asks_to_clarify(layout: Layout, rulings: list[Ruling], tribunal: str) -> bool:
    """The higher courts say so in the class, and their headers also name the embargos of the court below."""
    header = " ".join(sentence.plain for sentence in layout.having("header")[:3])
    words = f"{header[:120]} {rulings[0].clause[:60] if rulings else ''}"
    return tribunal not in ("STJ", "STF") and bool(_CLARIFICATION.search(words))


def _appeal_outcome(rulings: list[Ruling], outermost: str | None) -> str:
    if outermost in _NOT_APPEALS:
        return "outro"
    own = [ruling for ruling in rulings if not ruling.consequence]
    appeals = [ruling for ruling in own if ruling.subject == "appeal" and ruling.result != "moot"]
    if outermost in ("AGINT", "AGRG"):
        appeals = [
            r for r in appeals if _INTERNAL_APPEAL.search(r.clause) or not _INNER_APPEAL.search(r.clause)
        ] or appeals
    appeals = [ruling for ruling in appeals if not _EX_OFFICIO_REVIEW.search(ruling.clause)] or appeals
    if not appeals and all(ruling.result != "moot" for ruling in own):
        appeals = [ruling for ruling in own if ruling.subject in ("clarification", "judgment")][-1:]
    results = {ruling.result for ruling in appeals}
    return _ON_APPEAL.get(results.pop(), "outro") if len(results) == 1 else "outro"


def _trial_verdict(record: Record, rulings: list[Ruling]) -> Verdict:
    if not rulings:
        return Verdict()
    claims = [r for r in rulings if r.subject in ("claim", "writ") and not _COUNTERCLAIM.search(r.clause)]
    claims = [ruling for ruling in claims if ruling.result in _AT_TRIAL]
    # A settlement, a dismissal or the close of an enforcement says nothing of who was right.
    if not claims or _ENFORCEMENT.match(record.classe or ""):
        return Verdict("outro", merits=False, proof=rulings[0].proof)
    results = {ruling.result for ruling in claims}
    result: Result = results.pop() if len(results) == 1 else "partly"
    return Verdict(_AT_TRIAL[result], True, "reu" if result == "denied" else "autor", claims[0].proof)
