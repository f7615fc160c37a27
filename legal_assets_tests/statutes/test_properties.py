"""Whatever the input, no text is lost, ids are unique, and the spans survive being stored."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from legal_assets.core.located import Line, Reading
from legal_assets.statutes import ParsedText, materialize, parse_spans
from legal_assets_tests.statutes.invented import CLOSING, OPENING

PIECES = [
    *OPENING.splitlines(), *CLOSING.strip().splitlines(),
    "Art. 1º", "Art. 2º", "Art. 2º-A.", "Art. 9º", "§ 1º", "§ 2º", "Parágrafo único.", "I -", "II -",
    "a)", "1.", "Pena -", "CAPÍTULO I", "Seção I", "ANEXO I", "RETIFICAÇÃO", "Furto",
    "Redação anterior:", "AVISO DE FEIRA",
    "“", "”", "‘", "” (NR)", "..........", "(VETADO)", "(Revogado pela Lei nº 9.000, de 2021)", "lici-", "do",
    "A Lei nº 8.666, de 1993, passa a vigorar com a seguinte redação:", "Esta Lei entra em vigor hoje.",
    "Eu promulgo as seguintes partes vetadas:", "PORTARIA Nº 1, DE 2 DE MAIO DE 2020",
    "Fica aprovado o texto.",
]  # fmt: skip
STORED = TypeAdapter(list[ParsedText])


@st.composite
def lines(draw):
    pieces = st.sampled_from(PIECES) | st.text(
        st.characters(categories=["L", "N", "P"]), min_size=1, max_size=8
    )
    text = " ".join(draw(st.lists(pieces, min_size=1, max_size=3)))
    struck = draw(st.sampled_from([[], [], [], [(0, len(text))], [(0, (len(text) + 1) // 2)]]))
    starts = draw(st.sampled_from([True, True, None, False]))
    return Line(
        text, starts, struck=struck, set_off=draw(st.booleans()), in_table=draw(st.integers(0, 9)) == 9
    )


def letters(texts):
    return Counter(filter(str.isalnum, "".join(texts)))


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(lines(), min_size=1, max_size=40), st.booleans())
def test_chunks_tile_the_text_and_ids_are_unique(body, is_act):
    given_lines = [Line(row) for row in OPENING.splitlines() if is_act] + body
    texts = parse_spans(Reading(given_lines), "arquivo")
    documents = [materialize(parsed) for parsed in texts]

    assert STORED.validate_json(STORED.dump_json(texts)) == texts
    assert letters(d.text for d in documents) == letters(line.text for line in given_lines)
    assert len({document.info.document_id for document in documents}) == len(documents)
    for document in documents:
        assert document.integrity_problem() is None
        ids = {chunk.chunk_id for chunk in document.chunks}
        for chunk in document.chunks:
            assert chunk.span_id
            assert chunk.text
            assert chunk.parent_id is None or chunk.parent_id in ids
            assert all(0 <= start < end <= len(chunk.text) for start, end in chunk.struck)
