"""Finding a cited decision, súmula or tema, and checking what the citation says of it."""

import re

from legal_assets.core.chunk import Decision
from legal_assets.core.held import Held
from legal_assets.portuguese.dates import day
from legal_assets.portuguese.folding import flatten, fold
from legal_assets.query.lookup.outcome import LookupStatus, Outcome
from legal_assets.references import CaseCitation
from legal_assets.references.case_classes import class_codes
from legal_assets.references.case_details import panel_name
from legal_assets.references.courts import CNJ_DIGITS, COURT_OF_CLASS, court_level, court_of_number
from legal_assets.references.dockets import why_impossible
from legal_assets.references.precedents import possible_keys
from legal_assets.storage.library import Library

_SECOND_HAND = "O acervo só a tem de segunda mão (ementa transcrita por terceiros): confira no tribunal."
_NOT_NAMES = frozenset({"de", "da", "do", "das", "dos", "e", "ministro", "ministra", "min"})
# A longer number is a court's own case number, which needs no class.
_LONGEST_SERIAL = 8
_SMALLEST_CATALOGUE, _NEARLY_WHOLE = 30, 0.9
# The court goes on issuing them after a catalogue is saved.
_MAY_HAVE_GROWN = 1.25


def find_precedent(library: Library, case: CaseCitation) -> Outcome:
    """A súmula or a tema. Courts number their own, so one cited with no court is never settled."""
    endings = ["-".join([*keys, case.numero]) for keys in possible_keys(case)]
    label = f"{case.classe} {case.numero}" + (f"/{case.tribunal}" if case.tribunal else "")
    target = f"{case.tribunal}-{endings[0]}" if case.tribunal else None
    if case.tribunal:
        named = library.documents([f"{case.tribunal}-{ending}" for ending in endings])
    else:
        named = library.ending_in(f"-{endings[0]}")
    held = library.text_of(*named)
    if not held:
        beyond = _beyond_the_last(library, target, case)
        return Outcome(
            "not_covered", target, label, warnings=beyond, finding="impossible" if beyond else None
        )
    first, *rest = [one for one in held if one.copy.version == held[0].copy.version]
    outcome = Outcome("found", first.copy.document_id, first.copy.title, [first], rest)
    if target != first.copy.document_id:
        outcome.status = "ambiguous"
        titles = "; ".join(dict.fromkeys(one.copy.title for one in held))
        missing = "A seção do tribunal não foi indicada" if target else "O tribunal não foi indicado"
        outcome.warnings.append(f"{missing}. No acervo: {titles}.")
    _say_how_it_stands(library, case, first, outcome)
    return outcome


def _beyond_the_last(library: Library, target: str | None, case: CaseCitation) -> list[str]:
    """Only a catalogue that is held nearly whole says where the court's numbering ends."""
    if target is None or not case.numero.isdecimal():
        return []
    numbers = library.serials(target.removesuffix(case.numero))
    last = max(numbers, default=0)
    if (
        len(numbers) < max(_SMALLEST_CATALOGUE, _NEARLY_WHOLE * last)
        or int(case.numero) < _MAY_HAVE_GROWN * last
    ):
        return []
    return [f"Número improvável: no acervo, a série de {case.classe} do {case.tribunal} vai até o nº {last}."]


def _say_how_it_stands(library: Library, case: CaseCitation, held: Held, outcome: Outcome) -> None:
    """From the marks of the court's own catalogue. A tema's ordinary stage of proceedings is no warning."""
    marks = " ".join(library.info(held.copy).details.get("warnings", ()))
    cancelled = set(re.findall(r"\b[IVX]+\b", marks)) if "em parte" in marks else None
    if held.chunk.status == "revoked":
        said = f"enunciado {'superado' if 'superad' in marks.lower() else 'cancelado ou revogado'}."
    elif held.chunk.status == "unknown":
        said = f"sem tese em vigor que o acervo confirme. {marks}"
    elif "revis" in marks.lower():
        said = "a tese foi revista, e a anterior está superada. Confira se a peça cita a atual."
    elif cancelled is not None and not (cancelled and case.items and cancelled.isdisjoint(case.items)):
        said, outcome.finding = marks, "void" if cancelled.intersection(case.items) else None
    else:
        return
    outcome.warnings.append(f"{outcome.label}: {said}".strip())


def find_decision(library: Library, case: CaseCitation) -> Outcome:
    label = " ".join(filter(None, (case.classe, case.numero)))
    held = [
        (one, one.chunk.decision)
        for one in library.openings(copy.version for copy in library.decisions(case.numero))
        if one.chunk.decision and _same_case(case, one.chunk.decision)
    ]
    if not held:
        return _unheld(case, label)
    misfit = {one.key: (not _same_appeal(case, of), len(_differences(case, one, of))) for one, of in held}
    (first, decision), *rest = sorted(held, key=lambda pair: (misfit[pair[0].key], pair[1].second_hand))
    outcome = _judge(library, case, first, decision)
    outcome.alike = [one for one, _ in rest if misfit[one.key] == misfit[first.key]]
    return outcome


