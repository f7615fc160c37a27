import numpy as np
import pytest

from legal_assets.core.errors import UsageError
from legal_assets.core.text import digest
from legal_assets.models.embedder import Embedder, for_model
from legal_assets.models.reranker import Reranker
from legal_assets.settings import Settings
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.vector_cache import VectorCache

TEXTS = [
    "O prazo para recorrer é de quinze dias. " * 200,
    "Bolo de cenoura.",
    "A pena é de multa e detenção.",
]


@pytest.fixture(scope="module")
def embedder():
    settings = Settings()
    return Embedder(settings.embedding, settings.model_cache)


def test_vectors_are_of_unit_length_and_in_the_order_given(embedder):
    together = embedder.documents(TEXTS)
    alone = np.concatenate([embedder.documents([text]) for text in TEXTS])
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-3)
    assert (together * alone).sum(axis=1).min() > 0.98 > together[0] @ together[1]


def test_no_text_is_embedded_twice(tmp_path, embedder):
    cache = VectorCache(Home(tmp_path).engine, embedder)
    first, computed_first = cache.embed({"a": TEXTS[1]})
    second, computed_second = cache.embed({"a": TEXTS[1], "b": TEXTS[2]})
    assert (computed_first, computed_second) == (1, 1)
    assert np.array_equal(first["a"], second["a"])


def test_the_reranker_prefers_the_text_that_answers():
    logits = Reranker(Settings()).score([("Qual é o prazo do recurso?", text) for text in TEXTS])
    assert logits[0] > max(logits[1:])


def test_a_pairs_score_does_not_depend_on_those_read_with_it():
    reranker, pairs = Reranker(Settings()), [("Qual é a pena?", text) for text in TEXTS]
    assert reranker.score(pairs) == [reranker.score([pair])[0] for pair in pairs]


def test_a_reranker_that_cannot_be_had_gives_no_scores_and_one_warning(tmp_path, caplog):
    (tmp_path / "empty").mkdir()
    reranker = Reranker(Settings(model_cache=tmp_path, ranking={"reranker": str(tmp_path / "empty")}))
    assert [reranker.score([("prazo", "prazo")]) for _ in range(2)] == [None, None]
    assert caplog.text.count("Searching without the reranker") == 1


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("APELAÇÃO CÍVEL. AÇÃO DE COBRANÇA. O réu apela.", "apelação cível. ação de cobrança. o réu apela."),
        ("A LGPD e o CDC se aplicam ao ICMS?", "a lgpd e o CDC se aplicam ao ICMS?"),
        ("Segundo a LGPD, o titular", "Segundo a LGPD, o titular"),
    ],
)
def test_runs_of_capitals_are_lowered(text, read):
    assert for_model(text) == read


def test_prefixes_go_before_the_text_and_make_another_space(embedder):
    prefixes = {"query_prefix": "query: ", "document_prefix": "passage: "}
    prefixed = Embedder(embedder.settings.model_copy(update=prefixes), Settings().model_cache)
    assert np.array_equal(prefixed.queries([TEXTS[1]]), embedder.queries([f"query: {TEXTS[1]}"]))
    assert np.array_equal(prefixed.documents([TEXTS[1]]), embedder.documents([f"passage: {TEXTS[1]}"]))
    assert prefixed.space != embedder.space == digest(embedder.settings.model, "256")


def test_an_index_keeps_the_prefixes_it_was_built_with(tmp_path):
    IndexSet.current(Home(tmp_path, Settings(embedding={"query_prefix": "query: "})))
    indexes = IndexSet.current(Home(tmp_path))
    assert indexes.embedder.settings.query_prefix == "query: "
    with pytest.raises(UsageError, match=r"query_prefix 'query: '.*reindex"):
        indexes.require_configured_model()
