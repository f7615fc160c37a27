"""Held text as it stood on the caller's day: each chunk's status, and each provision's wording."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from legal_assets.core.effect import Effect
from legal_assets.core.held import Copy, Held
from legal_assets.core.ids import SpanId
from legal_assets.core.work import batched
from legal_assets.query.history import Articles, Subject, facts_of, histories, history_of, load
from legal_assets.references.ids import is_provisional
from legal_assets.statutes.effects.powers import is_enacted, only_quotes, power_over
from legal_assets.storage.library import Library
from legal_assets.timeline.events import LIVE
from legal_assets.timeline.facts import provision_of, reaches
from legal_assets.timeline.periods import History
from legal_assets.timeline.status import Standing, notice_of, standing_on
from legal_assets.timeline.text import revived, unquoted

__all__ = ["amending_text", "newer_wordings", "repeals_of_act", "with_standing"]

_CHUNKS_A_QUERY = 500
# An alínea cannot be read without its inciso and caput.
COMPLETES_ITS_PARENT = {"paragrafo", "inciso", "alinea", "item", "pena"}


def with_standing(library: Library, held: Iterable[Held]) -> list[Held]:
    """Each with its status, dates, links and warnings. Those given do not change."""
    return [one for some in batched(held, _CHUNKS_A_QUERY) for one in _with_standing(library, list(some))]


def text_on_day(library: Library, subject: Subject, articles: Articles = None) -> dict[SpanId, Held]:
    """The wording of each provision that the act ever had there, in reading order, judged."""
    return wordings_in(library, history_of(library, subject, articles), articles)


def wordings_in(library: Library, history: History, articles: Articles = None) -> dict[SpanId, Held]:
    day = library.view.day
    places = [place for place in history.in_reading_order() if articles is None or place.article in articles]
    shown = {place: printed[0] for place in places if (printed := history.on(day, place).shown.event.printed)}
    held = load(library, [history], shown.values())
    made = _effects_by(library, list(held.values()))
    found = {place: held[printed] for place, printed in shown.items() if printed in held}
    judged = {
        place: _judged(one, standing_on(day, one, history, made[one.key], place))
        for place, one in found.items()
    }
    return {place: replace(one, chunk=unquoted(one.chunk)) for place, one in judged.items()}


def lead_ins(library: Library, held: Iterable[Held]) -> dict[str, list[Held]]:
    """For each that has a history, the day's wording of the provisions above it, from the caput down."""
    dated = [one for one in held if one.validity.place and one.chunk.device_type in COMPLETES_ITS_PARENT]
    subjects, wanted = subjects_of(library, dated), defaultdict(set)
    for one in dated:
        wanted[subjects[one.key]].add(one.place.article)
    found = histories(library, wanted, {place for one in dated for place in one.place.lineage})
    printed = {
        one.key: [
            history.on(library.view.day, place).shown.event.printed[:1]
            for place in one.place.lineage[len(one.place.article.keys) - 1 : -1]
            if place in (history := found[subjects[one.key]]).periods
        ]
        for one in dated
    }
    loaded = load(
        library, found.values(), [one for above in printed.values() for first in above for one in first]
    )
    return {
        key: [_readable(loaded[one]) for first in above for one in first if one in loaded]
        for key, above in printed.items()
    }


def _readable(held: Held) -> Held:
    return replace(held, chunk=unquoted(held.chunk) if held.chunk.status in LIVE else revived(held.chunk))


def belongs(library: Library, held: Held) -> bool:
    """Whether the act, as it stood on the day, shows it. Text in vacatio today is shown, as such."""
    status, by = held.chunk.status, held.validity.by
    if status == "not_yet":
        return not library.view.is_past
    is_lapsed = (
        status == "revoked" and is_provisional(by) and not held.chunk.structure.quoted and held.warnings
    )
    return status != "superseded" and not is_lapsed


def act_on_day(library: Library, copy: Copy, history: History | None = None) -> list[Held]:
    """All of a document, judged. An act's provisions have the day's wording, with what they quote."""
    printed = library.text_of(copy)
    if copy.kind != "act" or not is_enacted(copy.document_id):
        return with_standing(library, printed)
    quotations = defaultdict(list)
    for one in with_standing(library, [one for one in printed if one.chunk.structure.quoted]):
        host = one.chunk.span_id.host if one.chunk.span_id.block else one.chunk.span_id.parent
        quotations[copy.version, host].append(one)
    dated = wordings_in(library, history or history_of(library, Subject.of(copy))).values()
    return [
        one for held in dated for one in (held, *quotations.pop((held.copy.version, held.chunk.span_id), ()))
    ]


