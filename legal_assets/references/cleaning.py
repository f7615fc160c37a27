"""A text without what typesetting and markup put inside its words, and the way back to its own offsets."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from legal_assets.core.located import CharRange
from legal_assets.references.courts import COURTS
from legal_assets.references.ids import BY_ABBREVIATION, KINDS

# Raised, as Markdown writes it, or as a word processor gives it when pasted.
# A "[30]" that stands between spaces is a number put into a quotation.
NOTE_MARK = (
    r"(?:[⁰¹²³⁴-⁹]{1,4}|\[\^[\w-]{1,20}\]|(?<! )\[\d{1,3}\](?!\()|<sup>\d{1,3}</sup>"
    r"|(?<=[\dº])(?:\^\d{1,3}\^?|\(\d\d?\)))"
)

_INITIALS = frozenset({*map(str.upper, BY_ABBREVIATION), *COURTS, *KINDS})
_BLANK = r"[^\S\n]"
# The look-ahead lets the scan pass over letters and single spaces at once.
_NOISE = re.compile(
    r"(?=[^\w ]|[_⁰¹²³⁴-⁹]| \s|[A-Z]\.)(?:"
    rf"\xad{_BLANK}*+\n{_BLANK}*+|(?<=\w)\xad(?![A-Z]\b)|[\u0300-\u036f\u200c\u200d\u2060\ufeff]"
    r"|(?<=[^\W\d])\u200b(?=[^\W\d])"
    # A word broken at the line's end. Before a capital the hyphen is the word's own: "Decreto-Lei".
    rf"|(?<=[a-zà-ÿ])[-‐]{_BLANK}*+\n\s*+(?=[a-zà-ÿ]{{2}})"
    rf"|(?<=[A-ZÀ-Ý]{{2}})[-‐]{_BLANK}*+\n{_BLANK}*+(?=[A-ZÀ-Ý]{{3}})"
    rf"|(?<=\w[-‐/]){_BLANK}*+\n{_BLANK}*+(?=\w(?![.)] ))"
    rf"|{NOTE_MARK}"
    r"|!?\[(?P<label>[^\[\]]{1,500})\]\((?:[^()\s]|\([^()\s]{0,200}\)){1,2000}+(?: \"[^\"]{0,200}\")?\)"
    r"|\*++|~~|(?<![^\W_])_++|_++(?![^\W_])|\\(?=[^\w\s])"
    r"|</?(?:[biua]|em|strong|span|su[bp])(?: [^<>]{0,300})?>"
    r"|(?<![^\s(*_])`(?P<code>[^`\n]{2,200})`"
    r"|(?<![\w.])(?P<initials>[A-Z](?:(?:\.[A-Z]\b){1,4}|(?:\. [A-Z](?=\.)){1,4}))"
    r"(?:\.(?= ?[,/)]| [a-zà-ÿ]|\.))?"
    rf"|{_BLANK}++(?=\n)|(?<=\n)(?:{_BLANK}|>)++|(?<={_BLANK}){_BLANK}++)"
)
# In a heading in capitals, "C.C." between two provisions is "combinado com".
_COMBINED_WITH = re.compile(r"C\. ?C\.? (?:OS? )?(?:ART|\d)")


class Cleaned:
    """Characters are only ever left out, so each one that stays has a place in the original."""

    def __init__(self, original: str) -> None:
        self.original = original
        pieces: list[str] = []
        # For each cut: where it falls in the cleaned text, where it ends in the original, and all cut so far.
        self._cuts, self._resumes, self._lost = [-1], [0], [0]
        for start, end in _noise(original, 0, len(original)):
            pieces.append(original[self._resumes[-1] : start])
            self._cuts.append(start - self._lost[-1])
            self._resumes.append(end)
            self._lost.append(self._lost[-1] + end - start)
        self.text = "".join([*pieces, original[self._resumes[-1] :]])

    @property
    def is_changed(self) -> bool:
        return len(self.text) < len(self.original)

    def span(self, start: int, end: int) -> CharRange:
        """In the original, from the first of those characters to the last."""
        first = start + self._lost[bisect_right(self._cuts, start) - 1]
        return first, max(first, end + self._lost[bisect_left(self._cuts, end) - 1])

    def position(self, original: int) -> int:
        """Of a place in the original. One inside a cut falls where the cut is."""
        index = bisect_right(self._resumes, original) - 1
        return min([original - self._lost[index], *self._cuts[index + 1 : index + 2]])


def _noise(text: str, start: int, end: int) -> Iterator[CharRange]:
    for found in _NOISE.finditer(text, start, end):
        if kept := next((name for name in ("label", "code") if found[name]), None):
            yield found.start(), found.start(kept)
            yield from _noise(text, *found.span(kept))
            yield found.end(kept), found.end()
        elif not found["initials"]:
            yield found.span()
        elif re.sub("[. ]", "", found[0]) in _INITIALS and not _COMBINED_WITH.match(text, found.start()):
            yield from ((at, at + 1) for at in range(*found.span()) if text[at] in ". ")
