import pytest

from legal_assets.query.standing import with_standing


def standings(library):
    return {held.chunk.chunk_id: held for held in with_standing(library, library.chunks())}


@pytest.mark.parametrize(
    "order", [("old", "first", "second", "fragment"), ("fragment", "second", "first", "old")]
)
def test_status_whatever_the_order_of_arrival(holding, order):
    held = standings(holding(*order))
    assert {name: one.chunk.status for name, one in held.items() if one.chunk.status != "in_force"} == {
        "LEI-7000-1982#ART-40": "revoked",
        "LEI-9000-1995#ART-3": "superseded",
        "LEI-9000-1995#ART-4": "vetoed",
        "LEI-9000-1995#ART-5": "revoked",
        "LEI-11000-2004#ART-1#CIT-1#ART-3": "superseded",
    }


def test_links_go_both_ways(library):
    held = standings(library)
    links = {
        name: [(link.relation, link.document_id, link.span_id) for link in one.links]
        for name, one in held.items()
    }
    assert links["LEI-9000-1995#ART-5"] == [("repealed_by", "LEI-13000-2014", "ART-2#INC-I")]
    assert links["LEI-13000-2014#ART-2#INC-I"] == [("repeals", "LEI-9000-1995", "ART-5")]
    assert links["LEI-13000-2014#ART-1"] == [("amends", "LEI-9000-1995", "ART-3")]
    assert [act for _, act, _ in links["LEI-9000-1995#ART-3"]] == ["LEI-11000-2004", "LEI-13000-2014"]


def test_a_deferred_repeal_is_shown_with_its_condition(library):
    held = standings(library)["LEI-9000-1995#ART-6"]
    [link] = held.links
    assert (held.chunk.status, link.condition) == ("in_force", "a partir de 1º de janeiro de 2090")
    assert link.condition in held.warnings[0]


def test_a_vide_note_warns_that_the_amount_may_have_changed(library):
    held = standings(library)["LEI-9000-1995#ART-2#PAR-UNICO"]
    assert [(link.relation, link.document_id) for link in held.links] == [("see", "DEC-9999-2019")]
    assert "valor" in held.warnings[0]


def test_an_older_act_leaves_a_newer_wording_in_force_and_is_superseded_by_it(holding):
    held = standings(holding("compiled", "first"))
    assert held["LEI-9000-1995#ART-3"].chunk.status == "in_force"
    assert held["LEI-11000-2004#ART-1#CIT-1#ART-3"].chunk.status == "superseded"


def test_a_copy_that_shows_the_amendment_is_in_force(holding):
    held = standings(holding("compiled", "second"))
    assert held["LEI-9000-1995#ART-3"].chunk.status == "in_force"
    assert held["LEI-13000-2014#ART-1#CIT-1#ART-3"].chunk.status == "in_force"


def test_a_chapters_repeal_reaches_its_articles(holding):
    held = standings(holding("chapters", "chapter repeal"))
    statuses = [held[f"LEI-8000-1990#{span}"].chunk.status for span in ("ART-1", "ART-1#PAR-UNICO", "ART-2")]
    assert statuses == ["revoked", "revoked", "in_force"]


def test_a_second_call_adds_nothing(library):
    once = with_standing(library, library.chunks())
    assert with_standing(library, with_standing(library, library.chunks())) == once
