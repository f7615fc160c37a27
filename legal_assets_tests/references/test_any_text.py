from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legal_assets.references import find_references, provision_label, read_typed
from legal_assets.references.case_classes import CLASS, class_code

PIECES = (
    "art.|arts.|§|§§|inciso|alínea|item|caput|parágrafo único|Anexo|Capítulo|do|da|e|a|,|;|(|)|/|-|.|“|”"
    "|nº|de|seus|1º|5|0|89|337-E|1.048|8.666|93|1993|99999999999|II|xl|b|c/c|Lei|Leis|Decreto|MP|Portaria"
    "|Estadual|CF|CPC|ADCT|Código|Constituição|desta Lei|mesmo diploma|REsp|AgInt no|AgR|AgR-Al|Súmula"
    "|Súmulas|Tema|STJ|SP|Rel. Min.|Processo|Proc.|julgado em|31/02/2020|3 de maio de 1950"
    "|0715337-93.2014.8.01.0001|\n|\n\n|İ|ß|²|٣"
)
legal_noise = st.builds(
    str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(PIECES.split("|")), max_size=25)
)


@settings(max_examples=800)
@given(legal_noise | st.text(max_size=60))
def test_references_lie_in_order_at_their_offsets(text):
    found = find_references(text, within="LEI-1-2000")
    assert all(one.text and one.text == text[one.start : one.end] for one in found)
    assert all(before.end <= after.start for before, after in pairwise(found))
    for reference in found + read_typed(text):
        assert all(provision_label(span_id) for span_id in reference.span_ids)


@pytest.mark.parametrize(
    "unit",
    [
        " ",
        "1",
        "1.",
        "art. 1, ",
        "§ ",
        "inciso I do ",
        "Lei ",
        "Leis 1.234, ",
        "AgInt no ",
        "(",
        "Súmulas 1, ",
    ],
)
def test_long_repetitions_end(unit):
    found = find_references(f"o art. 1º {unit * 5000} e o art. 14 do CDC")
    assert found[-1].act_id == "LEI-8078-1990"


@settings(max_examples=300)
@given(st.from_regex(CLASS, fullmatch=True))
def test_every_spelling_of_a_class_has_a_code(written):
    assert class_code(written)
