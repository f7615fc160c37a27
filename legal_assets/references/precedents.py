"""Súmulas and temas: "Súmulas 5 e 7/STJ", "enunciado nº 83 da Súmula do STJ", "Tema 1.150"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import digits
from legal_assets.references.case_classes import class_keys
from legal_assets.references.courts import COURT, court_before, court_code, court_named
from legal_assets.references.model import CaseCitation, Reference, ReferenceKind
from legal_assets.references.patterns import NUMBER_SIGN, last_digit

OJ = "Orientação Jurisprudencial"
PRECEDENTE_NORMATIVO = "Precedente Normativo"
# Each section of the TST numbers its own OJs. As it is cited, with its part of an id and its spellings.
_SECTIONS = {
    "SDI-1 Transitória": ("SDI1T", r"transitoria"),
    "SDI-2": ("SDI2", r"sb?di[ -]*(?:2|ii)\b"),
    "SDI-1": ("SDI1", r"sb?di[ -]*[1i]\b"),
    "SDC": ("SDC", r"sdc\b"),
    "Tribunal Pleno": ("TP", r"pleno\b"),
}

_HEAD = re.compile(
    r"\b(?=[eopstv])(?:(?P<binding>sumulas? +vinculantes?|sv)"
    r"|(?P<sumula>sumulas?|sums? ?\.|sum(?= \d)"
    r"|(?:enunciados?|verbetes?) +(?:sumular(?:es)?|d[ae] +sumula)|verbetes?)"
    r"|(?P<enunciado>enunciados?(?P<administrative> +administrativos?)?)"
    r"|(?P<oj>orientac(?:ao|oes) +jurisprudencia(?:l|is)|ojs?)(?: +transitorias?)?"
    r"|(?P<normative>precedentes? +normativos?)"
    r"|(?P<tema>temas?(?P<repetitive> +repetitivos?)?(?P<general> +d[ae] +repercussao +geral)?))(?![a-z])"
    rf"(?: ?\( ?s ?\))?(?:[ /-]+(?:do +)?(?P<court>{COURT}))?[ :]*+(?:de +(?=n))?"
)
_NUMBER = rf"(?P<sign>{NUMBER_SIGN} *+)?(?P<number>\d\.\d{{3}}|\d{{1,4}})(?![\dºª%]|[.,]\d)"
_FIRST = re.compile(_NUMBER)
_ANOTHER = re.compile(rf"(?: ?,? +e +| ?, ?)(?:[ad]?as? +)?{_NUMBER}(?! +(?:de|dias|anos)\b)")
_NEXT_ITEM = re.compile(r"[^\n]*\n\d\d?[.)] ")
_ITEMS = r"(?:[ ,]++(?:e +)?(?:(?:ite(?:m|ns)|incisos?) +)?[ivx]{1,4}\b){0,6}"
_WHOSE = re.compile(
    rf"(?P<items>{_ITEMS})"
    r"(?P<of_sumula>,? +d[ae] +sumula(?: +(?P<binding>vinculante))?(?: +de +jurisprudencia)?)?"
    r"(?:,? +d[aeo]s? +(?:(?P<general>repercussao +geral)|(?P<repetitive>(?:recursos +)?repetitivos)"
    r"|sb?di[ -]*(?:i+|\d)(?:[ -]+transitoria)?|sdc|(?:tribunal +)?pleno))?"
    r"(?:(?: ?[/(-] ?|[ ,]++(?:(?:amb|tod)[ao]s +)?(?:d[ao]|dest[ae])? *+)"
    rf"(?:(?:c|e|eg|col|colendo|egregio|excelso)\b[ .]*+)?(?P<court>{COURT}))?"
)
_OTHER_COURTS = re.compile(rf"(?:(?:, +|,? +e +)(?:d[ao] +)?{COURT}){{1,4}}[ ,(]++respectivamente")
# The STJ's series of theses, numbered within each edition.
_THESIS = re.compile(
    rf"\bjurisprudencia +em +teses(?: +do +stj)?[ ,(-]++ed(?:icao|\.) *+{NUMBER_SIGN}? *+(\d{{1,4}})[ ,-]++"
    rf"(?:tese|item) *+{NUMBER_SIGN}? *+(\d\d?)\b"
)


def section_in(text: str) -> str | None:
    """The section of the TST that these words name."""
    return next((name for name, (_, words) in _SECTIONS.items() if re.search(words, flatten(text))), None)


def statement_keys(classe: str | None, section: str | None = None) -> list[str]:
    """What stands between the court and the number in a statement's id."""
    if classe == OJ:
        return ["OJ", *([_SECTIONS[section][0]] if section in _SECTIONS else [])]
    return {"Súmula Vinculante": ["SV"], PRECEDENTE_NORMATIVO: ["PN"]}.get(classe or "") or class_keys(classe)


