"""The claims and citations of the stored queries as one flat table, for BI tools."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import BinaryIO, Literal

from legal_assets.core.work import batched
from legal_assets.query.audit.reading import stored_queries
from legal_assets.query.audit.recording import Json
from legal_assets.query.reader import Reader

ExportFormat = Literal["csv", "parquet"]

_OF_QUERY = ("query_id", "asked_at", "kind", "caller", "index_version", "withheld")
_OF_CITATION = (
    "type",
    "project",
    "doc_id",
    "unit_id",
    "label",
    "status",
    "page",
    "time_range",
    "quote",
    "note",
)
COLUMNS = (*_OF_QUERY, "question", "claim_index", "claim", "citation_index", *_OF_CITATION)
_INTEGERS = ("claim_index", "citation_index", "page")
# A spreadsheet would run a cell that starts like this as a formula.
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+@＝＋＠－-]")


def export(reader: Reader, target: BinaryIO, kind: ExportFormat, since: date | None = None) -> int:
    """One row for each claim and citation, or one for a query with no claim. Gives the number of rows."""
    reader.access.require("audit")
    rows = (
        {column: row.get(column) for column in COLUMNS}
        for query in stored_queries(reader, since.isoformat() if since else "")
        for row in _rows(query)
    )
    return _write_csv(rows, target) if kind == "csv" else _write_parquet(rows, target)


def _rows(query: Json) -> list[Json]:
    request = query["request"]
    about = {name: query[name] for name in _OF_QUERY}
    about["question"] = request.get("question") or request.get("pergunta")
    claims = _answer_claims(query) if query["kind"] == "ask" else _argument_claims(query)
    return [claim | about for claim in claims] or [about]


def _answer_claims(query: Json) -> Iterator[Json]:
    for position, claim in enumerate(query.get("claims", ())):
        for number in claim["citations"]:
            indexes = {"claim_index": position, "citation_index": number}
            yield query["citations"][number] | indexes | {"claim": claim["text"]}


def _argument_claims(query: Json) -> Iterator[Json]:
    parts = ("argument_steps", "counter_arguments", "temporal_strength")
    criteria = dict(enumerate(claim["criterion"] for part in parts for claim in query.get(part, ())))
    if anchor := query.get("anchor_decision"):
        criteria[len(criteria)] = anchor["processo"]
    for number, source in enumerate(query.get("provenance", ())):
        yield {
            "claim_index": source["claim_index"],
            "claim": criteria.get(source["claim_index"]),
            "citation_index": number,
            "type": source["graph_node_type"],
            "unit_id": source["graph_node_id"],
            "label": source["source_decision"],
            "quote": source["quote"],
        }


def _write_csv(rows: Iterable[Json], target: BinaryIO) -> int:
    # Excel reads accents rightly only after a byte-order mark.
    text = io.TextIOWrapper(target, encoding="utf-8-sig", newline="")
    # Quoting every cell keeps a semicolon from starting a new one where that is the list separator.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    count = 0
    for row in rows:
        writer.writerow(map(_inert, row.values()))
        count += 1
    text.detach()
    return count


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _write_parquet(rows: Iterable[Json], target: BinaryIO) -> int:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    schema = pa.schema((name, pa.int32() if name in _INTEGERS else pa.string()) for name in COLUMNS)
    count = 0
    with ParquetWriter(target, schema) as writer:
        for group in batched(rows, 20_000):
            writer.write_table(pa.Table.from_pylist(group, schema))
            count += len(group)
    return count
