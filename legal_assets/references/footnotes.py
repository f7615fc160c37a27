"""A text's footnotes, each with the place of its mark: a note speaks of what stands there."""

import re
import unicodedata
from typing import NamedTuple

from legal_assets.references.cleaning import NOTE_MARK, Cleaned

_MARK = re.compile(NOTE_MARK)
_PARAGRAPH_ENDS = re.compile(r"\n[^\S\n]*\n(?![ \t])|[.!?][^\S\n]*\n(?=[A-ZÀ-Ý])")


class Footnote(NamedTuple):
    """Offsets are in the cleaned text. `mark` is None when nothing calls the note."""

    start: int
    end: int
    mark: int | None


def footnotes(cleaned: Cleaned) -> list[Footnote]:
    """A note opens a line with its mark, and runs to the paragraph's end or the next note."""
    text = cleaned.original
    marks: dict[str, int] = {}
    opened: list[tuple[int, int | None]] = []
    for found in _MARK.finditer(text):
        name = re.sub(r"</?sup>|\W", "", unicodedata.normalize("NFKC", found[0]))
        before = text[max(0, found.start() - 4) : found.start()].rstrip(" \t")
        if before.endswith("\n"):
            opened.append((found.start(), marks.pop(name, None)))
        else:
            marks[name] = found.start()
    # Paragraphs numbered "[1]", "[2]" are no notes.
    if all(mark is None for _, mark in opened):
        return []
    notes = []
    for (start, mark), limit in zip(opened, [*(start for start, _ in opened[1:]), len(text)], strict=True):
        stop = _PARAGRAPH_ENDS.search(text, start, limit)
        end = cleaned.position(stop.start() + 1 if stop else limit)
        notes.append(Footnote(cleaned.position(start), end, None if mark is None else cleaned.position(mark)))
    return notes
