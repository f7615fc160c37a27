"""What the held copies say of one provision."""

from collections.abc import Sequence
from typing import NamedTuple

from legal_assets.core.chunk import Chunk
from legal_assets.core.effect import Effect
from legal_assets.core.held import Copy, Held
from legal_assets.core.ids import SpanId
from legal_assets.references.ids import act_year
from legal_assets.statutes.effects.wording import quoted_place


class Change(NamedTuple):
    """An effect, with the copy of the act that has it."""

    by: Copy
    effect: Effect


def date_of(copy: Copy) -> str:
    """ISO, or the year alone, or empty."""
    return copy.date or str(act_year(copy.document_id) or "")


class Facts(NamedTuple):
    """Only from copies that the caller may see and believe."""

    held: Held
    # What it does to other acts.
    effects: Sequence[Effect] = ()
    # What other acts do to it, oldest first.
    changes: Sequence[Change] = ()
    # For quoted text, the same provision in its own act's copy.
    own_printing: Chunk | None = None


def provision_of(held: Held) -> tuple[str, SpanId] | None:
    """The act that the text belongs to, and its place there. Quoted text is the other act's."""
    chunk = held.chunk
    if not chunk.structure.quoted:
        return chunk.document_id, chunk.span_id.base
    return (chunk.origin_reference, quoted_place(chunk) or SpanId()) if chunk.origin_reference else None


def reaches(effect: Effect, span_id: SpanId, division: SpanId | None = None) -> bool:
    """`division` is the id of the chapter or section that holds the provision."""
    target, through = effect.target_provision, effect.through
    if any(map(span_id.is_within, effect.excepted)):
        return False
    if target is None:
        return True
    if effect.kind != "repeals" or effect.caput_only:
        return span_id == target
    places = filter(None, (span_id, division))
    return any(place.in_range(target, through) if through else place.is_within(target) for place in places)
