"""Sending a file to the reader of its format."""

from collections.abc import Mapping

from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile, Line, Reading
from legal_assets.readers.encoding import decode
from legal_assets.readers.formats import Format, read_head, sniff
from legal_assets.readers.html import read_html
from legal_assets.readers.jsonl import read_jsonl
from legal_assets.readers.layout.furniture import without_furniture
from legal_assets.readers.lexml import read_lexml
from legal_assets.readers.text import looks_like_markdown, read_text
from legal_assets.settings.reading import ReadingSettings

_AS_JSONL = "save other texts as JSONL, one {_id, title, text} a line"
_NOT_TEXT = {
    Format.json: f"this JSON holds no court decisions; {_AS_JSONL}",
    Format.csv: f"this table holds no court decisions; {_AS_JSONL}",
    Format.recording: "a recording has no text to read: it must be transcribed",
}


def read(
    file: InputFile, settings: ReadingSettings, scanned: Mapping[int, list[Line]] | None = None
) -> list[Reading]:
    """The file's text in reading order: one reading, or one a record for JSONL.

    `scanned` holds OCR lines by page number, in reading order. They replace the text layer of those PDF
    pages, and are all there is to read in an image. Raises InputError when nothing can be read.
    """
    kind = sniff(file)
    if kind in _NOT_TEXT:
        raise InputError(_NOT_TEXT[kind])
    if kind is Format.jsonl:
        return read_jsonl(_text_of(file))
    reading = _read_one(file, kind, settings, scanned or {})
    if not reading.lines:
        raise InputError("; ".join(reading.warnings) or "the file holds no text")
    return [reading]


def _read_one(
    file: InputFile, kind: Format, settings: ReadingSettings, scanned: Mapping[int, list[Line]]
) -> Reading:
    match kind:
        case Format.pdf:
            from legal_assets.readers.pdf import read_pdf

            return read_pdf(file.path, settings, scanned)
        case Format.docx:
            from legal_assets.readers.word import read_docx

            return read_docx(file.path, settings)
        case Format.image:
            return _read_image(scanned)
        case Format.html:
            return read_html(_text_of(file))
        case Format.lexml:
            return read_lexml(_text_of(file))
        case _:
            text = _text_of(file)
            return Reading(read_text(text, markdown=looks_like_markdown(text)))


def _read_image(scanned: Mapping[int, list[Line]]) -> Reading:
    if not scanned:
        raise InputError("the image has no text layer, and OCR did not read it")
    pages = without_furniture(scanned)
    return Reading([line for number in sorted(pages) for line in pages[number]])


def _text_of(file: InputFile) -> str:
    return decode(read_head(file.path, -1))
