"""What the held copies say of one act. Only copies that the caller may see and believe are among them."""

from collections.abc import Mapping, Sequence, Set
from datetime import date, timedelta
from typing import NamedTuple

from legal_assets.core.effect import Effect
from legal_assets.core.held import Copy, Held
from legal_assets.core.history import Calendar, Step
from legal_assets.core.ids import SpanId
from legal_assets.references.ids import act_year
from legal_assets.statutes.effects.wording import quoted_place


class Change(NamedTuple):
    """An effect, with the copy of the act that has it."""

    by: Copy
    effect: Effect


class Printed(NamedTuple):
    """A chunk of some copy."""

    version: str
    span_id: SpanId


class OwnCopy(NamedTuple):
    copy: Copy
    calendar: Calendar
    steps: Sequence[Step]

    @property
    def read_on(self) -> date:
        """All that it prints had happened by then. The day before, since clocks differ by zone."""
        return date.fromisoformat(self.copy.read_at[:10]) - timedelta(days=1)


class Facts(NamedTuple):
    """For all of the act, or for some of its articles."""

    act: str
    own: OwnCopy | None
    # The first publication, where `own` is a compiled copy that leaves former wordings out.
    first: OwnCopy | None = None
    changes: Sequence[Change] = ()
    # Of the held acts that notes and changes name.
    calendars: Mapping[str, Calendar] = {}
    # The held laws that converted medidas provisórias, under the ids of those.
    conversions: Mapping[str, Copy] = {}


def narrowed(facts: Facts, spans: Set[str]) -> Facts:
    """Enough to judge the text at these ids. Within an article that another act changes, all may matter."""
    targets = (
        SpanId(one.effect.target_provision or "") for one in facts.changes if one.effect.kind != "repeals"
    )
    changed = {target.article for target in targets}

    def of(own: OwnCopy | None) -> OwnCopy | None:
        if own is None or any(one.effect.kind == "renumbers" for one in facts.changes):
            return own
        places = {step.place for step in own.steps if step.place in spans or not spans.isdisjoint(step.spans)}
        kept = [
            step for step in own.steps if step.place in places or (changed and step.place.article in changed)
        ]
        return own._replace(steps=kept)

    return facts._replace(own=of(facts.own), first=of(facts.first))


def date_of(copy: Copy) -> str:
    """ISO, or the year alone, or empty."""
    return copy.date or str(act_year(copy.document_id) or "")


def precedes(date: str, other: str) -> bool:
    """Either may be a year alone, or empty: what cannot be ordered does not precede."""
    length = min(len(date), len(other))
    return date[:length] < other[:length]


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
        return effect.kind == "repeals"
    if effect.kind != "repeals" or effect.caput_only:
        return span_id == target
    places = filter(None, (span_id, division))
    return any(place.in_range(target, through) if through else place.is_within(target) for place in places)