def amending_text(library: Library, act_id: str, provision: str | None = None) -> list[Held]:
    """The act's text as printed by those held acts that may change it."""
    own = library.document(act_id)
    return [
        one
        for one in library.quoted(act_id, provision)
        if one.chunk.structure.quoted
        and power_over(one.copy.document_id, act_id) != "none"
        and library.view.believes(one.copy, own)
    ]


def newer_wordings(library: Library, held: list[Held]) -> list[Held]:
    """For what was judged to be superseded, the wording that held in its place."""
    former = [one for one in held if one.chunk.status == "superseded"]
    subjects = subjects_of(library, former)
    found = (
        text_on_day(library, subjects[one.key], [one.place.article]).get(one.place)
        for one in former
        if one.key in subjects
    )
    return [one for one in found if one and one.chunk.status in LIVE]


def repeals_of_act(library: Library, document_id: str, span_id: str | None = None) -> list[str]:
    """What held acts say of the repeal of an act, or of one provision of it. The act need not be held."""
    place = SpanId(span_id or "")
    if not any(effect.kind == "repeals" for _, effect in library.effects_on([(document_id, place)])):
        return []
    own = library.document(document_id)
    changes = facts_of(library, Subject(document_id, own, own), [place.article]).changes
    repeals = (one for one in changes if one.effect.kind == "repeals" and reaches(one.effect, place))
    return list(dict.fromkeys(notice_of(library.view.day, one) for one in repeals))


def subjects_of(library: Library, held: list[Held]) -> dict[str, Subject]:
    """The act whose text each is. What a bill or a contract prints has no history."""
    of_acts = [one for one in held if one.copy.kind == "act" and is_enacted(one.copy.document_id)]
    quoted = [one for one in of_acts if one.chunk.structure.quoted and not only_quotes(one.chunk)]
    copies = defaultdict(list)
    for copy in library.documents({one.chunk.origin_reference or "" for one in quoted}):
        copies[copy.document_id].append(copy)
    subjects = {one.key: Subject.of(one.copy) for one in of_acts if not one.chunk.structure.quoted}
    for one in quoted:
        if act := one.chunk.origin_reference:
            believed = [copy for copy in copies[act] if library.view.believes(copy, one.copy)]
            own = library.best(believed) if believed else None
            # Where each believes the other, the act's own copy and its amendments share one history.
            is_mutual = own is not None and library.view.believes(one.copy, own)
            subjects[one.key] = Subject(act, own, own if is_mutual else one.copy)
    return subjects


def _with_standing(library: Library, held: list[Held]) -> list[Held]:
    unjudged = [one for one in held if not one.judged]
    subjects, made = subjects_of(library, unjudged), _effects_by(library, unjudged)
    wanted: dict[Subject, set[SpanId]] = defaultdict(set)
    for one in unjudged:
        if one.key in subjects and (provision := provision_of(one)):
            wanted[subjects[one.key]] |= {provision[1].article, one.chunk.place.article}
    spans = {span for one in unjudged for span in (one.chunk.span_id, one.place)}
    found, day = histories(library, wanted, spans), library.view.day
    return [
        one
        if one.judged
        else _judged(
            one,
            standing_on(
                day, one, found.get(subjects[one.key]) if one.key in subjects else None, made[one.key]
            ),
        )
        for one in held
    ]


def _effects_by(library: Library, held: list[Held]) -> dict[str, list[Effect]]:
    """What each does to other acts."""
    of_acts = [one for one in held if one.copy.kind == "act"]
    by_clause = defaultdict(list)
    for some in batched(of_acts, _CHUNKS_A_QUERY):
        for copy, effect in library.effects_by(some):
            by_clause[copy.version, effect.span_id].append(effect)
    made: dict[str, list[Effect]] = defaultdict(list)
    for one in of_acts:
        chunk = one.chunk
        effects = dict.fromkeys(by_clause[one.copy.version, chunk.span_id.host])
        made[one.key] = [
            effect for effect in effects if not chunk.structure.quoted or effect.quoted_span == chunk.span_id
        ]
    return made


def _judged(held: Held, standing: Standing) -> Held:
    status, links, warnings, validity = standing
    chunk = held.chunk
    if status in LIVE and chunk.status not in LIVE:
        chunk = revived(chunk)
    chunk = chunk if status == chunk.status else replace(chunk, status=status)
    return replace(
        held, chunk=chunk, links=list(links), warnings=list(warnings), validity=validity, judged=True
    )
