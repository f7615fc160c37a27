"""Held chunks as the JSON that `search` and `show` return."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from legal_assets.core.held import Copy, Held
from legal_assets.query.citations import cite
from legal_assets.storage.library import Library

# An alínea cannot be read without its inciso and caput.
_COMPLETES_ITS_PARENT = {"paragrafo", "inciso", "alinea", "item", "pena"}


def present(library: Library, held: Sequence[Held]) -> list[dict[str, Any]]:
    """Call `with_standing` first: the status, links and label rest on it."""
    ancestors = _ancestors(library, held)
    return [
        {
            **one.chunk.to_dict(),
            **asdict(one.copy.labels),
            "title": one.copy.title,
            "speaker_name": one.speaker_name,
            "masked": one.masked,
            "lead_in": [
                {"chunk_id": parent.chunk.chunk_id, "text": parent.chunk.live_text or parent.chunk.text}
                for parent in ancestors[one.key]
            ],
            "links": [asdict(link) for link in one.links],
            "warnings": one.warnings,
            "copy": describe_copy(one.copy),
            "citation": cite(one).model_dump(mode="json"),
        }
        for one in held
    ]


def describe_copy(copy: Copy) -> dict[str, Any]:
    return {
        "version": copy.version,
        "source": copy.file_name,
        "read_at": copy.read_at,
        "edition": copy.edition,
        "amended_through": copy.amended_through,
    }


def _ancestors(library: Library, held: Sequence[Held]) -> dict[str, list[Held]]:
    """From the caput down, for each chunk. One query a level."""
    ancestors: dict[str, list[Held]] = {one.key: [] for one in held}
    tops = {one.key: one for one in held}
    while tops := {key: top for key, top in tops.items() if top.chunk.device_type in _COMPLETES_ITS_PARENT}:
        parents = library.parents(tops.values())
        tops = {
            key: parents[top.key]
            for key, top in tops.items()
            if top.key in parents and parents[top.key].chunk.structure.block == top.chunk.structure.block
        }
        for key, parent in tops.items():
            ancestors[key].insert(0, parent)
    return ancestors
