"""A provision's events as periods that tile time, and which of them held on a day."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from legal_assets.core.chunk import Status
from legal_assets.core.history import ALWAYS, When
from legal_assets.core.ids import SpanId
from legal_assets.references.ids import act_title, act_year, agreeing, is_provisional
from legal_assets.timeline.dating import AWAITING_SANCTION, FIRST_TERM, Term, start_of_own_text, term_of
from legal_assets.timeline.events import LIVE, Event
from legal_assets.timeline.facts import Facts, Printed
from legal_assets.timeline.merge import Merge, Unapplied

_NEVER = When.on(date.max)


class Period(NamedTuple):
    """From its event's start until `end`, which is the first day of the next."""

    event: Event
    end: When

    @property
    def valid_from(self) -> str | None:
        day = self.event.start.exact
        return day.isoformat() if day and not self.never_held else None

    @property
    def valid_to(self) -> str | None:
        day = self.end.exact
        return (
            (day - timedelta(days=1)).isoformat() if day and day != date.max and not self.never_held else None
        )

    @property
    def never_held(self) -> bool:
        return self.end.latest <= self.event.start.earliest


class State(NamedTuple):
    """A provision on one day. `possible` has several periods where the held acts cannot choose among them."""

    status: Status
    shown: Period
    possible: tuple[Period, ...]
    doubts: tuple[str, ...] = ()


class _Periods(Mapping[SpanId, list[Period]]):
    """Each provision's are worked out when they are first asked for."""

    def __init__(self, facts: Facts, events: dict[SpanId, list[Event]]) -> None:
        self._facts, self._events = facts, events
        self._known: dict[SpanId, list[Period]] = {}

    def __getitem__(self, place: SpanId) -> list[Period]:
        if place not in self._known:
            self._known[place] = _periods(self._facts, place, self._events[place])
        return self._known[place]

    def __iter__(self) -> Iterator[SpanId]:
        return iter(self._events)

    def __len__(self) -> int:
        return len(self._events)


class History:
    """Of the articles that the facts cover."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        merge = Merge(facts)
        self.unapplied: list[Unapplied] = merge.unapplied
        self.reaches = merge.noted.reaches
        self.periods = _Periods(facts, {place: events for place, events in merge.events.items() if events})
        self.places: dict[Printed, list[SpanId]] = {}
        for place, events in merge.events.items():
            for printed in {one for event in events for one in event.printed}:
                self.places.setdefault(printed, []).append(place)

    def in_reading_order(self) -> list[SpanId]:
        """The own copy's articles as it prints them, and each new one after the one numbered below it."""
        printed = [step.place.article for step in self.facts.own.steps] if self.facts.own else []
        articles = list(dict.fromkeys(printed))
        for new in sorted(
            {place.article for place in self.periods}.difference(articles), key=lambda one: one.order
        ):
            below = [
                one
                for one in articles
                if one.has_article and one.parent == new.parent and one.order < new.order
            ]
            articles.insert(
                articles.index(max(below, key=lambda one: one.order)) + 1 if below else len(articles), new
            )
        turn = {article: at for at, article in enumerate(articles)}
        return sorted(self.periods, key=lambda place: (turn[place.article], place.base.order))

    def on(self, day: date, place: SpanId) -> State:
        periods = self.periods[place]
        possible = tuple(
            one for one in periods if one.event.start.earliest <= day < one.end.latest and not one.never_held
        )
        begun = [one for one in possible if one.event.start.latest <= day and one.event.status != "not_yet"]
        shown = (begun or possible)[-1]
        if len({(one.event.status, one.event.wording) for one in possible}) == 1:
            return State(shown.event.status, shown, possible)
        doubts = (one.event.undated for one in possible[1:] if one.event.undated)
        return State("unknown", shown, possible, tuple(dict.fromkeys(doubts)))


def _periods(facts: Facts, place: SpanId, events: list[Event]) -> list[Period]:
    events = list(_with_returns(_with_text(events)))
    if facts.own:
        commences = start_of_own_text(facts.own, place)
        events = list(_from_commencement(events, commences))
    events = _in_order([*_before(facts, place, events[0]), *events, *_lapse_of_act(facts, events[-1])])
    return [
        Period(one, after.start if after else _NEVER)
        for one, after in zip(events, [*events[1:], None], strict=True)
    ]


def _from_commencement(events: list[Event], commences: When) -> Iterator[Event]:
    """No wording holds before the act itself does, though a veto is lifted at once."""
    for before, event in zip([None, *events], events, strict=False):
        start = event.start.not_before(commences)
        if event.status not in LIVE or start == event.start:
            yield event
            continue
        if before and before.status == "vetoed":
            yield replace(event, status="not_yet")
        is_its_own = start.latest > commences.latest
        undated = event.undated if is_its_own else "a cópia não dá o dia da entrada em vigor"
        yield replace(event, start=start, undated=None if start.exact else undated)


