import pytest

from legal_assets.core.ids import SpanId
from legal_assets.references import act_id, act_name, act_title, act_urn, find_acts, provision_label
from legal_assets.references.ids import NICKNAMES


@pytest.mark.parametrize(
    ("parts", "identifier", "title"),
    [
        (("LEI", "14.133", 2021), "LEI-14133-2021", "Lei nº 14.133/2021"),
        (("MP", "2.185-35", 2001), "MP-2185-35-2001", "Medida Provisória nº 2.185-35/2001"),
        (("DEC", 32379, 2022, "RN"), "RN-DEC-32379-2022", "Decreto nº 32.379/2022 (RN)"),
        (("IN", "065", 2021, "SEGES/ME"), "SEGES-ME-IN-65-2021", "Instrução Normativa SEGES/ME nº 65/2021"),
        (("CF", "", 1988), "CF-1988", "Constituição Federal de 1988"),
    ],
)
def test_ids_and_titles(parts, identifier, title):
    assert (act_id(*parts), act_title(identifier)) == (identifier, title)


def test_names_and_urns():
    assert [act_name(one) for one in ("DL-2848-1940", "LEI-1-1947", "ata")] == [
        "Código Penal",
        "Lei nº 1/1947",
        "ata",
    ]
    assert act_urn("DL-2848-1940", "1940-12-07") == "urn:lex:br:federal:decreto.lei:1940-12-07;2848"
    assert act_urn("RN-DEC-32379-2022", "2022-12-30") is None


def test_every_known_act_is_found_by_its_title():
    assert [find_acts(act_title(one))[0].act_id for one in NICKNAMES] == list(NICKNAMES)


@pytest.mark.parametrize(
    ("span_id", "label"),
    [
        ("ART-75#INC-II", "art. 75, II"),
        ("ART-5#PAR-1#INC-I#ALI-a#ITE-2", "art. 5º, § 1º, I, a, item 2"),
        ("ART-1048#PAR-UNICO", "art. 1.048, parágrafo único"),
        ("ART-1-A~2#PAR-10", "art. 1º-A, § 10"),
        ("ADCT#ART-1", "ADCT, art. 1º"),
        ("ART-178#CIT-1#ART-337-E", "art. 178"),
        ("TXT-3", ""),
    ],
)
def test_provision_label(span_id, label):
    assert provision_label(span_id) == label


@pytest.mark.parametrize(
    ("span_id", "inside"),
    [
        ("ART-89", True),
        ("ART-90-A#INC-I", True),
        ("ART-108-A", False),
        ("ART-9", False),
        ("ADCT#ART-90", False),
    ],
)
def test_a_range_takes_in_lettered_articles(span_id, inside):
    assert SpanId(span_id).in_range("ART-89", "ART-108") is inside
