"""RTF, ODT, .doc, MHTML, INLABS and e-mail; and what markup draws without holding it."""

import io
import shutil
import subprocess
import zipfile
from contextlib import suppress
from email.message import EmailMessage

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.typesetting import as_docx
from legal_assets.core.errors import InputError, UnavailableError
from legal_assets.parsing import parse_file
from legal_assets.readers import unpack
from legal_assets.settings import Settings
from legal_assets_tests.reading import pdf, reading_of, saved, shown
from legal_assets_tests.servers import program

RTF = (
    r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}{\header C\'e2mara de Rio Manso\par}"
    r"Art. 1{\super o} Abre \strike cedo\par ou \strike0 tarde, v. {\field{\*\fldinst{HYPERLINK "
    r'"x"}}{\fldrslt{\ul lei}}}.\par'
    r"\trowd Banca\cell Dia\cell Noite\cell\row\trowd Grande\par e alta\cell\cell 20\cell\row"
    r"\pard Fim{\footnote Nota.}{\pict 00}.\par}"
)
INLABS = (
    '<xml><article pubName="DO1" artCategory="Ministério da Fazenda/Banco Central do Brasil"><body>'
    "<Identifica>RESOLUÇÃO Nº 9, DE 2 DE MAIO DE 2020</Identifica><Ementa>Regula feiras.</Ementa>"
    "<Texto><![CDATA["
    '<p>RESOLUÇÃO Nº 9, DE 2 DE MAIO DE 2020</p><p>A Diretoria resolve:</p><p>Art. 1º Abre.</p><img src="a">'
    "]]></Texto></body></article></xml>"
)
MHTML = (
    'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
    "Content-Transfer-Encoding: base64\n\nPHA+QXJ0LiAxuiBBYnJlLjwvcD4=\n--b--\n"
)
_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "table")
)
ODT = f"""<office:document-content {_SPACES}><office:automatic-styles>
<style:style style:name="T"><style:text-properties style:text-line-through-style="solid"/></style:style>
<text:list-style style:name="L">
<text:list-level-style-number text:level="1" style:num-prefix="Art. " style:num-suffix="º"
 style:num-format="1"/>
<text:list-level-style-number text:level="2" style:num-suffix=" -" style:num-format="I"/></text:list-style>
</office:automatic-styles><office:body><office:text><text:list text:style-name="L"><text:list-item>
<text:p>Abre<text:s/><text:span text:style-name="T">cedo</text:span>:</text:p><text:list><text:list-item>
<text:p>hoje.</text:p></text:list-item></text:list></text:list-item></text:list>
<table:table><table:table-row><table:table-cell table:number-rows-spanned="2"><text:p>Banca</text:p>
</table:table-cell><table:table-cell><text:p>10</text:p></table:table-cell></table:table-row><table:table-row>
<table:covered-table-cell/><table:table-cell><text:p>20</text:p></table:table-cell></table:table-row></table:table>
<text:list text:style-name="L" text:continue-numbering="true"><text:list-item><text:p>Fecha.</text:p>
</text:list-item></text:list></office:text></office:body></office:document-content>"""


def odt(content=ODT, kind="text"):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as package:
        package.writestr("mimetype", f"application/vnd.oasis.opendocument.{kind}")
        package.writestr("content.xml", content)
        package.writestr("META-INF/manifest.xml", "<manifest/>")
    return stream.getvalue()


def email():
    message = EmailMessage()
    message["From"], message["To"] = "João Sá <joao@example.org>", "ana@example.org"
    message["Date"], message["Subject"] = "Sat, 2 May 2020 23:30:00 -0300", "Re: aluguel do quiosque"
    message.set_content(
        "Pago amanhã.\n\nEm 1 de maio de 2020, Ana escreveu:\n> O aluguel venceu.\n\nDesculpe.\n"
    )
    law = "LEI Nº 90.002, DE 2 DE MAIO DE 2020\nO PRESIDENTE DA REPÚBLICA decreta:\nArt. 1º Abre."
    message.add_attachment(law.encode("cp1252"), "text", "plain", filename="../lei nº 2.txt")
    return message


