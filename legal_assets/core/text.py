"""Text folding for matching and for names."""

import re
import unicodedata

_COMBINING_MARKS = re.compile("[\u0300-\u036f]")


def strip_accents(text: str) -> str:
    return text if text.isascii() else _COMBINING_MARKS.sub("", unicodedata.normalize("NFD", text))


def fold(text: str) -> str:
    """Lower case with no accents, so that "Licitação" equals "licitacao"."""
    return strip_accents(text).lower()


def slug(text: str, limit: int = 60) -> str:
    """Letters, digits and hyphens only: safe in a path, a URL and a partition key."""
    return re.sub(r"[^a-z0-9]+", "-", fold(text)).strip("-")[:limit].rstrip("-")
