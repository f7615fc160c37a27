import json

import pytest

from benchmarks.origin import Score, parse, score_file
from legal_assets_tests.shared import shared_path


@pytest.mark.parametrize(
    "name",
    [
        "laws/LEI-6416-1977",
        "laws/LEI-8078-1990",
        "laws/LEI-8883-1994",
        "laws/LEI-12462-2011",
        "laws/LEI-13146-2015",
        "laws/LEI-13709-2018",
        "laws/LEI-14133-2021",
        "lexml/PLC-129-2017",
    ],
)
def test_origin_and_own_articles_match_the_answer_key(name):
    key, score = json.loads(shared_path(f"gold/{name}.json").read_text("utf-8")), Score()
    assert score_file(key, key["files"][0], score, Score())
    assert score.mistakes == []


def test_art_337_e_is_external_in_lei_14133_and_own_in_the_codigo_penal():
    shared_path("corpus")
    quoted, own = (
        next(chunk for chunk in parse(file) if chunk.span_id.endswith("ART-337-E"))
        for file in ("laws/txt/lei_14133_2021.txt", "laws/txt/dl_2848_1940_codigo_penal.txt")
    )
    assert quoted.chunk_id == "LEI-14133-2021#ART-178#CIT-1#ART-337-E"
    assert (quoted.origin_reference_name, quoted.origin_provision) == ("Código Penal", "ART-337-E")
    assert (own.chunk_id, own.origin_type) == ("DL-2848-1940#ART-337-E", "self")


def test_the_plain_ids_of_the_clt_are_the_consolidations():
    shared_path("corpus")
    texts = {chunk.span_id: chunk.text for chunk in parse("laws/html/dl_5452_1943_clt_planalto.html")}
    assert "Considera-se empregador" in texts["ART-2"]
    assert "entrará em vigor" in texts["APROVACAO#ART-2"]
