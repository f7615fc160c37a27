"""How a decision ended: the outermost appeal's result, whether the merits were reached, and who won."""

import re
from dataclasses import dataclass

from legal_assets.caselaw.layout import Layout
from legal_assets.caselaw.record import Record
from legal_assets.caselaw.rulings import Result, Ruling, closing_rulings, operative_rulings
from legal_assets.caselaw.winner import appeal_winner
from legal_assets.core.located import CharRange
from legal_assets.references.case_classes import class_keys
from legal_assets.references.courts import court_named

# Súmulas 5 and 7 of the STJ, 279 to 284 of the STF and their kin keep the court from the question.
BAR = re.compile(
    r"(?:sumulas?|sum\.|enunciados?|verbetes?)(?: sumular(?:es)?)?[ n.ºos]{0,8}(?:\d+(?:/st[fj])?(?:,"
    r"| e) ){0,4}"
    r"0*(?:5|7|13|115|126|168|182|187|207|211|266|279|28[0-4]|315|356|518|691|735)\b"
    r"|prequestion|intempestiv|\bdesercao|dialeticidade|supressao de instancia|inovacao recursal"
    r"|impugna\w+ (?:de forma )?especifica|cotejo analitico|similitude fatica|\breexame (?!necessario)"
    r"|revolvimento"
    r"|deficiencia (?:de|na|da) fundamentacao|fundamentacao deficiente|inadequacao da via|dilacao probatoria"
    r"|nao impugn|erro grosseiro|reiteracao de pedido"
)
# Súmulas 83 and 568 turn an appeal down because the ruling below is right: they endorse its thesis.
_ENDORSEMENT = re.compile(
    r"sumulas?[ n.ºos]{0,8}(?:\d+(?:/stj)?(?:,| e) ){0,3}(?:83|568)\b"
    r"|(?:consonancia|harmonia|conformidade|sintonia|acordo) com (?:a|o) (?:\w+ )?(?:jurisp|entend"
    r"|orient|tese)"
)
_THESIS = re.compile(
    r"(?:jurisprudencia|entendimento|orientacao|precedentes?)\b.{0,110}?\b(?:que|qual)\b|\btema\b|repetitivo"
    r"|(?:corte|stj|tribunal de justica|secao) (?:\w+ ){0,2}(?:entende|firmou|decidiu|pacificou|assentou"
    r"|admite)"
)
_ABOUT_THE_APPEAL = re.compile(
    r"omiss[ao]|\b(?:1\.?022|535|489|619)\b|prestacao jurisdicional|embargos de declaracao|recurso especial"
    r"|\bagrav[oa]|decisao (?:agravada|monocratica)|acordao recorrido|(?:devolucao|retorno) dos autos"
    r"|substitut\w+ d[eo] (?:recurso|revisao)"
    r"|sucedaneo|dissidio|divergencia jurisprudencial|admissibilidade"
)
_REMAND = re.compile(r"(?:retorno|devolucao|remessa) dos autos|novo julgamento dos embargos|anular o acordao")
_OMISSION = re.compile(r"omiss[ao]|\b(?:1\.?022|535)\b|embargos de declaracao|aclaratorios")
_SENT_BACK = re.compile(
    r"(?:retorno|devolucao) dos autos|sobrestamento|\b1\.?022[^.]{0,20}(?<!nao) configurad"
)
_CHANGES_RESULT = re.compile(
    r"(?<!sem )(?:com|atribu\w+(?:-lhes?)?) (?:\w+ )?efeitos? (?:infringente|modificativo)"
)
_WRIT_EXAMINED = re.compile(r"concedid[oa],? de oficio|de oficio,? conced|conced\w+[^.]{0,40}de oficio")
_SHORTEST_REASON = 70


def reached_merits(layout: Layout, rulings: list[Ruling], outermost: str | None) -> bool | None:
    """True also when some questions were decided and others barred."""
    operative = " ".join(layout.plain[slice(*proof)] for proof in dict.fromkeys(r.proof for r in rulings))
    if _WRIT_EXAMINED.search(operative):
        return True
    if outermost == "EDCL" or rulings[0].subject == "clarification":
        return None if _CHANGES_RESULT.search(operative) else False
    if outermost == "CC" or any(ruling.subject == "claim" for ruling in rulings):
        return True

    own = layout.ementa or layout.sentences
    reasons = [
        s.plain for s in own if s.role in ("header", "reasoning", "thesis") and s.span != rulings[0].proof
    ]
    barred = [reason for reason in reasons if BAR.search(reason)]
    others = [reason for reason in reasons if reason not in barred and not _ABOUT_THE_APPEAL.search(reason)]
    # An appeal that fails to attack Súmula 83 is barred for that, and nothing is endorsed.
    endorsed = any(_ENDORSEMENT.search(r) for r in reasons) and not any("impugn" in r for r in barred)
    # Each appeal ends in its last ruling: "provido para não conhecer do recurso especial" hears nothing.
    decided = [ruling for ruling in rulings if ruling.result not in ("moot", "other")]
    endings = {
        r.result
        for r, after in zip(decided, [*decided[1:], None], strict=False)
        if not (after and after.consequence)
    }
    if not endings or outermost == "PROAFR":
        return False
    if endings == {"not_heard"}:
        return endorsed
    if _REMAND.search(operative) and _OMISSION.search(f"{operative} {' '.join(reasons[-6:])}"):
        return False
    if endings & {"granted", "partly"} or endorsed:
        return True
    if not barred:
        return bool(others) and not _SENT_BACK.search(" ".join(reasons[:12])) if reasons else None
    stated = sum(len(reason) >= _SHORTEST_REASON for reason in others)
    return any(_THESIS.search(reason) for reason in others) or stated >= len(barred)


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
    "EDCL EMBARGOS PROAFR MS HC HD MI AR CC RCL APN RVCR SS SLS ADI ADC ADO ADPF "
    "ACO AO ACP ACAO CONFLITO REVISAO".split()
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
    outermost = next(iter(class_keys(record.classe)), None)
    # Many courts file embargos de declaração under the class of the appeal that they ask to clarify.
    clarifies = outermost == "EDCL" or _asks_to_clarify(layout, rulings, record.tribunal)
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
    return not court_named(tribunal).has_ministers and bool(_CLARIFICATION.search(words))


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
