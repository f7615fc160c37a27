"""What an act does to other acts, and from when, read from its classified chunks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from legal_assets.core.document import Document
from legal_assets.core.effect import AMENDING, Effect
from legal_assets.core.history import Calendar, Timing
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import flatten
from legal_assets.references import find_acts, split_act_id
from legal_assets.references.ids import ActKey, is_provisional
from legal_assets.statutes.effects.amendments import amendments, changes_of_words
from legal_assets.statutes.effects.amounts import updates
from legal_assets.statutes.effects.commencement import after_promulgation, read_calendar
from legal_assets.statutes.effects.powers import is_enacted, within_powers
from legal_assets.statutes.effects.renumbering import renumberings
from legal_assets.statutes.effects.repeals import repeals
from legal_assets.statutes.effects.wording import bare_text, quoted_place, wording_digest

__all__ = ["bare_text", "find_effects", "find_instructions", "quoted_place", "wording_digest"]

_PROVISIONAL = "medida provisória, que perde a eficácia se não for convertida em lei"
_CONVERTS = re.compile(r"(?:conversao +d[ao]|adotou +a) +(?=m)")


def find_effects(document: Document) -> list[Effect]:
    """What it inserts, rewrites and repeals. Taken alone, what a medida provisória does is not certain."""
    found = [one for one in find_instructions(document, read_calendar(document)) if one.kind in AMENDING]
    if not is_provisional(document.info.document_id):
        return found
    return [
        replace(one, condition="; ".join(filter(None, (one.condition, _PROVISIONAL))), certain=False)
        for one in found
    ]


def find_instructions(document: Document, calendar: Calendar) -> list[Effect]:
    """Effects of every kind. A bill, a draft, a bylaw or a contract has none, whatever it says."""
    info = document.info
    if info.kind != "act" or not is_enacted(info.document_id):
        return []
    host = split_act_id(info.document_id)
    quoted = list(amendments(document, _timing_of_quotations(document, calendar)))
    found = [
        *renumberings(document, calendar, quoted),
        *quoted,
        *changes_of_words(document, calendar),
        *repeals(document, calendar),
        *updates(document, calendar),
        *_conversions(document),
    ]
    placed = [_as_made_by(effect, host) for effect in found] if host else found
    return [
        effect
        for effect in dict.fromkeys(placed)
        if effect.target_document != info.document_id and within_powers(info.document_id, effect)
    ]


def _timing_of_quotations(document: Document, calendar: Calendar) -> Callable[[SpanId], Timing]:
    late = after_promulgation(document) if calendar.promulgated else set()

    def timing_at(span_id: SpanId) -> Timing:
        timing = calendar.timing_at(span_id)
        if span_id in late and timing.effective_on:
            return timing._replace(effective_on=max(timing.effective_on, str(calendar.promulgated)))
        return timing

    return timing_at


def _conversions(document: Document) -> Iterator[Effect]:
    for chunk in document.chunks:
        if chunk.article:
            return
        for words in _CONVERTS.finditer(flatten(chunk.text)):
            named = find_acts(chunk.text[words.end() :])
            if named and named[0].act_id and is_provisional(named[0].act_id):
                yield Effect("converts", chunk.span_id, named[0].act_id, None, None, document.info.date)


def _as_made_by(effect: Effect, host: ActKey) -> Effect:
    target = split_act_id(effect.target_document)
    if host.prefix and not (target and target.prefix):
        # A state, a town or an agency cannot change a federal law: a bare number is one of its own acts.
        return replace(effect, target_document=f"{host.prefix}-{effect.target_document}")
    return effect
