"""How well a chunk matches a query. `python -m benchmarks.ranking_weights` cross-validates the weights."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from legal_assets.core.chunk import Chunk
from legal_assets.core.held import Held, search_text
from legal_assets.portuguese.stems import respell, terms
from legal_assets.storage.indexes.lexical import LexicalIndex

# Of a whole brief pasted as a query, the rest would cost time and change little.
_LONGEST = 10_000
_MOST_PAIRS = 100
_PAIR_BOOST = 0.25
_RELATED_BOOST = 4


@dataclass(frozen=True, slots=True)
class ParsedQuery:
    # In lower case and accented as the corpus is, so that the models too read it alike however it was typed.
    text: str
    terms: list[str]
    rarity: dict[str, float]
    # Each two terms that stand together, with the rarity of the commoner.
    pairs: dict[tuple[str, str], float]
    # Terms that the query does not have, and a text may have in their place, each with its boost.
    related: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, query: str, index: LexicalIndex) -> "ParsedQuery":
        text = respell(" ".join(query.split())[:_LONGEST], cache(index.spelling))
        words = terms(text)
        rarity = index.rarity(dict.fromkeys(words))
        return cls(text, words, rarity, {(a, b): min(rarity[a], rarity[b]) for a, b in pairwise(words)})

    def widened(self, support: Mapping[str, float], index: LexicalIndex) -> "ParsedQuery":
        """The index multiplies each term by its rarity, which `support` already allows for."""
        rarity = index.rarity(support)
        return replace(
            self, related={term: _RELATED_BOOST * support[term] / rarity[term] for term in support}
        )

    @property
    def clauses(self) -> dict[tuple[str, ...], float]:
        """What the lexical index is asked for: each term, and each two that stand together."""
        clauses: dict[tuple[str, ...], float] = {(term,): n for term, n in Counter(self.terms).items()}
        for pair in sorted(self.pairs, key=lambda pair: -self.pairs[pair])[:_MOST_PAIRS]:
            clauses[pair] = _PAIR_BOOST
        for term, boost in self.related.items():
            clauses[term,] = clauses.get((term,), 0) + boost
        return clauses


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
        return cls.in_chunk(held.chunk)

    @classmethod
    def in_chunk(cls, chunk: Chunk) -> "Words":
        context = chunk.context.strip()
        return cls(terms(search_text(chunk).removeprefix(context)), terms(context))

    @property
    def counts(self) -> dict[str, float]:
        counts: dict[str, float] = dict(Counter(self.own))
        for term in self.context:
            counts[term] = counts.get(term, 0) + _CONTEXT_SHARE
        return counts


def bm25(parsed: ParsedQuery, candidates: Sequence[Words]) -> np.ndarray:
    """As a share of the best. Tantivy's own score has fixed parameters, and only for the rows it found."""
    lengths = np.array([len(one.own) + _CONTEXT_SHARE * len(one.context) for one in candidates])
    norms = _K1 * (1 - _B + _B * lengths / max(lengths.mean(), 1))
    weights = {term: count * parsed.rarity[term] for term, count in Counter(parsed.terms).items()}
    scores = np.zeros(len(candidates))
    for index, (words, norm) in enumerate(zip(candidates, norms.tolist(), strict=True)):
        counts: dict[str, float] = dict(Counter(filter(weights.__contains__, words.own)))
        for term in filter(weights.__contains__, words.context):
            counts[term] = counts.get(term, 0) + _CONTEXT_SHARE
        scores[index] = sum(weights[term] * count / (count + norm) for term, count in counts.items())
    return scores / (scores.max() or 1)


def coverage(parsed: ParsedQuery, words: Words, context_share: float = _CONTEXT_SHARE) -> float:
    """How much of the query the chunk has, each term counting by its rarity."""
    return _share(parsed.rarity, set(words.own), set(words.context), context_share)


def phrase(parsed: ParsedQuery, words: Words) -> float:
    """How much of the query the chunk has word for word."""
    return _share(parsed.pairs, set(pairwise(words.own)), set(pairwise(words.context)), _CONTEXT_SHARE)


def quotation(parsed: ParsedQuery, words: Words) -> float:
    """How much of the chunk the query has word for word: a long question often transcribes its answer."""
    return len(parsed.pairs.keys() & pairwise(words.own)) / (len(words.own) + _CHANCE_PAIRS)


def _share(weights: dict[T, float], own: set[T], context: set[T], context_share: float) -> float:
    found = sum(
        weight if item in own else weight * context_share
        for item, weight in weights.items()
        if item in own or item in context
    )
    return found / (sum(weights.values()) or 1)


class Weights(NamedTuple):
    bm25: float
    dense: float
    coverage: float
    phrase: float
    quotation: float


# A few words ask for a text that has them all. A long question is mostly story, and no text has it all.
SHORT_QUERY = Weights(bm25=1, dense=1.5, coverage=1.5, phrase=0.25, quotation=0)
LONG_QUERY = Weights(bm25=1, dense=1, coverage=0, phrase=0, quotation=5)
# A query with this many terms takes half of each.
_HALFWAY_TERMS = 14

# Models differ in how far apart their cosines lie, so the candidates set the scale unless they are all alike.
_LEAST_COSINE_SPREAD = 0.2

_RERANKER_SHARE = 0.7
# The cross-encoder learnt from web searches, and ruins the order for exam questions and pasted facts.
_RERANKER_FADES = (14, 22)
_LOGIT_RANGE = (-10, 10)


def signals(parsed: ParsedQuery, words: Sequence[Words], cosines: Sequence[float | None]) -> np.ndarray:
    """A row for each candidate, and a column for each of `Weights`."""
    by_chunk = (coverage, phrase, quotation)
    columns = [[signal(parsed, one) for one in words] for signal in by_chunk]
    return np.column_stack([bm25(parsed, words), closeness(cosines), *columns])


def fuse(
    parsed: ParsedQuery, table: np.ndarray, short: Weights = SHORT_QUERY, long: Weights = LONG_QUERY
) -> np.ndarray:
    """Each candidate's match, as a share of the best."""
    longness = len(parsed.terms) ** 2 / (len(parsed.terms) ** 2 + _HALFWAY_TERMS**2)
    scores = table @ ((1 - longness) * np.array(short) + longness * np.array(long))
    return scores / (scores.max() or 1)


def reranker_share(parsed: ParsedQuery) -> float:
    """How much of the final score is the cross-encoder's."""
    return float(np.interp(len(parsed.terms), _RERANKER_FADES, (_RERANKER_SHARE, 0)))


def from_logits(logits: Sequence[float]) -> np.ndarray:
    """From 0 to 1, in a straight line: a sigmoid would flatten the order among good matches."""
    return np.interp(logits, _LOGIT_RANGE, (0, 1))


def closeness(cosines: Sequence[float | None]) -> np.ndarray:
    known = [cosine for cosine in cosines if cosine is not None]
    if not known:
        return np.zeros(len(cosines))
    # A masked chunk, or one just published, has no vector. That should count neither for it nor against it.
    usual = float(np.median(known))
    behind = max(known) - np.array([usual if cosine is None else cosine for cosine in cosines])
    return 1 - behind / max(behind.max(), _LEAST_COSINE_SPREAD)
