from hypothesis import given
from hypothesis import strategies as st

from legal_assets.readers.ocr.fragments import Fragment
from legal_assets.readers.ocr.lines import lay_out


def at(x, y, text):
    return Fragment((x, y, x + 10 * len(text), y + 20), text, (1.0,) * len(text))


def column(x, top, name):
    return [at(x, top + 22 * i, f"{name} {i} texto corrido de uma coluna") for i in range(5)]


def read(fragments, rules=()):
    return [(line.text, line.in_table) for line in lay_out(fragments, rules, "ocr")]


def test_columns_read_one_after_another_and_a_title_across_them_ends_them():
    title = at(0, 150, "UM TÍTULO QUE ATRAVESSA AS TRÊS COLUNAS DESTA PÁGINA DO DIÁRIO OFICIAL DO MUNICÍPIO")
    page = [*column(0, 0, "a"), *column(330, 0, "b"), *column(660, 0, "c"), title]
    page += [*column(0, 200, "d"), *column(330, 200, "e")]
    assert [text for text, _ in read(page[::-1])] == [fragment.text for fragment in page]


def test_a_table_with_no_rules_reads_across():
    page = [
        at(x, 22 * i, text)
        for i in range(6)
        for x, text in ((0, "Secretaria Municipal de Obras"), (500, "1.200,00"))
    ]
    assert read(page) == [("Secretaria Municipal de Obras 1.200,00", True)] * 6


def test_a_ruled_row_is_one_line_even_when_its_cells_wrap():
    page = [at(0, 20, "15.02"), at(100, 10, "OUTROS"), at(100, 32, "SERVIÇOS"), at(300, 20, "750,00")]
    assert read(page, [(0, 0, 400, 2), (0, 60, 400, 62)]) == [("15.02 OUTROS SERVIÇOS 750,00", True)]


def test_rows_that_share_two_rules_stay_apart():
    page = [at(0, 10, "Obras"), at(300, 10, "1,00"), at(0, 32, "Saúde"), at(300, 32, "2,00")]
    assert read(page, [(0, 0, 400, 2), (0, 60, 400, 62)]) == [("Obras 1,00", True), ("Saúde 2,00", True)]


def test_the_gaps_of_a_justified_line_make_no_table():
    assert read([at(0, 0, "ANUAL"), at(120, 2, "DE"), at(220, 4, "2019")]) == [("ANUAL DE 2019", False)]


def test_paragraph_cues():
    page = [
        (at(50, 0, "Art. 1º Fica o Prefeito autorizado a"), None),
        (at(0, 22, "abrir o crédito de que trata o disposto no"), False),
        (at(0, 44, "Art. 43 da Lei 4.320, em favor da Secretaria"), None),
        (at(0, 66, "Municipal de Obras."), False),
        (at(0, 88, "O crédito vale por um ano, contado de hoje."), True),
        (at(50, 140, "Art. 2º Esta Lei entra em vigor hoje."), True),
    ]
    fragments, expected = zip(*page, strict=True)
    assert [line.starts_paragraph for line in lay_out(fragments, [], "ocr")] == list(expected)


_TEXTS = st.sampled_from(["1,00", "de", "um trecho de texto corrido e longo"])


@given(st.lists(st.builds(at, st.sampled_from([0, 40, 360, 720]), st.integers(0, 300), _TEXTS), max_size=40))
def test_no_fragment_is_lost_or_repeated(fragments):
    rules = [(0, y, 900, y + 2) for y in (0, 50, 120)]
    words = " ".join(text for text, _ in read(fragments, rules)).split()
    assert sorted(words) == sorted(" ".join(fragment.text for fragment in fragments).split())
