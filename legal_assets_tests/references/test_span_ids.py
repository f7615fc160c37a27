import pytest

from legal_assets.core.ids import SpanId


def test_a_quoted_provision_knows_its_host_and_its_own_place():
    span = SpanId("ART-178#CIT-1#ART-337-E#PAR-1")
    assert (span.host, span.block, span.as_quoted) == ("ART-178", "ART-178#CIT-1", "ART-337-E#PAR-1")


def test_lineage_article_and_base():
    span = SpanId("ADCT#ART-10#INC-II~2")
    assert span.base.lineage == ["ADCT", "ADCT#ART-10", "ADCT#ART-10#INC-II"]
    assert span.article == "ADCT#ART-10"


@pytest.mark.parametrize(
    ("span", "inside"),
    [("ART-89", True), ("ART-90-A#INC-I", True), ("ART-108", True), ("ART-9", False), ("ART-108-A", False)],
)
def test_a_range_goes_by_number(span, inside):
    assert SpanId(span).in_range("ART-89", "ART-108") is inside


def test_art_10_is_not_within_art_1():
    assert not SpanId("ART-10").is_within("ART-1")
