from io import BytesIO

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from legal_assets_tests.reading import reading_of, shown


def element(xml):
    return parse_xml(f"<w:x {nsdecls('w')} xmlns:v='urn:schemas-microsoft-com:vml'>{xml}</w:x>")


def word(body, numbering="", footnote=""):
    document = docx.Document()
    if footnote:
        xml = f"<w:footnotes {nsdecls('w')}><w:footnote w:id='1'>{footnote}</w:footnote></w:footnotes>"
        part = Part(
            PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml.encode(), document.part.package
        )
        document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.element.body[:0] = list(element(body))
    document.part.numbering_part.element[:0] = list(element(numbering))
    stream = BytesIO()
    document.save(stream)
    return stream.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space='preserve'>{text}</w:t></w:r>"


def paragraph(*runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(runs)}</w:p>"


def table(*rows):
    grid = "<w:gridCol/>" * len(rows[0])
    cells = ("".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in row) for row in rows)
    return (
        f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{c}</w:tr>' for c in cells)}</w:tbl>"
    )


CASES = {
    "verbatim": (paragraph(run("“li"), run("cita", "<w:b/>"), run("ção” – x")), ["“licitação” – x"]),
    "strikes": (
        paragraph(run("a ", "<w:strike/>"), run("b ", "<w:strike w:val='0'/>"), run("c", "<w:dstrike/>")),
        ["⟦a⟧ b ⟦c⟧"],
    ),
    "tracked changes": (
        paragraph("<w:del><w:r><w:delText>dez </w:delText></w:r></w:del>", f"<w:ins>{run('vinte')}</w:ins>"),
        ["⟦dez⟧ vinte"],
    ),
    "ordinal": (
        paragraph(run("Art. 1"), run("o", "<w:strike/><w:vertAlign w:val='superscript'/>")),
        ["Art. 1º"],
    ),
    "lifted off the line": (
        paragraph(run("Art. 1"), *(run(text, "<w:position w:val='8'/>") for text in ("o", " 20"))),
        ["Art. 1º 20"],
    ),
    "hidden text and field codes": (
        paragraph(run("a"), run("x", "<w:vanish/>"), "<w:r><w:instrText>PAGE</w:instrText></w:r>"),
        ["a"],
    ),
    "line break": (paragraph(run("A"), "<w:r><w:br/></w:r>", run("B")), ["A", "B"]),
    "data table": (table(["a", "b"], ["1", "2"]), ["a | b", "1 | 2"]),
    "layout table": (table(["Vigência", "Dispõe."]), ["Vigência", "Dispõe."]),
    "content control": (f"<w:sdt><w:sdtContent>{paragraph(run('a'))}</w:sdtContent></w:sdt>", ["a"]),
    "wrapper that Docling skips": (
        f"<w:customXml>{paragraph(run('a'))}</w:customXml>{paragraph(run('b'))}",
        ["a", "b"],
    ),
    "text box": (
        paragraph(
            f"<w:r><w:pict><v:shape><v:textbox><w:txbxContent>{paragraph(run('a'))}</w:txbxContent>"
            "</v:textbox></v:shape></w:pict></w:r>"
        )
        + paragraph(run("b")),
        ["a", "b"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_wording(tmp_path, case):
    body, expected = CASES[case]
    assert shown(reading_of(tmp_path, word(body))) == expected


def test_automatic_numbering_is_written_out(tmp_path):
    formats = [("ordinal", "Art. %1"), ("upperRoman", "%2 -"), ("lowerLetter", "%3)")]
    levels = "".join(
        f"<w:lvl w:ilvl='{depth}'><w:numFmt w:val='{kind}'/><w:lvlText w:val='{text}'/></w:lvl>"
        for depth, (kind, text) in enumerate(formats)
    )
    numbering = (
        f"<w:abstractNum w:abstractNumId='90'>{levels}</w:abstractNum>"
        "<w:num w:numId='90'><w:abstractNumId w:val='90'/></w:num>"
    )
    body = "".join(
        paragraph(run("x"), properties=f"<w:numPr><w:ilvl w:val='{depth}'/><w:numId w:val='90'/></w:numPr>")
        for depth in (0, 1, 1, 2, 0, 1)
    )
    expected = ["Art. 1º x", "I - x", "II - x", "a) x", "Art. 2º x", "I - x"]
    assert shown(reading_of(tmp_path, word(body, numbering))) == expected


def test_footnotes_come_last(tmp_path):
    body = paragraph(run("a"), "<w:r><w:footnoteReference w:id='1'/></w:r>") + paragraph(run("b"))
    assert shown(reading_of(tmp_path, word(body, footnote=paragraph(run("nota"))))) == ["a", "b", "nota"]


def test_headings_and_quotations(tmp_path):
    body = (
        paragraph(run("Do fundo"), properties="<w:pStyle w:val='Heading2'/>")
        + paragraph(run("Art. 1º Muda-se:"))
        + paragraph(run("Art. 9º Novo."), properties="<w:ind w:left='1134'/>")
    )
    lines = reading_of(tmp_path, word(body)).lines
    assert [(line.heading_level, line.set_off) for line in lines] == [(2, False), (None, False), (None, True)]
