import pytest

from legal_assets.statutes.structure.labels import read_label


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Art. 1o Esta Lei", "ART-1"),
        ("Art 2º - O prazo", "ART-2"),
        ("Artigo 12 Fica criado", "ART-12"),
        ("Art. 1.048. Terão prioridade", "ART-1048"),
        ("Art. 3º-A. A lei", "ART-3-A"),
        ("Art. 3º-A A lei", "ART-3-A"),
        ("Art. 3º - A. A lei", "ART-3-A"),
        ("Art. 3º - A lei", "ART-3"),
        ("Art. 3º-A lei", "ART-3"),
        ("Art. 3º - A União", "ART-3"),
        ("Art. 373A. Ressalvadas", "ART-373-A"),
        ("Art. 359-M-A. Quando", "ART-359-M-A"),
        ("Art. 5 7. (VETADO).", "ART-57"),
        ("Art. 12. 0 Ministério", "ART-12"),
        ("“Art.1.048. .......", "ART-1048"),
        ("Artigo único. Fica", "ART-UNICO"),
        ("§ 2o-A. A tabela", "PAR-2-A"),
        ("§ 3ºA existência", "PAR-3"),
        ("§ 10. Nenhuma", "PAR-10"),
        ("Parágrafo 2º As atribuições", "PAR-2"),
        ("Parágrafo Único - A pensão", "PAR-UNICO"),
        ("XIV – o prazo;", "INC-XIV"),
        ("II-A - o prazo;", "INC-II-A"),
        ("II - A lei dispõe", "INC-II"),
        ("lll - os da reserva", "INC-III"),
        ("a) o prazo;", "ALI-a"),
        ("2. o prazo;", "ITE-2"),
        ("Pena - reclusão", "PENA"),
        ("CAPÍTULO II-B", "CAP-II-B"),
        ("CAPÍTULO II DAS LICITAÇÕES", "CAP-II"),
        ("capítulo iv", "CAP-IV"),
        ("Secção Única", "SEC-UNICA"),
        ("P A R T E G E R A L", "PARTE-GERAL"),
    ],
)
def test_reads_labels_as_they_are_printed(text, key):
    assert read_label(text).key == key


@pytest.mark.parametrize(
    "text",
    [
        "art. 5º da Lei",
        "§ 1º do art. 3º",
        "Art. 5º, II, da Constituição",
        "Capítulo II-A, que dispõe",
        "Título II desta Lei",
        "Arthur da Silva",
        "Parte integrante do contrato",
        "2.000 unidades",
    ],
)
def test_a_citation_is_no_label(text):
    assert read_label(text) is None
