import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from legal_assets.portuguese.numbers import from_roman, quantities, to_roman


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("reclusão, de seis a vinte anos", {(6, "ano"), (20, "ano")}),
        ("no prazo de 30 (trinta) dias", {(30, "dia")}),
        ("de três meses a um ano", {(3, "mes"), (1, "ano")}),
        ("R$ 50.000.000,00 ou 50 milhões de reais", {(50_000_000, "real")}),
        ("2,5% e vinte e cinco por cento", {(2.5, "%"), (25, "%")}),
        ("entre cinco e vinte dias", {(5, "dia"), (20, "dia")}),
        ("um contrato e duas testemunhas", {(2, None)}),
    ],
)
def test_figures_and_words(text, expected):
    assert set(quantities(text)) == expected


@given(st.integers(1, 999_999_999))
def test_any_number_in_words(number):
    assert quantities(f"{num2words(number, lang='pt_BR')} dias") == [(number, "dia")]


@given(st.integers(1, 3999))
def test_roman_numerals_read_back(number):
    assert from_roman(to_roman(number)) == number
