"""The signals of a match, and their weights. `python -m benchmarks.ranking_weights` cross-validates them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from legal_assets.query.search import matching
from legal_assets.query.search.wording import Wording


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


def signals(wording: Wording, words: Sequence[matching.Words], cosines: Sequence[float | None]) -> np.ndarray:
    """A row for each candidate, and a column for each of `Weights`."""
    by_chunk = (matching.coverage, matching.phrase, matching.quotation)
    columns = [[signal(wording, one) for one in words] for signal in by_chunk]
    return np.column_stack([matching.bm25(wording, words), _closeness(cosines), *columns])


def fuse(
    wording: Wording, table: np.ndarray, short: Weights = SHORT_QUERY, long: Weights = LONG_QUERY
) -> np.ndarray:
    """Each candidate's match, as a share of the best."""
    longness = len(wording.terms) ** 2 / (len(wording.terms) ** 2 + _HALFWAY_TERMS**2)
    scores = table @ ((1 - longness) * np.array(short) + longness * np.array(long))
    return scores / (scores.max() or 1)


def reranker_share(wording: Wording) -> float:
    """How much of the final score is the cross-encoder's."""
    return float(np.interp(len(wording.terms), _RERANKER_FADES, (_RERANKER_SHARE, 0)))


def from_logits(logits: Sequence[float]) -> np.ndarray:
    """From 0 to 1, in a straight line: a sigmoid would flatten the order among good matches."""
    return np.interp(logits, _LOGIT_RANGE, (0, 1))


def _closeness(cosines: Sequence[float | None]) -> np.ndarray:
    known = [cosine for cosine in cosines if cosine is not None]
    if not known:
        return np.zeros(len(cosines))
    # A masked chunk has no vector of its own, which should count neither for it nor against it.
    usual = float(np.median(known))
    behind = max(known) - np.array([usual if cosine is None else cosine for cosine in cosines])
    return 1 - behind / max(behind.max(), _LEAST_COSINE_SPREAD)
