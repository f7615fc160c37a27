"""The stored effects that touch a batch of chunks, fetched at once."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, or_, tuple_

from legal_assets.core.effect import Effect
from legal_assets.references.ids import act_year
from legal_assets.references.spans import article_of, base_span, in_range, is_within
from legal_assets.statutes.effects import quoted_place
from legal_assets.statutes.effects.powers import power_over
from legal_assets.storage.library import Library
from legal_assets.storage.records import Copy, Held
from legal_assets.storage.tables import effects

# Of a whole act, a division or a range: the ids of a provision and its parents do not tell if it is reached.
_BROAD_REPEAL = and_(
    effects.c.kind == "repeals",
    or_(
        effects.c.target_provision.is_(None),
        effects.c.target_provision.not_like("%ART-%"),
        effects.c.through.is_not(None),
    ),
)


class Change(NamedTuple):
    """An effect, with the copy of the act that has it."""

    by: Copy
    effect: Effect


def date_of(copy: Copy) -> str:
    """ISO, or the year alone, or empty."""
    return copy.date or str(act_year(copy.document_id) or "")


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


def provision_of(held: Held) -> tuple[str, str] | None:
    """The act that the text belongs to, and its place there. Quoted text is the other act's."""
    chunk = held.chunk
    if not chunk.structure.quoted:
        return chunk.document_id, base_span(chunk.span_id)
    return (chunk.origin_reference, quoted_place(chunk) or "") if chunk.origin_reference else None


class Changes:
    def __init__(self, library: Library, held: Sequence[Held]) -> None:
        self._by_host: dict[tuple[str, str], list[Effect]] = defaultdict(list)
        self._by_target: dict[str, list[Change]] = defaultdict(list)
        self._view = library.view
        for copy, effect in library.effects(*_made_by_any(held)):
            self._by_host[copy.version, effect.span_id].append(effect)
        for copy, effect in library.effects(*_made_to_any(held)):
            self._by_target[effect.target_document].append(Change(copy, effect))
        self._divisions = self._divisions_at_stake(library, held)

    def made_by(self, held: Held) -> list[Effect]:
        found = self._by_host.get((held.copy.version, _host_span(held)), [])
        if held.chunk.structure.quoted:
            return [effect for effect in found if effect.quoted_span == held.chunk.span_id]
        return found

    def made_to(self, held: Held) -> list[Change]:
        """Oldest first."""
        place = provision_of(held)
        if place is None:
            return []
        act, span_id = place
        division = self._divisions.get((held.copy.version, article_of(span_id)))
        return [
            change
            for change in self._by_target.get(act, [])
            if change.by.document_id != held.copy.document_id
            and self._view.believes(change.by, held.copy)
            and reaches(change.effect, span_id, division)
        ]

    def _divisions_at_stake(self, library: Library, held: Sequence[Held]) -> dict[tuple[str, str], str]:
        """The chapter of each article, in the few acts of which a chapter or title has been repealed."""
        acts = {
            act
            for act, changes in self._by_target.items()
            if any("ART-" not in (change.effect.target_provision or "ART-") for change in changes)
        }
        articles = {
            (one.copy.version, article_of(one.chunk.span_id)) for one in held if one.copy.document_id in acts
        }
        return {
            (one.copy.version, one.chunk.span_id): one.chunk.parent_id.partition("#")[2]
            for one in library.by_spans(articles)
            if one.chunk.parent_id
        }


def _made_by_any(held: Sequence[Held]) -> list[ColumnElement[bool]]:
    """A clause may have hundreds of effects, and a quoted provision needs only its own."""
    own = [(one.copy.version, one.chunk.span_id) for one in held if not one.chunk.structure.quoted]
    quoted = [(one.copy.version, place) for one in held if (place := quoted_place(one.chunk))]
    return [
        effects.c.version.in_({one.copy.version for one in held}),
        or_(
            tuple_(effects.c.version, effects.c.span_id).in_(own),
            tuple_(effects.c.version, effects.c.target_provision).in_(quoted),
        ),
    ]


def _made_to_any(held: Sequence[Held]) -> list[ColumnElement[bool]]:
    places = {place for one in held if (place := provision_of(one))}
    lines = {(act, above) for act, span in places for above in accumulate(span.split("#"), "{}#{}".format)}
    return [
        effects.c.target_document.in_({act for act, _ in places}),
        or_(tuple_(effects.c.target_document, effects.c.target_provision).in_(lines), _BROAD_REPEAL),
    ]


def _host_span(held: Held) -> str:
    return held.chunk.span_id.partition("#CIT-")[0]


def reaches(effect: Effect, span_id: str, division: str | None = None) -> bool:
    """`division` is the id of the chapter or section that holds the provision."""
    target = effect.target_provision
    if any(is_within(span_id, spared) for spared in effect.excepted):
        return False
    if target is None:
        return True
    if effect.kind != "repeals" or effect.caput_only:
        return span_id == target
    places = filter(None, (span_id, division))
    through = effect.through
    return any(in_range(place, target, through) if through else is_within(place, target) for place in places)
