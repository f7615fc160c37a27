import pytest

from legal_assets.query.reader import Reader
from legal_assets.storage.filters import Filters
from legal_assets_tests.homes import hold, hold_text, lexical_home
from legal_assets_tests.shared import shared_path

GARDENS, AMENDMENT = "LEI-99101-2010", "LEI-99102-2015"


def ids(hits):
    return [hit.held.chunk.chunk_id for hit in hits]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("uso de agrotóxicos", "ART-3"),
        ("regar mudas", "ART-2#INC-I"),
        # The caput, and not the incisos that have its words as their context.
        ("deveres do hortelão", "ART-2"),
        # The crime, and not its rubric or its penalty.
        ("furto de sementes", "ART-6"),
        # The provision in force, though the revoked one is shorter.
        ("colheita excedente", "ART-5"),
        ("art. 3º da Lei 99.101", "ART-3"),
        ("regar as mudas pela manhã, art. 5 da lei 99101", "ART-5"),
        ("Nos termos da Lei 99.101, posso usar agrotóxicos perto de nascentes?", "ART-3"),
    ],
)
def test_the_first_hit(reader, query, first):
    assert ids(reader.search(query))[0] == f"{GARDENS}#{first}"


def test_a_provision_scores_as_well_as_its_rubric_matches(reader):
    assert reader.search("furto de sementes")[0].score == 1


def test_a_heading_comes_after_a_provision_under_it(reader):
    assert reader.search("das infrações")[0].held.chunk.article


def test_cited_provisions_come_in_the_order_cited_and_say_so(reader):
    hits = reader.search("arts. 6º e 3º da Lei 99.101 sobre mudas")
    assert ids(hit for hit in hits if hit.named) == ids(hits[:2]) == [f"{GARDENS}#ART-6", f"{GARDENS}#ART-3"]
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_filters_apply_to_a_cited_provision(reader):
    hits = reader.search("art. 3º da Lei 99.101", filters=Filters(documents=(AMENDMENT,)))
    assert {hit.held.chunk.document_id for hit in hits} == {AMENDMENT}


def test_a_revoked_provision_is_found_and_marked(reader):
    [first, *_] = reader.search("doada às creches")
    assert (first.held.chunk.span_id, first.held.chunk.status) == ("ART-4", "revoked")


def test_superseded_wording_is_found_only_when_asked_for(reader):
    old = f"{GARDENS}#ART-1"
    assert old not in ids(reader.search("inscrição prévia na associação"))
    assert ids(reader.search("inscrição prévia", filters=Filters(statuses=("superseded",)))) == [old]


def test_the_own_copy_stands_for_its_quoted_twin(reader):
    hits = reader.search("recolher as ferramentas ao galpão")
    assert ids(hit for hit in hits if "ferramentas" in hit.held.chunk.text) == [f"{GARDENS}#ART-2#INC-II"]


def test_the_quoted_twin_is_found_when_the_own_copy_is_filtered_out(reader):
    [first, *_] = reader.search("recolher as ferramentas", filters=Filters(documents=(AMENDMENT,)))
    assert first.held.chunk.origin_provision == "ART-2#INC-II"


def test_a_wording_that_only_the_amending_act_prints_is_weighted_as_external(reader):
    full, weighted = (reader.search("sorteio público anual", external_weight=w)[0] for w in (1, 0.8))
    assert weighted.held.chunk.origin_reference == GARDENS
    assert weighted.score == pytest.approx(0.8 * full.score)
    assert not reader.search("sorteio anual", filters=Filters(include_external=False))


def test_text_in_force_does_not_crowd_out_a_filter_for_revoked(tmp_path, acts):
    home = lexical_home(tmp_path)
    articles = "\n\n".join(f"Art. {number}. Colheita excedente." for number in range(1, 400))
    for name, text in {**acts, "outra.txt": f"LEI Nº 99.103, DE 1º DE JUNHO DE 2016\n\n{articles}"}.items():
        hold_text(home, name, text)
    hits = Reader(home).search("colheita excedente", 1, Filters(statuses=("revoked",)))
    assert ids(hits) == [f"{GARDENS}#ART-4"]


def test_a_crime_inserted_into_the_penal_code_beats_the_hosts_own_articles(tmp_path):
    home = lexical_home(tmp_path)
    hold(home, shared_path("corpus/laws/pdf/lei_14133_2021_planalto_print.pdf"))
    first = Reader(home).search("contratação direta fora das hipóteses previstas em lei")[0].held.chunk
    assert (first.origin_provision, first.device_type) == ("ART-337-E", "caput")
