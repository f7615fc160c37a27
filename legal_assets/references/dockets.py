"""How far each court's count of a class had gone, and so which cited cases cannot exist."""

from datetime import date
from typing import NamedTuple

from legal_assets.portuguese.dates import day, typed_day
from legal_assets.portuguese.numbers import dotted
from legal_assets.references.case_classes import class_codes
from legal_assets.references.courts import CNJ_DIGITS
from legal_assets.references.model import CaseCitation

_FIRST_YEAR, _STEP = 1990, 5


class _Docket(NamedTuple):
    began: int
    # In thousands, rounded up: the last number at the end of 1990, 1995, ... 2025.
    reached: tuple[float, ...]


_DOCKETS = {
    ("STJ", "REsp"): _Docket(1989, (8, 85, 300, 810, 1230, 1580, 1915, 2260)),
    ("STJ", "AREsp"): _Docket(2010, (0, 0, 0, 0, 5, 840, 1820, 3150)),
    ("STJ", "HC"): _Docket(1989, (1, 5, 16, 52, 195, 350, 640, 1070)),
    ("STJ", "RHC"): _Docket(1989, (1, 6, 11, 19, 30, 67, 141, 231)),
    ("STJ", "RMS"): _Docket(1989, (1, 7, 13, 22, 34, 50, 66, 79)),
    ("STJ", "CC"): _Docket(1989, (2, 16, 31, 58, 116, 145, 177, 219)),
    ("STJ", "MS"): _Docket(1989, (1, 5, 8, 12, 16, 23, 28, 32)),
    ("STJ", "Rcl"): _Docket(1989, (1, 1, 1, 3, 6, 30, 42, 51)),
    ("STF", "RE"): _Docket(1891, (140, 200, 300, 480, 635, 940, 1305, 1590)),
    ("STF", "ARE"): _Docket(2010, (0, 0, 0, 0, 635, 940, 1305, 1590)),
    ("STF", "HC"): _Docket(1891, (69, 74, 81, 88, 107, 133, 197, 268)),
    ("STF", "Rcl"): _Docket(1891, (1, 1, 2, 4, 12, 23, 46, 90)),
    ("STF", "ADI"): _Docket(1988, (0.5, 1.4, 2.4, 3.7, 4.6, 5.5, 6.7, 8)),
    ("STF", "ADPF"): _Docket(1999, (0, 0, 0.02, 0.09, 0.23, 0.39, 0.79, 1.3)),
    ("STF", "ADC"): _Docket(1993, (0, 0.01, 0.01, 0.02, 0.03, 0.04, 0.08, 0.1)),
}
# Embargos de divergência keep the number of the appeal that they challenge.
_COUNTED_AS = {"EREsp": "REsp", "EAREsp": "AREsp"}
# The table is approximate, so a number must be this far past the next year's.
_MARGIN = 1.25
# From this length on it is the court's registry number, which some indexes print in place of the case's.
_REGISTRY_DIGITS = 10


def why_impossible(case: CaseCitation) -> str | None:
    """Judged by the citation's own date, or else by today's."""
    today = date.today().isoformat()
    for stated in filter(None, (case.date, case.published)):
        if typed_day(stated) is None or stated > today:
            return (
                f"A data citada ({day(stated)}) {'ainda não chegou' if typed_day(stated) else 'não existe'}."
            )
    if case.date and case.published and case.published < case.date:
        return f"A publicação citada ({day(case.published)}) é anterior ao julgamento ({day(case.date)})."
    year = int((case.date or case.published or today)[:4])
    if len(case.numero) == CNJ_DIGITS and int(filed := case.numero[9:13]) > year:
        return f"Pelo número, o processo é de {filed}, e não podia ter sido julgado em {year}."
    code = "".join(class_codes(case.classe or "")[-1:])
    docket = _DOCKETS.get((case.tribunal or "", _COUNTED_AS.get(code, code)))
    if docket is None or not case.numero.isdecimal() or len(case.numero) >= _REGISTRY_DIGITS:
        return None
    if year < docket.began:
        return f"Em {year} não havia {code} no {case.tribunal}: a classe existe desde {docket.began}."
    if int(case.numero) > _MARGIN * _reached(docket, year + 1):
        about = dotted(int(float(f"{_reached(docket, year):.2g}")))
        return (
            f"Número improvável: em {year}, a numeração de {code} no {case.tribunal} ia até cerca de {about}."
        )
    return None


def _reached(docket: _Docket, year: int) -> float:
    """Past the table's end, the count goes on at its last pace."""
    steps = max(0, year - _FIRST_YEAR) / _STEP
    index = min(int(steps), len(docket.reached) - 2)
    low, high = docket.reached[index : index + 2]
    return 1000 * (low + (high - low) * (steps - index))
