"""What is wrong with a citation that exists: its act, its figures, its number, or its standing."""

import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legal_assets.portuguese.folding import flatten
from legal_assets.query.lookup import show
from legal_assets.query.verify import verify
from legal_assets.query.verify.figures import figures_in
from legal_assets.storage.library import Library
from legal_assets.storage.view import View
from legal_assets_tests.homes import hold_text, lexical_home

# Invented wordings, under the numbers of real codes.
CONSUMER = """LEI Nº 8.078, DE 11 DE SETEMBRO DE 1990
Art. 1º O fornecedor responde pelos vícios de qualidade do produto.
Art. 2º O direito de reclamar caduca em:
I - trinta dias, para produtos não duráveis;
II - noventa dias, para produtos duráveis.
Art. 3º Prescreve em cinco anos a pretensão à reparação.
Art. 4º A multa de mora não poderá ser superior a dois por cento do valor da prestação.
Art. 5º Os honorários serão fixados entre o mínimo de dez e o máximo de vinte por cento da condenação.
Art. 6º Vender produto vencido:
Pena - detenção, de 6 (seis) meses a 2 (dois) anos.
Art. 7º É dispensada a nota para compras de até R$ 1.500,00 (mil e quinhentos reais).
Art. 7º-A. É livre a troca. (Incluído pela Lei nº 13.500, de 2017)
Art. 8º Esta Lei entra em vigor na data de sua publicação.
"""
CIVIL = """LEI Nº 10.406, DE 10 DE JANEIRO DE 2002
Art. 1º Sem autorização, não se pode usar o nome alheio em propaganda.
Art. 2º Esta Lei entra em vigor na data de sua publicação.
"""
AMENDING = """LEI Nº 14.000, DE 19 DE MAIO DE 2020
Art. 1º O Decreto-Lei nº 2.848, de 7 de dezembro de 1940, passa a vigorar acrescido do seguinte art. 337-E:
“Art. 337-E. Contratar sem licitação.”
Art. 2º Esta Lei entra em vigor na data de sua publicação.
"""
STATEMENTS = [
    {"tribunal": "TST", "numero": n, "enunciado": f"I - Vale a regra {n}. II - Vale outra.", "situacao": mark}
    for n in range(1, 41)
    for mark in [{2: "Cancelada", 3: "Superada", 4: "cancelada em parte: item I"}.get(n, "Vigente")]
]


@pytest.fixture(scope="module")
def codes(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("codes"))
    for name, text in {"cdc": CONSUMER, "cc": CIVIL, "amending": AMENDING}.items():
        hold_text(home, f"{name}.txt", text)
    hold_text(home, "sumulas.jsonl", "\n".join(map(json.dumps, STATEMENTS)))
    return Library(home.engine)


def first(library, text):
    return verify(library, text)["references"][0]


@pytest.mark.parametrize(
    "text",
    [
        "O fornecedor responde pelos vícios do produto, nos termos do art. 1º do Código Civil.",
        "O fornecedor responde pelos vícios do produto. Cf. CC, art. 1º.",
        "O fornecedor responde pelos vícios do produto¹. Nada mais.\n\n¹ Art. 1º do Código Civil.",
        "Diz o art. 1º do CC que “o fornecedor responde pelos vícios de qualidade”.",
    ],
)
def test_the_wrong_law_gets_the_right_one_suggested(codes, text):
    entry = first(codes, text)
    assert (entry["status"], entry["verdict"]) == ("mismatch", "other_act")
    assert entry["suggestion"] == {
        "target": "LEI-8078-1990#ART-1",
        "label": "Código de Defesa do Consumidor, art. 1º",
    }


@pytest.mark.parametrize(
    "text",
    [
        "O fornecedor usou o nome alheio em propaganda do produto, contra o art. 1º do Código Civil.",
        "Houve violação do art. 1º do Código Civil, como se demonstrará adiante.",
        "O fornecedor responde pelos vícios do produto (art. 1º do CC e art. 1º do CDC).",
        "O prazo do art. 2º, II, do CDC é de 90 (noventa) dias.",
        "O art. 2º, II, do CDC fixa o prazo de três meses.",
        "Aplica-se o prazo quinquenal do art. 3º do CDC.",
        "O autor reclamou 12 dias depois da compra, dentro do prazo do art. 2º do CDC.",
        "O art. 3º do CDC prevê cinco anos, e a ação veio em 2 anos.",
        "Vale o art. 3º do CDC, e não o prazo de três anos.",
        "Fixo os honorários em 15% da condenação, nos termos do art. 5º do CDC.",
        "Requer a pena de 1 ano de detenção, conforme o art. 6º do CDC.",
        "A compra, de R$ 900,00, dispensa a nota (art. 7º do CDC).",
        "O art. 1º do CDC impõe a reparação dos R$ 5.000,00.",
        "Diz o art. 2º do CDC: “O direito de reclamar caduca em: II - noventa dias, para produtos duráveis”.",
        "Diz o art. 1º do CDC: “o forne-\ncedor responde pelos **vícios** de quali\xaddade¹ do produto”.",
    ],
)
def test_a_right_citation_is_left_alone(codes, text):
    assert first(codes, text)["warnings"] == []


