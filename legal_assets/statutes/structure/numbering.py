"""The labels of texts that have no articles: a contract's "CLÁUSULA QUINTA", a standard's "12.1.3"."""

import re

from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import IN_WORDS, from_roman, from_words
from legal_assets.statutes.structure.labels import Label, is_only_cited

_DECIMAL = re.compile(
    r"(?:(?i:cl[áa]usula|subcl[áa]usula|item) )?(?P<number>[1-9]\d?(?:\.(?:\d\d?|0\d)){1,6})(?!\d)"
    r"(?:\.?(?= ?[-–—)] ?[^\d\s]| [A-ZÀ-Ú(“\"])|\.(?= [a-zà-ú]|[A-ZÀ-Ú]))"
)
_NUMBER = rf"(?P<number>\d{{1,3}}(?!\d|[.,]\d)|unica|{IN_WORDS}|[ivxl]{{1,7}}\b)(?:\.? ?[ªº]|a\b)?"
_CLAUSES = (
    re.compile(
        rf"(?:\d\d?[.)] ?(?:- )?)?(?:clausula|cl\.) ?(?:n[º.]+ ?)?{_NUMBER}(?:-(?P<suffix>[a-z])(?= ?[-.:]))?"
    ),
    re.compile(rf"{_NUMBER} clausula"),
    re.compile(r"(?P<number>\d\d?)\.?ª(?= ?[-:.)] )"),
    re.compile(rf"(?P<number>(?=[a-z]+a\b){IN_WORDS})(?= ?[-:] | ?[-:]$)"),
)
# Of "cláusula", of the ordinals and of the Roman numerals.
_INITIALS = "CPSTQONDVIXL"
_WORDING_STARTS = re.compile(r"$| ?[-–—.:)(]| [A-ZÀ-Ú]")
_BRACKETED = re.compile(r"\((?P<number>[a-z]|[ivx]{2,5}|[IVX]{1,5})\)|(?P<roman>[ivx]{2,5})[.)](?= )")


def read_decimal(text: str) -> Label | None:
    found = _DECIMAL.match(text)
    if not found:
        return None
    return Label("item", ".".join(str(int(part)) for part in found["number"].split(".")), end=found.end())


def read_clause(text: str) -> Label | None:
    """Not one that a sentence only cites: "Cláusula quinta do contrato"."""
    if not (text[0] in _INITIALS or text[0].isdecimal()):
        return None
    flat = flatten(text[:60])
    found = next(filter(None, (pattern.match(flat) for pattern in _CLAUSES)), None)
    if not found or not _WORDING_STARTS.match(text, found.end()):
        return None
    if is_only_cited(text, found.end()) and not text[:80].isupper():
        return None
    return _clause(found)


def clause_in(typed: str) -> tuple[str | None, str]:
    """The key of the cláusula that these words name, and the words without it."""
    flat = flatten(typed)
    found = next(filter(None, (pattern.search(flat) for pattern in _CLAUSES[:2])), None)
    return (_clause(found).key, typed[: found.start()] + typed[found.end() :]) if found else (None, typed)


def _clause(found: re.Match[str]) -> Label:
    written = found["number"]
    number = int(written) if written.isdecimal() else from_words(written) or from_roman(written.upper())
    suffix = (found.groupdict().get("suffix") or "").upper()
    return Label("clausula", str(number or "UNICA"), suffix, found.end())


def read_bracketed(text: str, alinea_before: Label | None) -> Label | None:
    """ "(a)" and "(ii)". After "(h)", "(i)" is a letter."""
    found = _BRACKETED.match(text)
    if not found:
        return None
    number = found["number"] or found["roman"]
    letter = Label("alinea", number, end=found.end())
    if len(number) == 1 and number.islower() and (number not in "ivx" or letter.follows(alinea_before)):
        return letter
    return Label("inciso", number.upper(), end=found.end())
