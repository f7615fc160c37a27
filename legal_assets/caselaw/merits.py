"""Whether a court decided a contested question of law, or stopped at the threshold."""

import re

from legal_assets.caselaw.layout import Layout
from legal_assets.caselaw.rulings import Ruling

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
