"""Pieces of pattern that several finders share, for flattened text. A space may stand round any mark."""

import re
from collections import defaultdict
from collections.abc import Iterable

# "nº", "n.º", "n.", "no", "nºs", "número".
NUMBER_SIGN = r"(?:n(?:umeros?|um|ro?)?(?: ?\.)?(?: ?[ºo])?(?: ?\.)?(?: ?s)?(?: ?[.:])?(?![a-z]))"
# "8.666", "8666", and "8. 666" as a line break or a scanner leaves it.
NUMBER = r"(?:\d{1,3}(?:\. ?\d{3}){1,3}|\d{1,9})(?!\d)"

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
