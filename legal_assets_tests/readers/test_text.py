import json
import textwrap

import pytest

from legal_assets.core.errors import InputError
from legal_assets.readers import read
from legal_assets.settings.ingesting import ReadingSettings
from legal_assets_tests.reading import reading_of, saved, shown

PARAGRAPHS = [
    "Art. 1º Fica criado o cadastro de bicicletas do município, mantido pelo órgão de trânsito e aberto a "
    "qualquer morador que comprove a propriedade do veículo.",
    "§ 1º A inscrição é gratuita e pode ser feita na rede, observado o regulamento que o Poder Executivo "
    "editar em noventa dias.",
    "Art. 2º Esta Lei entra em vigor hoje.",
]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [50, 72, 1000])
def test_paragraphs_are_found_however_they_are_wrapped(tmp_path, width, between):
    lines = reading_of(tmp_path, between.join(textwrap.fill(p, width) for p in PARAGRAPHS)).lines
    joined = "".join((" " if line.starts_paragraph is False else "\n") + line.text for line in lines)
    assert joined.strip().split("\n") == PARAGRAPHS


def test_markdown(tmp_path):
    source = (
        "#\xa0Manual\n\n**Art. 1º** ~~velho~~ [novo](http://a.b)\n\n> citado\n\n"
        "| a | b |\n|---|---|\n| 1 | 2 |"
    )
    reading = reading_of(tmp_path, source)
    assert shown(reading) == ["Manual", "Art. 1º ⟦velho⟧ novo", "citado", "a | b", "1 | 2"]
    heading, _, quoted, row, _ = reading.lines
    assert (heading.heading_level, quoted.set_off, row.in_table) == (1, True, True)


def test_jsonl_keeps_good_records_and_names_bad_lines(tmp_path):
    rows = [
        json.dumps({"_id": 7, "title": "Título", "text": "um\u2028dois"}, ensure_ascii=False),
        "{oops",
        "",
        '{"_id": "7", "text": "outro"}',
        '{"text": "sem id"}',
        '{"_id": "b", "title": null, "text": "três"}',
    ]
    first, second = read(saved(tmp_path, "\n".join(rows)), ReadingSettings())
    assert (first.record_id, first.title, shown(first)) == ("7", "Título", ["um", "dois"])
    assert (second.record_id, second.title, shown(second)) == ("b", None, ["três"])
    assert first.warnings == [
        "line 2: not valid JSON",
        "line 4: _id '7' repeats that of line 1",
        "line 5: no _id",
    ]


def test_jsonl_with_no_good_record(tmp_path):
    with pytest.raises(InputError, match="line 1: no text"):
        reading_of(tmp_path, '{"_id": 1}')
