"""With the real indexes, the real embedding model and the real reranker."""

import pytest

from legal_assets.query.reader import Reader
from legal_assets.query.trace import Trace
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets_tests.homes import hold_text
from legal_assets_tests.servers import stop_lite


@pytest.fixture(scope="module")
def reader(tmp_path_factory, acts):
    reader = Reader(Home(tmp_path_factory.mktemp("hybrid")))
    for name, text in acts.items():
        hold_text(reader.home, name, text)
    indexes = IndexSet.current(reader.home)
    indexes.fill(indexes.milvus, reader.library.copies())
    yield reader
    stop_lite(reader.home)


def test_a_paraphrase_with_no_word_in_common_is_found(reader):
    [first, *_] = reader.search("pesticida junto a fontes de água")
    assert (first.held.chunk.span_id, first.coverage) == ("ART-3", 0)


def test_accents_and_case_change_no_score(reader):
    typed = ("É proibido usar agrotóxicos na plantação?", "e proibido usar AGROTOXICOS na plantacao?")
    accented, plain = ([(h.held.key, h.score, h.cosine, h.rerank) for h in reader.search(q)] for q in typed)
    assert accented == plain


def test_the_evidence_tells_an_answer_from_a_stray_question(reader):
    trace = Trace()
    answer, stray = (
        reader.search("quando regar as mudas?", trace=trace)[0],
        reader.search("cotação do dólar")[0],
    )
    assert answer.cosine > stray.cosine
    assert answer.rerank > stray.rerank + 3
    assert {"lexical", "dense", "rerank"} <= {stage.stage for stage in trace.stages}


def test_a_long_question_finds_the_provision_it_transcribes_without_the_reranker(reader):
    [first, *_] = reader.search(
        "Joana, moradora antiga de um bairro afastado, cultiva alface, couve e tomate num terreno cedido "
        "pela prefeitura, e discutiu com vizinhos durante a reunião mensal sobre regras, ferramentas e "
        "multas. Julgue o item: é proibido o uso de agrotóxicos perto das nascentes."
    )
    assert (first.held.chunk.span_id, first.rerank) == ("ART-3", None)
