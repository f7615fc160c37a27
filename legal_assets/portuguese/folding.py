"""Plain copies of a text for matching: lower case, with no accents."""

import re
import unicodedata
from functools import cache

_COMBINING_MARKS = re.compile("[\u0300-\u036f]")
_BEYOND_LATIN_1 = re.compile("[^\x00-\xff]")
_TYPOGRAPHY = {
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("“”‘’„″'`´«»", '"'),
    **dict.fromkeys("ᵒ˚°", "º"),
    "\u200b": " ",
    "\n": "\n",
}


def strip_accents(text: str) -> str:
    return text if text.isascii() else _COMBINING_MARKS.sub("", unicodedata.normalize("NFD", text))


def fold(text: str) -> str:
    """So that "Licitação" equals "licitacao". Offsets may shift."""
    return strip_accents(text).lower()


def flatten_lines(text: str) -> str:
    """Folded, with one kind of space, dash and quote, and every character still in its place."""
    narrow = _BEYOND_LATIN_1.sub(lambda found: _plain(found[0]), text)
    return narrow.encode("latin-1").translate(_LATIN_1).decode("latin-1")


def flatten(text: str) -> str:
    """The same on one line. A blank line becomes "|", so that no pattern runs into the next paragraph."""
    return flatten_lines(text.replace("\r\n\r\n", "   |").replace("\n\n", " |")).replace("\n", " ")


@cache
def _plain(character: str) -> str:
    """Always one character of Latin-1."""
    if character in _TYPOGRAPHY or character.isspace():
        return _TYPOGRAPHY.get(character, " ")
    nearest = fold(character if character <= "\xff" else unicodedata.normalize("NFKC", character))[:1]
    return nearest if "" < nearest <= "\xff" else "?"


_LATIN_1 = bytes(ord(_plain(chr(code))) for code in range(256))