def test_rtf_keeps_strikes_ordinals_and_columns_and_says_what_it_skipped(tmp_path):
    reading = reading_of(tmp_path, RTF)
    assert shown(reading) == [
        *(
            "Art. 1º Abre ⟦cedo⟧",
            "⟦ou⟧ tarde, v. lei.",
            "Banca | Dia | Noite",
            "Grande e alta | | 20",
            "Fim.",
            "Nota.",
        ),
    ]
    assert reading.letterhead.strip() == "Câmara de Rio Manso"
    assert reading.skipped == ["1 picture(s) in the text were not read"]
    assert "cut short" in reading_of(tmp_path, RTF[:-20]).warnings[0]


def test_capitals_and_ordinals_made_by_formatting_are_read_as_shown(tmp_path):
    rtf = r"{\rtf1\ansi {\caps Se\'e7\'e3o I} Art. 1{\up8 o} paga {\up2 20}.\par}"
    assert shown(reading_of(tmp_path, rtf)) == ["SEÇÃO I Art. 1º paga 20."]
    space = "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
    capitals = f'xmlns:fo="{space}" fo:text-transform="uppercase"'
    content = ODT.replace('style:text-line-through-style="solid"', capitals)
    assert shown(reading_of(tmp_path, odt(content)))[0] == "Art. 1º Abre CEDO:"


def test_odt_has_its_numbering_written_out(tmp_path):
    expected = ["Art. 1º Abre ⟦cedo⟧:", "I - hoje.", "Banca | 10", "Banca | 20", "Art. 2º Fecha."]
    assert shown(reading_of(tmp_path, odt())) == expected


def test_doc_is_read_through_libreoffice_and_says_so_when_that_is_missing(tmp_path, monkeypatch):
    source = saved(tmp_path, r"{\rtf1 Art. 1{\super o} Abre {\strike cedo}\par}", "lei.rtf").path
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "doc", "--outdir", tmp_path, source]
    subprocess.run(command, check=True, capture_output=True)
    content = (tmp_path / "lei.doc").read_bytes()
    assert shown(reading_of(tmp_path, content))[0] == "Art. 1º Abre ⟦cedo⟧"
    monkeypatch.setenv("PATH", str(tmp_path))
    assert shutil.which("soffice") is None
    with pytest.raises(UnavailableError, match="needs LibreOffice"):
        reading_of(tmp_path, content)


def test_inlabs_gives_each_line_once_and_the_body_that_published_it(tmp_path):
    [document] = parse_file(saved(tmp_path, INLABS), Settings())
    assert document.info.document_id == "BCB-RES-9-2020"
    assert [chunk.span_id for chunk in document.chunks] == ["EPIGRAFE", "EMENTA", "PREAMBULO", "ART-1"]
    assert [finding.kind for finding in document.info.findings] == ["skipped"]


@pytest.mark.parametrize("line_end", ["\n", "\r", " \r\n"])
def test_mhtml(tmp_path, line_end):
    assert shown(reading_of(tmp_path, MHTML.replace("\n", line_end))) == ["Art. 1º Abre."]


