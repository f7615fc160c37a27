"""What no longer holds is never given as the rule, and what may not hold is said."""

import pytest


@pytest.mark.parametrize(
    ("question", "status", "said", "unsaid"),
    [
        ("É proibida a venda de pastel?", "revoked", "Lei nº 99.202/2015, art. 2º", "pastel"),
        ("O megafone depende de licença?", "revoked", "Lei nº 99.205/2011", "megafone"),
        ("O que diz o art. 7º da Lei 99.201?", "vetoed", "vetado", "“"),
    ],
)
def test_void_text_is_named_and_not_quoted(ask, question, status, said, unsaid):
    reply = ask(question)
    assert [citation.status for citation in reply.citations] == [status]
    assert "não vale como regra" in reply.answer
    assert said in reply.answer
    assert unsaid not in reply.answer


@pytest.mark.parametrize("question", ["Qual a validade do alvará?", "O que diz o art. 6º da Lei 99.201?"])
def test_the_later_wording_takes_the_place_of_the_earlier(ask, question):
    reply = ask(question)
    assert "“Art. 6º O alvará tem validade de cinco anos.”" in reply.answer
    assert "de um ano" not in reply.answer
    assert reply.citations[0].note in reply.claims[0].text


def test_without_external_text_the_earlier_wording_is_still_not_the_rule(ask):
    reply = ask("O que diz o art. 6º da Lei 99.201?", params={"include_external": False})
    assert "um ano" not in reply.answer
    assert "Lei nº 99.202/2015" in reply.answer


def test_struck_words_are_in_neither_the_answer_nor_the_quote(ask):
    reply = ask("Quando começa a montagem das barracas?")
    assert "A montagem das barracas começa […] às seis horas" in reply.answer
    assert "madrugada" not in reply.model_dump_json()


@pytest.mark.parametrize(
    ("question", "rule", "warning"),
    [
        ("Qual o valor da taxa de ocupação?", "R$ 80,00 (oitenta reais).”", "Decreto nº 99.210"),
        ("O pescado fica sob gelo?", "O pescado fica sob gelo.”", "Revogação futura"),
    ],
)
def test_text_in_force_comes_with_its_warning(ask, question, rule, warning):
    [claim] = ask(question).claims
    assert rule in claim.text
    [told] = claim.warnings
    assert warning in told
    assert claim.text.endswith(f"Atenção: {told}")
