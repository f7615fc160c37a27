"""DOCX. Docling finds the structure: the order of blocks, headings, tables, text boxes and notes.

Its text is not verbatim, though: it flattens curly quotes, loses the spacing between runs and drops tracked
deletions. So each paragraph's wording is taken out first and a token left in its place, and the lines
are put back where Docling returns their tokens.
"""

import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line, Reading
from legal_assets.readers.formats import check_expansion
from legal_assets.readers.runs import plain_line
from legal_assets.readers.tables import GridCell, table_lines
from legal_assets.readers.word.embedded import unfold_objects
from legal_assets.readers.word.paragraphs import TOKEN, take_wording
from legal_assets.settings.ingesting import ReadingSettings

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OpcError, etree.LxmlError, KeyError, ValueError)


def read_docx(path: Path, settings: ReadingSettings) -> Reading:
    document = open_docx(path, settings)
    skipped, letterhead = unfold_objects(document, settings), _page_headers(document)
    paragraphs = take_wording(document)
    structure = _convert(document)
    waiting = dict(enumerate(paragraphs))
    lines = list(_lines(structure.body, structure, waiting))
    lines = _with_leftovers(lines, paragraphs, waiting) + _notes(structure)
    return Reading(lines, skipped=skipped, letterhead=letterhead)


def _page_headers(document: Document) -> str:
    parts = (
        one.target_part for one in document.part.rels.values() if one.reltype == RELATIONSHIP_TYPE.HEADER
    )
    paragraphs = (paragraph for part in parts for paragraph in part.element.iter(qn("w:p")))
    return "\n".join(paragraph.text for paragraph in paragraphs)


def open_docx(path: Path, settings: ReadingSettings) -> Document:
    try:
        with path.open("rb") as stream:
            check_expansion(stream, settings)
            return docx.Document(stream)
    except (*_DAMAGE, RuntimeError, AttributeError) as error:
        raise InputError(
            "the DOCX is damaged, or is a template or macro file: save it again as DOCX"
        ) from error


def _convert(document: Document) -> Any:
    from docling.backend.msword_backend import MsWordDocumentBackend
    from docling.datamodel.base_models import InputFormat
    from docling.datamodel.document import InputDocument

    stream = BytesIO()
    document.save(stream)
    stream.seek(0)
    try:
        source = InputDocument(stream, InputFormat.DOCX, MsWordDocumentBackend, filename="document.docx")
        return MsWordDocumentBackend(source, BytesIO(stream.getvalue())).convert()
    except Exception as error:  # Docling has no one type for a document that it cannot walk.
        raise InputError(f"the DOCX is damaged: {error}") from error


def _lines(node: Any, structure: Any, waiting: dict[int, list[Line]]) -> Iterator[Line]:
    if node.label == "table":
        yield from _table_lines(node, structure, waiting)
        return
    for line in _claim(getattr(node, "text", ""), waiting):
        if node.label in ("title", "section_header"):
            line.heading_level = min(getattr(node, "level", 1), 6)
        yield line
    for child in node.children:
        yield from _lines(child.resolve(structure), structure, waiting)


def _table_lines(table: Any, structure: Any, waiting: dict[int, list[Line]]) -> list[Line]:
    rows: list[list[GridCell]] = [[] for _ in range(table.data.num_rows)]
    for cell in table.data.table_cells:
        content = getattr(cell, "ref", None)
        lines = list(_lines(content.resolve(structure), structure, waiting)) if content else []
        placed = GridCell(lines + _claim(cell.text, waiting), cell.row_span, cell.col_span)
        rows[cell.start_row_offset_idx].append(placed)
    return table_lines(rows)


def _claim(text: str, waiting: dict[int, list[Line]]) -> list[Line]:
    return [line for index in TOKEN.findall(text) for line in waiting.pop(int(index), [])]


def _with_leftovers(
    lines: list[Line], paragraphs: list[list[Line]], waiting: dict[int, list[Line]]
) -> list[Line]:
    """A paragraph that Docling passed over goes back before the next one that it kept."""
    index_of = {id(line): index for index, paragraph in enumerate(paragraphs) for line in paragraph}
    missed = sorted(waiting, reverse=True)
    restored: list[Line] = []
    for line in lines:
        while missed and missed[-1] < index_of.get(id(line), -1):
            restored += waiting[missed.pop()]
        restored.append(line)
    return restored + [line for index in reversed(missed) for line in waiting[index]]


def _notes(structure: Any) -> list[Line]:
    notes = (plain_line(item.text) for item in structure.texts if item.label == "footnote")
    return [note for note in notes if note]
