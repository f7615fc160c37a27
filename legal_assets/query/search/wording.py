"""A query in the one form that every stage reads."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from legal_assets.storage.indexes.lexical import LexicalIndex
from legal_assets.storage.indexes.terms import respell, terms

# Of a whole brief pasted as a query, the rest would cost time and change little.
_LONGEST = 10_000


@dataclass(frozen=True, slots=True)
class Wording:
    # In lower case and accented as the corpus is, so that the models too read it alike however it was typed.
    text: str
    terms: list[str]
    rarity: dict[str, float]

    @classmethod
    def of(cls, query: str, index: LexicalIndex) -> "Wording":
        text = respell(" ".join(query.split())[:_LONGEST], cache(index.spelling))
        words = terms(text)
        return cls(text, words, index.rarity(dict.fromkeys(words)))

    @property
    def clauses(self) -> dict[tuple[str, ...], float]:
        """What the lexical index is asked for: each term, and each two that stand together."""
        singles = {(term,): float(count) for term, count in Counter(self.terms).items()}
        return singles | dict.fromkeys(pairwise(self.terms), 0.2)
