"""An answer quotes all that its provision needs, and nothing that is not there."""

import pytest

from legal_assets.query.answers import AskRequest, answer
from legal_assets.query.reader import Reader
from legal_assets_tests.homes import hold_text, lexical_home


@pytest.mark.parametrize(
    ("question", "span_id", "words"),
    [
        (
            "Qual a pena da balança viciada?",
            "ART-9",
            "“Balança viciada — Art. 9º Adulterar a balança: Pena - detenção, de um a três meses, e multa.",
        ),
        (
            "Quais são os deveres do feirante?",
            "ART-2",
            "I - usar avental; […] III - exibir na banca: a) a tabela de preços; b) o alvará; IV - recolher",
        ),
        (
            "O feirante precisa exibir a tabela de preços?",
            "ART-2#INC-III#ALI-a",
            "São deveres do feirante: […] III - exibir na banca: a) a tabela de preços;",
        ),
        (
            "Qual a pena da adulteração com ímã?",
            "ART-9#PAR-1#INC-I",
            "§ 1º Se a adulteração é feita: I - com ímã; […] Pena - reclusão, de um a dois anos.",
        ),
        ("Posso dar brinde de tempero?", "ART-9#PAR-2", "Art. 9º Adulterar a balança: […]"),
        ("O que diz o art. 9º da Lei 99.201?", "ART-9", "Pena - detenção"),
        ("Do que trata a Lei 99.201/2010?", "EMENTA", "Regula as feiras livres."),
    ],
)
def test_the_provision_is_completed(ask, question, span_id, words):
    reply = ask(question)
    assert reply.citations[0].unit_id == f"LEI-99201-2010#{span_id}"
    assert words in reply.claims[0].text
    assert reply.answer.splitlines()[0].startswith(reply.claims[0].text + " [1]")


def test_every_quote_is_in_the_unit_it_names(ask, fair):
    texts = {held.chunk.chunk_id: held.chunk.text for held in Reader(fair).library.chunks()}
    for question in texts.values():
        reply = ask(question)
        excerpts = [excerpt for claim in reply.claims for excerpt in claim.excerpts]
        assert all(passage in texts[one.unit_id] for one in excerpts for passage in one.passages)
        assert all(citation.quote in texts[citation.unit_id] for citation in reply.citations)
        assert sorted(at for claim in reply.claims for at in claim.citations) == [
            *range(len(reply.citations))
        ]
        assert all(claim.citations for claim in reply.claims)


def test_a_list_has_what_a_later_act_added_to_it(ask):
    claim = ask("Quais são os deveres do feirante?").claims[0]
    assert claim.excerpts[-1].unit_id.startswith("LEI-99202-2015#")
    assert "art. 2º, V, incluído pela Lei nº 99.202/2015" in claim.text.replace("redação dada", "incluído")


def test_a_long_list_says_how_much_is_left(ask, tmp_path):
    home = lexical_home(tmp_path)
    items = "\n\n".join(f"{letter}) {'fruta da estação, ' * 12}colhida;" for letter in "abcdefghijklmnopqrst")
    hold_text(home, "lei.txt", f"LEI Nº 99.203, DE 2 DE MAIO DE 2010\n\nArt. 1º São isentas:\n\n{items}")
    [claim] = ask("art. 1º da Lei 99.203", Reader(home)).claims
    assert claim.warnings == [f"A lista continua: faltam {21 - len(claim.excerpts)} de 20 itens."]


def test_long_prose_is_cut_to_the_sentences_that_answer(ask, tmp_path):
    home = lexical_home(tmp_path)
    filler = "A reunião seguiu sem outros assuntos relevantes. " * 9
    hold_text(home, "ata.txt", f"{filler}O depósito do galpão foi de R$ 700,00 no total. {filler}")
    [excerpt] = ask("Qual o valor do depósito do galpão?", Reader(home)).claims[0].excerpts
    assert excerpt.shortened
    assert excerpt.passages[0].startswith("O depósito do galpão foi de R$ 700,00")


def test_a_crime_asked_by_its_name_comes_before_the_paragraphs_that_repeat_it(tmp_path):
    variants = [
        f"§ {n}º A pena é de reclusão de {n + 1} anos, se a gazeta é {how}."
        for n, how in enumerate(("noturna", "coletiva", "habitual", "paga"), start=1)
    ]
    law = ["LEI Nº 99.203, DE 2 DE MAIO DE 2016", "Art. 1º Esta Lei define crimes.", "Gazeta"]
    law += ["Art. 2º Faltar à aula:", "Pena - detenção, de um mês.", *variants]
    home = lexical_home(tmp_path)
    hold_text(home, "lei.txt", "\n\n".join(law))
    reply = answer(Reader(home), AskRequest(question="Qual é a pena da gazeta?"))
    assert reply.citations[0].unit_id == "LEI-99203-2016#ART-2"
    assert "Pena - detenção, de um mês." in reply.answer


@pytest.mark.parametrize(
    ("question", "lead"),
    [
        ("Qual o valor da taxa de ocupação da calçada?", "R$ 80,00"),
        ("Qual o prazo de validade do alvará?", "cinco anos"),
        ("Qual a pena por adulterar a balança?", "detenção, de um a três meses"),
    ],
)
def test_the_figure_asked_for_comes_first(ask, question, lead):
    reply = ask(question)
    assert lead in reply.claims[0].lead
    assert reply.answer.startswith(f"“{reply.claims[0].lead}”")


def test_a_part_of_the_question_that_nothing_answers_is_marked_as_open(ask):
    reply = ask("Qual o valor da taxa de ocupação da calçada? Posso levar meu papagaio?")
    assert [citation.unit_id for citation in reply.citations] == ["LEI-99201-2010#ART-3"]
    assert reply.open_parts == ["Posso levar meu papagaio?"]
    assert "Fica em aberto" in reply.answer
