"""The records of a JSON, JSONL or CSV file, or of a saved page of the STJ's search."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any

from legal_assets.caselaw.record import BadRecord
from legal_assets.core.text import one_line
from legal_assets.portuguese.folding import flatten
from legal_assets.readers import Format
from legal_assets.readers.html.nesting import parse_html

Row = dict[str, Any]
Rows = Iterator[tuple[str, Row] | BadRecord]

# Keys of a JSON object under which its records are kept, as a list or by id.
_COLLECTION = re.compile(
    r'"(?:sumulas|teses|temas|acordaos|decisoes|documentos|data|results|items)"\s*:\s*([\[{])'
)
# What a file says before its records holds for each.
_SAID_OF_ALL = re.compile(r'"(tribunal|tipo)"\s*:\s*("(?:[^"\\]|\\u[0-9a-fA-F]{4}){1,200}")')
_BETWEEN_RECORDS = re.compile(r'[\s,]*(?:"[^"\n]{0,200}"\s*:\s*)?')
_DECODER = json.JSONDecoder(strict=False)
# The CJF's unified search exports these columns with no header.
_CJF_ROW = re.compile(r"(?:Acórdão|Decisão[^;\n]{0,30});\d{7}-\d\d\.\d{4}\.4\.")
_CJF_COLUMNS = (
    "form", "numero", "classe", "relator", "relatorConvocado", "tribunal", "orgao", "date", "published",
    "fonte", "ementa", "decisao",
)  # fmt: skip
_HEADER = re.compile(r'[,;\t|]?(?:"?[^\W\d][^,;\t|]{0,60}[,;\t|] ?){2}"?[^\W\d]')
_TITLE_LINES = 10
_LONGEST_CELL = 2**31 - 1


def read_rows(text: str, format: Format) -> Rows:
    if format is Format.csv:
        return _csv_rows(text)
    return _jsonl_rows(text) if format is Format.jsonl and not _is_one_collection(text) else _json_rows(text)


def _is_one_collection(text: str) -> bool:
    return "\n" not in text.strip() and bool(_COLLECTION.search(text, 0, 5000))


def _jsonl_rows(text: str) -> Rows:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield _row(f"line {number}", _DECODER.decode(line))
            except (ValueError, RecursionError):
                yield BadRecord(f"line {number}", "not valid JSON")


def _json_rows(text: str) -> Rows:
    """Decoded one record at a time, so that a file cut short still gives those before the cut."""
    text = text.strip()
    collection = None if text.startswith("[") else _COLLECTION.search(text)
    position = collection.end() if collection else int(text.startswith("["))
    said = _SAID_OF_ALL.findall(text, 0, collection.start() if collection else 0)
    of_all = {name: _DECODER.decode(value) for name, value in said}
    for number in range(1, len(text)):
        gap = _BETWEEN_RECORDS.match(text, position)
        position = gap.end() if gap else position
        if text[position : position + 1] in ("]", "}") or (
            position == len(text) and text[0] == "{" and not collection
        ):
            return
        try:
            value, position = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError):
            yield BadRecord(
                f"record {number}", "the JSON is damaged or cut short here; the rest was not read"
            )
            return
        yield _row(f"record {number}", of_all | value if isinstance(value, dict) else value)


def _row(where: str, value: object) -> tuple[str, Row] | BadRecord:
    return (where, value) if isinstance(value, dict) else BadRecord(where, "not a JSON object")


def _csv_rows(text: str) -> Rows:
    csv.field_size_limit(_LONGEST_CELL)
    headless = bool(_CJF_ROW.match(text))
    lines = text.split("\n", _TITLE_LINES)
    # A spreadsheet may put a title, or "sep=;", above the header.
    above = 0 if headless else next((n for n, line in enumerate(lines[:-1]) if _HEADER.match(line)), 0)
    delimiter = ";" if headless else max(",;\t|", key=lines[above].count)
    reader = csv.reader(io.StringIO("\n".join(lines[above:])), delimiter=delimiter)
    try:
        names = _CJF_COLUMNS if headless else next(reader, [])
        for number, cells in enumerate(reader, 1 if headless else above + 2):
            if not any(cell.strip() for cell in cells):
                continue
            if len(cells) < len(names) or (any(cells[len(names) :]) and not headless):
                yield BadRecord(f"row {number}", f"has {len(cells)} cells where {len(names)} are expected")
            else:
                yield f"row {number}", dict(zip(names, cells, strict=False))
    except csv.Error as error:
        yield BadRecord(
            f"line {reader.line_num}", f"the table is damaged here ({error}); the rest was not read"
        )


SCON_MARK = re.compile(rb"""class=["']?docTitulo""")

# A title is followed by its help text, so only its first words count. Longer ones come first.
_TITLES = (
    (re.compile(r"processo"), "numero"),
    (re.compile(r"relator\S* (?:p/|para)"), "relator_acordao"),
    (re.compile(r"relator"), "relator"),
    (re.compile(r"orgao julgador"), "orgao"),
    (re.compile(r"data do julgamento"), "date"),
    (re.compile(r"data da publicacao"), "published"),
    (re.compile(r"ementa"), "ementa"),
    (re.compile(r"acordao\b"), "decisao"),
    (re.compile(r"decisao\b"), "full_text"),
    (re.compile(r"tese juridica"), "tese"),
    (re.compile(r"referencia legislativa"), "legislation"),
    (re.compile(r"jurisprudencia citada"), "precedents"),
)
_REGISTRO = re.compile(r"\d{4}/\d{7}-\d")
_BREAKS = re.compile(r"<br\s*/?>|</p>|</pre>", re.IGNORECASE)


def scon_rows(html: str) -> Rows:
    page = parse_html(_BREAKS.sub(lambda tag: f"{tag[0]}\n", html))
    rows: list[Row] = []
    field = None
    for node in page.css(".docTitulo, .docTexto"):
        text = node.text()
        if "docTitulo" in (node.attributes.get("class") or ""):
            field = next((name for title, name in _TITLES if title.match(flatten(one_line(text)))), None)
        elif field == "numero":
            registro = _REGISTRO.search(text)
            rows.append({"tribunal": "STJ", "numero": one_line(text), "registro": registro and registro[0]})
            field = None
        elif field and rows:
            rows[-1][field] = f"{rows[-1].get(field, '')}\n{text}"
    return ((f"result {number}", row) for number, row in enumerate(rows, 1))
