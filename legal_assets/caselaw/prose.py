"""Court prose as plain matter: folding that keeps offsets, unwrapping, and sentences."""

import re

from legal_assets.core.located import CharRange
from legal_assets.core.text import fold

_LATIN_1 = bytes(ord(" " if chr(code).isspace() else fold(chr(code))) for code in range(256))
_TYPOGRAPHY = {"–": "-", "—": "-", "“": '"', "”": '"', "‘": "'", "’": "'"}

_SPACES = re.compile(r"[^\S\n]+")
_LINE_BREAKS = re.compile(r" ?\n\s*")
_LINE_ENDINGS = tuple('.:;!?)"”')
_SHORTEST_WRAPPED_LINE = 45

_BOUNDARY = re.compile(
    r"""\n|(?:\.|(?<! )[!?])["”')]{0,2} (?=["“'(\[]?[A-ZÀ-Ý\d]|- )"""
    r"""|:(?= ["“A-ZÀ-Ý\d])|(?<=\d)\) (?=[A-Z][a-zA-Z]+ )"""
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:arts?|n[oº]?s?|min|rel[aª]?|fls?|sra?s?|dra?|desa?|inc|par|pag|ed|vol|exm[oa]|prof|dec|cf|ex"
    r"|ltda|cia|julg|col|eg|fed|conv|id|op|cit|sum|proc|doc|ac|resp|[b-np-z]|s\.a)|\(a\))\Z"
)
_ITEM_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})?|[IVX]{1,5})(?:\.| ?[-–)])\s*|[-–] ")
_LONGEST_SENTENCE = 1200


def flat(text: str) -> str:
    """Lower case with no accents and plain punctuation, one character for each of the text's."""
    for fancy, plain in _TYPOGRAPHY.items():
        text = text.replace(fancy, plain)
    return text.encode("latin-1", "replace").translate(_LATIN_1).decode("latin-1")


def unwrap(text: str) -> str:
    """One paragraph a line: a break that only wraps a sentence becomes a space."""
    lines = _LINE_BREAKS.split(_SPACES.sub(" ", text).strip())
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        runs_on = len(line) >= _SHORTEST_WRAPPED_LINE and not line.endswith(_LINE_ENDINGS)
        pieces += [line, " " if runs_on or following[:1].islower() else "\n"]
    return "".join(pieces).strip()


def sentences(text: str, start: int, end: int) -> list[CharRange]:
    """They tile the range but for white space. An item's number stays with its sentence."""
    found: list[CharRange] = []
    for boundary in _BOUNDARY.finditer(text, start, end):
        stop = boundary.start()
        if boundary[0] != "\n" and (
            _ITEM_NUMBER.fullmatch(text, start, boundary.end())
            or (boundary[0] == ". " and _ABBREVIATION.search(text[max(start, stop - 6) : stop].lower()))
            or (boundary[0] == ":" and text.rfind("(", start, stop) > text.rfind(")", start, stop))
        ):
            continue
        found += _within_limit(text, start, boundary.end())
        start = boundary.end() + text.startswith(" ", boundary.end())
    return found + _within_limit(text, start, end)


def without_item_number(text: str, sentence: CharRange) -> CharRange:
    number = _ITEM_NUMBER.match(text, *sentence)
    return (number.end(), sentence[1]) if number and number.end() < sentence[1] else sentence


def trimmed(text: str, start: int, end: int, characters: str | None = None) -> CharRange:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip(characters))
    return start, start + len(piece.strip(characters))


def is_shouted(text: str) -> bool:
    """Mostly capitals, as an ementa's header is. Abbreviations such as "REsp" do not count against it."""
    return sum(map(str.isupper, text)) > 3 * sum(map(str.islower, text))


def _within_limit(text: str, start: int, end: int) -> list[CharRange]:
    start, end = trimmed(text, start, end)
    pieces = []
    while end - start > _LONGEST_SENTENCE:
        limit = start + _LONGEST_SENTENCE
        cuts = (text.rfind(mark, start + _LONGEST_SENTENCE // 3, limit) + 1 for mark in ("; ", ", ", " "))
        cut = next((cut for cut in cuts if cut), limit)
        pieces.append(trimmed(text, start, cut))
        start = cut
        while start < end and text[start].isspace():
            start += 1
    return [piece for piece in [*pieces, (start, end)] if piece[0] < piece[1]]
