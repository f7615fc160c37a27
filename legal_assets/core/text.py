"""Text folded for matching and for names, or tidied for showing."""

import hashlib
import re

from legal_assets.portuguese.folding import fold


def one_line(text: str) -> str:
    return " ".join(text.split())


def slug(text: str, limit: int = 60) -> str:
    """Letters, digits and hyphens only: safe in a path, a URL and a partition key."""
    return re.sub(r"[^a-z0-9]+", "-", fold(text)).strip("-")[:limit].rstrip("-")


def digest(*parts: str, length: int = 16) -> str:
    """A short, stable id for these strings."""
    return hashlib.sha256("\x00".join(parts).encode(errors="surrogatepass")).hexdigest()[:length]


def for_xml(text: str) -> str:
    """With a space for each character that XML, and so a DOCX, cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)
