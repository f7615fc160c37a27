"""Where the personal data of a text is, and blanking it out without moving any other character."""

import re
from collections.abc import Iterable
from itertools import pairwise

from legal_assets.core.located import CharRange
from legal_assets.portuguese.folding import flatten_lines
from legal_assets.portuguese.stems import terms
from legal_assets.query.masking.addresses import addresses
from legal_assets.query.masking.numbers import personal_numbers
from legal_assets.query.masking.spoken import digits_of

MASK = "*"

_VISIBLE = re.compile(r"\S")
_TOKEN = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"\d(?:[.-]?\d)*+")
_TELLING_DIGITS = 6


def find(text: str) -> list[CharRange]:
    """In order. They may overlap."""
    folded = flatten_lines(text).replace("_", "-")
    return sorted({*personal_numbers(folded), *addresses(text, folded)})


def mask(text: str) -> str:
    """Hides personal numbers, dates of birth and addresses. The length stays the same."""
    return blank(text, find(text))


def blank(text: str, spans: Iterable[CharRange], offset: int = 0) -> str:
    """`text` starts at `offset` in what the spans count. White space stays, so lines and words do too."""
    pieces, position = [], 0
    for start, end in sorted(spans):
        start, end = max(start - offset, position), min(end - offset, len(text))
        if start < end:
            pieces += [text[position:start], _VISIBLE.sub(MASK, text[start:end])]
            position = end
    return "".join([*pieces, text[position:]])


class PersonalData:
    """That of one whole document, so that a value cut in two by a chunk's edge is still found."""

    def __init__(self, text: str, *names: str) -> None:
        """`names` are its title and file name."""
        self._spans = find(text)
        values = [text[start:end] for start, end in self._spans]
        values += [name[start:end] for name in names for start, end in find(name)]
        self._pairs = {pair for value in values for pair in pairwise(_TOKEN.findall(flatten_lines(value)))}
        numbers = {digits_of(flatten_lines(value)) for value in values}
        self._numbers = {digits for digits in numbers if len(digits) >= _TELLING_DIGITS}
        self._spans += self._repeated_numbers(text)
        self.terms = frozenset(term for value in values for term in terms(value))

    def mask_part(self, part: str, start: int) -> str:
        """For the stretch of the document's text that begins at `start`."""
        end = start + len(part)
        return blank(part, [span for span in self._spans if span[0] < end and span[1] > start], start)

    def mask_echo(self, echo: str) -> str:
        """For a heading, title or context, which may repeat a piece of a value without its cue."""
        pieces = [
            (first.start(), second.end())
            for first, second in pairwise(_TOKEN.finditer(flatten_lines(echo)))
            if (first[0], second[0]) in self._pairs
        ]
        return blank(echo, [*find(echo), *pieces, *self._repeated_numbers(echo)])

    def _repeated_numbers(self, text: str) -> list[CharRange]:
        """A number announced once as an RG or an account is still one when it comes up again."""
        found = _NUMBER.finditer(text) if self._numbers else ()
        return [number.span() for number in found if digits_of(number[0]) in self._numbers]
