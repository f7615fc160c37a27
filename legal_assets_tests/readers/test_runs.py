import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.readers.runs import Run, line_of
from legal_assets_tests.reading import marked


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([Run("Art. 1"), Run("o", raised=True), Run(" Fica")], "Art. 1º Fica"),
        ([Run("Art. 1"), Run("o", struck=True, raised=True), Run(" Fica")], "Art. 1º Fica"),
        ([Run("§ 2"), Run("º", struck=True), Run(" Fica")], "§ 2º Fica"),
        ([Run("§ 2", True), Run("o", raised=True), Run(" Fica", True)], "⟦§ 2º Fica⟧"),
        ([Run("Lei n"), Run("o", raised=True), Run(" 5")], "Lei nº 5"),
        ([Run("Art. 1 "), Run("o", raised=True)], "Art. 1º"),
        ([Run("2"), Run("a", raised=True), Run(" Turma")], "2ª Turma"),
        ([Run("R$ 100"), Run("1", raised=True)], "R$ 100¹"),
        ([Run("a ", True), Run(" "), Run(" b ", True), Run("c")], "⟦a b⟧ c"),
        ([Run("v̶e̶l̶h̶o̶ novo")], "⟦velho⟧ novo"),
        ([Run(" li\xadci\xadtação\xa0 \t3º‑A ")], "licitação 3º-A"),
    ],
)
def test_runs_become_one_line(runs, expected):
    assert marked(line_of(runs)) == expected


@given(
    st.lists(
        st.builds(Run, st.text("1oan é\xa0\n\xad\u200b\x93\u0336", max_size=5), st.booleans(), st.booleans())
    )
)
def test_a_line_is_tidy_and_its_ranges_lie_in_order_inside_it(runs):
    line = line_of(runs)
    if line is None:
        assert not any(character.isalnum() for run in runs for character in run.text)
        return
    assert line.text == " ".join(line.text.split()) == unicodedata.normalize("NFC", line.text) != ""
    edges = [0, *(edge for stretch in line.struck for edge in stretch), len(line.text)]
    assert edges == sorted(edges)
    assert all(line.text[start:end] == line.text[start:end].strip() != "" for start, end in line.struck)
