import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.portuguese.folding import strip_accents
from legal_assets.portuguese.stems import respell, spellings, terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("licitação", "licitacoes"),
        ("LICITAÇÕES", "licitacao"),
        ("órgãos", "orgao"),
        ("dispensável", "dispensaveis"),
        ("dados pessoais", "dado pessoal"),
        ("Lei 14.133", "lei 14133"),
        ("art. 5º", "art 5o"),
        ("prazo para o recurso", "prazo de recurso"),
    ],
)
def test_these_are_the_same_terms(one, other):
    assert terms(one) == terms(other) != []


@pytest.mark.parametrize(("one", "other"), [("1.5", "15"), ("não incide", "incide"), ("14.133", "14.134")])
def test_these_are_not(one, other):
    assert terms(one) != terms(other)


def test_a_query_takes_the_corpus_accents_or_else_the_usual_ending():
    usual = dict(spelling.split() for spelling in spellings("Órgão público"))
    assert (
        respell("ORGAO publíco: licitacoes, pregao, ao", usual.get) == "órgão público: licitações, pregão, ao"
    )


@given(st.text("aàáãcçeéêiíoóõsuú ãoções.1º"))
def test_accents_never_matter(text):
    plain = strip_accents(text)
    assert terms(text) == terms(plain)
    assert respell(text, {}.get) == respell(plain, {}.get)
