"""Each stage's rows, to and from pandas.

A row has the columns a person would filter on, and the whole item as JSON in `record`. The first row of a
document also has `header`: its details and canonical text.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import Any

import pandas as pd
from pydantic import TypeAdapter

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document, DocumentInfo
from legal_assets.core.held import Copy
from legal_assets.core.located import Line
from legal_assets.readers.asr import Segment
from legal_assets.statutes import ParsedText, Span

_HEADER = TypeAdapter(tuple[DocumentInfo, str])
_SPAN = TypeAdapter(Span)
_LINE = TypeAdapter(Line)
_SEGMENT = TypeAdapter(Segment)

_SPAN_COLUMNS = ("span_id", "device_type", "start", "end")
_CHUNK_COLUMNS = (
    *("chunk_id", "device_type", "article", "status", "text"),
    *("origin_type", "origin_reference", "origin_provision", "origin_reason"),
)
_LINE_COLUMNS = ("text", "engine", "confidence")
_SEGMENT_COLUMNS = ("text", "start_s", "end_s", "speaker_label", "confidence")

Pages = dict[int, list[Line]]


def lines_frame(scans: Mapping[str, Pages]) -> pd.DataFrame:
    """A page on which OCR found nothing has one row, with no record."""
    blank: list[Any] = [None] * (len(_LINE_COLUMNS) + 1)
    rows = [
        (source_id, page, *cells)
        for source_id, pages in scans.items()
        for page, lines in pages.items()
        for cells in [_cells(line, _LINE_COLUMNS, _LINE) for line in lines] or [blank]
    ]
    return pd.DataFrame(rows, columns=["source_id", "page", *_LINE_COLUMNS, "record"])


def lines_from(frame: pd.DataFrame) -> dict[str, Pages]:
    scans: dict[str, Pages] = {}
    for source_id, page, record in zip(frame.source_id, frame.page, frame.record, strict=True):
        lines = scans.setdefault(source_id, {}).setdefault(int(page), [])
        if isinstance(record, str):
            lines.append(_LINE.validate_json(record))
    return scans


def segments_frame(transcripts: Mapping[str, list[Segment]]) -> pd.DataFrame:
    rows = [
        (source_id, *_cells(segment, _SEGMENT_COLUMNS, _SEGMENT))
        for source_id, segments in transcripts.items()
        for segment in segments
    ]
    return pd.DataFrame(rows, columns=["source_id", *_SEGMENT_COLUMNS, "record"])


def segments_from(frame: pd.DataFrame) -> dict[str, list[Segment]]:
    transcripts: dict[str, list[Segment]] = {}
    for source_id, record in zip(frame.source_id, frame.record, strict=True):
        transcripts.setdefault(source_id, []).append(_SEGMENT.validate_json(record))
    return transcripts


def spans_frame(texts: Iterable[tuple[str, ParsedText]]) -> pd.DataFrame:
    parts = (
        (source_id, text.info, text.text, [_cells(span, _SPAN_COLUMNS, _SPAN) for span in text.spans])
        for source_id, text in texts
    )
    return _documents_frame(parts, _SPAN_COLUMNS)


def texts_from(frame: pd.DataFrame) -> Iterator[tuple[str, ParsedText]]:
    for source_id, info, text, records in _documents_in(frame):
        yield source_id, ParsedText(info, text, [_SPAN.validate_json(record) for record in records])


def chunks_frame(documents: Iterable[tuple[str, Document]]) -> pd.DataFrame:
    def cells(chunk: Chunk) -> list[Any]:
        return [*(getattr(chunk, name) for name in _CHUNK_COLUMNS), chunk.to_json()]

    parts = ((source_id, d.info, d.text, list(map(cells, d.chunks))) for source_id, d in documents)
    return _documents_frame(parts, _CHUNK_COLUMNS)


def documents_from(frame: pd.DataFrame) -> Iterator[tuple[str, Document]]:
    for source_id, info, text, records in _documents_in(frame):
        yield source_id, Document(info, text, [Chunk.from_json(record) for record in records])


def _cells(item: Any, columns: Sequence[str], adapter: TypeAdapter[Any]) -> list[Any]:
    return [*(getattr(item, name) for name in columns), adapter.dump_json(item).decode()]


def _documents_frame(
    documents: Iterable[tuple[str, DocumentInfo, str, list[list[Any]]]], columns: Sequence[str]
) -> pd.DataFrame:
    rows = [
        (source_id, info.document_id, *cells, None if number else _HEADER.dump_json((info, text)).decode())
        for source_id, info, text, items in documents
        for number, cells in enumerate(items)
    ]
    return pd.DataFrame(rows, columns=["source_id", "document_id", *columns, "record", "header"])


def _documents_in(frame: pd.DataFrame) -> Iterator[tuple[str, DocumentInfo, str, list[str]]]:
    numbers = accumulate(map(int, frame.header.notna()))
    rows = zip(numbers, frame.source_id.tolist(), frame.header.tolist(), frame.record.tolist(), strict=True)
    for _, group in groupby(rows, key=lambda row: row[0]):
        (_, source_id, header, first), *rest = group
        info, text = _HEADER.validate_json(header)
        yield source_id, info, text, [first, *(row[3] for row in rest)]


def copies_frame(copies: Iterable[Copy]) -> pd.DataFrame:
    rows = [(copy.source_id, copy.document_id, copy.version, copy.chunk_count) for copy in copies]
    return pd.DataFrame(rows, columns=["source_id", "document_id", "version", "chunks"])
