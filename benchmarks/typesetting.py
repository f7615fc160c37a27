"""Plain text set as a PDF or a DOCX, with the habits of real publishers."""

import unicodedata
from io import BytesIO
from itertools import groupby

import docx
import openpyxl
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfgen.canvas import Canvas

_SPACING_ACCENTS = {"\u0301": "´", "\u0300": "`", "\u0302": "ˆ", "\u0303": "˜", "\u0327": "¸"}
_LEFT, _SIZE = 50, 10


def as_pdf(text: str, accents: str | None = None, crop: int = 0) -> bytes:
    """A row between `~` has a StrikeOut annotation. `accents` are drawn "before" or "after" their letters."""
    stream = BytesIO()
    canvas = Canvas(stream, pagesize=(600, 800), cropBox=(crop, crop, 600 - crop, 800 - crop))
    canvas.setFont("Helvetica", _SIZE)
    y = 740
    for marked in text.splitlines():
        row = marked.strip("~")
        if accents:
            _draw_apart(canvas, row, y, accents)
        else:
            canvas.drawString(_LEFT, y, row)
        if row != marked:
            right, low, high = _LEFT + canvas.stringWidth(row), y - 2, y + 9
            annotation = {
                "Type": PDFName("Annot"),
                "Subtype": PDFName("StrikeOut"),
                "Rect": PDFArray([_LEFT, low, right, high]),
                "QuadPoints": PDFArray([_LEFT, high, right, high, _LEFT, low, right, low]),
            }
            canvas._addAnnotation(PDFDictionary(annotation))
        y -= 13 if row else 8
    canvas.save()
    return stream.getvalue()


def _draw_apart(canvas: Canvas, row: str, y: float, accents: str) -> None:
    x = _LEFT
    for character in row:
        letter, *marks = unicodedata.normalize("NFD", character)
        width = canvas.stringWidth(letter)
        glyphs = [(x, y, letter)]
        for mark in marks:
            accent = _SPACING_ACCENTS[mark]
            lift = 2.5 if letter.isupper() and accent != "¸" else 0
            glyphs.append((x + (width - canvas.stringWidth(accent)) / 2, y + lift, accent))
        for glyph in reversed(glyphs) if accents == "before" else glyphs:
            canvas.drawString(*glyph)
        x += width


def as_docx(text: str) -> bytes:
    """`|a|b` is a table's row, and `^` a cell merged with the one above. `=a;b/c;d` is an embedded sheet."""
    document = docx.Document()
    for is_table, group in groupby(text.splitlines(), key=lambda row: row.startswith("|")):
        if is_table:
            _add_table(document, [row[1:].split("|") for row in group])
            continue
        for row in group:
            if row.startswith("="):
                _embed(document, row[1:])
            else:
                document.add_paragraph(row)
    stream = BytesIO()
    document.save(stream)
    return stream.getvalue()


def _add_table(document: docx.document.Document, rows: list[list[str]]) -> None:
    table = document.add_table(len(rows), len(rows[0]))
    for down, row in enumerate(rows):
        for across, words in enumerate(row):
            if words == "^":
                table.cell(down - 1, across).merge(table.cell(down, across))
            else:
                table.cell(down, across).text = words


def _embed(document: docx.document.Document, content: str) -> None:
    """With no `;`, it is the name of a program whose object cannot be read."""
    program, suffix, stream = content, "bin", BytesIO(b"\xd0\xcf\x11\xe0")
    if ";" in content:
        program, suffix, stream = "Excel.Sheet.12", "xlsx", BytesIO()
        book = openpyxl.Workbook()
        for row in content.split("/"):
            book.active.append([float(cell) if cell[0].isdigit() else cell for cell in row.split(";")])
        book.save(stream)
    name = PackURI(f"/word/embeddings/object{len(document.paragraphs)}.{suffix}")
    part = Part(name, "application/octet-stream", stream.getvalue(), document.part.package)
    relation = document.part.relate_to(part, RELATIONSHIP_TYPE.PACKAGE)
    markup = (
        f'<w:object {docx.oxml.ns.nsdecls("w", "r")} xmlns:o="urn:schemas-microsoft-com:office:office">'
        f'<o:OLEObject Type="Embed" ProgID="{program}" r:id="{relation}"/></w:object>'
    )
    document.add_paragraph().add_run().element.append(parse_xml(markup))
