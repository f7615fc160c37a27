"""Súmulas and temas: "Súmulas 5 e 7/STJ", "enunciado nº 83 da Súmula do STJ", "Tema 1.150"."""

import re
from collections.abc import Iterator

from legal_assets.portuguese.numbers import digits
from legal_assets.references.courts import COURT, court_before, court_code, court_named
from legal_assets.references.model import CaseCitation, Reference, ReferenceKind
from legal_assets.references.patterns import NUMBER_SIGN, last_digit

_HEAD = re.compile(
    r"\b(?=[eostv])(?:(?P<binding>sumulas? +vinculantes?|sv)"
    r"|(?P<sumula>sumulas?|sum ?\.|(?:enunciados?|verbetes?) +(?:sumular(?:es)?|d[ae] +sumula)|verbetes?)"
    r"|(?P<enunciado>enunciados?(?P<administrative> +administrativos?)?)"
    r"|(?P<oj>orientac(?:ao|oes) +jurisprudencia(?:l|is)|ojs?)"
    r"|(?P<tema>temas?(?P<repetitive> +repetitivos?)?(?P<general> +d[ae] +repercussao +geral)?))(?![a-z])"
    rf"(?: ?\( ?s ?\))?(?:[ /-]+(?:do +)?(?P<court>{COURT}))?[ :]*+(?:de +(?=n))?"
)
_NUMBER = rf"(?P<sign>{NUMBER_SIGN} *+)?(?P<number>\d\.\d{{3}}|\d{{1,4}})(?![\dºª%]|[.,]\d)"
_FIRST = re.compile(_NUMBER)
_ANOTHER = re.compile(rf"(?: ?,? +e +| ?, ?)(?:[ad]?as? +)?{_NUMBER}(?! +(?:de|dias|anos)\b)")
_ITEMS = r"(?:[ ,]++(?:e +)?(?:(?:ite(?:m|ns)|incisos?) +)?[ivx]{1,4}\b){0,6}"
_WHOSE = re.compile(
    rf"{_ITEMS}(?P<of_sumula>,? +d[ae] +sumula(?: +(?P<binding>vinculante))?(?: +de +jurisprudencia)?)?"
    r"(?:,? +d[aeo]s? +(?:(?P<general>repercussao +geral)|(?P<repetitive>(?:recursos +)?repetitivos)"
    r"|sb?di[ -]*(?:i+|\d)))?"
    r"(?:(?: ?[/(-] ?|[ ,]++(?:(?:amb|tod)[ao]s +)?(?:d[ao]|dest[ae])? *+)"
    rf"(?:(?:c|e|eg|col|colendo|egregio|excelso)\b[ .]*+)?(?P<court>{COURT}))?"
)
# The STJ's series of theses, numbered within each edition.
_THESIS = re.compile(
    rf"\bjurisprudencia +em +teses[ ,-]++ed(?:icao|\.) *+{NUMBER_SIGN}? *+(\d{{1,4}})[ ,-]++"
    rf"(?:tese|item) *+{NUMBER_SIGN}? *+(\d\d?)\b"
)


def find_precedents(text: str, flat: str) -> Iterator[Reference]:
    for thesis in _THESIS.finditer(flat):
        court = court_before(flat, thesis.start()) or "STJ"
        case = CaseCitation(f"{int(thesis[1])}-{int(thesis[2])}", "Tese", tribunal=court)
        yield Reference("tema", *thesis.span(), text[thesis.start() : thesis.end()], case=case)
    for head in _HEAD.finditer(flat, 0, last_digit(flat)):
        items = _items(flat, head)
        # In "Súmulas 5 e 7 do STJ e 282 do STF" each court closes the numbers before it.
        closing = None
        references = []
        for number, whose in reversed(items):
            closing = whose if whose["court"] or closing is None else closing
            start = head.start() if number is items[0][0] else number.start("number")
            kind, case = _citation(flat, head, number, closing)
            references.append(Reference(kind, start, whose.end(), text[start : whose.end()], case=case))
        yield from reversed(references)


def _items(flat: str, head: re.Match[str]) -> list[tuple[re.Match[str], re.Match[str]]]:
    items: list[tuple[re.Match[str], re.Match[str]]] = []
    plural = head[0].split()[0].endswith("s")
    number = _FIRST.match(flat, head.end())
    while number and (whose := _WHOSE.match(flat, number.end())):
        if items and not (plural or whose["court"]):
            break
        items.append((number, whose))
        number = _ANOTHER.match(flat, whose.end())
    return items


def _citation(
    flat: str, head: re.Match[str], number: re.Match[str], whose: re.Match[str]
) -> tuple[ReferenceKind, CaseCitation]:
    stated = whose["court"] or head["court"]
    court = court_code(stated) if stated else court_before(flat, head.start())
    numero = str(int(digits(number["number"])))
    if head["tema"]:
        # Repercussão geral is the STF's; the STJ and the TST both have recursos repetitivos.
        implied = "STF" if head["general"] or whose["general"] else None
        return "tema", CaseCitation(numero, "Tema", tribunal=court or implied)
    if head["binding"] or whose["binding"]:
        return "sumula", CaseCitation(numero, "Súmula Vinculante", tribunal="STF")
    if head["oj"]:
        return "sumula", CaseCitation(numero, "Orientação Jurisprudencial", tribunal=court or "TST")
    if head["administrative"]:
        return "sumula", CaseCitation(numero, "Enunciado Administrativo", tribunal=court)
    # An "enunciado" of a court is its súmula; those of the Jornadas and the FONAJE are not.
    is_sumula = head["sumula"] or whose["of_sumula"] or court_named(court or "").has_ministers
    return "sumula", CaseCitation(numero, "Súmula" if is_sumula else "Enunciado", tribunal=court)