@pytest.mark.parametrize(
    ("text", "said", "printed"),
    [
        ("O art. 2º, II, do CDC fixa o prazo de 30 dias.", "30 dias", "noventa dias"),
        ("O prazo do art. 2º, II, do CDC é de sessenta dias.", "sessenta dias", "noventa dias"),
        ("A pretensão prescreve em 10 (dez) anos (art. 3º do CDC).", "10 (dez) anos", "cinco anos"),
        ("Aplica-se o prazo trienal previsto no art. 3º do CDC.", "trienal", "cinco anos"),
        ("Nos termos do art. 4º do CDC, a multa é limitada a 10%.", "10%", "dois por cento"),
        ("Os honorários ficam entre 10% e 30% (art. 5º do CDC).", "30%", "vinte por cento"),
        ("O art. 6º do CDC comina detenção de 1 a 4 anos.", "1 a 4 anos", "2 (dois) anos"),
        ("A nota é dispensada nas compras de até R$ 2 mil (art. 7º do CDC).", "R$ 2 mil", "R$ 1.500,00"),
    ],
)
def test_a_figure_that_is_not_the_provisions(codes, text, said, printed):
    entry = first(codes, text)
    assert (entry["status"], entry["verdict"]) == ("mismatch", "figure")
    ours, _, theirs = entry["warnings"][0].partition("mas")
    assert said in ours and printed in theirs


def test_one_mention_does_not_spoil_the_next(codes):
    entries = verify(codes, "O art. 3º do CDC prevê dez anos.\n\nO art. 3º do CDC prevê cinco anos.")[
        "references"
    ]
    assert [one["verdict"] for one in entries] == ["figure", "found"]


@pytest.mark.parametrize(
    ("cited", "status", "owner"),
    [
        ("art. 337-E da Lei 14.000/2020", "not_found", "DL-2848-1940#ART-337-E"),
        ("art. 7º-A da Lei 13.500/2017", "not_covered", "LEI-8078-1990#ART-7-A"),
    ],
)
def test_a_provision_cited_under_the_act_that_inserted_it(codes, cited, status, owner):
    entry, shown = first(codes, f"Ver o {cited}."), show(codes, cited)
    assert (entry["status"], entry["verdict"], entry["suggestion"]["target"]) == (status, "other_act", owner)
    assert "é do Código" in shown["message"] and shown["suggestion"] == entry["suggestion"]


def test_a_code_is_labelled_by_its_name(codes):
    assert show(codes, "art. 1º da Lei 10.406")["chunks"][0]["citation"]["label"] == "Código Civil, art. 1º"


@pytest.mark.parametrize(
    ("cited", "status", "verdict", "warning"),
    [
        ("REsp 1.900.000/SP, julgado em 3/3/2021", "not_covered", "not_covered", None),
        ("REsp 1.900.000/SP, julgado em 3/3/2005", "mismatch", "impossible", "cerca de 810.000"),
        ("EDcl no REsp 9.876.543/SP", "not_covered", "impossible", "improvável"),
        ("AREsp 1.234/SP, DJ 3/3/2005", "mismatch", "impossible", "existe desde 2010"),
        ("REsp 1.234/SP, julgado em 31/02/2020", "mismatch", "impossible", "não existe"),
        ("REsp 1.234/SP, j. 3/3/2020, DJe 3/3/2019", "mismatch", "impossible", "anterior ao julgamento"),
        ("Apelação 0715337-93.2014.8.01.0001, j. 3/3/2012", "mismatch", "impossible", "é de 2014"),
        ("HC 9.876.543/SP, j. 3/3/2012", "not_covered", "not_covered", None),
        ("RESP 200901234567, j. 3/3/2012", "not_covered", "not_covered", None),
        ("Súmula 1 do TST", "found", "found", None),
        ("Súmula 2 do TST", "found", "void", "cancelado"),
        ("Súmula 3 do TST", "found", "void", "superado"),
        ("Súmula 4, I, do TST", "found", "void", "em parte"),
        ("Súmula 4 do TST", "found", "warned", "em parte"),
        ("Súmula 4, II, do TST", "found", "found", None),
        ("Súmula 43 do TST", "not_covered", "not_covered", None),
        ("Súmula 400 do TST", "not_covered", "impossible", "até o nº 40"),
    ],
)
def test_cases_and_statements(codes, cited, status, verdict, warning):
    entry = first(codes, f"Nesse sentido: {cited}.")
    assert (entry["status"], entry["verdict"]) == (status, verdict)
    assert warning in " ".join(entry["warnings"]) if warning else entry["warnings"] == []


@pytest.mark.parametrize(
    "cited", ["art. 7º-A do CDC", "art. 1º do Código Civil", "art. 5º da Lei 13.999/2020"]
)
def test_what_was_not_yet_law_on_the_day(codes, cited):
    then = Library(codes.engine, View(as_of=date(2000, 1, 1)))
    assert [first(one, f"Ver o {cited}.")["verdict"] == "void" for one in (then, codes)] == [True, False]


PIECES = (
    "art. 3º do CDC|art. 1º do CC|prevê|0|dez|e|1.000,5|mil|dias|%|R$|(|)|“|”|.|:|\n|¹|*|\xad|é de|a|Ð".split(
        "|"
    )
)


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map(" ".join))
def test_any_text_keeps_its_offsets(codes, text):
    assert all(figure.values for figure in figures_in(flatten(text)))
    for entry in verify(codes, text)["references"]:
        assert all(one["text"] == text[one["start"] : one["end"]] for one in (entry, *entry["quotations"]))
