"""Telling whether a file holds court decisions, and reading them out of it."""

import mmap
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from legal_assets.caselaw.document import decision_document
from legal_assets.caselaw.formats.caption import opens_as_a_decision
from legal_assets.caselaw.formats.exports import SCON_MARK, Row, read_rows, scon_rows
from legal_assets.caselaw.formats.fields import is_decision, named_fields, to_record
from legal_assets.caselaw.record import BadRecord, Record
from legal_assets.caselaw.statements import is_statement, statement_document
from legal_assets.core.document import Document
from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile
from legal_assets.readers import Format, decode, read
from legal_assets.readers.encoding import read_head
from legal_assets.readers.ocr.pages import open_pdf
from legal_assets.settings import Settings
from legal_assets.settings.ingesting import CaselawSettings

_TABLES = (Format.json, Format.jsonl, Format.csv)
_SAMPLE_BYTES = 1 << 20
_SAMPLE_ROWS = 20


def holds_decisions(file: InputFile, format: Format, settings: CaselawSettings) -> bool:
    """Cheap enough to ask of every file: it looks at the first records or the first page."""
    if format is Format.pdf:
        return is_decision_pdf(file)
    if format is Format.html:
        with file.path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as page:
            return SCON_MARK.search(page) is not None
    if format not in _TABLES:
        return False
    sample = islice(read_rows(decode(read_head(file.path, _SAMPLE_BYTES)), format), _SAMPLE_ROWS)
    rows = (found[1] for found in sample if not isinstance(found, BadRecord))
    return any(is_statement(row) or is_decision(named_fields(row, settings)) for row in rows)


def read_decisions(file: InputFile, format: Format, settings: Settings) -> Iterator[Document | BadRecord]:
    """One document a decision, each id once. Raises InputError when the file as a whole cannot be read."""
    if format is Format.pdf:
        yield decision_document(pdf_record(file, settings))
        return
    text = decode(read_head(file.path, -1))
    documents: dict[str, Document] = {}
    for found in scon_rows(text) if format is Format.html else read_rows(text, format):
        if isinstance(found, BadRecord):
            yield found
            continue
        try:
            document = _document(found[1], settings.caselaw)
        except InputError as error:
            yield BadRecord(found[0], str(error))
            continue
        if document and _is_better(document, documents.get(document.info.document_id)):
            documents[document.info.document_id] = document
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


def is_decision_pdf(file: InputFile) -> bool:
    """By the first page's text layer. A PDF that cannot be opened is left for its reader to report."""
    try:
        with open_pdf(file.path) as pdf:
            return len(pdf) > 0 and opens_as_a_decision(pdf[0].get_textpage().get_text_range())
    except InputError:
        return False


def pdf_record(file: InputFile, settings: Settings) -> Record:
    [reading] = read(file, settings.reading)
    text, regions = "", []
    for line in reading.lines:
        if text:
            text += " " if line.starts_paragraph is False else "\n"
        if line.region:
            regions.append(((len(text), len(text) + len(line.text)), line.region))
        text += line.text
    record = to_record({"full_text": text}, settings.caselaw)
    return replace(record, full_text=text, regions=regions, unread=reading.warnings)
