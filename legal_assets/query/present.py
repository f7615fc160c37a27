"""Held chunks as the JSON that `search` and `show` return."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, Field

from legal_assets.core.held import Amount, Copy, Held
from legal_assets.query.citations import cite
from legal_assets.query.standing import COMPLETES_ITS_PARENT, lead_ins
from legal_assets.storage.library import Library


class UpdatedAmount(BaseModel, serialize_by_alias=True):
    printed: str
    current: str = Field(description="What held on the day, as the decree prints it.")
    by: str
    from_: str | None = Field(alias="from")

    @classmethod
    def of(cls, amount: Amount) -> "UpdatedAmount":
        return cls.model_validate(asdict(amount) | {"from": amount.first_day})


def present(library: Library, held: Sequence[Held]) -> list[dict[str, Any]]:
    """Call `with_standing` first: the status, links and label rest on it."""
    ancestors = _ancestors(library, [one for one in held if not one.validity.place]) | lead_ins(library, held)
    return [
        {
            **one.chunk.to_dict(),
            **asdict(one.copy.labels),
            "title": one.copy.title,
            "speaker_name": one.speaker_name,
            "masked": one.masked,
            "lead_in": [
                {"chunk_id": parent.chunk.chunk_id, "text": parent.chunk.live_text or parent.chunk.text}
                for parent in ancestors.get(one.key, ())
            ],
            "links": [asdict(link) for link in one.links],
            "warnings": one.warnings,
            "valid_from": one.validity.valid_from,
            "valid_to": one.validity.valid_to,
            "amounts": [UpdatedAmount.of(amount).model_dump() for amount in one.validity.amounts],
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
    while tops := {key: top for key, top in tops.items() if top.chunk.device_type in COMPLETES_ITS_PARENT}:
        parents = library.parents(tops.values())
        tops = {
            key: parents[top.key]
            for key, top in tops.items()
            if top.key in parents and parents[top.key].chunk.structure.block == top.chunk.structure.block
        }
        for key, parent in tops.items():
            ancestors[key].insert(0, parent)
    return ancestors
