"""Merging an act's own copy with its amending acts, into what happened to each provision, in order.

Dotted lines keep, a quoted unit replaces or inserts, a repeal removes. What does not fit is listed.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from legal_assets.core.chunk import Status
from legal_assets.core.effect import Effect
from legal_assets.core.history import Step
from legal_assets.core.ids import SpanId
from legal_assets.references.ids import act_year, is_provisional
from legal_assets.references.spans import provision_label, shifted
from legal_assets.timeline.dating import start_of_change, term_of
from legal_assets.timeline.events import LIVE, Event, NotedEvents, quoted_by
from legal_assets.timeline.facts import Change, Facts, Printed, date_of, precedes


class Unapplied(NamedTuple):
    change: Change
    reason: str


class Merge:
    def __init__(self, facts: Facts) -> None:
        self.events: dict[SpanId, list[Event]] = defaultdict(list)
        self.unapplied: list[Unapplied] = []
        self._facts, self._own = facts, facts.own
        self._is_whole = facts.own is not None and facts.own.copy.edition in ("original", "compiled")
        self.noted = NotedEvents(facts)
        self._changes = [
            one
            for one in sorted(facts.changes, key=self._turn)
            if one.effect.kind not in ("updates", "converts")
        ]
        self._add_own_copy()
        for change in self._changes:
            self._apply(change)
        self._add_falls()

    def _turn(self, change: Change) -> tuple[object, ...]:
        """Whatever the order of arrival. An act renumbers, then repeals, then gives its new text."""
        by, effect = change
        first = ("renumbers", "repeals")
        stage = first.index(effect.kind) if effect.kind in first else len(first)
        start = start_of_change(self._facts, change).earliest
        return start, date_of(by), len(by.document_id), by.document_id, stage, by.project

    def _add_own_copy(self) -> None:
        if self._own is None:
            return
        for step in self._own.steps:
            self.events[step.place].append(self.noted.of(self._own, step))
        if first := self._facts.first:
            for step in first.steps:
                events = self.events.get(step.place)
                if (events[0].by or not events[0].new) if events else self._dead_above(step.place):
                    self.events[step.place].insert(0, self.noted.of(first, step))

    def _apply(self, change: Change) -> None:
        effect = change.effect
        if effect.kind == "unread":
            self._leave_unread(change)
        elif not effect.certain and effect.effective_on:
            self._leave(change, f"Não aplicado, por ser parcial ou duvidoso: {effect.condition}.")
        elif effect.kind == "repeals":
            self._repeal(change)
        elif effect.kind == "renumbers":
            self._renumber(change)
        else:
            place = SpanId(effect.target_provision or "")
            if effect.kind != "vetoes":
                self._end_sole_paragraph(change, place)
            self._give(change, place)

    def _leave_unread(self, change: Change) -> None:
        effect, place = change.effect, SpanId(change.effect.target_provision or "")
        cause = "não é um dispositivo numerado" if effect.quoted_span else "a instrução não traz o novo texto"
        self._leave(change, f"Não aplicado: {cause}.")
        if self._is_live(place) and not self._own_copy_knows(change, self.events[place]):
            reason = f"{change.by.title} mudou palavras deste dispositivo sem transcrevê-lo"
            self.events[place].append(replace(self._event(change, "unknown"), reason=reason))

    def _event(self, change: Change, status: Status) -> Event:
        act, start = change.by.document_id, start_of_change(self._facts, change)
        undated = f"depende de condição ({change.effect.condition})" if not change.effect.certain else None
        return Event(
            start,
            status,
            by=act,
            change=change,
            term=term_of(self._facts, act, start) if is_provisional(act) else None,
            undated=None if start.exact else undated or f"a cópia de {change.by.title} não traz o dia",
        )

    def _give(self, change: Change, place: SpanId) -> None:
        effect, events = change.effect, self.events.get(place, [])
        if (change, place) in self.noted.told:
            return
        status: Status = "vetoed" if effect.kind == "vetoes" else "in_force"
        event = replace(self._event(change, status), printed=quoted_by(change), wording=effect.wording)
        if effect.kind == "vetoes" and events:
            return  # What stood there stays.
        if effect.kind == "entitles" and self._was_there_before(place.article, event):
            self._leave(change, "Não aplicado: é o título de uma divisão que já existia.")
        elif not events:
            self._insert(place, event, effect)
        elif alike := [
            at for at, one in enumerate(events) if _is_unexplained(one) and one.wording == effect.wording
        ]:
            events[alike[0]] = replace(event, printed=events[alike[0]].printed + event.printed, change=None)
        elif self._own_copy_knows(change, events):
            self._fill_gap(events, event, effect)
        elif (events[-1].wording, events[-1].status, events[-1].term) == (effect.wording, "in_force", None):
            events[-1] = replace(events[-1], printed=events[-1].printed + event.printed)
        else:
            events.append(event)
            self._doubt_omitted_parts(change, place)

    def _doubt_omitted_parts(self, change: Change, article: SpanId) -> None:
        """Editors take most such parts for gone, and some for kept: the act does not say."""
        if not change.effect.whole:
            return
        mentioned = [
            one.effect for one in self._changes if one.by == change.by and one.effect.target_provision
        ]
        reason = (
            f"{change.by.title} reescreveu o artigo sem esta parte e sem pontilhado: pode ter sido suprimida"
        )
        for place, events in self.events.items():
            is_part = place != article and place.is_within(article) and place.order > article.order
            is_omitted = is_part and not any(self.noted.reaches(effect, place) for effect in mentioned)
            if is_omitted and events[-1].status == "in_force" and events[-1].by != change.by.document_id:
                events.append(
                    replace(self._event(change, "unknown"), wording=events[-1].wording, reason=reason)
                )

    def _insert(self, place: SpanId, event: Event, effect: Effect) -> None:
        if self._is_whole and event.change and (reason := self._misfit(place, effect)):
            self._leave(event.change, f"Não aplicado: {reason}.")
            event = replace(event, status="unknown", reason=reason, misfit=True)
        is_new = effect.kind != "rewrites" or (self._is_whole and not self._dead_above(place))
        self.events[place].append(replace(event, new=is_new and not event.misfit))

    def _misfit(self, place: SpanId, effect: Effect) -> str | None:
        """An act that is not held may have added a lettered article, or a part of any."""
        article, last = place.article, self._own.calendar.last_article if self._own else 0
        is_absent = article not in self.events or self.events[article][0].misfit
        if is_absent and not article.leaf.letter:
            if article.leaf.position[0] < last and article.has_article:
                return None  # A gap in the copy's numbering.
            if article != place and effect.kind != "entitles":
                return f"o texto disponível não tem {provision_label(article)}"
        if effect.named and not self._dead_above(place):
            return f"o texto disponível não tem {provision_label(place)}"
        return None

    def _end_sole_paragraph(self, change: Change, place: SpanId) -> None:
        """An article cannot have both. A new § 1º takes its place; beside a § 2º or dots, it is the § 1º."""
        sole, first, second = (SpanId.of(place.article, f"PAR-{key}") for key in ("UNICO", "1", "2"))
        is_numbered = place.is_within(first) or place.is_within(second)
        is_clash = is_numbered and self._is_live(sole) and first not in self.events
        if is_clash and not self._own_copy_knows(change, self.events[sole]):
            self._move([(sole, None if place == first else first)], change)

    def _fill_gap(self, events: list[Event], event: Event, effect: Effect) -> None:
        """A compiled copy may leave former wordings out. Otherwise this is another printing of one."""
        noted = next((at for at, one in enumerate(events) if one.by and not one.change), 0)
        is_complete = events[0].new and all(
            one.printed[0].version == self._version for one in events[:1] if one.printed
        )
        is_earlier = event.start.earliest < events[noted].start.earliest
        if not is_complete and is_earlier and (noted == 0 or events[noted - 1].wording != event.wording):
            events.insert(noted, replace(event, new=noted == 0 and effect.kind == "inserts"))
            return
        begun = [
            at for at, one in enumerate(events) if one.start.earliest <= event.start.earliest and one.printed
        ]
        same = [at for at, one in enumerate(events) if one.wording == event.wording]
        for at in (same or begun)[-1:]:
            events[at] = replace(events[at], printed=events[at].printed + event.printed)

    def _repeal(self, change: Change) -> None:
        effect, event = change.effect, self._event(change, "revoked")
        reached = [place for place in self.events if self.noted.reaches(effect, place)]
        for place in reached:
            events = self.events[place]
            if _is_unexplained(events[-1]) and events[-1].status not in LIVE:
                events[-1] = replace(event, printed=events[-1].printed)
            is_known = effect.target_provision and self._own_copy_knows(change, events)
            is_open = events[-1].status in LIVE or events[-1].term
            if is_open and not is_known and (change, place) not in self.noted.told:
                events.append(
                    replace(event, printed=quoted_by(change) if place == effect.target_provision else ())
                )
        if not reached and effect.target_provision:
            self._leave(
                change,
                f"Não aplicado: o texto disponível não tem {provision_label(effect.target_provision)}.",
            )
            if effect.quoted_span:
                self.events[SpanId(effect.target_provision)].append(replace(event, printed=quoted_by(change)))

    def _renumber(self, change: Change) -> None:
        effect = change.effect
        old = SpanId(effect.target_provision or "")
        if any(
            self._own_copy_knows(change, events)
            for place, events in self.events.items()
            if place.is_within(old.article)
        ):
            return
        # "§§ 2º e 3º para §§ 3º e 4º" is one move.
        of_the_act = (one.effect for one in self._changes if one.by == change.by)
        together = [one for one in of_the_act if (one.kind, one.span_id) == ("renumbers", effect.span_id)]
        if effect is not together[0]:
            return
        moves = [(SpanId(one.target_provision or ""), SpanId(one.becomes)) for one in together if one.becomes]
        if effect.shift:
            moves = self._shifted(old, effect.shift)
        if any(place not in self.events for place, _ in moves) and self._own:
            self._leave(change, "Não aplicado: o texto disponível não tem o dispositivo a renumerar.")
        else:
            self._move([*moves], change)

    def _shifted(self, first: SpanId, by: int) -> list[tuple[SpanId, SpanId]]:
        siblings = [
            place
            for place, events in self.events.items()
            if (place.parent, place.leaf.level) == (first.parent, first.leaf.level)
            and events[-1].status != "superseded"
        ]
        later = [one for one in siblings if (one.leaf.position[0] or 1) >= first.leaf.position[0]]
        return [(one, shifted(one, by)) for one in later]

    def _move(self, moves: list[tuple[SpanId, SpanId | None]], change: Change) -> None:
        event = self._event(change, "superseded")
        moved = [
            (place, new and place.moved(old, new), events[-1], _last_text(events))
            for old, new in moves
            for place, events in self.events.items()
            if place.is_within(old) and events[-1].status != "superseded"
        ]
        for place, new, _, _ in moved:
            self.events[place].append(replace(event, reason=new and f"passou a ser {provision_label(new)}"))
        for place, new, last, printed in moved:
            if new:
                arrived = replace(event, status=last.status, printed=printed, wording=last.wording, new=True)
                self.events[new].append(replace(arrived, reason=f"era {provision_label(place)}"))

    def _add_falls(self) -> None:
        """A compiled copy omits the parts of a repealed article, and notes the act's own repeal only once."""
        for place, events in self.events.items():
            is_omitted = not any(one.version == self._version for event in events for one in event.printed)
            above = self._dead_above(place) if is_omitted and events[-1].status in LIVE else None
            if above and above.start.latest > events[-1].start.earliest:
                events.append(replace(above, printed=(), wording=None))
            # Lei de Introdução, art. 2º, § 3º: what is repealed does not come back unless an act says so.
            if self._own and (by := self._own.calendar.repealed_by) and events[-1].status in LIVE:
                step = Step(place, status="revoked", by=by._replace(deferred=True), new=False)
                events.append(self.noted.of(self._own, step))

    def _own_copy_knows(self, change: Change, events: list[Event]) -> bool:
        """Whoever compiled the copy saw this act, and knows of its vetoes, lapses and revivals."""
        if self._own is None or all(one.change for one in events):
            return False
        act = change.by.document_id
        noted = [one.by for one in events if one.by and not one.change]
        if any(one == act or _is_later_act(one, act) for one in noted):
            return True
        return precedes(
            change.effect.effective_on or date_of(change.by), self._own.copy.amended_through or ""
        )

    @property
    def _version(self) -> str | None:
        return self._own.copy.version if self._own else None

    def _is_live(self, place: SpanId) -> bool:
        return place in self.events and self.events[place][-1].status in LIVE

    def _was_there_before(self, place: SpanId, event: Event) -> bool:
        return any(one.by != event.by for one in self.events.get(place, ())[:1])

    def _dead_above(self, place: SpanId) -> Event | None:
        above = (self.events[one][-1] for one in place.lineage[:-1] if one in self.events)
        return next((event for event in above if event.status == "revoked"), None)

    def _leave(self, change: Change, reason: str) -> None:
        self.unapplied.append(Unapplied(change, reason))


def _is_unexplained(event: Event) -> bool:
    """The copy shows the change, and has lost the note that says who made it."""
    return event.by is None and event.undated is not None and event.status != "vetoed"


def _last_text(events: list[Event]) -> tuple[Printed, ...]:
    return next((one.printed for one in reversed(events) if one.printed), ())


def _is_later_act(act: str, other: str) -> bool:
    """Within a year only acts of one kind can be ordered, by their numbers."""
    if act_year(act) != act_year(other):
        return (act_year(act) or 0) > (act_year(other) or 0)
    return act.partition("-")[0] == other.partition("-")[0] and (len(act), act) > (len(other), other)
