"""How well each candidate's words match the query's. Every figure here runs from 0 to 1."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import numpy as np

from legal_assets.query.search.wording import Wording
from legal_assets.storage.indexes.terms import terms
from legal_assets.storage.records import Held

T = TypeVar("T")

_K1, _B = 0.7, 0.6
# Every inciso has its caput's words as context, and must not beat the caput on those alone.
_CONTEXT_SHARE = 0.6
# A text of a few words is found inside many questions by chance.
_CHANCE_PAIRS = 4


@dataclass(frozen=True, slots=True)
class Words:
    """A chunk's terms, and those of the act, headings and lead-in that it stands under."""

    own: list[str]
    context: list[str]

    @classmethod
    def of(cls, held: Held) -> "Words":
        context = held.chunk.context.strip()
        return cls(terms(held.search_text.removeprefix(context)), terms(context))


def bm25(wording: Wording, candidates: Sequence[Words]) -> np.ndarray:
    """As a share of the best. Tantivy's own score has fixed parameters, and only for the rows it found."""
    lengths = np.array([len(one.own) + _CONTEXT_SHARE * len(one.context) for one in candidates])
    norms = _K1 * (1 - _B + _B * lengths / max(lengths.mean(), 1))
    weights = {term: count * wording.rarity[term] for term, count in Counter(wording.terms).items()}
    scores = np.zeros(len(candidates))
    for index, (words, norm) in enumerate(zip(candidates, norms.tolist(), strict=True)):
        counts: dict[str, float] = dict(Counter(filter(weights.__contains__, words.own)))
        for term in filter(weights.__contains__, words.context):
            counts[term] = counts.get(term, 0) + _CONTEXT_SHARE
        scores[index] = sum(weights[term] * count / (count + norm) for term, count in counts.items())
    return scores / (scores.max() or 1)


def coverage(wording: Wording, words: Words, context_share: float = _CONTEXT_SHARE) -> float:
    """How much of the query the chunk has, each term counting by its rarity."""
    return _share(wording.rarity, set(words.own), set(words.context), context_share)


def phrase(wording: Wording, words: Words) -> float:
    """How much of the query the chunk has word for word."""
    return _share(wording.pairs, set(pairwise(words.own)), set(pairwise(words.context)), _CONTEXT_SHARE)


def quotation(wording: Wording, words: Words) -> float:
    """How much of the chunk the query has word for word: a long question often transcribes its answer."""
    return len(wording.pairs.keys() & pairwise(words.own)) / (len(words.own) + _CHANCE_PAIRS)


def _share(weights: dict[T, float], own: set[T], context: set[T], context_share: float) -> float:
    found = sum(
        weight if item in own else weight * context_share
        for item, weight in weights.items()
        if item in own or item in context
    )
    return found / (sum(weights.values()) or 1)
