"""A checked brief handed back: a comment on each citation that needs attention, and a table of them all."""

from collections import defaultdict
from datetime import date
from html import escape
from typing import TYPE_CHECKING, Literal

from legal_assets.core.located import CharRange, InputFile
from legal_assets.core.text import for_xml, one_line
from legal_assets.interfaces.writing import Block, add_blocks, add_table, as_html, html_table, new_docx, saved
from legal_assets.portuguese.dates import day
from legal_assets.query.replies import CheckedFile, CheckedReference
from legal_assets.readers import Format, sniff
from legal_assets.settings import Settings

if TYPE_CHECKING:
    from docx.document import Document

    from legal_assets.readers.word.numbering import Element

ReportFormat = Literal["docx", "html"]

_AUTHOR = "legal-assets"


def report(
    file: InputFile, checked: CheckedFile, as_of: date | None, extension: ReportFormat, settings: Settings
) -> bytes:
    """A DOCX comes back as it was, tracked changes and all, with the comments and the table added."""
    opening = [
        Block("Conferência das citações", 1),
        Block(
            f"Conferência automática, pela lei vigente em {day((as_of or date.today()).isoformat())}. "
            "“Fora do acervo” quer dizer que a citação não foi confirmada: confira-a na fonte oficial."
        ),
        *map(Block, checked.notices),
    ]
    if extension == "html":
        return as_html(opening, html_table(_authorities(checked)), _marked(checked))

    from legal_assets.readers.word import open_docx
    from legal_assets.readers.word.accepted import AcceptedText

    if sniff(file) == Format.docx:
        document = open_docx(file.path, settings.reading)
        text = AcceptedText(document)
    else:
        document = new_docx()
        text = AcceptedText.written_into(document, for_xml(checked.text))
    remarks = _remarks(checked)
    _comment(document, text.runs_at(remarks), list(remarks.values()))
    _append(document, [*opening, Block("Retire esta conferência antes de protocolar a peça.")], checked)
    return saved(document)


def _name(entry: CheckedReference) -> str:
    return entry.label or one_line(entry.text)


def _remarks(checked: CheckedFile) -> dict[CharRange, list[str]]:
    """Provisions that are listed together share one."""
    remarks: dict[CharRange, list[str]] = defaultdict(list)
    for one in checked.references:
        meaning = checked.legend[one.verdict]
        if one.warnings or meaning.tone in ("bad", "warn"):
            remarks[one.start, one.end] += [
                f"{meaning.name}: {_name(one)}.",
                *(one.warnings or [meaning.hint]),
            ]
    return remarks


def _authorities(checked: CheckedFile) -> list[tuple[str, str, str]]:
    """Each once for each verdict that it got, the worst first."""
    order = list(checked.legend)
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for one in sorted(checked.references, key=lambda one: order.index(one.verdict)):
        meaning = checked.legend[one.verdict]
        holds = meaning.tone == "good" and one.kind == "provision" and one.text_status == "in_force"
        alike[_name(one), meaning.name + ", em vigor" * holds] += one.warnings
    rows = ((*key, " ".join(dict.fromkeys(warnings))) for key, warnings in alike.items())
    return [("Citação", "Situação", "Observações"), *rows]


def _marked(checked: CheckedFile) -> str:
    pieces, position = [], 0
    for (start, end), lines in _remarks(checked).items():
        before, cited, said = map(
            escape, (checked.text[position:start], checked.text[start:end], " ".join(lines))
        )
        pieces.append(f"{before}<mark>{cited}</mark> <small>[{said}]</small>")
        position = end
    return f"<h2>A peça</h2><pre>{''.join(pieces)}{escape(checked.text[position:])}</pre>"


def _comment(
    document: "Document", places: list[tuple["Element", "Element"]], remarks: list[list[str]]
) -> None:
    from docx.text.run import Run

    # A brief that was handed back before still has the comments that nobody has dealt with.
    already = {one.text for one in document.comments if one.author == _AUTHOR}
    for ends, lines in zip(places, remarks, strict=True):
        if (text := for_xml("\n".join(lines))) not in already:
            document.add_comment([Run(run, document) for run in ends], text, _AUTHOR, "LA")


def _append(document: "Document", opening: list[Block], checked: CheckedFile) -> None:
    """As one content control, which Word deletes at a stroke and a second check replaces."""
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    from legal_assets.readers.word.accepted import APPENDIX_TAG, is_appendix

    body = document.element.body
    closing = body.get_or_add_sectPr()
    for earlier in list(filter(is_appendix, body)):
        body.remove(earlier)
    start = body.index(closing)
    document.add_page_break()
    add_blocks(document, opening)
    add_table(document, _authorities(checked))
    document.add_paragraph()
    control = parse_xml(
        f'<w:sdt {nsdecls("w")}><w:sdtPr><w:alias w:val="Conferência das citações"/>'
        f'<w:tag w:val="{APPENDIX_TAG}"/></w:sdtPr><w:sdtContent/></w:sdt>'
    )
    control[1].extend(body[start : body.index(closing)])
    closing.addprevious(control)
