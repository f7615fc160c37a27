import pytest

from legal_assets.core.errors import InputError
from legal_assets_tests.reading import reading_of, shown

URN = "urn:lex:br:federal:lei:2020-05-02;12345"
DOTS = "." * 40


def lexml(body, doctype=""):
    metadata = f'<Metadado><Identificacao URN="{URN}"/></Metadado>'
    return f'{doctype}<LexML xmlns="http://www.lexml.gov.br/1.0">{metadata}<Norma>{body}</Norma></LexML>'


def test_an_amending_article_is_written_as_printed(tmp_path):
    body = """
    <Artigo><Rotulo>Art. 1º</Rotulo><Caput><p>A <span>Lei nº 9</span> passa a vigorar assim:</p><Alteracao>
      <Artigo abreAspas="s"><TituloDispositivo>Furto</TituloDispositivo><Rotulo>Art. 5º</Rotulo>
        <Caput textoOmitido="s"><Inciso><Rotulo>II</Rotulo><p>novo;</p></Inciso></Caput>
        <Omissis fechaAspas="s" notaAlteracao="NR"/></Artigo></Alteracao></Caput></Artigo>
    <Capitulo><Rotulo>CAPÍTULO II</Rotulo><NomeAgrupador>DO FIM</NomeAgrupador></Capitulo>"""
    reading = reading_of(tmp_path, lexml(body))
    assert [(line.text, line.set_off) for line in reading.lines] == [
        ("LEI Nº 12.345, DE 2 DE MAIO DE 2020", False),
        ("Art. 1º A Lei nº 9 passa a vigorar assim:", False),
        ("“Furto", True),
        (f"Art. 5º {DOTS}", True),
        ("II - novo;", True),
        (f"{DOTS}” (NR)", True),
        ("CAPÍTULO II", False),
        ("DO FIM", False),
    ]
    assert reading.urn == URN


def test_the_files_own_epigraph_wins(tmp_path):
    body = "<ParteInicial><Epigrafe>LEI Nº 12.345</Epigrafe><Ementa>Dispõe.</Ementa></ParteInicial>"
    assert shown(reading_of(tmp_path, lexml(body))) == ["LEI Nº 12.345", "Dispõe."]


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("segredo")
    doctype = f'<!DOCTYPE LexML [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    reading = reading_of(tmp_path, lexml("<p>a &e; b</p>", doctype))
    assert shown(reading)[1:] == ["a &e; b"]
    assert reading.warnings == ["XML entities are not expanded: &e;"]


def test_a_truncated_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="truncated or malformed"):
        reading_of(tmp_path, lexml("<p>a</p>")[:-12])
