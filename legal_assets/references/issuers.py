"""The bodies that issue acts, so that a name and its acronym give one id. Each is a row of issuers.tsv."""

import re
from importlib.resources import files

from legal_assets.portuguese.folding import flatten
from legal_assets.references.courts import COURT, court_code

_ROWS = files(__package__).joinpath("issuers.tsv").read_text(encoding="utf-8").splitlines()
_BY_NAME = {
    flatten(name): acronym
    for acronym, _, names in (row.partition("\t") for row in _ROWS if not row.startswith("#"))
    for name in names.split("|")
}
FEDERAL_ISSUERS = frozenset(_BY_NAME.values())
# "Anvisa" is written as a name. A shorter acronym may be a word, or a person: "da Ana".
_BY_NAME |= {acronym.lower(): acronym for acronym in FEDERAL_ISSUERS if len(acronym) > 4}
# For flattened text. One name may begin with another.
ISSUER = rf"(?:{'|'.join(map(re.escape, sorted(_BY_NAME, key=len, reverse=True)))}|{COURT})\b"
_ISSUER = re.compile(rf"\b{ISSUER}")


def issuer_code(written: str) -> str:
    """The acronym for what `ISSUER` matched."""
    return _BY_NAME.get(written) or court_code(written)


def issuer_in(text: str) -> str | None:
    """The first listed body or court that the text names."""
    found = _ISSUER.search(flatten(text))
    return issuer_code(found[0]) if found else None
