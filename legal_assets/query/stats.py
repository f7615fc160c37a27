"""Counts of what the caller may see."""

from collections import Counter
from typing import Any

from sqlalchemy import select

from legal_assets.storage.library import Library
from legal_assets.storage.tables import copies


def stats(library: Library) -> dict[str, Any]:
    query = select(copies.c.kind, copies.c.origin_stats).where(library.visible)
    with library.engine.connect() as connection:
        rows = connection.execute(query).all()
    references: Counter[str] = Counter()
    for row in rows:
        references.update(row.origin_stats["external_refs"])
    return {
        "documents": len(rows),
        "chunks": sum(row.origin_stats["total"] for row in rows),
        "by_origin_type": {
            kind: sum(row.origin_stats[kind] for row in rows) for kind in ("self", "external")
        },
        "origin_references": dict(references.most_common()),
        "by_kind": dict(Counter(row.kind for row in rows).most_common()),
    }
