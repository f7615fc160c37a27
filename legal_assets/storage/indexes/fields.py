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


def index_row(held: Held) -> dict[str, Any]:
    labels = held.copy.labels
    return {
        **held.chunk.to_dict(),
        "id": held.key,
        "version": held.copy.version,
        "kind": held.copy.kind,
        "title": held.copy.title,
        "project": labels.project,
        "sensitivity": labels.sensitivity,
        "tags": list(labels.tags),
        "setor": labels.setor,
        "tema": labels.tema,
    }
