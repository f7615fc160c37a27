import pytest

from legal_assets_tests.statutes.invented import CLOSING, OPENING, act, by_id, documents_of

CODE = """
TÍTULO I
DOS CRIMES
CAPÍTULO I
DAS FEIRAS
Banca irregular
Art. 1º Montar banca:
I - sem licença:
a) em praça:
1. tombada;
II fora do horário.
Pena - multa.
Parágrafo único. Aplica-se a Lei nº 8.666, de 21 de junho de 1993.
"""


def test_ids_types_and_parents_from_titulo_to_item():
    chunks = by_id(act(CODE)).values()
    assert [(c.span_id, c.device_type, (c.parent_id or "").partition("#")[2], c.article) for c in chunks] == [
        ("TIT-I", "titulo", "", None),
        ("TIT-I#CAP-I", "capitulo", "TIT-I", None),
        ("ART-1#RUB", "rubrica", "ART-1", "1"),
        ("ART-1", "caput", "TIT-I#CAP-I", "1"),
        ("ART-1#INC-I", "inciso", "ART-1", "1"),
        ("ART-1#INC-I#ALI-a", "alinea", "ART-1#INC-I", "1"),
        ("ART-1#INC-I#ALI-a#ITE-1", "item", "ART-1#INC-I#ALI-a", "1"),
        ("ART-1#INC-II", "inciso", "ART-1", "1"),
        ("ART-1#PENA", "pena", "ART-1", "1"),
        ("ART-1#PAR-UNICO", "paragrafo", "ART-1", "1"),
    ]


def test_what_is_derived_for_a_chunk():
    chunks = by_id(act(CODE))
    alinea = chunks["ART-1#INC-I#ALI-a"]
    assert (alinea.section, alinea.heading) == ("TÍTULO I > CAPÍTULO I", "Banca irregular")
    assert (
        alinea.context == "Lei nº 90.001/2020 · DAS FEIRAS · Banca irregular · Montar banca: · sem licença:"
    )
    assert alinea.urn == "urn:lex:br:federal:lei:2020-03-02;90001!art1_cpt_inc1_ali1"
    assert chunks["ART-1#PAR-UNICO"].mentions == ["LEI-8666-1993"]


@pytest.mark.parametrize(
    ("first", "after", "ids"),
    [
        ("Há feiras.", "ANEXO I\nArt. 1º Abrem cedo.", ["ART-1", "ANEXO-I#ART-1"]),
        (
            "Há feiras.",
            "ATO DAS DISPOSIÇÕES CONSTITUCIONAIS TRANSITÓRIAS\nArt. 1º Abrem cedo.",
            ["ART-1", "ADCT#ART-1"],
        ),
        ("Fica aprovada a Consolidação.", "CONSOLIDAÇÃO\nArt. 1º Abrem cedo.", ["APROVACAO#ART-1", "ART-1"]),
        ("Há feiras.", OPENING + "Art. 1º Há feiras livres." + CLOSING, ["ART-1", "REPUBLICACAO#ART-1"]),
    ],
)
def test_numbering_that_starts_again(first, after, ids):
    chunks = act(f"Art. 1º {first}", after).chunks
    assert [chunk.span_id for chunk in chunks if chunk.device_type == "caput"] == ids


def test_signatures_with_no_date_are_no_part_of_the_last_article():
    (document,) = documents_of(OPENING + "Art. 1º Esta Lei entra em vigor hoje.\nFULANO DE TAL")
    assert (document.chunks[-1].device_type, document.chunks[-1].article) == ("fecho", None)


def test_a_gap_in_the_articles_is_reported_unless_the_text_accounts_for_it():
    document = act("Art. 1º Um.\nArts. 2º a 4º (Revogados)\nArt. 5º Cinco.\nArt. 8º Oito.")
    assert [(f.kind, f.span_id, f.detail) for f in document.info.findings] == [
        ("article_gap", "ART-8", "missing: art. 6º to art. 7º")
    ]
