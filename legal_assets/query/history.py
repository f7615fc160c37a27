"""Gathering the facts about acts when they are read, from what the caller may see and believe.

A history computed once for the whole home would leak restricted acts, and depend on the order of arrival.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Set
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from legal_assets.core.document import Document
from legal_assets.core.held import Copy, Held
from legal_assets.core.history import ALWAYS, Calendar
from legal_assets.core.ids import SpanId
from legal_assets.references.ids import is_provisional
from legal_assets.statutes.effects import find_instructions
from legal_assets.statutes.effects.commencement import read_calendar
from legal_assets.storage.library import Library
from legal_assets.timeline.events import LIVE
from legal_assets.timeline.facts import Change, Facts, OwnCopy, Printed, narrowed
from legal_assets.timeline.periods import History
from legal_assets.timeline.text import as_own_chunk

# Some of an act's articles, or None for all.
Articles = Collection[SpanId] | None


# Reading a long act again is slow, and a version's text never changes. Few acts are ever in here.
_REREADINGS: dict[Hashable, tuple[Calendar, list[Change]] | None] = {}


class Subject(NamedTuple):
    """An act with its own copy, if one is held. Whose word counts is judged for the copy `about`."""

    act: str
    own: Copy | None
    about: Copy | None

    @classmethod
    def of(cls, copy: Copy) -> "Subject":
        return cls(copy.document_id, copy, copy)


def histories(
    library: Library, wanted: Mapping[Subject, Articles], only: Set[str] | None = None
) -> dict[Subject, History]:
    """A few queries for all of them. With `only`, they can be asked of those span ids alone."""
    gathered = _Gatherer(library).facts(wanted) if wanted else {}
    return {
        subject: History(facts if only is None else narrowed(facts, only))
        for subject, facts in gathered.items()
    }


def history_of(library: Library, subject: Subject, articles: Articles = None) -> History:
    return History(facts_of(library, subject, articles))


def facts_of(library: Library, subject: Subject, articles: Articles = None) -> Facts:
    return _Gatherer(library).facts({subject: articles})[subject]


def load(library: Library, among: Iterable[History], printed: Iterable[Printed]) -> dict[Printed, Held]:
    first = [one.facts.first.copy for one in among if one.facts.first]
    return {
        Printed(one.copy.version, one.chunk.span_id): one
        for one in library.including(first).by_spans(printed)
    }


class _Gatherer:
    def __init__(self, library: Library, *, reread: bool = True) -> None:
        self._library, self._reread = library, reread
        self._rereadings: dict[str, tuple[Calendar, list[Change]]] = {}

    def facts(self, wanted: Mapping[Subject, Articles]) -> dict[Subject, Facts]:
        changes = self._changes(wanted)
        # Renumbered articles carry their text from one to another.
        shifting = {
            one for one in wanted if wanted[one] is not None and any(map(_moves_articles, changes[one]))
        }
        if shifting:
            wanted = {one: None if one in shifting else articles for one, articles in wanted.items()}
            changes |= self._changes(dict.fromkeys(shifting))
        own = self._own_copies([(one.own, articles) for one, articles in wanted.items() if one.own])
        gapped = [copy for copy, read in own.items() if _has_gap(read)]
        originals = self._library.first_publications(gapped)
        first = self._own_copies(
            [(originals[one.own], wanted[one]) for one in wanted if one.own in originals]
        )
        named = {
            one: {
                one.act,
                *(change.by.document_id for change in changes[one]),
                *_noted(own.get(one.own) if one.own else None),
            }
            for one in wanted
        }
        conversions = self._conversions({act for acts in named.values() for act in acts})
        calendars = self._calendars(
            {act for acts in named.values() for act in acts} | {law.document_id for _, law in conversions}
        )
        self._find_rewritten_clauses(calendars)
        gathered = {}
        for subject in wanted:
            laws = {
                act: law for act, law in conversions if act in named[subject] and self._believed(law, subject)
            }
            acts = named[subject] | {law.document_id for law in laws.values()}
            read = own.get(subject.own) if subject.own else None
            gathered[subject] = Facts(
                subject.act,
                read and read._replace(calendar=self._own_calendar(read)),
                first.get(originals[subject.own]) if subject.own in originals else None,
                self._as_rewritten(subject, changes[subject]),
                {act: found for act in acts if (found := self._calendar(calendars.get(act, {}), subject))},
                laws,
            )
        return gathered

    def _believed(self, copy: Copy, subject: Subject) -> bool:
        return self._library.view.believes(copy, subject.about)

    def _changes(self, wanted: Mapping[Subject, Articles]) -> dict[Subject, list[Change]]:
        whole = {one.act for one, articles in wanted.items() if articles is None}
        places = {
            (one.act, article)
            for one, articles in wanted.items()
            if one.act not in whole
            for article in articles or ()
        }
        by_act = defaultdict(list)
        for copy, effect in self._library.effects_on_acts(whole) + (
            self._library.effects_on(places) if places else []
        ):
            by_act[effect.target_document].append(Change(copy, effect))
        return {
            one: self._one_copy_each([c for c in by_act[one.act] if self._believed(c.by, one)])
            for one in wanted
        }

    def _one_copy_each(self, changes: list[Change]) -> list[Change]:
        """Several projects may hold one amending act."""
        copies = defaultdict(set)
        for change in changes:
            copies[change.by.document_id].add(change.by)
        best = {act: self._library.best(found) for act, found in copies.items()}
        return [change for change in changes if change.by == best[change.by.document_id]]

    def _own_copies(self, wanted: list[tuple[Copy, Articles]]) -> dict[Copy, OwnCopy]:
        articles: dict[str, set[SpanId] | None] = {}
        for copy, some in wanted:
            known = articles.get(copy.version, set())
            articles[copy.version] = None if some is None or known is None else known | set(some)
        read = self._library.steps(articles) if articles else {}
        return {copy: OwnCopy(copy, *read[copy.version]) for copy, _ in wanted if copy.version in read}

    def _conversions(self, acts: set[str]) -> list[tuple[str, Copy]]:
        found = self._library.effects_on_acts(list(filter(is_provisional, acts)))
        return [(effect.target_document, law) for law, effect in found if effect.kind == "converts"]

    def _calendars(self, acts: set[str]) -> dict[str, dict[Copy, Calendar]]:
        found: dict[str, dict[Copy, Calendar]] = defaultdict(dict)
        for copy, calendar in self._library.calendars(acts):
            found[copy.document_id][copy] = calendar
        return found

    def _calendar(self, held: dict[Copy, Calendar], subject: Subject) -> Calendar | None:
        believed = [copy for copy in held if self._believed(copy, subject)]
        if not believed:
            return None
        copy = self._library.best(believed)
        rereading = self._rereadings.get(copy.version)
        return rereading[0] if rereading else held[copy]

    def _own_calendar(self, own: OwnCopy) -> Calendar:
        calendar = rereading[0] if (rereading := self._rereadings.get(own.copy.version)) else own.calendar
        # No act is dated after today. Asked for today's law, a copy that says so is read as it is printed.
        is_misdated = self._library.view.day == date.today() < calendar.published.earliest
        return replace(calendar, published=ALWAYS, rules=()) if is_misdated else calendar

    def _find_rewritten_clauses(self, calendars: dict[str, dict[Copy, Calendar]]) -> None:
        """A later act may postpone an entry into force or a repeal, by rewriting the clause that sets it."""
        deferring = {
            Subject.of(copy): calendar.deferring
            for held in calendars.values()
            for copy, calendar in held.items()
            if calendar.deferring and self._reread
        }
        for subject, changes in self._changes(deferring).items():
            if subject.own and any(effect.wording for _, effect in changes):
                key = subject.own, tuple(changes), self._library.masked
                if key not in _REREADINGS:
                    _REREADINGS[key] = self._read_again(subject.own, deferring[subject])
                if rereading := _REREADINGS[key]:
                    self._rereadings[subject.own.version] = rereading

    def _read_again(self, copy: Copy, deferring: Collection[SpanId]) -> tuple[Calendar, list[Change]] | None:
        [facts] = _Gatherer(self._library, reread=False).facts({Subject.of(copy): deferring}).values()
        clauses = _last_wordings(History(facts), deferring)
        if all(one.version == copy.version for one in clauses.values()):
            return None
        held = load(self._library, [], clauses.values())
        new = [
            as_own_chunk(held[one].chunk, copy.document_id, place)
            for place, one in clauses.items()
            if one in held
        ]
        articles = {place.article for place in clauses}
        chunks = [one.chunk for one in self._library.text_of(copy)]
        kept = [one for one in chunks if one.span_id.article.base not in articles or one.structure.quoted]
        at = next((at for at, chunk in enumerate(kept) if chunk.device_type == "fecho"), len(kept))
        document = Document(self._library.info(copy), "", [*kept[:at], *new, *kept[at:]])
        calendar = read_calendar(document)
        return calendar, [Change(copy, effect) for effect in find_instructions(document, calendar)]

    def _as_rewritten(self, subject: Subject, changes: list[Change]) -> list[Change]:
        reread = {
            one.by: rereading[1] for one in changes if (rereading := self._rereadings.get(one.by.version))
        }
        kept = [one for one in changes if one.by not in reread]
        return kept + [
            one for again in reread.values() for one in again if one.effect.target_document == subject.act
        ]


def _last_wordings(history: History, articles: Collection[SpanId]) -> dict[SpanId, Printed]:
    last = {
        place: periods[-1].event for place, periods in history.periods.items() if place.article in articles
    }
    return {
        place: last[place].printed[0]
        for place in sorted(last, key=lambda one: one.order)
        if last[place].status in LIVE
    }


def _moves_articles(change: Change) -> bool:
    target = SpanId(change.effect.target_provision or "")
    return change.effect.kind == "renumbers" and target == target.article


def _has_gap(own: OwnCopy) -> bool:
    first = {step.place: step for step in reversed(own.steps)}
    return any(step.by is not None or not step.new for step in first.values())


def _noted(own: OwnCopy | None) -> set[str]:
    notes = [step.by for step in own.steps] + [own.calendar.repealed_by] if own else []
    return {note.act for note in notes if note and note.act}
