"""When a change began to hold, and when a medida provisória ceased to."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

from legal_assets.core.history import ALWAYS, Calendar, Noted, Timing, When
from legal_assets.core.ids import SpanId
from legal_assets.references.ids import act_title, act_year, is_provisional
from legal_assets.timeline.facts import Change, Facts, OwnCopy

_DAY = timedelta(days=1)
# An act that is not held may have had a vacatio: the LINDB's, or a long one where the publisher flags it.
_USUAL_VACATIO, _FLAGGED_VACATIO = 45 * _DAY, 366 * _DAY
_LONGEST_VACATIO = 2 * _FLAGGED_VACATIO
# Constituição, art. 62, §§ 3º and 7º: sixty days, extended once.
_TERM_DAYS = 120
FIRST_TERM = 60 * _DAY
# § 12: it holds on while its conversion awaits sanction, which takes up to fifteen working days.
AWAITING_SANCTION = 30 * _DAY


class Term(NamedTuple):
    """`ends` is the first day without the medida provisória."""

    ends: When
    fate: Literal["lapsed", "converted", "unknown"]
    # The law that converted it, and whether that is held.
    law: str | None = None
    law_is_held: bool = False


def start_of_change(facts: Facts, change: Change) -> When:
    effect, year = change.effect, act_year(change.by.document_id)
    calendar = facts.calendars.get(change.by.document_id) or Calendar(When.in_year(year) if year else ALWAYS)
    return calendar.start(Timing(None, effect.effective_on, effect.certain))


def start_of_own_text(own: OwnCopy, place: SpanId) -> When:
    start = own.calendar.start(own.calendar.timing_at(place))
    if start.exact:
        return start
    # An event that its force hangs on is taken to have come, in time. A warning says so.
    surely = min(own.read_on, start.earliest + _LONGEST_VACATIO)
    return start.not_after(When.on(max(surely, start.earliest)))


def start_of_note(facts: Facts, own: OwnCopy, noted: Noted) -> When:
    """Where none of the act's own effects tells."""
    if calendar := facts.calendars.get(noted.act or ""):
        timings = [calendar.timing_at(SpanId()), *(rule.timing for rule in calendar.rules if rule.scope)]
        starts = [calendar.start(timing) for timing in timings]
        start = When(min(one.earliest for one in starts), max(one.latest for one in starts))
        if start.exact:
            return start
    else:
        usual = timedelta() if is_provisional(noted.act) else _USUAL_VACATIO
        wait = _FLAGGED_VACATIO if noted.deferred else usual
        start = When(noted.dated.earliest, min(noted.dated.latest, own.read_on) + wait)
    return start.not_before(own.calendar.published).not_after(When.on(own.read_on))


def why_undated(facts: Facts, noted: Noted) -> str:
    if noted.act is None:
        return "a cópia mostra uma alteração sem identificar a norma que a fez"
    title, dated = act_title(noted.act), noted.dated
    if noted.act in facts.calendars:
        return f"não foi possível ler em {title} quando esta alteração entrou em vigor"
    known = "a data, mas não a vigência" if dated.exact else "só o ano"
    return f"{title} não está no acervo, e a nota dá {known}"


def term_of(facts: Facts, act: str, published: When, *, lapsed: bool = False) -> Term:
    calendar, law = facts.calendars.get(act), facts.conversions.get(act)
    published = calendar.published if calendar else published
    late = _DAY if calendar and published.exact and not calendar.gazetted else timedelta()
    ends = When(_term_ends(published.earliest, july=False), _term_ends(published.latest + late, july=True))
    if lapsed or (calendar and calendar.lapsed):
        return Term(ends, "lapsed")
    if law and law.document_id in facts.calendars:
        return Term(facts.calendars[law.document_id].published, "converted", law.document_id, True)
    ends = When(ends.earliest, ends.latest + AWAITING_SANCTION)
    if calendar and calendar.converted_by:
        return Term(
            When(published.earliest + FIRST_TERM, ends.latest), "converted", calendar.converted_by.act
        )
    return Term(ends, "unknown")


def _term_ends(published: date, *, july: bool) -> date:
    """The term stops while Congress is in recess (§ 4º). That of July is not taken in every year."""
    day, counted = published, 0
    while counted < _TERM_DAYS:
        moment = day.month, day.day
        counted += not (moment >= (12, 23) or moment <= (2, 1) or (july and (7, 18) <= moment <= (7, 31)))
        day += _DAY
    return day
