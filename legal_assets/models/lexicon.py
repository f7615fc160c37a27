"""Which words people ask with, for each word of a statute and for each act.

`python -m benchmarks.lexicon_training` learns it from questions. It reads stems alone, so it needs no model
and still applies once a provision is amended.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path

import numpy as np

FILE = Path(__file__).with_name("lexicon.npz")

# How often a text's word comes back as itself in a question, whatever the training saw.
_AS_ITSELF = 0.15
# Without it, a text of two words would be the densest match of all.
_PADDING = 5
_USUAL_SHARE = 0.05


def shares(counts: Mapping[str, float]) -> dict[str, float]:
    """How much of a text each of its terms is. A repetition counts for less."""
    total = _PADDING + sum(map(math.sqrt, counts.values()))
    return {term: math.sqrt(count) / total for term, count in counts.items()}


@dataclass(frozen=True)
class Lexicon:
    """Two tables, with a row for each of `terms` as a question's word."""

    terms: np.ndarray
    # The number of questions that have each term.
    asked: np.ndarray
    # How much likelier than usual a question has the row's term, given a text's term (IBM Model 1).
    row_starts: np.ndarray
    text_terms: np.ndarray
    lifts: np.ndarray
    # A logistic regression from a question's terms to its act.
    acts: np.ndarray
    act_weights: np.ndarray
    act_biases: np.ndarray
    # The acts whose provisions the questions were matched to. Of the others it knows only the subject.
    taught: np.ndarray

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **{field.name: getattr(self, field.name) for field in fields(self)})

    def rarity(self, term: str) -> float:
        """From 0, for the commonest word of questions, to 1. It is the same in every home."""
        return math.log(self._most_asked / self._times_asked(term)) / math.log(2 * self._most_asked)

    def support(self, asked: Sequence[str], texts: Sequence[Mapping[str, float]]) -> np.ndarray:
        """For each text, given by its counts, the log of how much likelier it makes each asked term."""
        table = np.zeros((len(self.terms) + 1, len(asked)), dtype=np.float32)
        for column, term in enumerate(asked):
            numbers, lifts = self._row(term)
            table[numbers, column] = lifts
        itself = np.array([_AS_ITSELF * self._total / self._times_asked(term) for term in asked])
        found = np.zeros((len(texts), len(asked)))
        for row, text in enumerate(map(shares, texts)):
            numbers = np.array([self._numbers.get(term, -1) for term in text], dtype=int)
            found[row] = np.array(list(text.values())) @ table[numbers]
            found[row] += itself * [text.get(term, 0) for term in asked]
        return np.log1p(found)

    def related(self, asked: Collection[str], most: int) -> dict[str, float]:
        """The terms of statutes that lend the asked ones most support, and how much."""
        weights = np.zeros(len(self.terms))
        for term in sorted(set(asked)):
            numbers, lifts = self._row(term)
            weights[numbers] += np.log1p(lifts * _USUAL_SHARE)
        best = np.argsort(-weights, kind="stable")[:most]
        return {str(self.terms[number]): float(weights[number]) for number in best if weights[number]}

    def weighted(self, asked: Collection[str]) -> dict[str, float]:
        """Those of the terms that some question had, by their rarity, as a vector of length 1."""
        known = {term: self.rarity(term) for term in sorted(asked) if self._times_asked(term) > 1}
        length = math.hypot(*known.values()) or 1
        return {term: rarity / length for term, rarity in known.items()}

    def subject(self, asked: Collection[str]) -> dict[str, float]:
        """The probability that the question is about each act, if it is about one of those known."""
        weights = self.weighted(asked)
        rows = self.act_weights[[self._numbers[term] for term in weights]]
        odds = np.exp(np.array(list(weights.values())) @ rows + self.act_biases)
        return dict(zip(self.acts.tolist(), (odds / odds.sum()).tolist(), strict=True))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(self.terms.tolist())}

    @cached_property
    def _total(self) -> int:
        return int(self.asked.sum())

    @cached_property
    def _most_asked(self) -> float:
        return int(self.asked.max()) + 0.5

    def _times_asked(self, term: str) -> float:
        number = self._numbers.get(term)
        return 0.5 + (0 if number is None else int(self.asked[number]))

    def _row(self, term: str) -> tuple[np.ndarray, np.ndarray]:
        number = self._numbers.get(term)
        row = slice(0) if number is None else slice(*self.row_starts[number : number + 2])
        return self.text_terms[row], self.lifts[row].astype(np.float32)


@cache
def shipped_lexicon() -> Lexicon:
    with np.load(FILE) as arrays:
        return Lexicon(**arrays)
