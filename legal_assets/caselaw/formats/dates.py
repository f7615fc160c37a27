"""Dates as courts write them."""

import re
from datetime import date

from legal_assets.caselaw.prose import flat

_MONTHS = "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro".split()  # noqa: SIM905
_SPELLINGS = (
    re.compile(r"(?<!\d)(?P<day>\d{1,2})[/.-](?P<month>\d{1,2})[/.-](?P<year>\d{4})(?!\d)"),
    re.compile(r"(?<!\d)(?P<year>\d{4})[-/]?(?P<month>\d\d)[-/]?(?P<day>\d\d)(?!\d)"),
    re.compile(rf"(?P<day>\d{{1,2}})º? de (?P<month>{'|'.join(_MONTHS)}) de (?P<year>\d{{4}})"),
)
_YEARS = range(1890, 2200)


def parse_date(written: str) -> str | None:
    """ISO, from `20251002`, `DJEN DATA:18/12/2025` or `23 de novembro de 2020`."""
    for spelling in _SPELLINGS:
        if (found := spelling.search(flat(written))) and int(found["year"]) in _YEARS:
            month = _MONTHS.index(found["month"]) + 1 if found["month"] in _MONTHS else int(found["month"])
            try:
                return date(int(found["year"]), month, int(found["day"])).isoformat()
            except ValueError:
                continue
    return None
