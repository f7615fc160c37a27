"""Paragraphs and tables as Markdown, HTML or DOCX. Their text is never taken for markup."""

import io
import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from legal_assets.core.text import for_xml, one_line

if TYPE_CHECKING:
    from docx.document import Document

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_STYLE = (
    "body{font:1rem/1.5 serif;max-width:46rem;margin:2rem auto;padding:0 1rem}small{color:#555}"
    "table{border-collapse:collapse}td,th{border:1px solid #bbb;padding:.3rem .5rem;text-align:left;"
    "vertical-align:top}pre{font:inherit;white-space:pre-wrap}"
)
_EDGES = ("top", "left", "bottom", "right", "insideH", "insideV")


class Block(NamedTuple):
    text: str
    # 0 for a paragraph.
    heading: int = 0
    note: str = ""
    struck: bool = False
    # Indented, as the ABNT sets a long quotation.
    quoted: bool = False


def as_markdown(blocks: Iterable[Block]) -> bytes:
    def plain(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", one_line(for_xml(text)))

    paragraphs = (
        [
            "#" * one.heading,
            f"~~{plain(one.text)}~~" if one.struck else plain(one.text),
            one.note and f"*({plain(one.note)})*",
        ]
        for one in blocks
    )
    return ("\n\n".join(" ".join(filter(None, parts)) for parts in paragraphs) + "\n").encode()


def as_html(blocks: Sequence[Block], *markup: str) -> bytes:
    """The first block is also the title. `markup` follows the blocks, and is for its caller to escape."""
    body = []
    for one in blocks:
        tag = f"h{one.heading}" if one.heading else "p"
        text = f"<s>{escape(one.text)}</s>" if one.struck else escape(one.text)
        body.append(f"<{tag}>{text}{one.note and f' <small>({escape(one.note)})</small>'}</{tag}>")
    head = f'<meta charset="utf-8"><title>{escape(blocks[0].text)}</title><style>{_STYLE}</style>'
    return for_xml(
        "\n".join(['<!doctype html><html lang="pt-BR">', head, *body, *markup, "</html>\n"])
    ).encode()


def html_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    tags = ["th", *["td"] * (len(rows) - 1)]
    lines = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) for tag, row in zip(tags, rows, strict=True)
    )
    return "<table>" + "\n".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def as_docx(blocks: Iterable[Block]) -> bytes:
    document = new_docx()
    add_blocks(document, blocks)
    return saved(document)


def draft_as_docx(draft: str) -> bytes:
    """An argument's draft, whose headings are in capitals."""
    paragraphs = filter(None, draft.split("\n\n"))
    return as_docx(Block(text, int(text.isupper()), quoted=text.startswith("“")) for text in paragraphs)


def new_docx() -> "Document":
    import docx
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Pt, RGBColor

    document = docx.Document()
    for name in ("Normal", "Heading 1", "Heading 2"):
        font = document.styles[name].font
        font.name, font.size, font.color.rgb = "Times New Roman", Pt(12), RGBColor(0, 0, 0)
    document.styles["Normal"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY
    document.core_properties.author = document.core_properties.comments = ""
    return document


def add_blocks(document: "Document", blocks: Iterable[Block]) -> None:
    from docx.shared import Cm, Pt

    styles = {style.name for style in document.styles}
    for one in blocks:
        # A lawyer's own file may have no style for headings.
        style = f"Heading {one.heading}" if f"Heading {one.heading}" in styles else None
        paragraph = document.add_paragraph(style=style)
        run = paragraph.add_run(for_xml(one.text))
        run.font.strike, run.bold = one.struck or None, bool(one.heading and not style) or None
        if one.quoted:
            paragraph.paragraph_format.left_indent, run.font.size = Cm(4), Pt(10)
        if one.note:
            paragraph.add_run(f" ({for_xml(one.note)})").italic = True


def add_table(document: "Document", rows: Sequence[Sequence[str]]) -> None:
    """The first row is the header. It is ruled and aligned here, whatever the document's styles."""
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls
    from docx.shared import Pt

    table = document.add_table(0, len(rows[0]))
    edges = "".join(f'<w:{edge} w:val="single" w:sz="4" w:color="999999"/>' for edge in _EDGES)
    borders = parse_xml(f"<w:tblBorders {nsdecls('w')}>{edges}</w:tblBorders>")
    table._tbl.tblPr.insert_element_before(borders, "w:tblLayout", "w:tblLook")
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            [paragraph] = cell.paragraphs
            paragraph.alignment, paragraph.paragraph_format.first_line_indent = WD_ALIGN_PARAGRAPH.LEFT, 0
            run = paragraph.add_run(for_xml(text))
            run.font.size, run.bold = Pt(10), row is rows[0] or None


def saved(document: "Document") -> bytes:
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()
