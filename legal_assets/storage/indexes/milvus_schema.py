"""The collection's fields, and the one place where values become filter expressions."""

import json
from collections.abc import Iterable
from typing import Any

from pymilvus import CollectionSchema, DataType, FieldSchema

from legal_assets.core.labels import MAX_LABEL_BYTES, MAX_TAGS
from legal_assets.storage.filters import Condition

_VARCHAR_BYTES = {
    "version": 16,
    "project": MAX_LABEL_BYTES,
    "setor": MAX_LABEL_BYTES,
    "tema": MAX_LABEL_BYTES,
    "sensitivity": 16,
    "lang": 8,
    "kind": 16,
    "title": 1024,
    "document_id": 2048,
    "span_id": 1024,
    "chunk_id": 4096,
    "node_id": 4096,
    "parent_id": 4096,
    "urn": 1024,
    "text": 65535,
    "device_type": 32,
    "article": 32,
    "status": 16,
    "media": 16,
    "section": 1024,
    "heading": 1024,
    "time_range": 32,
    "speaker_label": 32,
    "origin_type": 16,
    "origin_reference": 128,
    "origin_reference_name": 128,
    "origin_confidence": 8,
    "origin_reason": 256,
    "origin_provision": 256,
}
_OTHER_FIELDS = {
    "is_external_material": DataType.BOOL,
    **dict.fromkeys(("start", "end", "page"), DataType.INT64),
    **dict.fromkeys(("start_s", "end_s"), DataType.DOUBLE),
    **dict.fromkeys(("regions", "bbox", "page_size", "mentions", "decision"), DataType.JSON),
}


def collection_schema(dimension: int, model: str) -> CollectionSchema:
    fields = [
        FieldSchema("id", DataType.VARCHAR, max_length=32, is_primary=True),
        FieldSchema("vector", DataType.FLOAT_VECTOR, dim=dimension),
        FieldSchema(
            "tags",
            DataType.ARRAY,
            element_type=DataType.VARCHAR,
            max_capacity=MAX_TAGS,
            max_length=MAX_LABEL_BYTES,
        ),
        *(
            FieldSchema(name, DataType.VARCHAR, max_length=n, nullable=True)
            for name, n in _VARCHAR_BYTES.items()
        ),
        *(FieldSchema(name, kind, nullable=True) for name, kind in _OTHER_FIELDS.items()),
        # Milvus Lite cannot add a field, so whatever a later release needs goes here.
        FieldSchema("extra", DataType.JSON, nullable=True),
    ]
    return CollectionSchema(fields, description=f"Chunks embedded with {model}")


def milvus_row(row: dict[str, Any], vector: Any) -> dict[str, Any]:
    """Over-long text is cut to fit. The catalogue keeps it whole, and results are read from there."""
    return {
        "id": row["id"],
        "vector": vector,
        "tags": row["tags"],
        **{name: _cut(row[name], limit) for name, limit in _VARCHAR_BYTES.items()},
        **{name: row[name] for name in _OTHER_FIELDS},
    }


def filter_expression(conditions: Iterable[Condition]) -> str:
    return " and ".join(map(_clause, conditions))


def _clause(condition: Condition) -> str:
    # No stored label has a control character, and Milvus cannot parse every escape for one.
    values = [value for value in condition.values if isinstance(value, bool) or value.isprintable()]
    listed = json.dumps(values, ensure_ascii=False)
    if not values:
        return 'id == ""'
    return (
        f"array_contains_any(tags, {listed})"
        if condition.field == "tags"
        else f"{condition.field} in {listed}"
    )


def _cut(text: str | None, limit: int) -> str | None:
    # A Milvus server counts bytes.
    if text is None or len(text) * 4 <= limit:
        return text
    return text.encode()[:limit].decode(errors="ignore")
