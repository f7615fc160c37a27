"""From a query to ranked hits."""

from collections import Counter
from dataclasses import dataclass

from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.indexes.ledger import Generation, Ledger
from legal_assets.storage.indexes.terms import terms
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held


@dataclass(slots=True)
class Hit:
    held: Held
    score: float


class Retriever:
    """Keeps the indexes and models open between queries. Safe to share between threads."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._ledger = Ledger(home.engine)
        self._indexes: IndexSet | None = None

    def search(
        self, library: Library, query: str, k: int, filters: Filters, external_weight: float, trace: Trace
    ) -> list[Hit]:
        generation = self._ledger.active_generation()
        if generation is None:
            return []
        indexes = self.indexes(generation)
        conditions = filters.conditions(library.view)
        with trace.stage("lexical") as stage:
            scores = indexes.lexical.search(
                {(t,): n for t, n in Counter(terms(query)).items()}, conditions, 2 * k
            )
            stage.count = len(scores)
        found = library.by_keys(scores)
        top = max(scores.values(), default=1.0)
        hits = [
            Hit(held, scores[key] / top * (external_weight if held.chunk.is_external_material else 1))
            for key, held in found.items()
        ]
        return sorted(hits, key=lambda hit: -hit.score)[:k]

    def indexes(self, generation: Generation) -> IndexSet:
        if self._indexes is None or self._indexes.generation.number != generation.number:
            self._indexes = IndexSet(self._home, generation)
        return self._indexes
