"""How well each candidate's words match the query's."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from legal_assets.query.search.wording import Wording

_K1, _B = 1.2, 0.75
_PAIR_WEIGHT = 0.3


def lexical_scores(wording: Wording, texts: Sequence[list[str]]) -> np.ndarray:
    lengths = np.array([len(words) for words in texts])
    norms = _K1 * (1 - _B + _B * lengths / max(lengths.mean(), 1))
    asked, rarity = Counter(wording.terms), wording.rarity
    pairs = {pair: (rarity[pair[0]] + rarity[pair[1]]) / 2 for pair in pairwise(wording.terms)}
    scores = []
    for words, norm in zip(texts, norms, strict=True):
        found = Counter(word for word in words if word in asked)
        together = Counter(pair for pair in pairwise(words) if pair in pairs)
        scores.append(
            sum(asked[word] * rarity[word] * n / (n + norm) for word, n in found.items())
            + _PAIR_WEIGHT * sum(pairs[pair] * n / (n + norm) for pair, n in together.items())
        )
    return np.array(scores, dtype=float)


def coverage(wording: Wording, words: list[str]) -> float:
    present = set(words)
    found = sum(rarity for term, rarity in wording.rarity.items() if term in present)
    return found and found / sum(wording.rarity.values())
