"""Courts and CNJ case numbers (Resolução CNJ nº 65/2008)."""

import re
from collections.abc import Iterable

from legal_assets.references.folding import flatten
from legal_assets.references.patterns import STATE_NAME, UF, digits, state_code

_BY_NAME = {
    "supremo tribunal federal": "STF",
    "supremo": "STF",
    "suprema corte": "STF",
    "pretorio excelso": "STF",
    "superior tribunal de justica": "STJ",
    "tribunal superior do trabalho": "TST",
    "tribunal superior eleitoral": "TSE",
    "superior tribunal militar": "STM",
    "tribunal de contas da uniao": "TCU",
    "tribunal federal de recursos": "TFR",
    "turma nacional de uniformizacao": "TNU",
    "conselho administrativo de recursos fiscais": "CARF",
    "conselho da justica federal": "CJF",
}
# Each state, or each region, has one of these.
_OF_A_STATE = {
    "tribunal de justica": "TJ",
    "tribunal de justica militar": "TJM",
    "tribunal regional eleitoral": "TRE",
    "tribunal de contas": "TCE",
}
_OF_A_REGION = {"tribunal regional federal": "TRF", "tribunal regional do trabalho": "TRT"}


def _any_of(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(name.replace(' ', ' +') for name in names)})"


_REGION = r"(?: +da)?[ /-]{0,3}\d\d?(?: ?\.?[ªºa])?(?: +regiao)?"
_SPELLED_OUT = (
    rf"{_any_of(_BY_NAME)}|{_any_of(_OF_A_STATE)} +d[aoe] +(?:estado +d[aoe] +)?{STATE_NAME}"
    rf"|(?:{_any_of(_OF_A_REGION)}|tr[ft](?=.{{3,10}}regiao)){_REGION}"
)
COURT = (
    rf"(?:{_SPELLED_OUT}|st[fjm]|ts[te]|tcu|tfr|tnu|carf|cjf|fonaje|tjdft"
    rf"|(?:tj|tre|tce?)[ /-]?{UF}|tr[ft](?:[ /-]?\d\d?)?)\b"
)
_COURT = re.compile(rf"\b{COURT}")
_COURT_SPELLED_OUT = re.compile(rf"\b(?:{_SPELLED_OUT})\b")
_COURT_BEFORE = re.compile(rf"(?<!/)(?<!\d do )\b({COURT})[ ,;:.-]{{1,4}}(?:e-)?$")
_STATE_AT_END = re.compile(rf"{STATE_NAME}$")

# NNNNNNN-DD.AAAA.J.TR.OOOO. Labour and electoral courts drop the leading zeros.
CNJ_NUMBER = (
    r"(?:\d{1,7} ?[-.] ?\d\d ?\. ?[12] ?[09] ?\d ?\d\. ?\d\.? ?\d ?\d\. ?\d{4}|\d{9}(?:19|20)\d{9})(?!\d)"
)
CNJ_DIGITS = 20
_HIGHEST_OF_BRANCH = {"1": "STF", "3": "STJ", "5": "TST", "6": "TSE", "7": "STM"}
_BRANCHES_BY_STATE = {"6": "TRE", "8": "TJ"}
_STATES_IN_ORDER = "AC AL AP AM BA CE DF ES GO MA MT MS MG PA PB PR PE PI RJ RN RS RO RR SC SE SP TO".split()  # noqa: SIM905


def court_code(written: str) -> str:
    """ "STJ", "TJSP" or "TRF4", from what `COURT` matched."""
    name = " ".join(written.split())
    if name in _BY_NAME:
        return _BY_NAME[name]
    series = {**_OF_A_STATE, **_OF_A_REGION, "trf": "TRF", "trt": "TRT"}
    kind = max((one for one in series if name.startswith(one)), key=len, default=None)
    if kind:
        state = _STATE_AT_END.search(name)
        code = series[kind] + (state_code(state[0]) if state else digits(name).lstrip("0"))
    else:
        code = re.sub(r"[ /-]", "", name).upper()
    return {"TJDF": "TJDFT", "TCEDF": "TCDF"}.get(code, code)


def court_in(text: str, *, spelled_out: bool = False) -> str | None:
    """The first court that the text names."""
    found = (_COURT_SPELLED_OUT if spelled_out else _COURT).search(flatten(text))
    return court_code(found[0]) if found else None


def court_of_number(number: str) -> str | None:
    """The court where a case with this CNJ number, in digits, began."""
    if len(number) != CNJ_DIGITS:
        return None
    branch, court = number[13], int(number[14:16])
    if branch in _BRANCHES_BY_STATE and 1 <= court <= len(_STATES_IN_ORDER):
        return court_code(f"{_BRANCHES_BY_STATE[branch]}{_STATES_IN_ORDER[court - 1]}")
    return ({"4": f"TRF{court}", "5": f"TRT{court}"} if court else _HIGHEST_OF_BRANCH).get(branch)


def court_before(flat: str, position: int) -> str | None:
    """The court of "STJ, REsp 1". That of "Súmula 7/STJ, REsp 1" closes the citation before."""
    found = _COURT_BEFORE.search(flat, max(0, position - 40), position)
    return court_code(found[1]) if found else None


def cnj_digits(written: str) -> str:
    return digits(written).zfill(CNJ_DIGITS)


def check_digits_ok(number: str) -> bool:
    """ISO 7064 mod 97-10, over the twenty digits with the check pair moved to the end."""
    return int(number[:7] + number[9:] + number[7:9]) % 97 == 1
