import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legal_assets.query.reader import Reader
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters
from legal_assets_tests.homes import hold_text, lexical_home


def ranked(hits):
    return [(hit.held.chunk.chunk_id, hit.score) for hit in hits]


@pytest.mark.parametrize(
    ("query", "variant"),
    [
        ("cessão de canteiros", "CESSAO DE CANTEIROS"),
        ("altera 99.101", "altera 99101"),
        ("hortelão", "hortela\u0303o"),
    ],
)
def test_spellings_find_the_same(reader, query, variant):
    assert ranked(reader.search(query)) == ranked(reader.search(variant)) != []


def test_coverage_is_the_share_of_the_query_that_was_found(reader):
    whole, part = (reader.search(query)[0].coverage for query in ("regar mudas", "regar foguetes"))
    assert whole == pytest.approx(1)
    assert 0 < part < 0.5


def test_lexical_search_touches_no_model_and_no_milvus(reader):
    trace = Trace()
    [first, *_] = reader.search("mudas", trace=trace)
    assert (first.cosine, first.rerank) == (None, None)
    assert [stage.stage for stage in trace.stages] == ["lexical", "references", "fusion", "ranking"]
    assert trace.stages[-1].unit_ids[0] == first.held.chunk.chunk_id
    assert not (reader.home.path / "run" / "milvus").exists()


def test_ties_go_by_chunk_id_whatever_the_order_of_ingestion(tmp_path):
    home = lexical_home(tmp_path)
    for name in "cab":
        hold_text(home, f"{name}.jsonl", f'{{"_id": "{name}", "text": "Prazo de entrega."}}')
    assert [hit.held.chunk.document_id for hit in Reader(home).search("prazo")] == ["a", "b", "c"]


@pytest.mark.parametrize("value", ['a" OR tema:"b', "d'água \\", "*", "tema:b", "B"])
def test_a_filter_value_is_data(tmp_path, value):
    home = lexical_home(tmp_path)
    hold_text(home, "odd.jsonl", '{"_id": "odd", "text": "Prazo."}', tema=value, tags=(value,))
    hold_text(home, "plain.jsonl", '{"_id": "plain", "text": "Prazo."}', tema="b", tags=("b",))
    for filters in (Filters(tema=value), Filters(tags=(value,))):
        assert [hit.held.chunk.document_id for hit in Reader(home).search("prazo", 5, filters)] == ["odd"]


@settings(max_examples=40)
@given(st.text(st.characters(codec=None) | st.sampled_from('mudas "*:()§1\ud800')).filter(str.strip))
def test_any_text_is_a_query_and_a_filter(reader, text):
    assert all(hit.score >= 0 for hit in reader.search(text))
    assert reader.search("mudas", filters=Filters(tema=text)) == []


def test_an_empty_home_has_no_hits(tmp_path):
    assert Reader(lexical_home(tmp_path)).search("prazo") == []
