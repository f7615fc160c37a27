"""Where sentences begin and end, in running prose and at the end of a printed line."""

import re

CharRange = tuple[int, int]


_SPACES = re.compile(r"[^\S\n]+")
_LINE_BREAKS = re.compile(r" ?\n\s*")
_LINE_ENDINGS = tuple('.:;!?)"”')
_SHORTEST_WRAPPED_LINE = 45

_BOUNDARY = re.compile(
    r"""\n|(?:\.|(?<! )[!?])["”')]{0,2} (?=["“'(\[]?[A-ZÀ-Ý\d]|- )"""
    r"""|:(?= ["“A-ZÀ-Ý\d])|(?<=\d)\) (?=[A-Z][a-zA-Z]+ )"""
)
_ABBREVIATION = re.compile(
    r"\b(?:arts?|inc|n[oº°]?s?|dec|fls?|sra?s?|dra?|exm?[oa]|profa?|av|min|rel[aª]?|desa?)\.\Z"
)
# These, and initials, may also close a paragraph: "... da Embraer S.A."
_USUAL_ABBREVIATION = re.compile(
    r"(?:\b(?:par|pag|ed|vol|cf|ex|ltda|cia|julg|col|eg|fed|conv|id|op|cit|sum|proc|doc|ac|resp|[b-np-z]|s\.a)"
    r"|\(a\))\.\Z"
)
_ITEM_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})?|[IVX]{1,5})(?:\.| ?[-–)])\s*|[-–] ")
_LINE_END = re.compile(r"""[.:;!?][”"’')]*$|\(NR\)$|; (?:e|ou)$""")


def unwrap(text: str) -> str:
    """One paragraph a line: a break that only wraps a sentence becomes a space."""
    lines = _LINE_BREAKS.split(_SPACES.sub(" ", text).strip())
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        runs_on = len(line) >= _SHORTEST_WRAPPED_LINE and not line.endswith(_LINE_ENDINGS)
        pieces += [line, " " if runs_on or following[:1].islower() else "\n"]
    return "".join(pieces).strip()


def sentences(text: str, start: int = 0, end: int | None = None, longest: int = 1200) -> list[CharRange]:
    """They tile the range but for white space. An item's number stays with its sentence.

    One past `longest` is cut at a pause.
    """
    found: list[CharRange] = []
    end = len(text) if end is None else end
    for boundary in _BOUNDARY.finditer(text, start, end):
        stop = boundary.start()
        if boundary[0] != "\n" and (
            _ITEM_NUMBER.fullmatch(text, start, boundary.end())
            or (boundary[0] == ". " and is_abbreviated(text[max(start, stop - 6) : stop + 1]))
            or (boundary[0] == ":" and text.rfind("(", start, stop) > text.rfind(")", start, stop))
        ):
            continue
        found += _within_limit(text, start, boundary.end(), longest)
        start = boundary.end() + text.startswith(" ", boundary.end())
    return found + _within_limit(text, start, end, longest)


def is_abbreviated(text: str, *, surely: bool = False) -> bool:
    """Whether it ends in a full stop that closes no sentence: "art.", "Min.", "fls."."""
    tail = text[-8:].lower()
    return bool(_ABBREVIATION.search(tail) or (not surely and _USUAL_ABBREVIATION.search(tail)))


def ends_sentence(line: str) -> bool:
    """Or an item of a list, or a quoted amendment."""
    return bool(_LINE_END.search(line[-8:]))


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


def _within_limit(text: str, start: int, end: int, longest: int) -> list[CharRange]:
    start, end = trimmed(text, start, end)
    pieces = []
    while end - start > longest:
        limit = start + longest
        cuts = (text.rfind(mark, start + longest // 3, limit) + 1 for mark in ("; ", ", ", " "))
        cut = next((cut for cut in cuts if cut), limit)
        pieces.append(trimmed(text, start, cut))
        start = cut
        while start < end and text[start].isspace():
            start += 1
    return [piece for piece in [*pieces, (start, end)] if piece[0] < piece[1]]
