"""Text together with where it was found: what readers give and parsers take."""

from dataclasses import dataclass, field
from pathlib import Path

Box = tuple[float, float, float, float]
CharRange = tuple[int, int]
# An e-mail's files are named as if in this folder under it, so that every stage knows how they came.
ATTACHMENTS = "anexos-do-e-mail"


@dataclass(frozen=True, slots=True)
class InputFile:
    """A file to read. `path` may have no extension; `name` is the one the user knows."""

    name: str
    path: Path

    @property
    def is_attachment(self) -> bool:
        return f"/{ATTACHMENTS}/" in self.name


@dataclass(frozen=True, slots=True)
class Region:
    """A box `[x0, y0, x1, y1]` on a page (from 1), origin top left, in the units of `page_size`."""

    page: int
    bbox: Box
    page_size: tuple[float, float]


@dataclass(slots=True)
class Line:
    """A paragraph, or one printed line of it. Its text is NFC, single-spaced and never empty."""

    text: str
    # False when the layout shows that it continues the line before; None when the layout cannot tell.
    starts_paragraph: bool | None = True
    region: Region | None = None
    struck: list[CharRange] = field(default_factory=list)
    heading_level: int | None = None
    # Markup or indentation sets it apart as a quotation. A cue for origin, never a verdict.
    set_off: bool = False
    in_table: bool = False
    # Set by OCR alone. `flags` says what a person should check, such as a doubtful amount.
    engine: str | None = None
    confidence: float | None = None
    flags: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Reading:
    """One text in reading order. A file gives one; a JSONL gives one a line, each with its `record_id`."""

    lines: list[Line]
    title: str | None = None
    record_id: str | None = None
    # The LexML URN, when the file's own markup states it.
    urn: str | None = None
    # What could not be read, such as a damaged page. Always shown to the user.
    warnings: list[str] = field(default_factory=list)
    # What is left out of a sound file, such as a picture. The user is warned, and the file has not failed.
    skipped: list[str] = field(default_factory=list)
    # What a page header or the site's frame says. It is no part of the text, and may tell whose the text is.
    letterhead: str = ""
    # An e-mail is one text whatever it quotes, and has an ISO `date`.
    is_message: bool = False
    date: str | None = None
