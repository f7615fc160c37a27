"""What looking one thing up comes to."""

from dataclasses import dataclass, field
from typing import Literal

from legal_assets.core.held import Held

LookupStatus = Literal["found", "not_found", "mismatch", "ambiguous", "not_covered"]


@dataclass(slots=True)
class Outcome:
    status: LookupStatus
    # The id of what was cited, held or not, and its name as it should be cited.
    target: str | None = None
    label: str | None = None
    # What was asked for, and what hangs from it.
    asked: list[Held] = field(default_factory=list)
    parts: list[Held] = field(default_factory=list)
    # The rest of the article, and its other wordings.
    around: list[Held] = field(default_factory=list)
    # The opening of each other decision that the citation fits as well.
    alike: list[Held] = field(default_factory=list)
    # What is held is another decision of the cited case.
    substitute: bool = False
    warnings: list[str] = field(default_factory=list)


def above(held: Held, around: list[Held]) -> list[Held]:
    """Its caput and the other provisions that it hangs from: the day's wording, where it has a history."""
    if held.validity.place:
        return [one for one in around if one.validity.place and held.place.is_within(one.place)]
    printed_with = (one for one in around if one.copy.version == held.copy.version)
    return [one for one in printed_with if held.chunk.span_id.is_within(one.chunk.span_id)]


def reading_turn(held: Held, first: Held) -> tuple[object, ...]:
    """Sorts what one reference leads to. A provision's wordings may come from several copies."""
    if first.copy.kind != "act":
        return held.copy.version, held.ordinal
    is_quoted_by_it = (
        held.chunk.span_id.block
        and held.copy.document_id == first.copy.document_id
        and not first.chunk.structure.quoted
    )
    return (held.chunk.span_id.host.order, held.ordinal) if is_quoted_by_it else (held.place.order, -1)