def _unheld(case: CaseCitation, label: str) -> Outcome:
    wrong_digits = case.check_digits_ok is False
    reason = "Os dígitos verificadores do número CNJ não conferem." if wrong_digits else why_impossible(case)
    # With no date, the citation does not contradict itself: it is only unlikely.
    status: LookupStatus = (
        "mismatch" if wrong_digits or (reason and (case.date or case.published)) else "not_covered"
    )
    return Outcome(
        status, None, label, warnings=[reason] if reason else [], finding="impossible" if reason else None
    )


def _judge(library: Library, case: CaseCitation, first: Held, decision: Decision) -> Outcome:
    rest = library.text_of(first.copy)[1:]
    outcome = Outcome("found", first.copy.document_id, first.copy.title, [first], rest)
    outcome.warnings = _differences(case, first, decision)
    if outcome.warnings:
        outcome.status = "mismatch"
    if not _same_appeal(case, decision):
        outcome.substitute = True
        outcome.warnings.append(f"O acervo tem outra decisão do mesmo processo: {first.copy.title}.")
        names_a_decision = (
            len(class_codes(case.classe or "")) > 1 or case.date or _other_court(case, decision)
        )
        if outcome.status == "found" and names_a_decision:
            outcome.status = "not_covered"
    if decision.second_hand:
        outcome.warnings.append(_SECOND_HAND)
    return outcome


def _same_case(case: CaseCitation, decision: Decision) -> bool:
    """Each court counts each class apart: REsp 1.000 and HC 1.000 are two cases. A CNJ number is unique."""
    if len(case.numero) == CNJ_DIGITS:
        return True
    cited, held = _codes(case.classe), _codes(decision.classe)
    if _other_court(case, decision) and _court_of_case(case) != decision.tribunal:
        return False
    return cited[-1:] == held[-1:] if cited else len(case.numero) > _LONGEST_SERIAL


def _same_appeal(case: CaseCitation, decision: Decision) -> bool:
    cited, held = _codes(case.classe), _codes(decision.classe)
    return (not cited or not held or cited == held) and not _other_court(case, decision)


def _other_court(case: CaseCitation, decision: Decision) -> bool:
    """ "TRF" is any of the regions."""
    held = decision.tribunal or case.tribunal or ""
    return case.tribunal not in (None, held, held.rstrip("0123456789"))


def _court_of_case(case: CaseCitation) -> str | None:
    """The court that the class or the CNJ number gives away, whatever the citation states."""
    return COURT_OF_CLASS.get("".join(_codes(case.classe)[-1:])) or court_of_number(case.numero)


def _codes(classe: str | None) -> list[str]:
    # Embargos de divergência keep the number of the appeal that they challenge.
    inner = {"EREsp": ["EDv", "REsp"], "EAREsp": ["EDv", "AREsp"], "EAg": ["EDv", "Ag"]}
    return [part for code in class_codes(classe or "") for part in inner.get(code, [code])]


def _differences(case: CaseCitation, held: Held, decision: Decision) -> list[str]:
    """Only what both state can differ. The UF is the case's; the rest is each decision's own."""
    found = []
    if case.uf and decision.uf and case.uf != decision.uf:
        found.append(f"O processo é de {decision.uf}, e não de {case.uf}.")
    # A CNJ number goes up with the case to the superior courts, but never across to another court.
    went_up = len(case.numero) == CNJ_DIGITS and court_level(case.tribunal or "") > 1
    if _other_court(case, decision) and _court_of_case(case) == decision.tribunal and not went_up:
        found.append(f"O tribunal é {decision.tribunal}, e não {case.tribunal}.")
    if not _same_appeal(case, decision):
        return found
    # The title also names whoever wrote for the majority when the relator was outvoted.
    judges = [decision.relator or "", held.copy.title.partition("p/ acórdão")[2].partition(",")[0]]
    if (
        case.relator
        and decision.relator
        and not any(_same_person(case.relator, one) for one in judges if one)
    ):
        found.append(f"A relatoria é de {decision.relator}, e não de {case.relator}.")
    panel = panel_name(flatten(decision.orgao or ""))
    if case.orgao and panel and case.orgao != panel:
        found.append(f"O órgão julgador é {decision.orgao}, e não {case.orgao}.")
    if case.date and decision.date and case.date != decision.date:
        found.append(f"A decisão é de {day(decision.date)}, e não de {day(case.date)}.")
    if case.published and decision.date and case.published < decision.date:
        found.append(
            f"A decisão é de {day(decision.date)}, posterior à publicação citada ({day(case.published)})."
        )
    if case.year and decision.date and str(case.year) != decision.date[:4] and case.classe == "Acórdão":
        found.append(f"A decisão é de {decision.date[:4]}, e não de {case.year}.")
    return found


def _same_person(cited: str, held: str) -> bool:
    """People shorten names: "Min. Sanseverino" is Paulo de Tarso Sanseverino."""
    names = [
        set(re.findall(r"[a-z]{2,}", fold(name).replace("z", "s"))) - _NOT_NAMES for name in (cited, held)
    ]
    return names[0] <= names[1] or names[1] <= names[0]
