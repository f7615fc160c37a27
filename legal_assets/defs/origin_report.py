"""What a data engineer sees of origin: numbers to plot, the external blocks, and the parser's doubts."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import dagster as dg

from legal_assets.core.document import Document, FindingKind
from legal_assets.defs.stage import check_none, table

ORIGIN_CHECKS = {
    "external_material_report": "External chunks by act and rule. Warns of those of low confidence.",
    "amending_clauses_have_blocks": "Every amending clause is followed by the text it inserts.",
    "blocks_have_targets": "Every quoted block names the act it belongs to.",
    "articles_are_in_sequence": "No article is missing from an act's own numbering.",
    "everything_was_read": "No page, line, picture or column of a file was left unread.",
    "parser_is_sure": "No act's jurisdiction, issuer, number or label had to be guessed.",
}
_CHECK_OF: dict[FindingKind, str] = {
    "clause_without_block": "amending_clauses_have_blocks",
    "block_without_target": "blocks_have_targets",
    "article_gap": "articles_are_in_sequence",
    "unread": "everything_was_read",
    "skipped": "everything_was_read",
    "doubt": "parser_is_sure",
}


def origin_metadata(documents: Sequence[Document], stats: dict[str, Any]) -> dict[str, Any]:
    blocks = [block for document in documents for block in _external_blocks(document)]
    return {
        "origin_stats": dg.MetadataValue.json(stats),
        "total_chunks": stats["total"],
        "self_chunks": stats["self"],
        "external_chunks": stats["external"],
        "external_share": stats["external"] / max(stats["total"], 1),
        "external_block_count": len(blocks),
        "external_blocks": table(blocks),
    }


def origin_checks(documents: Sequence[Document]) -> list[dg.AssetCheckResult]:
    found: dict[str, list[dict[str, Any]]] = {name: [] for name in _CHECK_OF.values()}
    for document in documents:
        for finding in (one for one in document.info.findings if one.kind in _CHECK_OF):
            row = {"document": document.info.document_id, "span": finding.span_id, "detail": finding.detail}
            found[_CHECK_OF[finding.kind]].append(row)
    return [_external_report(documents), *(check_none(name, rows) for name, rows in found.items())]


def _external_report(documents: Sequence[Document]) -> dg.AssetCheckResult:
    external = [chunk for document in documents for chunk in document.chunks if chunk.is_external_material]
    counts = Counter(
        (c.document_id, c.origin_reference, c.origin_reason, c.origin_confidence) for c in external
    )
    columns = ("document", "belongs_to", "rule", "confidence")
    rows = [dict(zip(columns, key, strict=True), chunks=count) for key, count in counts.most_common()]
    doubtful = [row for row in rows if row["confidence"] == "low"]
    return dg.AssetCheckResult(
        check_name="external_material_report",
        passed=not doubtful,
        severity=dg.AssetCheckSeverity.WARN,
        metadata={
            "external_chunks": len(external),
            "by_act_and_rule": table(rows),
            "doubtful": table(doubtful),
        },
    )


def _external_blocks(document: Document) -> list[dict[str, Any]]:
    external = (chunk for chunk in document.chunks if chunk.is_external_material)
    blocks = [list(run) for _, run in groupby(external, lambda c: (c.structure.block, c.origin_reference))]
    return [
        {
            "document": document.info.document_id,
            "article": chunks[0].article,
            "belongs_to": chunks[0].origin_reference,
            "name": chunks[0].origin_reference_name,
            "first": next((c.origin_provision for c in chunks if c.origin_provision), None),
            "chunks": len(chunks),
            "rule": chunks[0].origin_reason,
        }
        for chunks in blocks
    ]