def test_an_email_is_cited_by_its_header_and_its_attachment_stands_for_no_act(tmp_path):
    outer = email()
    outer.add_attachment(email())
    files = list(
        unpack([saved(tmp_path, outer.as_bytes(), "a.eml").path], tmp_path / "s", Settings().reading)
    )
    assert [file.name.rpartition("/")[2] for file in files] == [
        "a.eml",
        "-lei nº 2.txt",
        "anexo-2.eml",
        "-lei nº 2.txt",
    ]
    [message], [law] = (parse_file(file, Settings()) for file in files[:2])
    title = "E-mail de João Sá (joao@example.org), de 02/05/2020, assunto “Re: aluguel do quiosque”"
    assert (message.info.title, message.info.date) == (title, "2020-05-02")
    assert [chunk.span_id for chunk in message.chunks if "venceu" in chunk.text] == ["ANTERIOR-1#TXT-1"]
    assert (message.chunks[-1].span_id, message.chunks[-1].text) == ("TXT-2", "Desculpe.")
    assert law.info.document_id.startswith("lei-n-2-") and law.chunks[-1].urn is None
    assert "came with an e-mail" in law.info.findings[0].detail


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (odt(kind="spreadsheet"), "OpenDocument spreadsheet"),
        (odt("<office:"), "ODT is damaged"),
        (INLABS[:-30], "truncated or malformed"),
        ('<xml><article pubName="DO1"><body><Texto/></body></article></xml>', "no text in its <Texto>"),
        ("<xml><nota><![CDATA[<p>Oi</p>]]></nota></xml>", "not LexML or INLABS"),
        (MHTML[:70], "holds no page"),
        ('<html><frameset><frame src="lei.htm"></frameset></html>', "embedded lei.htm"),
    ],
    ids=range(7),
)
def test_a_refusal_names_the_true_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        reading_of(tmp_path, content)


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([RTF, INLABS, MHTML, ODT, email().as_string()]), st.integers(0, 1500), st.integers(1, 40)
)
def test_damage_gives_lines_or_a_clear_error(tmp_path, content, at, length):
    damaged = content[: at % len(content)] + content[at % len(content) + length :]
    with suppress(InputError):
        reading = reading_of(tmp_path, odt(damaged) if content is ODT else damaged)
        assert all(line.text and line.text == line.text.strip() for line in reading.lines)


def test_an_embedded_sheet_becomes_a_table(tmp_path):
    reading = reading_of(tmp_path, as_docx("Antes\n=Banca;Taxa/Grande;20.5\nDepois\n=Visio"))
    assert shown(reading) == ["Antes", "Banca | Taxa", "Grande | 20,5", "Depois"]
    assert reading.skipped == ["1 embedded object(s) (Visio) were not read"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<style>.a{list-style:upper-roman}</style><ol class=a start=4><li>x</ol>", ["IV - x"]),
        ("<ol type=I><li style='list-style-type:none'>x<li>y</ol>", ["x", "II - y"]),
        (
            "<style>body{counter-reset:a}p::before{counter-increment:a;content:'Art. ' counter(a) "
            "'\\ba'}</style><p>x<p>y",
            ["Art. 1º x", "Art. 2º y"],
        ),
        (
            "<style>ol{counter-reset:n}li{counter-increment:n}li:before{content:counters(n,'.')}</style>"
            "<ol><li>x<ol><li>y</ol><li>z</ol>",
            ["1 x", "1.1 y", "2 z"],
        ),
        (
            "<table><tr><td>a<td>b<td>c<tr><td>d<td><td>e<tr><td colspan=2>f<td>g<tr><td><td>h<td>i</table>",
            ["a | b | c", "d | | e", "f | | g", "| h | i"],
        ),
    ],
)  # fmt: skip
def test_a_page_reads_as_it_is_drawn(tmp_path, markup, expected):
    assert shown(reading_of(tmp_path, f"<html>{markup}")) == expected


def test_a_markdown_bullet_goes_before_a_label_and_stays_before_a_note(tmp_path):
    text = "<a id='a'></a>**Art. 1º** Tem:\n1. I - <del>toldo</del>;\n- Artigo 1º alterado pela Lei nº 5."
    expected = ["Art. 1º Tem:", "I - ⟦toldo⟧;", "- Artigo 1º alterado pela Lei nº 5."]
    assert shown(reading_of(tmp_path, text, "lei.md")) == expected


def test_a_merged_cell_of_a_pdf_table_is_in_each_of_its_rows(tmp_path):
    def draw(canvas):
        canvas.grid([50, 150, 250], [720, 700, 660])
        canvas.line(150, 680, 250, 680)
        cells = [
            (60, 706, "Banca"),
            (160, 706, "Taxa"),
            (60, 686, "Grande"),
            (160, 686, "10"),
            (160, 666, "20"),
        ]
        for cell in cells:
            canvas.drawString(*cell)

    assert shown(reading_of(tmp_path, pdf(draw))) == ["Banca | Taxa", "Grande | 10", "Grande | 20"]


def test_accents_that_stand_beside_their_letters_get_a_warning(tmp_path):
    reading = reading_of(tmp_path, pdf(lambda canvas: canvas.drawString(60, 700, "A fiscaliza¸c˜ao age.")))
    assert reading.warnings == ["page 1: accents stand apart from their letters in the text layer"]
