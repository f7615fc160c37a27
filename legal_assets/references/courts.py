"""The table of courts, and CNJ case numbers (Resolução CNJ nº 65/2008). A new court is one row."""

import re
from typing import Literal, NamedTuple

from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import digits
from legal_assets.references.patterns import STATE_NAME, UF, state_code


class Court(NamedTuple):
    """A court, or a series with one in each state or region, whose code then gets a suffix: TJSP, TRF4."""

    # As flattened text spells it out.
    names: str
    # 1 for a court of appeal, 2 for a superior court, 3 for the STF.
    level: int = 1
    one_in_each: Literal["state", "region"] | None = None
    # Its digit in a CNJ number.
    branch: str | None = None
    # Those that the Constitution gives to it alone.
    classes: tuple[str, ...] = ()
    has_ministers: bool = False


COURTS = {
    "STF": Court(
        "supremo tribunal federal|supremo|suprema corte|pretorio excelso",
        *(3, None, "1", ("RE", "ARE", "ADC", "ADPF"), True),
    ),
    "STJ": Court("superior tribunal de justica", 2, None, "3", ("REsp", "AREsp", "EREsp", "EAREsp"), True),
    "TST": Court("tribunal superior do trabalho", 2, None, "5", ("RR", "AIRR", "ARR", "RRAg"), True),
    "TSE": Court("tribunal superior eleitoral", 2, None, "6", ("REspe",), True),
    "STM": Court("superior tribunal militar", 2, None, "7", has_ministers=True),
    "TNU": Court("turma nacional de uniformizacao", 2),
    "TCU": Court("tribunal de contas da uniao", has_ministers=True),
    "TFR": Court("tribunal federal de recursos"),
    "CARF": Court("conselho administrativo de recursos fiscais"),
    "CJF": Court("conselho da justica federal"),
    "FONAJE": Court("forum nacional de juizados especiais"),
    "TJ": Court("tribunal de justica", 1, "state", "8"),
    "TJM": Court("tribunal de justica militar", 1, "state"),
    "TRE": Court("tribunal regional eleitoral", 1, "state", "6"),
    "TCE": Court("tribunal de contas", 1, "state"),
    "TRF": Court("tribunal regional federal", 1, "region", "4"),
    "TRT": Court("tribunal regional do trabalho", 1, "region", "5"),
}
COURT_OF_CLASS = {classe: code for code, court in COURTS.items() for classe in court.classes}
_IRREGULAR_CODES = {"TJDF": "TJDFT", "TCEDF": "TCDF"}

_REGION = r"(?: +da)?[ /-]{0,3}\d\d?(?: ?\.?[ªºa])?(?: +regiao)?"
_AFTER_NAME = {None: "", "state": rf" +d[aoe] +(?:estado +d[aoe] +)?{STATE_NAME}", "region": _REGION}
_AFTER_CODE = {
    None: "",
    "state": rf"[ /-]?{UF}",
    "region": rf"(?:(?=.{{3,10}}regiao){_REGION}|[ /-]?\d\d?)?",
}
_SPELLINGS = {
    code: re.compile(f"(?:{court.names.replace(' ', ' +')}){_AFTER_NAME[court.one_in_each]}")
    for code, court in COURTS.items()
}
# One name may begin with another.
_SPELLED_OUT = "|".join(sorted((spelling.pattern for spelling in _SPELLINGS.values()), key=len, reverse=True))
_CODES = "|".join(code.lower() + _AFTER_CODE[court.one_in_each] for code, court in COURTS.items())
COURT = rf"(?:{_SPELLED_OUT}|tjdft|tc[ /-]?{UF}|{_CODES})\b"
_COURT = re.compile(rf"\b{COURT}")
_COURT_SPELLED_OUT = re.compile(rf"\b(?:{_SPELLED_OUT})\b")
_COURT_BEFORE = re.compile(rf"(?<!/)(?<!\d do )\b({COURT})[ ,;:.-]{{1,4}}(?:e-)?$")
_STATE_AT_END = re.compile(rf"{STATE_NAME}$")

# NNNNNNN-DD.AAAA.J.TR.OOOO. Labour and electoral courts drop the leading zeros.
CNJ_NUMBER = (
    r"(?:\d{1,7} ?[-.] ?\d\d ?\. ?[12] ?[09] ?\d ?\d\. ?\d\.? ?\d ?\d\. ?\d{4}|\d{9}(?:19|20)\d{9})"
    # A scanner reads the slash before the UF as a 1.
    rf"(?!(?!1{UF})\d)"
)
CNJ_DIGITS = 20
_STATES_IN_ORDER = "AC AL AP AM BA CE DF ES GO MA MT MS MG PA PB PR PE PI RJ RN RS RO RR SC SE SP TO".split()


def court_code(written: str) -> str:
    """ "STJ", "TJSP" or "TRF4", from what `COURT` matched."""
    spelled = next((code for code, spelling in _SPELLINGS.items() if spelling.fullmatch(written)), None)
    code = spelled or re.sub(r"[ /-]", "", written).upper()
    if region := digits(written).lstrip("0"):
        return code[:3] + region
    if spelled and COURTS[spelled].one_in_each and (state := _STATE_AT_END.search(written)):
        code += state_code(state[0])
    return _IRREGULAR_CODES.get(code, code)


def court_named(code: str) -> Court:
    """Any court of a series, or one that the table lacks, is taken for a court of appeal."""
    return COURTS.get(code, COURTS["TJ"])


def court_level(tribunal: str, form: str = "acordao") -> int:
    """0 for a trial judge."""
    return 0 if form == "sentenca" else court_named(tribunal).level


def court_in(text: str, *, spelled_out: bool = False) -> str | None:
    """The first court that the text names."""
    found = (_COURT_SPELLED_OUT if spelled_out else _COURT).search(flatten(text))
    return court_code(found[0]) if found else None


def court_of_number(number: str) -> str | None:
    """The court where a case with this CNJ number, in digits, began."""
    if len(number) != CNJ_DIGITS:
        return None
    branch, place = number[13], int(number[14:16])
    for code, court in COURTS.items():
        if court.branch == branch and bool(place) == bool(court.one_in_each):
            if court.one_in_each != "state":
                return f"{code}{place or ''}"
            if place <= len(_STATES_IN_ORDER):
                return court_code(code + _STATES_IN_ORDER[place - 1])
    return None


def court_before(flat: str, position: int) -> str | None:
    """The court of "STJ, REsp 1". That of "Súmula 7/STJ, REsp 1" closes the citation before."""
    found = _COURT_BEFORE.search(flat, max(0, position - 40), position)
    return court_code(found[1]) if found else None


def cnj_digits(written: str) -> str:
    return digits(written).zfill(CNJ_DIGITS)


def check_digits_ok(number: str) -> bool:
    """ISO 7064 mod 97-10, over the twenty digits with the check pair moved to the end."""
    return int(number[:7] + number[9:] + number[7:9]) % 97 == 1
