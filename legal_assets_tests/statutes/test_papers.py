"""Contracts and standards: a chunk for each cláusula, item and parágrafo."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legal_assets.statutes.effects import find_effects
from legal_assets.statutes.structure.numbering import read_clause, read_decimal
from legal_assets_tests.statutes.invented import documents_of

CONTRACT = """CONTRATO DE LOCAÇÃO DE QUIOSQUE
As partes abaixo ajustam o que segue.
CLÁUSULA PRIMEIRA – DO OBJETO
O locador cede o quiosque da praça.
Parágrafo primeiro. O quiosque é entregue pintado.
Parágrafo segundo. O locatário recebe:
a) as chaves;
b) o toldo.
DAS OBRIGAÇÕES
Cláusula 2ª - Do aluguel
2.1. O aluguel é de R$ 900,00.
2.1.1. O atraso gera:
(i) multa;
(ii) juros.
2.2. Vale a Lei nº 8.245, de 1991, que passa a vigorar com a seguinte redação:
Art. 4º O locador não pode reaver o imóvel.
§ 1º Salvo acordo.
E, por estarem de acordo, assinam em duas vias.
Rio Manso, 2 de maio de 2020.
ANEXO I
1. VISTORIA
1.1 A pia está inteira.
"""


def spans(text):
    [document] = documents_of(text)
    return [chunk.span_id for chunk in document.chunks]


def test_a_contract_has_a_chunk_for_each_unit_and_changes_no_law():
    [document] = documents_of(CONTRACT)
    assert [chunk.span_id for chunk in document.chunks] == [
        *("TXT-1", "CLA-1", "CLA-1#PAR-1", "CLA-1#PAR-2", "CLA-1#PAR-2#ALI-a", "CLA-1#PAR-2#ALI-b", "HEAD-1"),
        *("CLA-2", "CLA-2#ITE-2.1", "CLA-2#ITE-2.1#ITE-2.1.1", "CLA-2#ITE-2.1#ITE-2.1.1#INC-I"),
        *("CLA-2#ITE-2.1#ITE-2.1.1#INC-II", "CLA-2#ITE-2.2", "FECHO", "FECHO#TXT-1"),
        *("ANEXO-I", "ANEXO-I#ITE-1", "ANEXO-I#ITE-1#ITE-1.1"),
    ]
    assert (document.info.kind, document.info.title) == ("text", "CONTRATO DE LOCAÇÃO DE QUIOSQUE")
    assert "Do aluguel" in document.chunks[8].context
    assert not find_effects(document)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("CLÁUSULA DÉCIMA SEGUNDA: DO FORO", "CLA-12"),
        ("Cláusula Vigésima-Primeira.", "CLA-21"),
        ("CLAUSULA 05 - PRAZO", "CLA-5"),
        ("Cláusula 5a. O prazo corre.", "CLA-5"),
        ("CLÁUSULA IV DO PREÇO", "CLA-4"),
        ("5ª CLÁUSULA - PRAZO", "CLA-5"),
        ("3. CLÁUSULA TERCEIRA – PRAZO", "CLA-3"),
        ("TERCEIRA – O prazo corre.", "CLA-3"),
        ("Cláusula única - Vale.", "CLA-UNICA"),
        ("Cláusula 5.1 - O prazo corre.", "ITE-5.1"),
        ("Cláusula quinta do contrato é nula.", None),
        ("Cláusula penal é devida.", None),
        ("Segunda-feira é feriado.", None),
        ("1.500 Reais são devidos.", None),
        ("2.5 toneladas por dia.", None),
        ("10.03.2020 Data do fato.", None),
    ],
)
def test_labels(text, key):
    label = read_clause(text) or read_decimal(text)
    assert (label and label.key) == key


def test_a_standard_is_named_by_its_number_and_its_table_of_contents_takes_no_id():
    text = (
        "NR 90 - FEIRAS\nSUMÁRIO\n90.1 Objetivo\n90.2 Toldos\n90.1 Objetivo\n90.1.1 Vale nas "
        "feiras.\n90.2 Toldos\n"
    )
    [document] = documents_of(f"{text}90.2.1 O toldo é azul.\n90.2.2 Revogado pela Portaria nº 5, de 2021.")
    found = {chunk.span_id: chunk.status for chunk in document.chunks if chunk.device_type == "item"}
    assert document.info.document_id == "NR-90"
    assert found == {
        **dict.fromkeys(("ITE-90.1", "ITE-90.1#ITE-90.1.1", "ITE-90.2", "ITE-90.2#ITE-90.2.1"), "in_force"),
        "ITE-90.2#ITE-90.2.2": "revoked",
    }


def test_wording_quoted_by_an_aditivo_is_not_its_own_clausula():
    text = (
        "Cláusula 1ª A cláusula 5ª passa a ser:\n“Cláusula 5ª O prazo dobra.\n5.1 Conta-se em "
        "dias.”\nCláusula 2ª Só."
    )
    assert spans(text) == ["CLA-1", "CLA-2"]


def test_a_gap_in_the_clausulas_is_reported():
    [document] = documents_of("Cláusula 1ª Vale.\nCláusula 3ª Obriga.")
    assert [finding.detail for finding in document.info.findings] == [
        "the numbering goes from CLA-1 to CLA-3"
    ]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*CONTRACT.splitlines(), "NR 2 - X", "“", "2. PREÇO", "I - um;"]), min_size=1)
)
def test_lines_in_any_order_lose_no_text(rows):
    kept = "".join(document.text for document in documents_of("\n".join(rows)))
    assert sorted("".join(kept.split())) == sorted("".join("".join(rows).split()))
