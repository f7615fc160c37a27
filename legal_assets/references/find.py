"""Every reference in a text, and every act that it mentions."""

import re
from dataclasses import replace
from typing import TypeVar

from legal_assets.portuguese.folding import flatten
from legal_assets.references.cleaning import Cleaned
from legal_assets.references.decisions import find_decisions
from legal_assets.references.defined_names import with_defined_names, with_years
from legal_assets.references.footnotes import footnotes
from legal_assets.references.legislation import LegislationFinder
from legal_assets.references.memory import resolve_backwards, with_courts
from legal_assets.references.model import ActMention, Provision, Reference
from legal_assets.references.named_acts import named_acts
from legal_assets.references.numbered_acts import numbered_acts
from legal_assets.references.precedents import find_precedents

_Placed = TypeVar("_Placed", ActMention, Provision, Reference)

_BRACKET = re.compile(r'"? *\( *"?')
_CLOSING = re.compile(r'"? *\)')
_APPOSITION = re.compile(
    r"[ ,\"-]*+(?:(?:que +(?:institui|aprova) +)?[ao] +)?(?:(?:chamad|conhecid)[ao] +(?:como +)?\"?)?"
)
_ENACTED_BY = re.compile(
    r"[ ,-]*+(?:(?:aprovad|instituid|promulgad)[ao] +pel[ao]|anex[ao] +ao?|de +que +trata +[ao]) +"
)
_OF = re.compile(r"[ ,]*+(?:d[ao] +|/ *)")


def find_acts(text: str, year: int | None = None) -> list[ActMention]:
    """In order, without overlaps. Give the `year` of the text: in 1990 "Código Civil" was that of 1916."""
    cleaned = Cleaned(text)
    return [_in_original(cleaned, one) for one in acts_in(cleaned.text, flatten(cleaned.text), year)]


def acts_in(text: str, flat: str, year: int | None) -> list[ActMention]:
    found = [*numbered_acts(text, flat), *named_acts(text, flat, year)]
    mentions: list[ActMention] = []
    for mention in sorted(found, key=lambda one: (one.start, one.number is None)):
        if not mentions:
            mentions.append(mention)
        elif mention.start < mentions[-1].end:
            if mention.number and not mentions[-1].number:
                mentions[-1] = replace(mention, start=mentions[-1].start)
        elif joined := _join(flat, mentions[-1], mention):
            mentions[-1] = joined
        else:
            mentions.append(mention)
    return mentions


def _join(flat: str, first: ActMention, second: ActMention) -> ActMention | None:
    gap = flat[first.end : second.start]
    bracketed = _BRACKET.fullmatch(gap)
    closing = _CLOSING.match(flat, second.end) if bracketed else None
    end = closing.end() if closing else second.end
    if first.part and not second.number and (closing or _OF.fullmatch(gap)):
        # A state's constitution has transitional provisions too.
        return replace(second, start=first.start, end=end, part=first.part)
    if first.number and second.number:
        return None
    leader, other = (second, first) if second.number else (first, second)
    same = leader.act_id is not None and leader.act_id in (other.act_id, *other.namesakes)
    if same:
        joined = bool(bracketed or _APPOSITION.fullmatch(gap) or _ENACTED_BY.fullmatch(gap))
    else:
        # Where name and number disagree, the number wins.
        joined = bool(leader.number and (closing or (leader is second and _ENACTED_BY.fullmatch(gap))))
    return replace(leader, start=first.start, end=end) if joined else None


def find_references(text: str, within: str | None = None, year: int | None = None) -> list[Reference]:
    """In order, without overlaps.

    `within` is the id of the act that the text belongs to, which "desta Lei" and a bare "art. 5º" mean.
    `year` is when the text was written: in 2010 "CPC" was the code of 1973.
    """
    cleaned = Cleaned(text)
    return [_reference_in_original(cleaned, one) for one in references_in(cleaned, within, year)]


def references_in(cleaned: Cleaned, within: str | None = None, year: int | None = None) -> list[Reference]:
    """At their offsets in the cleaned text."""
    text, flat = cleaned.text, flatten(cleaned.text)
    acts = with_defined_names(text, flat, with_years(acts_in(text, flat, year)))
    legislation = LegislationFinder(text, flat, acts, within)
    found = [*legislation.references(), *find_decisions(text, flat), *find_precedents(text, flat)]
    kept: list[Reference] = []
    for reference in sorted(found, key=lambda one: (one.start, -one.end)):
        if not kept or reference.start >= kept[-1].end:
            kept.append(reference)
    pointers = {
        one.start: legislation.pointers[one.start] for one in kept if one.start in legislation.pointers
    }
    notes = footnotes(cleaned) if pointers else []
    return with_courts(flat, resolve_backwards(text, flat, kept, pointers, notes))


def _reference_in_original(cleaned: Cleaned, reference: Reference) -> Reference:
    if not cleaned.is_changed:
        return reference
    placed = _in_original(cleaned, reference)
    return replace(
        placed,
        text=cleaned.original[placed.start : placed.end],
        act=reference.act and _in_original(cleaned, reference.act),
        provisions=tuple(_in_original(cleaned, one) for one in reference.provisions),
    )


def _in_original(cleaned: Cleaned, found: _Placed) -> _Placed:
    start, end = cleaned.span(found.start, found.end)
    return replace(found, start=start, end=end)
