"""Text folded for matching and for names, or tidied for showing."""

import hashlib
import re
import unicodedata

_COMBINING_MARKS = re.compile("[\u0300-\u036f]")


def strip_accents(text: str) -> str:
    return text if text.isascii() else _COMBINING_MARKS.sub("", unicodedata.normalize("NFD", text))


def fold(text: str) -> str:
    """Lower case with no accents, so that "Licitação" equals "licitacao"."""
    return strip_accents(text).lower()


def one_line(text: str) -> str:
    return " ".join(text.split())


def day(iso_date: str) -> str:
    """ "01/04/2021"."""
    return "/".join(reversed(iso_date.split("-")))


def slug(text: str, limit: int = 60) -> str:
    """Letters, digits and hyphens only: safe in a path, a URL and a partition key."""
    return re.sub(r"[^a-z0-9]+", "-", fold(text)).strip("-")[:limit].rstrip("-")


def digest(*parts: str, length: int = 16) -> str:
    """A short, stable id for these strings."""
    return hashlib.sha256("\x00".join(parts).encode(errors="surrogatepass")).hexdigest()[:length]
