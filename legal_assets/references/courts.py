"""Courts and CNJ case numbers (Resolução CNJ nº 65/2008)."""

import re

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
}
COURT = (
    rf"(?:{'|'.join(name.replace(' ', ' +') for name in _BY_NAME)}|st[fjm]|ts[te]|tcu|tfr|tnu|carf|cjf|fonaje"
    r"|tjdft"
    rf"|(?:tj|tre|tce?)[ /-]?{UF}|tr[ft](?:[ /-]?\d\d?)?"
    rf"|tribunal +de +justica +d[aoe] +(?:estado +d[aoe] +)?{STATE_NAME})\b"
)
_COURT_BEFORE = re.compile(rf"(?<!/)(?<!\d do )\b({COURT})[ ,;:.-]{{1,4}}(?:e-)?$")
_STATE_AT_END = re.compile(rf"{STATE_NAME}$")

# NNNNNNN-DD.AAAA.J.TR.OOOO. Labour and electoral courts drop the leading zeros.
CNJ_NUMBER = (
    r"(?:\d{1,7} ?[-.] ?\d\d ?\. ?[12] ?[09] ?\d ?\d\. ?\d\.? ?\d ?\d\. ?\d{4}|\d{9}(?:19|20)\d{9})(?!\d)"
)


def court_code(written: str) -> str:
    """ "STJ", "TJSP" or "TRF4", from what `COURT` matched."""
    name = " ".join(written.split())
    if name in _BY_NAME:
        return _BY_NAME[name]
    state = _STATE_AT_END.search(name) if name.startswith("tribunal") else None
    code = f"TJ{state_code(state[0])}" if state else re.sub(r"[ /-]", "", name).upper()
    return "TJDFT" if code == "TJDF" else code


def court_before(flat: str, position: int) -> str | None:
    """The court of "STJ, REsp 1". That of "Súmula 7/STJ, REsp 1" closes the citation before."""
    found = _COURT_BEFORE.search(flat, max(0, position - 40), position)
    return court_code(found[1]) if found else None


def cnj_digits(written: str) -> str:
    return digits(written).zfill(20)


def check_digits_ok(number: str) -> bool:
    """ISO 7064 mod 97-10, over the twenty digits with the check pair moved to the end."""
    return int(number[:7] + number[9:] + number[7:9]) % 97 == 1
