"""Which documents a reading holds, and what is known of each."""

import pytest

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line, Reading
from legal_assets_tests.statutes.invented import CLOSING, OPENING, act, documents_of, lines_of

BODY = "Art. 1º Há feiras.\nArt. 2º Esta norma entra em vigor hoje."
PROSE = (
    "A parte autora sustenta que a feira abriu fora do horário e pede a reparação dos danos que sofreu. " * 3
)


@pytest.mark.parametrize(
    ("epigraph", "authority", "document_id"),
    [
        ("LEI No 9.001, DE 1º DE ABRIL DE 1995.", "O PRESIDENTE DA REPÚBLICA", "LEI-9001-1995"),
        ("LEI N. 9.001 – DE 2 DE MAIO DE 1995", "O PRESIDENTE DA REPÚBLICA", "LEI-9001-1995"),
        ("Decreto-Lei nº 9.001, de 2 de maio de 1945", "O Presidente da República", "DL-9001-1945"),
        ("LEI COMPLEMENTAR Nº 901, DE 2 DE MAIO DE 2020", "O PRESIDENTE DA REPÚBLICA", "LC-901-2020"),
        ("DECRETO Nº 9, DE 2 DE MAIO DE 2020", "A GOVERNADORA DO ESTADO DO PARÁ", "PA-DEC-9-2020"),
        ("LEI Nº 77", "O PREFEITO MUNICIPAL DE SÃO JOÃO, Estado do Paraná,", "SAO-JOAO-LEI-77-2020"),
        ("INSTRUÇÃO NORMATIVA SEGES Nº 9, DE 2 DE MAIO DE 2020", "O SECRETÁRIO DE GESTÃO", "SEGES-IN-9-2020"),
        ("RESOLUÇÃO Nº 9, DE 2 DE MAIO DE 2020", "O DIRETOR DA AGÊNCIA DE FEIRAS - ANF,", "ANF-RES-9-2020"),
    ],
)
def test_an_act_is_named_by_its_epigraph_and_its_issuer(epigraph, authority, document_id):
    opening = f"{epigraph}\nCria feiras.\n{authority} no uso de suas atribuições, decreta:"
    (document,) = documents_of(f"{opening}\n{BODY}\nCidade, 2 de maio de 2020.")
    assert (document.info.document_id, document.info.ementa) == (document_id, "Cria feiras.")


@pytest.mark.parametrize(
    ("text", "edition", "amended_through"),
    [
        (OPENING + BODY + CLOSING, "original", None),
        (
            OPENING + "Art. 1º Há. (Incluído pela Lei nº 9, de 3.5.2021)" + CLOSING,
            "compiled",
            "2021",
        ),
        (OPENING + "Art. 1º Há feiras.\nArt. 2º Abrem às", "fragment", None),
        (OPENING + "Art. 30. Há feiras." + CLOSING, "fragment", None),
        ("Lei nº 90.001, de 2 de março de 2020\nCria feiras.\nArt. 9º Há feiras.", "fragment", None),
        ("Art. 30. Há feiras.\nArt. 31. Abrem cedo.", "fragment", None),
        (
            "LEI Nº 90.001, DE 2 DE MARÇO DE 2020\nOnde se lê:\nArt. 1º Fera",
            "erratum",
            None,
        ),
    ],
)
def test_the_edition_comes_from_the_text(text, edition, amended_through):
    info = documents_of(text)[0].info
    assert (info.kind, info.edition, info.amended_through) == ("act", edition, amended_through)


def test_an_erratum_after_the_act_leaves_it_whole():
    document = act(BODY, "RETIFICAÇÃO\nOnde se lê:\nArt. 1º Há feras.")
    assert document.info.edition == "original"
    assert (document.chunks[-1].status, document.chunks[-1].article) == ("unknown", None)


def test_an_act_marked_as_repealed_holds_no_current_text():
    text = OPENING.replace("Dispõe", "Revogada pela Lei nº 90.002, de 2021\nDispõe") + BODY + CLOSING
    assert {chunk.status for chunk in documents_of(text)[0].chunks} == {"revoked"}


def test_a_gazette_gives_each_act_and_keeps_what_lies_between():
    portaria = "PORTARIA Nº 1, DE 2 DE MAIO DE 2020\nO SECRETÁRIO DE FEIRAS resolve:\n"
    notice = f"AVISO DE LICITAÇÃO\n{PROSE}"
    text = f"DIÁRIO OFICIAL\n{portaria}{BODY}\nFULANO DE TAL\n{notice}\n{portaria}Art. 1º Outra."
    loose, first, second = documents_of(text)
    assert (loose.info.document_id, loose.info.kind) == ("arquivo", "text")
    assert loose.text == f"DIÁRIO OFICIAL\nAVISO DE LICITAÇÃO\n{PROSE.strip()}"
    assert first.info.document_id == "FEIRAS-PORTARIA-1-2020"
    assert second.info.document_id.endswith("-FEIRAS-PORTARIA-1-2020")


@pytest.mark.parametrize(
    "text",
    [
        f"{PROSE}\nLei nº 8.078, de 11 de setembro de 1990\nArt. 6º São direitos básicos.\n{PROSE}",
        f"{PROSE}\nDiz o Código:\nArt. 186. Comete ato ilícito.\nArt. 187. Também comete.\n{PROSE}",
        f"{PROSE}\nTranscrevo a norma municipal impugnada:\n{OPENING}{BODY}\n{PROSE}",
        f"LEI Nº 14.133/2021: O QUE MUDA\n{PROSE}",
    ],
)
def test_prose_that_quotes_laws_is_no_act(text):
    (document,) = documents_of(text)
    assert (document.info.document_id, document.info.kind) == ("arquivo", "text")
    assert not any(chunk.article or chunk.is_external_material for chunk in document.chunks)


def test_a_memo_becomes_passages_under_its_headings():
    english = "The market shall open at six, and the stalls are to be closed by noon in the summer."
    (document,) = documents_of(f"PARECER\n1. Dos fatos\n{PROSE}\n2. Summary\n{english}")
    passages = [chunk for chunk in document.chunks if chunk.device_type == "passage"]
    assert [(c.heading, c.section, c.lang) for c in passages] == [
        ("1. Dos fatos", "PARECER > 1. Dos fatos", "pt"),
        ("2. Summary", "PARECER > 2. Summary", "en"),
    ]


def test_a_record_is_one_passage_whatever_it_holds():
    (document,) = documents_of(Reading(lines_of(OPENING + BODY), title="Feiras", record_id="doc-7"))
    (chunk,) = document.chunks
    assert (document.info.kind, chunk.document_id, chunk.context) == ("passage", "doc-7", "Feiras")


def test_what_could_not_be_read_is_reported():
    (document,) = documents_of(Reading([Line(PROSE.strip())], warnings=["page 2 is damaged"]))
    assert [(f.kind, f.detail) for f in document.info.findings] == [("unread", "page 2 is damaged")]


def test_a_publishers_frame_with_no_act_in_it_is_refused():
    with pytest.raises(InputError, match="letterhead"):
        documents_of("Senado Federal\nEste texto não substitui o original publicado no Diário Oficial.")
