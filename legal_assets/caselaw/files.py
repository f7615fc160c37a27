"""Telling whether a file holds court decisions, and reading them out of it."""

import mmap
from collections.abc import Iterator
from itertools import islice

from legal_assets.caselaw.document import decision_document
from legal_assets.caselaw.formats.fields import is_decision, named_fields, to_record
from legal_assets.caselaw.formats.pdf import is_decision_pdf, pdf_record
from legal_assets.caselaw.formats.rows import Row, read_rows
from legal_assets.caselaw.formats.scon import SCON_MARK, scon_rows
from legal_assets.caselaw.record import BadRecord
from legal_assets.caselaw.statements import is_statement, statement_document
from legal_assets.core.document import Document
from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile
from legal_assets.readers import Format, decode
from legal_assets.readers.formats import read_head
from legal_assets.settings import Settings
from legal_assets.settings.caselaw import CaselawSettings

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
