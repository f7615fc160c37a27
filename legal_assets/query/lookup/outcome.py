"""What looking one thing up comes to."""

from dataclasses import dataclass, field
from typing import Literal

from legal_assets.core.held import Held

LookupStatus = Literal["found", "not_found", "mismatch", "ambiguous", "not_covered"]
# What is wrong, where the status alone does not tell.
Finding = Literal["impossible", "other_act", "figure", "void"]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """What the writer probably meant to cite."""

    target: str
    label: str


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
    finding: Finding | None = None
    suggestion: Suggestion | None = None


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


def live_text(outcome: Outcome) -> list[Held]:
    """What was cited, under its lead-ins and with those of its parts that are not dead."""
    lead_ins = above(outcome.asked[0], outcome.around) if outcome.asked else []
    parts = [one for one in outcome.parts if one.chunk.status not in ("superseded", "revoked", "vetoed")]
    return [*lead_ins, *outcome.asked, *parts]