def _with_text(events: list[Event]) -> list[Event]:
    """A repeal shows the text that it took away, unless the act's own copy prints a notice in its place."""
    filled: list[Event] = []
    for event in events:
        before = filled[-1].printed if filled and event.status not in ("in_force", "vetoed") else ()
        printed = (*before, *event.printed) if event.change else (*event.printed, *before)
        filled.append(replace(event, printed=printed) if before else event)
    return filled


def _before(facts: Facts, place: SpanId, first: Event) -> Iterator[Event]:
    yield Event(ALWAYS, "not_yet", first.printed)
    if not first.new:
        start = start_of_own_text(facts.own, place) if facts.own else _year_of(facts.act)
        title = act_title(first.by) if first.by else None
        giver = f" {agreeing('à', 'ao', title)}" if title else ""
        reason = (
            f"o acervo não tem a redação anterior{giver}, e o texto mostrado é posterior. "
            f"Falta a publicação original de {act_title(facts.act)}"
        )
        yield Event(
            start,
            "unknown",
            first.printed,
            reason=first.reason if first.misfit else reason,
            misfit=first.misfit,
        )


def _year_of(act: str) -> When:
    year = act_year(act)
    return When.on(date(year, 1, 1)) if year else ALWAYS


def _with_returns(events: list[Event]) -> Iterator[Event]:
    """When a medida provisória ends and no law takes its words up, what stood before it returns."""
    standing: Event | None = None
    for event, after in zip(events, [*events[1:], None], strict=True):
        yield event
        if event.term is None:
            standing = event
            continue
        is_taken_up = after and after.start.earliest <= event.term.ends.latest + AWAITING_SANCTION
        if event.term.fate != "lapsed" and after and (is_taken_up or after.by == event.term.law):
            continue
        yield _after_term(event, event.term, standing)


def _after_term(event: Event, term: Term, standing: Event | None) -> Event:
    title = act_title(event.by or "")
    ended = replace(
        event, start=term.ends, term=None, undated=f"o acervo não dá o dia em que a {title} deixou de valer"
    )
    if term.fate == "unknown":
        reason = f"terminou o prazo da {title}, e o acervo não diz se ela foi convertida em lei ou caducou"
        return replace(
            standing or event, start=term.ends, status="unknown", term=None, undated=reason, reason=reason
        )
    if term.fate == "converted" and not term.law_is_held:
        law = act_title(term.law) if term.law else "lei"
        reason = f"a {title} foi convertida na {law}, que não está no acervo e pode ter mudado o texto"
        return replace(ended, status="unknown", undated=reason, reason=reason)
    reason = f"a {title} perdeu a eficácia"
    if term.law:
        reason = f"a {act_title(term.law)} converteu a {title} sem manter esta alteração"
    if standing is None:
        return replace(ended, status="revoked", wording=None, reason=reason)
    return replace(standing, start=term.ends, undated=ended.undated, reason=f"voltou a valer quando {reason}")


def _lapse_of_act(facts: Facts, last: Event) -> Iterator[Event]:
    """Whatever its fate, a medida provisória's own text ends with its term."""
    if facts.own is None or not is_provisional(facts.act) or last.status not in LIVE:
        return
    term = term_of(facts, facts.act, facts.own.calendar.published)
    law = f"na {act_title(term.law)}" if term.law else "em lei"
    reasons = {
        "lapsed": "a medida provisória perdeu a eficácia",
        "converted": f"a medida provisória foi convertida {law}",
        "unknown": "terminou o prazo da medida provisória, que caducou ou foi convertida em lei",
    }
    undated = "o acervo não dá o dia em que a medida provisória deixou de valer"
    yield Event(term.ends, "revoked", last.printed, by=term.law, undated=undated, reason=reasons[term.fate])


def _in_order(events: list[Event]) -> list[Event]:
    """Their order is known even where their days are not, and so each narrows its neighbours' days."""
    starts = [event.start for event in events]
    for at in reversed(range(len(starts) - 1)):
        starts[at] = starts[at].not_after(When.on(starts[at + 1].latest))
    for at in range(1, len(starts)):
        starts[at] = starts[at].not_before(When.on(starts[at - 1].earliest))
        # Congress seldom converts a medida provisória within its first term.
        if is_provisional(events[at - 1].by) and (published := starts[at - 1].exact) and not starts[at].exact:
            starts[at] = starts[at].not_before(When.on(min(published + FIRST_TERM, starts[at].latest)))
    return [
        one if one.start == start else replace(one, start=start)
        for one, start in zip(events, starts, strict=True)
    ]
