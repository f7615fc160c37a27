import pytest
from hypothesis import given
from hypothesis import strategies as st

from legal_assets.core.located import Line, Region
from legal_assets.readers import reading_order
from legal_assets_tests.reading import reading_of, shown


def boxed(text, x, y, width, **fields):
    return Line(text, region=Region(1, (x, y, x + width, y + 10), (600, 800)), **fields)


@pytest.mark.parametrize("lean", [0, 0.4])
def test_columns_given_row_by_row_are_read_one_after_the_other(lean):
    columns = {x: [f"o texto da coluna {x} segue na linha {row}" for row in range(10)] for x in (50, 305)}
    boxes = [
        boxed(columns[x][row], x + lean * row, 100 + 12 * row, 245) for row in range(10) for x in columns
    ]
    lines = reading_order([boxed("TÍTULO", 200, 60, 200), *boxes, boxed("Fim da página", 50, 300, 500)])
    assert [line.text for line in lines] == ["TÍTULO", *columns[50], *columns[305], "Fim da página"]


def test_notes_beside_provisions_are_not_a_column():
    labels = [
        "I - (revogado pela lei nova);",
        "II - (revogado pela lei nova);",
        "III - (revogado pela lei nova).",
    ]
    boxes = [
        part
        for row, label in enumerate(labels)
        for part in (boxed(label, 50, 20 * row, 150), boxed("(Vigência)", 260, 20 * row, 150))
    ]
    assert [line.text for line in reading_order(boxes)] == [f"{label} (Vigência)" for label in labels]


def test_a_joined_row_keeps_what_ocr_knows():
    [line] = reading_order(
        [
            boxed("R$ 10", 120, 1, 40, engine="e", confidence=0.5, flags=["amount"], struck=[(3, 5)]),
            boxed("multa de", 50, 0, 60, engine="e", confidence=0.9),
        ]
    )
    assert (line.text, line.struck, line.region.bbox) == ("multa de R$ 10", [(12, 14)], (50, 0, 160, 11))
    assert (line.engine, line.confidence, line.flags) == ("e", 0.5, ["amount"])


def test_a_wrapped_cross_reference_starts_no_paragraph():
    rows = [
        ("Art. 1º Curto.", 80, 0, 80),
        ("Art. 2º Curto.", 80, 24, 80),
        ("Art. 3º Curto.", 80, 48, 80),
        ("Art. 4º Aplica-se ao fundo, no que couber, o disposto no", 80, 72, 470),
        ("§ 1º do art. 5º da lei que o criou e nas normas que a", 50, 84, 500),
        ("regulamentam.", 50, 96, 70),
        ("§ 1º Outro.", 80, 120, 60),
    ]
    lines = reading_order([boxed(*row) for row in rows])
    assert [line.starts_paragraph for line in lines] == [None, True, True, True, False, False, True]


def test_an_image_of_several_pages_loses_its_misread_header(tmp_path):
    def page(number, header, text):
        rows = [(header, 20 + number), (text, 300)]
        return [
            Line(row, region=Region(number, (50, y, 300, y + 10), (600, 800)), engine="e") for row, y in rows
        ]

    scanned = {
        1: page(1, "Boletim Oficial do Município", "um"),
        2: page(2, "Boletim 0ficial do Municipio", "dois"),
    }
    assert shown(reading_of(tmp_path, b"II*\0", scanned=scanned)) == ["um", "dois"]


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(0, 120), st.integers(0, 250)), max_size=40))
def test_every_box_comes_out_once(places):
    boxes = [
        boxed(f"palavra que continua <{index}> e", *place, engine="e") for index, place in enumerate(places)
    ]
    text = " ".join(line.text for line in reading_order(boxes))
    assert [text.count(f"<{index}>") for index in range(len(places))] == [1] * len(places)