def possible_keys(case: CaseCitation) -> list[list[str]]:
    """An OJ cited with no section may be any section's."""
    sections = [None, *_SECTIONS] if case.classe == OJ and not case.orgao else [case.orgao]
    return [statement_keys(case.classe, section) for section in sections]


def find_precedents(text: str, flat: str) -> Iterator[Reference]:
    for thesis in _THESIS.finditer(flat):
        court = court_before(flat, thesis.start()) or "STJ"
        case = CaseCitation(f"{int(thesis[1])}-{int(thesis[2])}", "Tese", tribunal=court)
        yield Reference("tema", *thesis.span(), text[thesis.start() : thesis.end()], case=case)
    for head in _HEAD.finditer(flat, 0, last_digit(flat)):
        items = _items(text, flat, head)
        # In "Súmulas 5 e 7 do STJ e 282 do STF" each court closes the numbers before it.
        closing = None
        references = []
        paired = _respectively(flat, items)
        for number, whose in reversed(items):
            closing = whose if whose["court"] or closing is None else closing
            start = head.start() if number is items[0][0] else number.start("number")
            kind, case = _citation(flat, head, number, closing)
            cited = tuple(re.findall(r"\b[IVX]+\b", whose["items"].upper()))
            case = replace(case, items=cited, tribunal=paired.pop() if paired else case.tribunal)
            references.append(Reference(kind, start, whose.end(), text[start : whose.end()], case=case))
        yield from reversed(references)


def _respectively(flat: str, items: list[tuple[re.Match[str], re.Match[str]]]) -> list[str | None]:
    """The court of each number in "Súmulas 7 e 279 do STJ e do STF, respectivamente"."""
    last = items[-1][1] if items else None
    others = _OTHER_COURTS.match(flat, last.end()) if last and last["court"] else None
    if last is None or others is None:
        return []
    courts: list[str | None] = [*map(court_code, [last["court"], *re.findall(rf"\b{COURT}", others[0])])]
    return courts if len(courts) == len(items) else [None] * len(items)


def _items(text: str, flat: str, head: re.Match[str]) -> list[tuple[re.Match[str], re.Match[str]]]:
    items: list[tuple[re.Match[str], re.Match[str]]] = []
    plural = head[0].split()[0].rstrip(".").endswith("s")
    number = _FIRST.match(flat, head.end())
    while number and (whose := _WHOSE.match(flat, number.end())):
        if items and not (plural or whose["court"]):
            break
        if items and _NEXT_ITEM.fullmatch(text, number.start(), number.end() + 2):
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
        section = section_in(f"{head[0]} {whose[0]}")
        return "sumula", CaseCitation(numero, OJ, tribunal=court or "TST", orgao=section)
    if head["normative"]:
        return "sumula", CaseCitation(numero, PRECEDENTE_NORMATIVO, tribunal=court or "TST")
    if head["administrative"]:
        return "sumula", CaseCitation(numero, "Enunciado Administrativo", tribunal=court)
    # An "enunciado" of a court is its súmula; those of the Jornadas and the FONAJE are not.
    is_sumula = head["sumula"] or whose["of_sumula"] or court_named(court or "").has_ministers
    return "sumula", CaseCitation(numero, "Súmula" if is_sumula else "Enunciado", tribunal=court)
