from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.sentences import sentences
from legal_assets.portuguese.stems import terms


@given(st.text())
def test_flattening_keeps_every_offset(text):
    assert len(flatten(text)) == len(text)


@pytest.mark.parametrize(
    ("one", "other"), [("licitação", "LICITACAO"), ("licitações", "licitação"), ("14.133", "14133")]
)
def test_spellings_of_a_word_are_one_term(one, other):
    assert terms(one) == terms(other) != []


def test_an_abbreviation_ends_no_sentence():
    text = "Ver o art. 5º, rel. Min. Fulano, fls. 12. O recurso foi provido."
    assert [text[start:end] for start, end in sentences(text)] == [
        "Ver o art. 5º, rel. Min. Fulano, fls. 12.",
        "O recurso foi provido.",
    ]


@given(st.text("aA. \n;º5", max_size=80))
def test_sentences_are_in_order_and_lose_no_letter(text):
    found = sentences(text)
    assert all(one[1] <= after[0] for one, after in pairwise(found))
    assert sum(text[start:end].lower().count("a") for start, end in found) == text.lower().count("a")
