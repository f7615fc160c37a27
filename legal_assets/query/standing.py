"""Gathering the facts about held text when it is read, so that the order of ingestion never matters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import partial

from legal_assets.core.held import Held
from legal_assets.core.ids import SpanId, split_chunk_id
from legal_assets.core.work import batched
from legal_assets.statutes.effects.powers import power_over
from legal_assets.storage.library import Library
from legal_assets.timeline.facts import Change, Facts, provision_of, reaches
from legal_assets.timeline.status import Standing, notice_of, standing_on

__all__ = ["amending_text", "newer_wordings", "repeals_of_act", "with_standing"]

_CHUNKS_A_QUERY = 500


def with_standing(library: Library, held: Iterable[Held], day: date | None = None) -> list[Held]:
    """Each with its status, links and warnings on that day: today by default. Those given do not change."""
    held, day = list(held), day or date.today()
    of_acts = [one for one in held if one.copy.kind == "act" and not one.judged]
    facts = {one.held.key: one for some in batched(of_acts, _CHUNKS_A_QUERY) for one in _facts(library, some)}
    return [
        one if one.judged else _judged(one, standing_on(day, facts.get(one.key) or Facts(one)))
        for one in held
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
    """For what was judged to be rewritten, the text that the last act to do so prints."""
    places = []
    for one in held:
        amendments = [link for link in one.links if link.relation == "amended_by" and link.span_id]
        if one.chunk.status == "superseded" and amendments:
            places.append((amendments[-1].document_id or "", amendments[-1].span_id or ""))
    return [one for one in library.by_places(places) if library.view.believes(one.copy, held[0].copy)]


def repeals_of_act(library: Library, document_id: str, span_id: str | None = None) -> list[str]:
    """What held acts say of the repeal of an act, or of one provision of it. The act need not be held."""
    place = SpanId(span_id or "")
    found = [
        Change(*pair) for pair in library.effects_on([(document_id, place)]) if pair[1].kind == "repeals"
    ]
    own = library.document(document_id) if found else None
    repeals = (one for one in found if reaches(one.effect, place) and library.view.believes(one.by, own))
    return list(dict.fromkeys(notice_of(date.today(), one) for one in repeals))


def _judged(held: Held, standing: Standing) -> Held:
    status, links, warnings = standing
    chunk = held.chunk if status == held.chunk.status else replace(held.chunk, status=status)
    return replace(held, chunk=chunk, links=list(links), warnings=list(warnings), judged=True)


def _facts(library: Library, held: list[Held]) -> Iterator[Facts]:
    """A few queries for all of them."""
    places = {one.key: place for one in held if (place := provision_of(one))}
    made, changes, printings = defaultdict(list), defaultdict(list), defaultdict(list)
    for copy, effect in library.effects_by(held):
        made[copy.version, effect.span_id].append(effect)
    for copy, effect in library.effects_on(places.values()):
        changes[effect.target_document].append(Change(copy, effect))
    for own in library.by_places(
        places[one.key] for one in held if one.key in places and one.chunk.structure.quoted
    ):
        printings[own.chunk.document_id, own.chunk.span_id].append(own)
    divisions = _divisions(
        library, [one for one in held if _repeals_a_division(changes[one.copy.document_id])]
    )
    for one in held:
        chunk, (act, span_id) = one.chunk, places.get(one.key, ("", SpanId()))
        division = divisions.get((one.copy.version, span_id.article))
        believes = partial(library.view.believes, about=one.copy)
        own_copies = {own.copy: own.chunk for own in printings[act, span_id] if believes(own.copy)}
        yield Facts(
            one,
            [
                effect
                for effect in made[one.copy.version, chunk.span_id.host]
                if not chunk.structure.quoted or effect.quoted_span == chunk.span_id
            ],
            [
                Change(by, effect)
                for by, effect in changes[act]
                if by.document_id != chunk.document_id and believes(by) and reaches(effect, span_id, division)
            ],
            own_copies[library.best(own_copies)] if own_copies and chunk.structure.quoted else None,
        )


def _repeals_a_division(changes: list[Change]) -> bool:
    targets = (change.effect.target_provision for change in changes)
    return any(target and not SpanId(target).has_article for target in targets)


def _divisions(library: Library, held: list[Held]) -> dict[tuple[str, SpanId], SpanId]:
    """The chapter or section of each one's article."""
    return {
        (one.copy.version, one.chunk.span_id): split_chunk_id(one.chunk.parent_id)[1]
        for one in library.by_spans((one.copy.version, one.chunk.span_id.article) for one in held)
        if one.chunk.parent_id
    }
