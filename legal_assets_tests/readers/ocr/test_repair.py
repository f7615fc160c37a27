import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.core.located import Line
from legal_assets.readers.ocr.repair import doubts, repair, restore_ordinals


@pytest.mark.parametrize(
    ("read", "printed"),
    [
        ("Art. 1° Fica criado", "Art. 1º Fica criado"),
        ("Art. l° Fica criado", "Art. 1º Fica criado"),
        ("Art, 2o Fica criado", "Art. 2º Fica criado"),
        ("Art. 1O. Fica criado", "Art. 10. Fica criado"),
        ("“Art. 4ºO benefício", "“Art. 4º O benefício"),
        ("Art. 3º 0 artigo 4° da Lei n° 5.828", "Art. 3º O artigo 4º da Lei nº 5.828"),
        ("$ 2° O prazo", "§ 2º O prazo"),
        ("$ 1o A sanção", "§ 1º A sanção"),
        ("$ 10. O prazo", "§ 10. O prazo"),
        ("nos termos do $ 1º e dos $$ 2º e 3º", "nos termos do § 1º e dos §§ 2º e 3º"),
        ("5 1º O prazo", "§ 1º O prazo"),
        ("Paragrafo unlco. O prazo", "Parágrafo único. O prazo"),
        ("lll - a multa;", "III - a multa;"),
        ("Vl – a multa;", "VI – a multa;"),
        ("conforme o inciso Il do artig0 d0 decreto", "conforme o inciso II do artigo do decreto"),
        ("LEINº 12 - MUNlCIPAL", "LEI Nº 12 - MUNICIPAL"),
        ("AUTORIZA 0 PODER", "AUTORIZA O PODER"),
        ("Esta Lel vale em Itapemlrim", "Esta Lei vale em Itapemirim"),
    ],
)
def test_damage_is_repaired(read, printed):
    assert repair(read) == printed


@pytest.mark.parametrize(
    "text",
    [
        "multa de R$ 1O0,00",
        "$ 2.000,00 por dia",
        "US$ 10 por dia",
        "a 25°C, na latitude 20°50' S",
        "Artigo II - Das partes",
        "11 - Secretaria de Obras",
        "l) a alínea ele;",
        "Saldo: 0 reais",
        "explica o atleta",
    ],
)
def test_what_may_be_right_is_left(text):
    assert repair(text) == text


@given(st.sampled_from(["Art. 1° ", "§ ", "Art. ", ""]), st.text("0123456789OolI.,", min_size=1, max_size=14))
def test_no_amount_is_ever_changed(before, amount):
    assert repair(f"{before}R$ {amount} (reais)").endswith(f"R$ {amount} (reais)")


@given(st.text("Art.§$º°0lI1 -“Oo,R", max_size=40))
def test_any_text_keeps_its_other_digits(text):
    assert re.findall("[2-9]", repair(f"{text} 2 {text}9")) == ["2", "9"]


@pytest.mark.parametrize(
    ("text", "unsure", "expected"),
    [
        ("valor de R$ 1.500,00.", "", []),
        ("valor de R$ 1.5O0,00.", "", [("doubtful_amount", "R$ 1.5O0,00")]),
        ("valor de R$ 1.500,00.", "5", [("doubtful_amount", "R$ 1.500,00")]),
        ("Total 2.806.00", "", [("doubtful_amount", "2.806.00")]),
        ("Total 9OO.000,00", "", [("doubtful_amount", "9OO.000,00")]),
        ("4.4.90.51.02 e Lei 4.320/64", "", []),
        ("97 de maio de 2018", "9", [("doubtful_number", "97")]),
    ],
)
def test_doubtful_numbers_are_flagged(text, unsure, expected):
    assert doubts(text, [0.5 if character in unsure else 1.0 for character in text]) == expected


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        ("Artigo 12|Artigo 2º|Artigo 32|Artigo 4º", "Artigo 1º|Artigo 2º|Artigo 3º|Artigo 4º"),
        ("Art. 1º|§ 12?|§ 20?", "Art. 1º|§ 1º|§ 2º"),
        ("Art. 12?|Art. 13", "Art. 12|Art. 13"),
        ("Art. 1º|Art. 20?|Art. 2º", "Art. 1º|Art. 20|Art. 2º"),
        ("Art. 1º|§ 10", "Art. 1º|§ 10"),
    ],
)
def test_an_ordinal_read_as_a_digit_is_restored_by_the_sequence(read, expected):
    """A question mark stands for the engine's doubt."""
    lines = [
        Line(label.rstrip("?"), flags=[f"doubtful_number: {label[-3:-1]}"] if "?" in label else [])
        for label in read.split("|")
    ]
    before = [line.text for line in lines]
    restore_ordinals(lines)
    assert "|".join(line.text for line in lines) == expected
    for text, line in zip(before, lines, strict=True):
        assert (f"repaired_label: {text}" in line.flags) == (text != line.text)
