"""The chunks worth scoring, from both indexes at once."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from legal_assets.core.held import Held, text_hash
from legal_assets.query.search.matching import ParsedQuery
from legal_assets.query.standing import with_standing
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.library import Library


class Depth(NamedTuple):
    """How many rows each index gives."""

    lexical: int
    dense: int


SEARCH_DEPTH = Depth(40, 20)
_DEEPEST = 5000


class Candidates:
    """Those that pass the filters, by their status on the day if `judged`, with what the scorers need."""

    def __init__(
        self, indexes: IndexSet, library: Library, filters: Filters, *, dense: bool, judged: bool = True
    ) -> None:
        self._judged = judged
        self._indexes, self._library, self._filters, self._dense = indexes, library, filters, dense
        self._seen: set[str] = set()
        self.found: dict[str, Held] = {}
        # Of the text as it was embedded, which judging may change.
        self._hashes: dict[str, str] = {}
        self._query_vector: np.ndarray | None = None

    def gather(self, parsed: ParsedQuery, k: int, trace: Trace, depth: Depth = SEARCH_DEPTH) -> None:
        """The model and the vector search run outside Python, so the lexical side is done meanwhile."""
        dense_trace = Trace()
        with ThreadPoolExecutor(1) as pool:
            nearest = self._dense and pool.submit(
                self._nearest, parsed.text, max(depth.dense, k), dense_trace
            )
            with trace.stage("lexical") as stage:
                self._indexes.require_present(self._indexes.lexical)
                for filters in self._passes():
                    self._add_matching(parsed, filters, k, max(depth.lexical, 2 * k))
                stage.count = len(self.found)
            if nearest:
                self._add_keys(nearest.result())
        trace.stages += dense_trace.stages

    def add(self, held: list[Held]) -> None:
        new = {one.key: one for one in held if one.key not in self.found}
        allowed = list(new.values())
        if self._judged:
            allowed = list(filter(self._filters.allows, with_standing(self._library, allowed)))
        self.found.update((one.key, one) for one in allowed)
        self._hashes.update((one.key, text_hash(new[one.key].chunk)) for one in allowed)

    def cosines(self) -> list[float | None]:
        """Also of those that only the lexical index found."""
        if (query := self._query_vector) is None:
            return [None] * len(self.found)
        vectors = self._indexes.vectors.stored(self._hashes.values())
        return [float(vectors[key] @ query) if key in vectors else None for key in self._hashes.values()]

    def _add_keys(self, keys: Iterable[str]) -> None:
        new = [key for key in keys if key not in self._seen]
        self._seen.update(new)
        self.add(list(self._library.by_keys(new).values()))

    def _nearest(self, text: str, k: int, trace: Trace) -> dict[str, float]:
        with trace.stage("embedding"):
            vector = self._query_vector = self._indexes.query_vector(text)
        with trace.stage("dense") as stage:
            self._indexes.require_present(self._indexes.nearest)
            conditions = self._filters.conditions(self._library.view)
            [nearest] = self._indexes.nearest.search(vector[np.newaxis], conditions, k)
            stage.count = len(nearest)
        return nearest

    def _add_matching(self, parsed: ParsedQuery, filters: Filters, k: int, depth: int) -> None:
        """Goes deeper while too many rows turn out to be replaced, or to have another status by now."""
        conditions = filters.conditions(self._library.view)
        wanted = len(self.found) + k
        while True:
            keys = self._indexes.lexical.search(parsed.clauses, conditions, depth)
            self._add_keys(keys)
            if len(self.found) >= wanted or len(keys) < depth or depth >= _DEEPEST:
                return
            depth *= 4

    def _passes(self) -> list[Filters]:
        """What a later act revoked or rewrote is indexed as in force, and is looked for apart."""
        filters = self._filters
        if (
            filters.past
            or "in_force" in filters.statuses
            or not {"revoked", "superseded"} & set(filters.statuses)
        ):
            return [filters]
        changes = self._library.effects_on_held_acts()
        acts = {act for copy, effect in changes for act in (copy.document_id, effect.target_document)}
        acts = {act for act in acts if not filters.documents or act in filters.documents}
        overtaken = replace(filters, statuses=("in_force", "unknown"), documents=tuple(sorted(acts)))
        return [filters, overtaken] if acts else [filters]
