"""The verbatim lines of each paragraph: its runs, strikes, tracked changes and automatic number."""

import re
from collections.abc import Iterator

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from lxml import etree

from legal_assets.core.located import Line
from legal_assets.readers.cues import mark_set_off
from legal_assets.readers.runs import Run, lines_of, styled_run
from legal_assets.readers.word.numbering import Element, Numbering, Styles, child, inherited, integer, is_on

TOKEN = re.compile(r"⟦(\d+)⟧")

_PARAGRAPH, _RUN, _TEXT_BOX = qn("w:p"), qn("w:r"), qn("w:txbxContent")
_MATH_TEXT = qn("m:t")
DELETED = (qn("w:del"), qn("w:moveFrom"))
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_TEXT = (qn("w:t"), qn("w:delText"))
_SPECIAL = {
    qn("w:tab"): " ",
    qn("w:ptab"): " ",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:noBreakHyphen"): "-",
}
_TWIPS_A_POINT = 20


def take_wording(document: Document) -> list[list[Line]]:
    """The lines of each paragraph that has text. The paragraph is left holding only its index, as a token."""
    body = document.element.body
    # Word saves every text box twice, the second time for old readers.
    etree.strip_elements(body, FALLBACK, with_tail=False)
    styles, numbering = Styles(document.styles.element), Numbering(numbering_part(document))
    paragraphs: list[list[Line]] = []
    indents: list[float] = []
    for paragraph in list(body.iter(_PARAGRAPH)):
        holders = styles.of_paragraph(paragraph)
        lines = lines_of(
            numbering.label(holders), [run for _, run in located_runs(paragraph, styles, holders)]
        )
        _leave_token(paragraph, f"⟦{len(paragraphs)}⟧" if lines else "")
        if lines:
            paragraphs.append(lines)
            indents += [_left_indent(holders)] * len(lines)
    mark_set_off([line for lines in paragraphs for line in lines], indents)
    return paragraphs


def numbering_part(document: Document) -> Element | None:
    try:
        return document.part.part_related_by(RELATIONSHIP_TYPE.NUMBERING).element  # type: ignore[attr-defined]
    except KeyError:
        return None


def text_of_part(part: Element) -> str:
    return (part.text or "") if part.tag in _TEXT else _SPECIAL.get(part.tag, "")


def located_runs(
    parent: Element, styles: Styles, paragraph_styles: list[Element], *, deleted: bool = False
) -> Iterator[tuple[Element, Run]]:
    for element in parent:
        if element.tag == _MATH_TEXT:
            yield element, Run(element.text or "", deleted)
        elif element.tag not in (_RUN, FALLBACK):
            yield from located_runs(
                element, styles, paragraph_styles, deleted=deleted or element.tag in DELETED
            )
        elif element.tag == _RUN and not is_on(holders := styles.of_run(element, paragraph_styles), "vanish"):
            run = styled_run(
                "".join(map(text_of_part, element)),
                struck=deleted or is_on(holders, "strike") or is_on(holders, "dstrike"),
                superscript=inherited(holders, "rPr", "vertAlign") == "superscript",
                lifted=not (inherited(holders, "rPr", "position") or "0").startswith(("0", "-")),
                capitals=is_on(holders, "caps"),
            )
            yield element, run


def _left_indent(holders: list[Element]) -> float:
    for holder in holders:
        indent = child(holder, "pPr", "ind")
        if indent is not None and (left := indent.get(qn("w:left"), indent.get(qn("w:start")))):
            return (integer(left) - integer(indent.get(qn("w:hanging")))) / _TWIPS_A_POINT
    return 0.0


def _leave_token(paragraph: Element, token: str) -> None:
    """Pictures go too, or Docling would decode them and call LibreOffice. Text boxes stay."""
    for element in list(paragraph):
        if element.tag != qn("w:pPr") and element.find(f".//{_TEXT_BOX}") is None:
            paragraph.remove(element)
    if token:
        run = OxmlElement("w:r")
        run.text = token
        paragraph.append(run)
