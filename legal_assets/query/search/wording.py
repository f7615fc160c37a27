"""A query in the one form that every stage reads."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from legal_assets.storage.indexes.lexical import LexicalIndex
from legal_assets.storage.indexes.terms import respell, terms

# Of a whole brief pasted as a query, the rest would cost time and change little.
_LONGEST = 10_000
_MOST_PAIRS = 100
_PAIR_BOOST = 0.25


@dataclass(frozen=True, slots=True)
class Wording:
    # In lower case and accented as the corpus is, so that the models too read it alike however it was typed.
    text: str
    terms: list[str]
    rarity: dict[str, float]
    # Each two terms that stand together, with the rarity of the commoner.
    pairs: dict[tuple[str, str], float]

    @classmethod
    def of(cls, query: str, index: LexicalIndex) -> "Wording":
        text = respell(" ".join(query.split())[:_LONGEST], cache(index.spelling))
        words = terms(text)
        rarity = index.rarity(dict.fromkeys(words))
        return cls(text, words, rarity, {(a, b): min(rarity[a], rarity[b]) for a, b in pairwise(words)})

    @property
    def clauses(self) -> dict[tuple[str, ...], float]:
        """What the lexical index is asked for: each term, and each two that stand together."""
        clauses: dict[tuple[str, ...], float] = {(term,): n for term, n in Counter(self.terms).items()}
        for pair in sorted(self.pairs, key=lambda pair: -self.pairs[pair])[:_MOST_PAIRS]:
            clauses[pair] = _PAIR_BOOST
        return clauses
