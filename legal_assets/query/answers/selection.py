"""Choosing what to cite, within the limits, by relevance and novelty."""

from collections import Counter

from legal_assets.query.answers.model import AskParams
from legal_assets.query.answers.passages import Passage, complete, is_live, source_type
from legal_assets.query.answers.relevance import Evidence
from legal_assets.storage.indexes.terms import terms
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held

# Characters of incisos quoted under the best provision, and under each of the others.
_FIRST_LIST, _LATER_LISTS = 3000, 700
# The share of their terms from which two texts say the same thing.
_SAME = 0.8
# On the scale of relevance.
_REPETITION_COST, _NEW_TYPE_BONUS = 2.0, 3.0


def select(library: Library, evidence: list[Evidence], params: AskParams, lines: int) -> list[Passage]:
    """Maximal marginal relevance, where a type of source not yet cited counts as new."""
    words = {one.held.key: frozenset(terms(one.held.chunk.live_text)) for one in evidence}
    passages: list[Passage] = []
    by_media: Counter[str] = Counter()

    def of_its_type(held: Held) -> list[Held]:
        return [one.anchor for one in passages if source_type(one.anchor) == source_type(held)]

    def likeness(held: Held) -> float:
        """A recording that confirms what a document says is a second source, and no repetition."""
        return max((_overlap(words[held.key], words[other.key]) for other in of_its_type(held)), default=0)

    def gain(one: Evidence) -> float:
        is_new = bool(passages) and not of_its_type(one.held)
        return one.relevance - _REPETITION_COST * likeness(one.held) + _NEW_TYPE_BONUS * is_new

    while evidence and len(passages) < min(params.max_citations_total, lines):
        chosen = max(evidence, key=gain)
        passages.append(complete(library, chosen.held, _LATER_LISTS if passages else _FIRST_LIST))
        passages[-1].related = chosen.related
        by_media[chosen.held.chunk.media] += 1
        quoted = {held.key for passage in passages for held in passage.units}
        evidence = [
            one
            for one in evidence
            if by_media[one.held.chunk.media] < params.max_citations_per_media
            and one.held.key != chosen.held.key
            and (one.named or (one.held.key not in quoted and likeness(one.held) < _SAME))
            # One notice of a repeal is enough.
            and (one.named or is_live(one.held) or is_live(chosen.held))
        ]
    return passages


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (len(one | other) or 1)
