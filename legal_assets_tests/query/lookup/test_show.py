import pytest

from legal_assets.core.errors import UsageError
from legal_assets.query.lookup import referenced, show
from legal_assets.storage.library import Library
from legal_assets.storage.view import View


def roles(result):
    return [(chunk["role"], chunk["chunk_id"].partition("#")[2]) for chunk in result["chunks"]]


@pytest.mark.parametrize(
    "typed",
    [
        "art. 2º, II da 9.000",
        "art 2 inc 2 lei 9000",
        "9000/95 art. 2 II",
        "inciso II do artigo 2o da Lei n° 9.000, de 16 de março de 1995",
        "LEI-9000-1995#ART-2#INC-II",
        "provision:LEI-9000-1995#ART-2#INC-II",
        "urn:lex:br:federal:lei:1995-03-16;9000!art2_cpt_inc2",
    ],
)
def test_the_provision_comes_first_and_its_caput_after(library, typed):
    result = show(library, typed)
    assert (result["status"], roles(result)) == ("found", [("asked", "ART-2#INC-II"), ("context", "ART-2")])


def test_an_article_comes_with_its_parts_unless_only_the_caput_is_asked(library):
    assert [span for _, span in roles(show(library, "art. 2 da lei 9000"))] == [
        "ART-2", "ART-2#INC-I", "ART-2#INC-II", "ART-2#PAR-UNICO",
    ]  # fmt: skip
    assert roles(show(library, "art. 2, caput, da lei 9000")) == [("asked", "ART-2")]


def test_ranges_and_whole_acts(library):
    assert roles(show(library, "arts. 5 a 7 da 9000")) == [("asked", f"ART-{number}") for number in (5, 6, 7)]
    assert roles(show(library, "Lei 9.000"))[:2] == [("asked", "EPIGRAFE"), ("part", "EMENTA")]


def test_the_wording_of_the_day_leads_whichever_copy_prints_it(library):
    [new] = show(library, "art. 3 da lei 9000")["chunks"]
    assert (new["document_id"], new["role"], new["status"]) == ("LEI-13000-2014", "asked", "in_force")


def test_text_held_only_where_another_act_prints_it_says_so(holding):
    result = show(holding("first"), "art. 3-A da lei 9.000/95")
    assert result["status"] == "found"
    assert "Lei nº 11.000/2004, art. 2º" in result["message"]
    label = result["chunks"][0]["citation"]["label"]
    assert label == "Lei nº 9.000/1995, art. 3º-A, incluído pela Lei nº 11.000/2004, art. 2º"


def test_an_act_held_only_in_quotations_is_matched_without_its_year(holding):
    assert show(holding("first"), "art. 3-A da 9000")["status"] == "found"


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("art. 99 da lei 9000", "not_found"),
        ("art. 1 da lei 9.000/96", "mismatch"),
        ("art. 1", "ambiguous"),
        ("art. 41", "found"),
        ("art. 3 A da lei 9000", "found"),
        ("art. 1 da lei 4321", "not_covered"),
        ("bom dia", "not_covered"),
        ("%#_", "not_covered"),
    ],
)
def test_status(library, typed, status):
    assert show(library, typed)["status"] == status


def test_an_empty_reference_is_wrong_usage(library):
    with pytest.raises(UsageError, match="empty"):
        show(library, " ")


def test_what_the_caller_may_not_see_is_not_held(library):
    result = show(Library(library.engine, View(projects=("outro",))), "art. 1 da lei 9000")
    assert (result["status"], result["chunks"]) == ("not_covered", [])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("o que diz o art. 7º da 9.000 sobre flores?", ["ART-7"]),
        ("Lei 9.000", ["EPIGRAFE"]),
        ("deveres do feirante na Lei 9.000", []),
        ("multa de 9.000 reais", []),
        ("art. 7", ["ART-7"]),
        ("flores e o art. 7", []),
    ],
)
def test_what_a_search_query_names(library, query, expected):
    assert [held.chunk.span_id for held in referenced(library, query)] == expected
