"""Located lines to spans, chunks and their origin. See docs/structure.md and docs/origin.md."""

from legal_assets.statutes.materialize import materialize
from legal_assets.statutes.parse import parse_spans
from legal_assets.statutes.quotations.origin import (
    OriginClassifier,
    OriginRule,
    classify_chunk_origins,
    classify_document,
    origin_stats,
)
from legal_assets.statutes.structure.tree import ParsedText, Span

__all__ = [
    "OriginClassifier",
    "OriginRule",
    "ParsedText",
    "Span",
    "classify_chunk_origins",
    "classify_document",
    "materialize",
    "origin_stats",
    "parse_spans",
]
