"""What happened to a provision, and when. Those that an act's own copy tells of are made here."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import timedelta

from legal_assets.core.chunk import Status
from legal_assets.core.effect import Effect
from legal_assets.core.history import Noted, Step, When
from legal_assets.core.ids import SpanId
from legal_assets.references.ids import is_provisional
from legal_assets.timeline.dating import Term, start_of_change, start_of_note, term_of, why_undated
from legal_assets.timeline.facts import Change, Facts, OwnCopy, Printed, reaches

LIVE: tuple[Status, ...] = ("in_force", "unknown")
# Congress has thirty days to vote on a veto, and often takes months.
_OVERRIDING = timedelta(days=365)


@dataclass(frozen=True, slots=True)
class Event:
    start: When
    # From then on. `superseded` means that the text left this place.
    status: Status
    # The chunks that print it, the one to show first. With none, the text is that of the event before.
    printed: tuple[Printed, ...] = ()
    wording: str | None = None
    by: str | None = None
    # Set where only the amending act tells of it, and the act's own copy does not.
    change: Change | None = None
    # The place held nothing before.
    new: bool = False
    term: Term | None = None
    # Why `start` is not one day, and why the status is what it is.
    undated: str | None = None
    reason: str | None = None
    # It rewords a provision that the held text does not have.
    misfit: bool = False


class NotedEvents:
    """Dates the steps of a copy, by the amending act where that is held, or else by the editor's note."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        steps = facts.own.steps if facts.own else ()
        self._divisions = {step.place: step.division for step in steps}
        self._last = {step.place: step for step in steps}
        self._by_act: dict[str | None, list[Change]] = defaultdict(list)
        for change in facts.changes:
            self._by_act[change.by.document_id].append(change)
        # The changes, at each place, that a note has already told of.
        self.told: set[tuple[Change, SpanId]] = set()

    def reaches(self, effect: Effect, place: SpanId) -> bool:
        return reaches(effect, place.base, self._divisions.get(place.article))

    def of(self, own: OwnCopy, step: Step) -> Event:
        printed = tuple(Printed(own.copy.version, span) for span in step.spans)
        event = Event(own.calendar.published, step.status, printed, step.wording, new=step.new)
        calendar, told = own.calendar, None
        if step.by:
            calendar = self._facts.calendars.get(step.by.act or "") or calendar
            told = next((one for one in self._by_act[step.by.act] if self._tells(one.effect, step)), None)
            event = self._as_noted(event, own, step, step.by, told)
        if step.promulgated and not told:
            if calendar.promulgated and (step.by is None or step.by.act in self._facts.calendars):
                return replace(event, start=When.on(calendar.promulgated).not_before(event.start))
            start = When(event.start.earliest, min(event.start.latest, own.read_on) + _OVERRIDING)
            undated = "a cópia não diz quando as partes vetadas foram promulgadas"
            return replace(event, start=start.not_after(When.on(own.read_on)), undated=undated)
        return event

    def _as_noted(self, event: Event, own: OwnCopy, step: Step, by: Noted, told: Change | None) -> Event:
        start = start_of_note(self._facts, own, by)
        if told:
            self.told.add((told, step.place))
            stated = start_of_change(self._facts, told)
            start = stated if stated.exact else start
            event = replace(event, printed=event.printed + quoted_by(told) * bool(event.printed))
        event = replace(
            event, start=start, by=by.act, undated=None if start.exact else why_undated(self._facts, by)
        )
        if by.act is None or not is_provisional(by.act):
            return event
        # A copy that notes later years was compiled after the outcome was known, and marks a lapse.
        is_last = self._last.get(step.place) is step
        may_be_stale = is_last and int((own.copy.amended_through or "0")[:4]) <= by.dated.latest.year + 1
        if step.lapsed or may_be_stale:
            return replace(event, term=term_of(self._facts, by.act, by.dated, lapsed=step.lapsed))
        return event

    def _tells(self, effect: Effect, step: Step) -> bool:
        kinds = {"revoked": ("repeals",), "vetoed": ("vetoes",), "in_force": ("inserts", "rewrites")}
        return effect.kind in kinds.get(step.status, ()) and self.reaches(effect, step.place)


def quoted_by(change: Change) -> tuple[Printed, ...]:
    span = change.effect.quoted_span
    return (Printed(change.by.version, SpanId(span)),) if span else ()
