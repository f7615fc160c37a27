"""What a DOCX holds besides text. An embedded Excel sheet becomes a table, and the rest is reported."""

import datetime
import re
from collections import Counter
from io import BytesIO
from itertools import islice
from typing import Any

import openpyxl
from docx.document import Document
from docx.oxml.ns import qn
from docx.table import _Cell

from legal_assets.portuguese.dates import day
from legal_assets.readers.formats import check_expansion
from legal_assets.readers.word.numbering import Element
from legal_assets.settings.ingesting import ReadingSettings

_OBJECT = "{urn:schemas-microsoft-com:office:office}OLEObject"
# In EMUs, 5 cm. Anything narrower is a coat of arms or a signature.
_WIDE = 1_800_000
_MOST_ROWS, _MOST_COLUMNS = 2000, 64
_DECIMALS = re.compile(r"0\.(0+)")


def unfold_objects(document: Document, settings: ReadingSettings) -> list[str]:
    """Gives a warning for each kind of thing that stays unread."""
    body, unread = document.element.body, Counter[str]()
    for embedded in list(body.iter(_OBJECT)):
        try:
            rows, is_whole = _sheet(document.part.related_parts[embedded.get(qn("r:id"))].blob, settings)
        except (
            Exception
        ):  # Any program may be embedded, and openpyxl has no one type for what is not its own.
            unread[f"embedded object(s) ({embedded.get('ProgID', 'of an unknown kind')[:40]})"] += 1
            continue
        _add_table(document, next(embedded.iterancestors(qn("w:p"))), rows)
        unread["embedded workbook(s) have further sheets or rows, which"] += not is_whole
    unread["picture(s) or chart(s)"] = sum(map(_is_large_picture, body.iter(qn("w:drawing"))))
    unread["embedded document(s)"] = len(body.findall(f".//{qn('w:altChunk')}"))
    return [f"{count} {what} were not read" for what, count in unread.items() if count]


def _is_large_picture(drawing: Element) -> bool:
    widths = (extent.get("cx", "") for extent in drawing.iter(qn("wp:extent")))
    is_wide = any(width.isdecimal() and int(width) >= _WIDE for width in widths)
    return is_wide and drawing.find(f".//{qn('w:txbxContent')}") is None


def _sheet(workbook: bytes, settings: ReadingSettings) -> tuple[list[list[str]], bool]:
    """The sheet that Word shows, and whether that is all there is."""
    check_expansion(BytesIO(workbook), settings)
    book = openpyxl.load_workbook(BytesIO(workbook), read_only=True, data_only=True)
    found = book.active.iter_rows(max_col=min(book.active.max_column or _MOST_COLUMNS, _MOST_COLUMNS))
    rows = [list(map(_shown, row)) for row in islice(found, _MOST_ROWS)]
    others = (sheet for sheet in book.worksheets if sheet is not book.active)
    has_more = any(any(row) for sheet in others for row in islice(sheet.values, _MOST_ROWS))
    is_wider = (book.active.max_column or 0) > _MOST_COLUMNS
    return [row for row in rows if any(row)], not (has_more or is_wider or next(found, None))


def _shown(cell: Any) -> str:
    """As a Brazilian Excel prints it."""
    value, pattern = cell.value, cell.number_format or ""
    if isinstance(value, datetime.datetime):
        return day(value.date().isoformat())
    if type(value) not in (int, float):
        return "" if value is None else str(value)
    places = len(found[1]) if (found := _DECIMALS.search(pattern)) else 0
    form = f"{',' * (',' in pattern)}.{places}f" if "0" in pattern else ".15g"
    figure = format(value * 100 if "%" in pattern else value, form).translate(str.maketrans(",.", ".,"))
    return "R$ " * ("R$" in pattern) + figure + "%" * ("%" in pattern)


def _add_table(document: Document, after: Element, rows: list[list[str]]) -> None:
    if not rows:
        return
    table = document.add_table(len(rows), max(map(len, rows)))
    for row, texts in zip(table._tbl.tr_lst, rows, strict=True):
        for cell, text in zip(row.tc_lst, texts, strict=False):
            _Cell(cell, table).text = text
    after.addnext(table._tbl)
