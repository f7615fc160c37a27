"""Dates and periods as people write them. The patterns are for flattened text; dates come out as ISO."""

import datetime
import re
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import IN_WORDS, digits, from_words, quantities

_MONTHS = "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro"
_MONTH_NUMBER = {name[:3]: number for number, name in enumerate(_MONTHS.split(), 1)}
MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS.split())
YEAR = r"(?:1\.?[89]\d\d|2\.?0\d\d)(?!\d)"
DATE = (
    rf"(?:\d\d? ?\.?[ºo]? *+(?:de +)?(?:{MONTH})\b[ .,]*+(?:de *)?{YEAR}"
    rf"|\d\d?[ºo]? ?[./-] ?\d\d? ?[./-] ?(?:{YEAR}|\d\d(?!\d)))"
)
_DATE_PART = re.compile(rf"{YEAR}$|\d+|(?:{'|'.join(_MONTH_NUMBER)})")
_ANY_DATE = re.compile(
    rf"(?<!\d)(?:(?P<year>(?:19|20)\d\d)[-/]?(?P<month>\d\d)[-/]?(?P<day>\d\d)(?!\d)|{DATE})"
)
_SOLEMN = re.compile(
    rf"\b(?P<day>\d\d?|{IN_WORDS})[ºo]?(?: \([a-z\d ]+\))?(?: dias?)? (?:do mes )?de (?P<month>{MONTH}),? "
    rf"(?:do ano )?(?:de )?(?:(?P<year>{YEAR})"
    rf"|(?P<words>(?:dois )?mil(?:,? (?:e )?(?:[a-z]+centos|{IN_WORDS}))*))"
)
_PERIODS = {"dia": relativedelta(days=1), "mes": relativedelta(months=1), "ano": relativedelta(years=1)}


def full_year(written: str) -> int:
    """Two digits mean the latest such year that has begun."""
    year = int(digits(written))
    if year >= 100:
        return year
    return year + (2000 if year + 2000 <= datetime.date.today().year else 1900)


def in_figures(flat: str) -> str:
    """With "quatorze dias do mes de agosto do ano de dois mil e nove" written as `DATE` matches it."""

    def plain(found: re.Match[str]) -> str:
        year = found["year"] or quantities(found["words"])[0].value
        return f"{from_words(found['day']) or found['day']} de {found['month']} de {year}"

    return _SOLEMN.sub(plain, flat) if re.search(r" mes | ano | mil\b|primeiro de ", flat) else flat


def iso_date(written: str) -> str:
    """Of what `DATE` matched. The day is as written, even one that no calendar has."""
    day, month, *_, year = _DATE_PART.findall(written)
    return f"{full_year(year)}-{_MONTH_NUMBER.get(month) or int(month):02}-{int(day):02}"


def calendar_date(written: str) -> str | None:
    """The same, but None for a day that does not exist."""
    try:
        return datetime.date.fromisoformat(iso_date(written)).isoformat()
    except ValueError:
        return None


def date_in(text: str) -> str | None:
    """The first real one, also as machines write it: `20251002`, `DJEN DATA:18/12/2025`."""
    spellings = (
        found.expand(r"\g<day>/\g<month>/\g<year>") if found["year"] else found[0]
        for found in _ANY_DATE.finditer(flatten(text))
    )
    return next(filter(None, map(calendar_date, spellings)), None)


def day(iso_date: str) -> str:
    """ "01/04/2021"."""
    return "/".join(reversed(iso_date.split("-")))


def period_in(text: str) -> relativedelta | None:
    """The first. A month or a year ends on the day with the same number (Código Civil, art. 132, § 3º)."""
    stated = (
        _PERIODS[unit] * int(count) for count, unit in quantities(text) if unit in _PERIODS and count < 5000
    )
    return next(stated, None)


def typed_day(text: str) -> datetime.date | None:
    """When all of the text is one real date."""
    flat = " ".join(flatten(text).split())
    iso = date_in(flat) if _ANY_DATE.fullmatch(flat) else None
    return datetime.date.fromisoformat(iso) if iso else None


class NamedTime(NamedTuple):
    """`day` is the last of a year or a month, and None for one that no calendar has."""

    start: int
    end: int
    day: datetime.date | None


_TIME = re.compile(
    r"\b(?:(?P<before>antes +de)|em|no +(?:dia|ano +de|mes +de|exercicio +de)|na +data +de"
    r"|(?<=fato )de|(?<=fatos )de|(?<=caso )de) +"
    rf"(?:(?P<date>{DATE}|\d{{4}}-\d\d-\d\d)|(?:(?P<month>{MONTH})(?: +de +|/))?(?P<year>(?:19|20)\d\d))"
    r"(?![\d/%]|[.,]\d| +(?:reais|dias|horas|anos|metros|[a-z]{0,2}\d))"
)


def times_named(text: str) -> list[NamedTime]:
    """ "em 2022", "em março de 2020", "no dia 01/03/2020", "antes de 2021"."""
    named = []
    for found in _TIME.finditer(flatten(text)):
        first = typed_day(found["date"] or f"1 de {found['month'] or 'janeiro'} de {found['year']}")
        length = _PERIODS["dia" if found["date"] else "mes" if found["month"] else "ano"]
        last = first and (first if found["before"] else first + length) - _PERIODS["dia"]
        named.append(NamedTime(*found.span(), last))
    return named
