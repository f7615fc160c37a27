"""A brief read from its file, and handed back marked up."""

import io

import docx
import pytest
from docx.oxml.ns import qn
from hypothesis import given, settings
from hypothesis import strategies as st

from legal_assets.readers.word.accepted import AcceptedText
from legal_assets_tests.command import run as command
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import client_of, pdf
from legal_assets_tests.readers.test_docx import run, word

LAW = """LEI Nº 9.000, DE 16 DE MARÇO DE 1995
Art. 1º A feira depende de licença.
Art. 2º Esta Lei entra em vigor na data de sua publicação.
"""
DELETED = "<w:del><w:r><w:delText>{}</w:delText></w:r></w:del>"
BODY = (
    f"<w:p>{run('Vale o art. 1º da Lei 9.000/95, e não o art. ')}"
    f"{DELETED.format(2)}<w:ins>{run('40')}</w:ins>"
    f"{run(' da Lei 9.000/95, ', '<w:b/>')}<w:r><w:footnoteReference w:id='1'/></w:r></w:p>"
    f"<w:p><w:moveFrom>{run('Ver a Lei 7.000/82.')}</w:moveFrom></w:p>"
    f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Ver o art. 2º')}</w:p>"
    f"<w:p>{run(' da Lei 8.000/90.')}</w:p>"
    f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{run('Lei 6.000/73')}</w:p></w:tc></w:tr></w:tbl>"
)
BRIEF = word(BODY, footnote=f"<w:p>{run('E o art. 50 da mesma lei.')}</w:p>")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("home"))
    hold_text(home, "lei.txt", LAW)
    return home


def sent(home, path, content, **fields):
    return client_of(home).post(f"/v1/verify/{path}", files={"file": ("peça", content)}, data=fields)


def commented(document):
    """The words under each comment, with what it says."""
    said = {str(one.comment_id): one.text for one in document.comments}
    found, inside = {}, None
    for element in document.element.body.iter():
        if element.tag in (qn("w:commentRangeStart"), qn("w:commentRangeEnd")):
            inside = said[element.get(qn("w:id"))] if element.tag.endswith("Start") else None
        if inside:
            found[inside] = found.get(inside, "") + (element.text if element.tag == qn("w:t") else "")
    return found


def test_a_docx_is_read_with_its_changes_accepted_and_its_notes_in_place(home):
    checked = sent(home, "file", BRIEF).json()
    assert [one["target"] for one in checked["references"]] == [
        *("LEI-9000-1995#ART-1", "LEI-9000-1995#ART-40", "LEI-8000-1990#ART-2", "LEI-9000-1995#ART-50")
    ]
    assert all(checked["text"][one["start"] : one["end"]] == one["text"] for one in checked["references"])


def test_the_lawyers_own_docx_comes_back_with_comments_and_a_table(home):
    returned = sent(home, "report.docx", BRIEF).content
    document = docx.Document(io.BytesIO(returned))
    (missing, under), (in_note, _) = commented(document).items()
    assert "não tem art. 40" in missing and under == "art. 40 da Lei 9.000/95"
    assert "não tem art. 50" in in_note
    assert len(document.element.xpath("//w:delText | //w:ins | //w:moveFrom")) == 3
    verdicts = document.element.xpath("//w:sdt//w:tr/w:tc[2]//w:t/text()")
    assert verdicts == ["Situação", "Não existe", "Ambígua", "Fora do acervo", "Localizada, em vigor"]

    assert sent(home, "file", returned).json() == sent(home, "file", BRIEF).json()
    again = docx.Document(io.BytesIO(sent(home, "report.docx", returned).content))
    assert (len(again.comments), len(again.element.xpath("//w:sdt"))) == (2, 1)


def test_other_input_gets_a_docx_or_an_html_report_in_which_text_stays_text(home):
    text = "😀 <script>a</script>\r\n\r\n  Ver o\tart. 40\x0c da\nLei 9.000/95 & fim."
    document = docx.Document(io.BytesIO(sent(home, "report.docx", text.encode()).content))
    assert [words.replace(" ", "") for words in commented(document).values()] == ["art.40daLei9.000/95"]
    page = sent(home, "report.html", text.encode(), as_of="01/03/2020").text
    assert "<script>" not in page and "<td>Não existe</td>" in page and "01/03/2020" in page
    printed = pdf(home, "peca.pdf", ["Ver o art. 40 da Lei 9.000/95."]).read_bytes()
    assert "<mark>art. 40 da Lei 9.000/95</mark>" in sent(home, "report.html", printed).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (BRIEF[:-40], "damaged"),
        (word(""), "no text"),
        (word("", footnote="<w:p>"), "damaged"),
    ],
    ids=range(4),
)
def test_a_bad_file_gets_its_cause(home, content, cause):
    reply = sent(home, "file", content)
    assert reply.status_code == 400 and cause in reply.json()["detail"]


def test_the_command_writes_the_report_and_never_over_the_brief(home, tmp_path):
    (brief := tmp_path / "peça.docx").write_bytes(BRIEF)
    table = command(home.path, "verify", brief, "--report", tmp_path / "conferida.docx", code=1).stdout
    assert "Localizada" in table and "found" not in table
    assert len(docx.Document(tmp_path / "conferida.docx").comments) == 2
    assert "is the brief itself" in command(home.path, "verify", brief, "--report", brief, code=2).stderr


@settings(max_examples=40, deadline=None)
@given(st.lists(st.text("ab \t", min_size=1, max_size=5), min_size=1, max_size=4), st.data())
def test_splitting_runs_changes_no_text_and_bounds_the_range(pieces, data):
    document = docx.Document()
    paragraph = document.add_paragraph()
    for piece in pieces:
        paragraph.add_run(piece)
    whole = "".join(pieces)
    start = data.draw(st.integers(0, len(whole) - 1))
    end = data.draw(st.integers(start + 1, len(whole)))
    [(first, last)] = AcceptedText(document).runs_at([(start, end)])
    runs = [one.element for one in paragraph.runs]
    assert paragraph.text == whole
    assert "".join(one.text for one in runs[runs.index(first) : runs.index(last) + 1]) == whole[start:end]
