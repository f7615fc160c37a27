"""The citation payload and filter fields that every index row carries."""

from typing import Any, Protocol

from legal_assets.core.held import Held


class SearchIndex(Protocol):
    name: str

    def write(self, held: list[Held]) -> None:
        """Adds these chunks, or replaces their rows. They are searchable on return."""

    def delete(self, row_counts: dict[str, int]) -> None:
        """Deletes the rows of these versions."""

    def count(self, versions: list[str] | None = None) -> int: ...

    def drop(self) -> None: ...


def filter_fields(held: Held) -> dict[str, Any]:
    """All that a `Condition` may name."""
    chunk, labels = held.chunk, held.copy.labels
    return {
        "version": held.copy.version,
        "project": labels.project,
        "tags": list(labels.tags),
        "setor": labels.setor,
        "tema": labels.tema,
        "lang": chunk.lang,
        "sensitivity": labels.sensitivity,
        "document_id": chunk.document_id,
        "kind": held.copy.kind,
        "status": chunk.status,
        "is_external_material": chunk.is_external_material,
    }


def index_row(held: Held) -> dict[str, Any]:
    return {**held.chunk.to_dict(), "id": held.key, "title": held.copy.title, **filter_fields(held)}
