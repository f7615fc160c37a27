"""A paragraph, with the cues that the parser reads from it: its label and its quotation marks."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from legal_assets.core.located import CharRange, Line
from legal_assets.statutes.notes.editors import is_struck, without_notes
from legal_assets.statutes.structure.labels import Label, read_label

DOUBLE_QUOTES = '"“”«»'
SINGLE_QUOTES = "'‘’`´"
_QUOTES = DOUBLE_QUOTES + SINGLE_QUOTES

# "(NR)" ends a reworded article (Lei Complementar 95/1998, art. 12); "(AC)" once ended an added one.
_NEW_WORDING = re.compile(rf"\(\s?(?:N\.?\s?R|AC)\.?\s?\)[{_QUOTES}.;*\s]{{0,6}}$")
_CLOSING_MARKS = re.compile(rf"[{_QUOTES}][{_QUOTES}\s]{{0,4}}(?:[.;,\s]{{1,3}}(?:e|ou)?)?$")
_DOTS = re.compile(r"\.{3}|…|\. \. \.|(?i:omissis)")
_BLANKS = re.compile(r"[\W_º°]+|NR|(?i:omissis)")


@dataclass
class Paragraph:
    text: str
    lines: list[Line]
    struck: list[CharRange] = field(default_factory=list)

    @cached_property
    def label(self) -> Label | None:
        return read_label(self.text)

    @property
    def kind(self) -> str | None:
        return self.label.kind if self.label else None

    @cached_property
    def wording(self) -> str:
        """The text without editors' notes."""
        return without_notes(self.text)

    @property
    def is_note(self) -> bool:
        return not self.wording.strip(" .;,") and self.wording != self.text

    @property
    def is_struck(self) -> bool:
        return is_struck(self.wording, self.struck, self.label.end if self.label else 0)

    @property
    def set_off(self) -> bool:
        return self.lines[0].set_off

    @property
    def in_table(self) -> bool:
        return self.lines[0].in_table

    @cached_property
    def is_elided(self) -> bool:
        """A dotted line, with or without a label: it stands for text that an amendment leaves as it is."""
        rest = self.wording[self.label.end if self.label else 0 :]
        return bool(_DOTS.search(rest, 0, 20)) and not _BLANKS.sub("", rest)

    @cached_property
    def opens_quote(self) -> bool:
        """It starts a quotation, as against starting with a quoted word."""
        if self.text[0] not in _QUOTES:
            return False
        if self.label:
            return True
        bare = self.wording.strip(_QUOTES + " .;")
        if bare in ("", "(NR)"):
            return False
        return self.closes_quote or self._marks(self.text[0]) % 2 == 1

    @cached_property
    def ends_new_wording(self) -> bool:
        return bool(_NEW_WORDING.search(self.wording[-20:]))

    @cached_property
    def closes_quote(self) -> bool:
        """It ends a quotation, as against ending with a quoted word."""
        if self.ends_new_wording:
            return True
        closing = _CLOSING_MARKS.search(self.wording[-14:])
        if not closing:
            return False
        mark = closing[0].rstrip(" .;,eou")[-1]
        leading = len(self.wording) > 3 and (self.text[0] in DOUBLE_QUOTES) == (mark in DOUBLE_QUOTES)
        return (self._marks(mark) - (leading and self.text[0] in _QUOTES)) % 2 == 1

    def _marks(self, like: str) -> int:
        return sum(map(self.wording.count, DOUBLE_QUOTES if like in DOUBLE_QUOTES else SINGLE_QUOTES))

    @property
    def leads_in(self) -> bool:
        return self.wording.endswith(":")
