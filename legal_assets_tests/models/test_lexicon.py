import pytest

from legal_assets.models.lexicon import shipped_lexicon
from legal_assets.portuguese.stems import terms


@pytest.mark.parametrize(("everyday", "legal"), [("patrão", "empregador"), ("inquilino", "locatário")])
def test_an_everyday_word_leads_to_the_statutes_own(everyday, legal):
    lexicon, asked = shipped_lexicon(), terms(everyday)
    assert terms(legal)[0] in lexicon.related(asked, 30)
    texts = [dict.fromkeys(terms(text), 1) for text in (legal, "aeronave")]
    meant, other = lexicon.support(asked, texts)[:, 0]
    assert meant > other


def test_a_word_that_it_never_saw_still_supports_itself():
    own, other = shipped_lexicon().support(["xilofonist"], [{"xilofonist": 1}, {"praz": 1}])[:, 0]
    assert own > other
