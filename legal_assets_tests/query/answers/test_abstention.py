"""Without good evidence the answer says so, and says what the corpus covers."""

import pytest

from legal_assets.query.reader import Reader
from legal_assets.settings import Settings
from legal_assets.storage.home import Home
from legal_assets_tests.homes import lexical_home

COVERS = "O acervo cobre 2 normas: Lei nº 99.201/2010 e Lei nº 99.202/2015."


@pytest.mark.parametrize(
    ("question", "notice"),
    [
        ("Qual a capital da Austrália?", None),
        ("Qual a pena do furto?", None),
        ("Qual o valor da taxa de condomínio?", None),
        ("Qual o prazo para recolher o lixo?", None),
        ("???", None),
        ("Qual a validade do alvará na CLT?", "Não consta do acervo: Decreto-Lei nº 5.452/1943."),
        ("O que diz o art. 90 da Lei 99.201?", "Lei nº 99.201/2010 não tem art. 90"),
    ],
)
def test_it_abstains(ask, question, notice):
    reply = ask(question)
    first, *notices, last = reply.answer.splitlines()
    assert (reply.claims, reply.citations) == ([], [])
    assert first.startswith("Não encontrei")
    assert [line[: len(notice)] for line in notices] == ([notice] if notice else [])
    assert last == COVERS


@pytest.mark.parametrize("question", ["O pescado fica sob gelo?", "art. 8º da Lei 99.201"])
@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"project_id": "outro"}, "O projeto “outro” não tem documentos"),
        ({"filters": {"tags": ["obras"]}}, "Os filtros usados restringiram a busca."),
    ],
)
def test_filters_hold_and_are_mentioned(ask, question, fields, told):
    assert ask(question, filters={"tags": ["feiras"]}).citations
    reply = ask(question, **fields)
    assert not reply.citations
    assert told in reply.answer


def test_an_empty_home(ask, tmp_path):
    assert "não tem documentos" in ask("Qual a pena do furto?", Reader(lexical_home(tmp_path))).answer


def test_an_unsure_match_is_only_the_nearest_until_the_threshold_is_lowered(ask, fair):
    question = "Quem adultera balança vai para a cadeia?"
    unsure = ask(question, Reader(lexical_home(fair.path, answers={"min_confidence": 0.99})))
    assert (unsure.outcome, unsure.claims, unsure.citations) == ("nearest", [], [])
    assert unsure.nearest[0].unit_id == "LEI-99201-2010#ART-9"
    assert 0 < unsure.confidence < 0.99

    eager = ask(question, Reader(lexical_home(fair.path, answers={"min_confidence": 0.05})))
    assert (eager.outcome, eager.nearest) == ("answered", [])
    assert "Pena - detenção" in eager.answer


def test_the_act_that_a_question_needs_is_named_with_the_command_that_brings_it(ask):
    reply = ask("Fui demitido sem justa causa. Tenho direito a férias proporcionais e aviso prévio?")
    assert (reply.outcome, reply.citations) == ("not_found", [])
    assert "legal-assets sync --law DL-5452-1943" in reply.answer


@pytest.mark.parametrize(
    ("question", "cited"),
    [
        ("Quanto o feirante paga para ocupar a calçada?", ["LEI-99201-2010#ART-3"]),
        ("A que horas as barracas podem ser montadas?", ["LEI-99201-2010#ART-4"]),
        ("Qual o valor da taxa de iluminação?", []),
    ],
)
def test_with_the_reranker(ask, fair, question, cited):
    reader = Reader(Home(fair.path, Settings(ranking={"dense": False})))
    assert [citation.unit_id for citation in ask(question, reader).citations] == cited
