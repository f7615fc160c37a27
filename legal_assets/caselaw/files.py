"""Telling whether a file holds court decisions, and reading them out of it."""

import mmap
import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import islice

from legal_assets.caselaw.document import decision_document
from legal_assets.caselaw.formats.caption import count_cases, opens_as_a_decision, read_caption
from legal_assets.caselaw.formats.exports import SCON_MARK, Row, read_rows, scon_rows
from legal_assets.caselaw.formats.fields import ignored_columns, is_decision, named_fields, to_record
from legal_assets.caselaw.record import BadRecord, Record
from legal_assets.caselaw.statements import is_statement, statement_document
from legal_assets.core.document import Document, Finding
from legal_assets.core.errors import InputError
from legal_assets.core.located import CharRange, InputFile, Reading, Region
from legal_assets.portuguese.sentences import unwrap
from legal_assets.readers import Format, decode, read
from legal_assets.readers.encoding import read_head
from legal_assets.readers.ocr.pages import open_pdf
from legal_assets.settings import Settings
from legal_assets.settings.ingesting import CaselawSettings, ReadingSettings

_TABLES = (Format.json, Format.jsonl, Format.csv)
_SAMPLE_BYTES = 1 << 20
_SAMPLE_ROWS = 20
_FULL_TEXTS = (Format.html, Format.text, Format.docx, Format.doc, Format.odt, Format.rtf, Format.mhtml)
# In any encoding. Each starts with its letters, which a pattern finds many times faster than a word's edge.
_WORDS_OF_A_DECISION = [
    re.compile(rb"%s(?<![a-z]%s)a?\b(?![&\x80-\xff])" % (word, word))
    for word in (b"relator", b"vistos", b"juiz", b"julgo", b"acordam")
]
_OPENING = 5000
_IN_THE_HEADER = ("tribunal", "classe", "numero", "uf", "orgao", "relator", "date")


def holds_decisions(
    file: InputFile, format: Format, settings: CaselawSettings, reading: ReadingSettings | None = None
) -> bool:
    """Cheap enough to ask of every file: it looks at the first records or the first page."""
    if format is Format.pdf:
        return _is_full_text(_first_page(file), settings)
    if format is Format.html and _is_search_page(file):
        return True
    if format in _FULL_TEXTS:
        text = _text_if_likely(file, format, reading or ReadingSettings())
        return _is_full_text(text, settings) and count_cases(text) < 2
    if format not in _TABLES:
        return False
    sample = islice(read_rows(decode(read_head(file.path, _SAMPLE_BYTES)), format), _SAMPLE_ROWS)
    rows = (found[1] for found in sample if not isinstance(found, BadRecord))
    return any(is_statement(row) or is_decision(named_fields(row, settings)) for row in rows)


def read_decisions(file: InputFile, format: Format, settings: Settings) -> Iterator[Document | BadRecord]:
    """One document a decision, each id once. Raises InputError when the file as a whole cannot be read."""
    if format not in _TABLES and not (format is Format.html and _is_search_page(file)):
        yield decision_document(pdf_record(file, settings))
        return
    text = decode(read_head(file.path, -1))
    documents: dict[str, Document] = {}
    ignored: dict[str, None] = {}
    for found in scon_rows(text) if format is Format.html else read_rows(text, format):
        if isinstance(found, BadRecord):
            yield found
            continue
        try:
            document = _document(found[1], settings.caselaw)
        except InputError as error:
            yield BadRecord(found[0], str(error))
            continue
        if format in _TABLES and not is_statement(found[1]):
            ignored |= dict.fromkeys(ignored_columns(found[1], settings.caselaw))
        if document and _is_better(document, documents.get(document.info.document_id)):
            documents[document.info.document_id] = document
    if ignored and documents:
        names = ", ".join(repr(name[:40]) for name in islice(ignored, _SAMPLE_ROWS))
        detail = f"these columns were ignored: {names}. To have one read, map it in [caselaw.fields]"
        next(iter(documents.values())).info.findings.append(Finding("skipped", detail))
    yield from documents.values()


def _document(row: Row, settings: CaselawSettings) -> Document | None:
    if is_statement(row):
        return statement_document(row, settings.default_tribunal)
    return decision_document(to_record(row, settings))


def _is_better(document: Document, rival: Document | None) -> bool:
    """As between files: first-hand over second-hand, then the longer text."""

    def rank(one: Document) -> tuple[bool, int]:
        return one.info.edition == "original", len(one.text)

    return rival is None or rank(document) > rank(rival)


def _is_search_page(file: InputFile) -> bool:
    with file.path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as page:
        return SCON_MARK.search(page) is not None


def is_decision_pdf(file: InputFile) -> bool:
    return opens_as_a_decision(_first_page(file))


def _first_page(file: InputFile) -> str:
    """Its text layer. A PDF that cannot be opened is left for its reader to report."""
    try:
        with open_pdf(file.path) as pdf:
            return str(pdf[0].get_textpage().get_text_range()) if len(pdf) else ""
    except InputError:
        return ""


def _text_if_likely(file: InputFile, format: Format, settings: ReadingSettings) -> str:
    """Most pages are laws, and the bytes spare them a second reading."""
    if format in (Format.html, Format.text):
        letters = read_head(file.path, _SAMPLE_BYTES).replace(b"\0", b"").lower()
        if not any(word.search(letters) for word in _WORDS_OF_A_DECISION):
            return ""
    try:
        [reading] = read(file, settings)
    except InputError:
        return ""
    return f"{reading.letterhead}\n{_located_text(reading)[0]}"


def _is_full_text(text: str, settings: CaselawSettings) -> bool:
    """One whose court cannot be told stays an ordinary text, and is not lost."""
    if not opens_as_a_decision(text):
        return False
    try:
        return bool(
            to_record({**asdict(read_caption(text[:_OPENING])), "full_text": text[:_OPENING]}, settings)
        )
    except InputError:
        return False


def _located_text(reading: Reading) -> tuple[str, list[tuple[CharRange, Region]]]:
    text, regions = "", []
    for line in reading.lines:
        if text:
            text += " " if line.starts_paragraph is False else "\n"
        if line.region:
            regions.append(((len(text), len(text) + len(line.text)), line.region))
        text += line.text
    return text, regions


def pdf_record(file: InputFile, settings: Settings) -> Record:
    """Of a full text in any format."""
    [reading] = read(file, settings.reading)
    text, regions = _located_text(reading)
    # The court's name and the number may be only in the running header, which is no part of the text.
    header = read_caption(_first_page(file) if regions else f"{reading.letterhead}\n{text}")
    own = read_caption(unwrap(text))
    missing = {name: getattr(header, name) for name in _IN_THE_HEADER if not getattr(own, name)}
    record = to_record({"full_text": text, **missing}, settings.caselaw)
    return replace(
        record,
        full_text=text,
        regions=regions,
        unread=reading.warnings + record.unread,
        skipped=reading.skipped,
    )
