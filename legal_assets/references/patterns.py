"""Pieces of pattern that several finders share, for flattened text. A space may stand round any mark."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable

# "nº", "n.º", "n.", "no", "nºs", "número".
NUMBER_SIGN = r"(?:n(?:umeros?|um|ro?)?(?: ?\.)?(?: ?[ºo])?(?: ?\.)?(?: ?s)?(?: ?[.:])?(?![a-z]))"
# "8.666", "8666", and "8. 666" as a line break or a scanner leaves it.
NUMBER = r"(?:\d{1,3}(?:\. ?\d{3}){1,3}|\d{1,9})(?!\d)"

_MONTHS = "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro"
_MONTH_NUMBER = {name[:3]: number for number, name in enumerate(_MONTHS.split(), 1)}
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS.split())
YEAR = r"(?:1\.?[89]\d\d|2\.?0\d\d)(?!\d)"
DATE = (
    rf"(?:\d\d? ?\.?[ºo]? *+(?:de +)?(?:{_MONTH})\b[ .,]*+(?:de *)?{YEAR}"
    rf"|\d\d?[ºo]? ?[./-] ?\d\d? ?[./-] ?(?:{YEAR}|\d\d(?!\d)))"
)
_DATE_PART = re.compile(rf"{YEAR}$|\d+|(?:{'|'.join(_MONTH_NUMBER)})")
_UP_TO_LAST_DIGIT = re.compile(r".*[0-9]")

STATES = {
    "acre": "AC", "alagoas": "AL", "amapa": "AP", "amazonas": "AM", "bahia": "BA", "ceara": "CE",
    "distrito federal": "DF", "espirito santo": "ES", "goias": "GO", "maranhao": "MA",
    "mato grosso do sul": "MS", "mato grosso": "MT", "minas gerais": "MG", "para": "PA", "paraiba": "PB",
    "parana": "PR", "pernambuco": "PE", "piaui": "PI", "rio de janeiro": "RJ", "rio grande do norte": "RN",
    "rio grande do sul": "RS", "rondonia": "RO", "roraima": "RR", "santa catarina": "SC",
    "sao paulo": "SP", "sergipe": "SE", "tocantins": "TO",
}  # fmt: skip
UFS = frozenset(STATES.values())
STATE_NAME = "(?:" + "|".join(name.replace(" ", " +") for name in STATES) + r")\b"
UF = "(?:" + "|".join(sorted(UFS)).lower() + r")\b"


def beginning_like(words: Iterable[str]) -> str:
    """A look-ahead for their first two letters, so that a scan passes over most words at once."""
    seconds: dict[str, set[str]] = defaultdict(set)
    for word in words:
        seconds[word[0]].add(word[1])
    pairs = (f"{first}[{''.join(sorted(letters))}]" for first, letters in seconds.items())
    return f"(?={'|'.join(pairs)})"


def state_code(name: str) -> str:
    """The UF of what `STATE_NAME` or `UF` matched."""
    return STATES.get(" ".join(name.split()), name.upper())


def last_digit(flat: str) -> int:
    """Where the last digit ends, or 0. What needs a number need not be sought past it."""
    found = _UP_TO_LAST_DIGIT.match(flat)
    return found.end() if found else 0


def digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def full_year(written: str) -> int:
    """Two digits mean the latest such year that has begun."""
    year = int(digits(written))
    if year >= 100:
        return year
    return year + (2000 if year + 2000 <= datetime.date.today().year else 1900)


def date_parts(written: str) -> tuple[int, int, int]:
    """Year, month and day of what `DATE` matched. The day is as written, even one that no calendar has."""
    day, month, *_, year = _DATE_PART.findall(written)
    return full_year(year), _MONTH_NUMBER.get(month) or int(month), int(day)


def iso_date(written: str) -> str:
    return "{}-{:02}-{:02}".format(*date_parts(written))
