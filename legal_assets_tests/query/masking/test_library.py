import json
import re

import pytest

from legal_assets.query.access import ANONYMOUS, Access
from legal_assets.query.reader import Reader
from legal_assets_tests.homes import hold_text, lexical_home
from legal_assets_tests.planted import PERSONAL, corpus_of, leaked, plant

NO_SCOPE = Access(frozenset())


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = lexical_home(tmp_path_factory.mktemp("home"))
    plant(home)
    return home


def test_no_field_of_a_masked_chunk_holds_personal_data_and_offsets_hold(home):
    clear = {held.key: held for held in Reader(home).library.chunks()}
    masked = [held for held in Reader(home, NO_SCOPE).library.chunks() if held.masked]
    assert {held.copy.kind for held in masked} == {"text", "recording", "decision"}
    assert not leaked(PERSONAL, repr(masked))
    assert all(len(held.chunk.text) == len(clear[held.key].chunk.text) for held in masked)
    assert "CNPJ 12.345.678/0001-95" in repr(masked)


def test_a_number_dictated_across_two_segments_is_hidden_in_each(home):
    [hit] = Reader(home, NO_SCOPE).search("garante", k=1)
    assert hit.held.chunk.text == "****** **** ***** **** ****, e garante o aluguel do quiosque."


def test_an_id_made_from_a_telling_file_name_gets_an_alias_that_works(home):
    corpus = corpus_of(home).as_caller(NO_SCOPE)
    [hit] = corpus.search("avisos", k=1)["hits"]
    assert hit["document_id"].startswith("documento-")
    assert corpus.show(hit["chunk_id"])["chunks"][0]["text"] == hit["text"]


@pytest.mark.parametrize(
    "value", ["529.982.247-25", "529982247", "41876203", "98432", "Tamarindeiros", "zuleica", "oito meia"]
)
def test_searching_for_a_hidden_value_does_not_point_at_its_document(home, value):
    masked = Reader(home, NO_SCOPE)
    assert Reader(home).search(value)
    assert masked.search(value) == []

    def ranking(query):
        return [hit.held.key for hit in masked.search(query, k=50) if hit.held.masked]

    assert ranking(f"quiosque {value}") == ranking("quiosque")


def test_a_masked_caller_still_finds_a_cpf_in_public_text_and_a_cnpj_in_masked_text(tmp_path):
    home = lexical_home(tmp_path)
    hold_text(home, "edital.txt", "Convoca-se o CPF 529.982.247-25.")
    hold_text(
        home, "ficha.txt", "CPF 529.982.247-25, sócio do CNPJ 12.345.678/0001-95.", sensitivity="Interno"
    )
    reader = Reader(home, NO_SCOPE)
    assert [hit.held.copy.file_name for hit in reader.search("529.982.247-25")] == ["edital.txt"]
    assert [hit.held.copy.file_name for hit in reader.search("12.345.678/0001-95")] == ["ficha.txt"]


def test_a_number_stays_hidden_when_it_comes_up_again_without_its_cue(tmp_path):
    home = lexical_home(tmp_path)
    text = "O servidor tem o RG 4187620.\n\n" + "Nada consta. " * 20 + "\n\nConfere com o original: 4187620."
    hold_text(home, "ficha.txt", text, sensitivity="Interno")
    assert "4187620" not in json.dumps(corpus_of(home).as_caller(NO_SCOPE).search("confere original")["hits"])


@pytest.mark.parametrize(
    ("policy", "access", "clear", "masked"),
    [
        ({}, ANONYMOUS, {"Publico"}, set()),
        ({}, NO_SCOPE, {"Publico"}, {"Interno"}),
        ({}, Access.with_scopes(["interno"]), {"Publico", "Interno"}, set()),
        ({}, Access.with_scopes(["confidencial"]), {"Publico", "Confidencial"}, {"Interno"}),
        ({"interno": "block"}, NO_SCOPE, {"Publico"}, set()),
        ({"interno": "block", "confidencial": "mask"}, NO_SCOPE, {"Publico"}, {"Confidencial"}),
        ({"confidencial": "mask"}, ANONYMOUS, {"Publico"}, set()),
    ],
)
def test_each_level_is_shown_masked_or_blocked(home, policy, access, clear, masked):
    hits = Reader(lexical_home(home.path, policy=policy), access).search("quiosque", k=200)
    assert {hit.held.chunk.sensitivity for hit in hits if not hit.held.masked} == clear
    assert {hit.held.chunk.sensitivity for hit in hits if hit.held.masked} == masked


BODIES = {
    ".txt": "O aluguel do quiosque atrasou.",
    ".md": "Art. 1º O aluguel do quiosque vence hoje.\nArt. 2º Esta norma entra em vigor hoje.",
    ".jsonl": json.dumps({"_id": "1", "text": "O aluguel do quiosque atrasou."}),
}


@pytest.mark.parametrize("suffix", BODIES)
@pytest.mark.parametrize(
    "name",
    [
        "contrato 529.982.247-25",
        "cpf52998224725",
        "529_982_247_25_ana",
        "2030-01-10 529.982.247-25 v2",
        "proc 12 52998224725 2030",
        "contrato de locacao do quiosque do parque da ana lia 52998224725",
    ],
)
def test_a_cpf_in_a_files_name_reaches_no_field(tmp_path, name, suffix):
    home = lexical_home(tmp_path / "home")
    hold_text(home, name + suffix, BODIES[suffix], sensitivity="Interno")
    corpus = corpus_of(home).as_caller(NO_SCOPE)
    hits = corpus.search("quiosque")["hits"]
    library = Reader(home, NO_SCOPE).library
    copies = library.copies()
    told = [hits, corpus.show(hits[0]["chunk_id"]), library.chunks(), copies, library.info(copies[0])]
    assert not re.search(r"529\D?982", repr(told))
