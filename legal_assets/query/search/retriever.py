"""From a query to ranked hits."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from legal_assets.core.errors import UnavailableError
from legal_assets.models.reranker import Reranker
from legal_assets.query.lookup import referenced
from legal_assets.query.search import ranking
from legal_assets.query.search.candidates import Candidates, Depth
from legal_assets.query.search.matching import ParsedQuery, Words, coverage, reranker_share
from legal_assets.query.search.ranking import Hit, introduced, own_copies
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.indexes.ledger import Generation, Ledger
from legal_assets.storage.indexes.lite_server import lite_server
from legal_assets.storage.library import Library

_MOST_ATTEMPTS = 5
T = TypeVar("T")
# From a query's terms to those that may stand for them, each with its weight.
Widen = Callable[[list[str]], Mapping[str, float]]


class Retriever:
    """Keeps the indexes and models open between queries. Safe to share between threads."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._ledger = Ledger(home.engine)
        self._indexes: IndexSet | None = None
        self.reranker = Reranker(home.settings)

    def search(
        self,
        library: Library,
        query: str,
        k: int,
        filters: Filters,
        external_weight: float,
        trace: Trace,
        *,
        rerank: bool = True,
    ) -> list[Hit]:
        rerank = rerank and self._home.settings.ranking.rerank
        count = max(k, ranking.RERANK_DEPTH) if rerank else k

        def collect(indexes: IndexSet, tried: Trace) -> tuple[ParsedQuery, list[Hit], list[str]]:
            parsed, dense = ParsedQuery.of(query, indexes.lexical), self._home.settings.ranking.dense
            if rerank and reranker_share(parsed):
                self.reranker.load_ahead()
            # Few candidates fail the usual filter once judged, so at first only the leading ones are.
            for judged in [True] if filters.past or filters.statuses else [False, True]:
                tried.stages.clear()
                candidates = Candidates(indexes, library, filters, dense=dense, judged=judged)
                candidates.gather(parsed, k, tried)
                named = _add_references(library, query, candidates, tried)
                with tried.stage("fusion") as stage:
                    hits = ranking.score(parsed, candidates, external_weight)
                    stage.count, hits = len(hits), ranking.leading(library, hits, count, filters, named)
                if len(hits) >= min(k, stage.count):
                    break
            return parsed, hits, named

        if (collected := self._on_one_generation(collect, trace)) is None:
            return []
        parsed, hits, named = collected
        if rerank:
            with trace.stage("rerank") as stage:
                stage.count = ranking.rerank(parsed, hits, self.reranker, external_weight)
        with trace.stage("ranking") as stage:
            hits = ranking.named_first(hits, named)[:k]
            for hit in hits:
                hit.coverage = coverage(parsed, Words.of(hit.held), context_share=1)
            stage.count, stage.unit_ids = len(hits), [hit.held.chunk.chunk_id for hit in hits]
        return hits

    def candidates(
        self, library: Library, query: str, filters: Filters, depth: Depth, widen: Widen, trace: Trace
    ) -> list[Hit]:
        """Neither scored nor judged: their status is the one that the copy prints."""

        def collect(indexes: IndexSet, tried: Trace) -> list[Hit]:
            parsed = ParsedQuery.of(query, indexes.lexical)
            found = Candidates(
                indexes, library, filters, dense=self._home.settings.ranking.dense, judged=False
            )
            found.gather(parsed.widened(widen(parsed.terms), indexes.lexical), 1, tried, depth)
            pairs = zip(found.found.values(), found.cosines(), strict=True)
            return [Hit(one, 0, cosine) for one, cosine in pairs]

        return self._on_one_generation(collect, trace) or []

    def respelled(self, query: str) -> str:
        """As the models read it, however it was typed."""
        parsed = self._on_one_generation(lambda indexes, _: ParsedQuery.of(query, indexes.lexical), Trace())
        return parsed.text if parsed else query

    def indexes(self, generation: Generation) -> IndexSet:
        indexes = self._indexes
        if indexes is None or indexes.generation.number != generation.number:
            settings = self._home.settings
            indexes = self._indexes = IndexSet(self._home, generation)
            if settings.ranking.dense and not (settings.storage.milvus_uri or indexes.searches_in_process):
                # It boots while the model loads.
                lite_server(self._home.path).start()
        return indexes

    def _on_one_generation(self, read: Callable[[IndexSet, Trace], T], trace: Trace) -> T | None:
        """Starts again if something is published meanwhile: a reader sees the old text or the new."""
        for attempt in range(1, _MOST_ATTEMPTS + 1):
            generation = self._ledger.active_generation()
            if generation is None:
                return None
            tried = Trace()
            try:
                found = read(self.indexes(generation), tried)
            except UnavailableError:
                if attempt == _MOST_ATTEMPTS or self._ledger.active_generation() == generation:
                    raise
                continue
            if self._ledger.active_generation() == generation:
                break
        trace.stages += tried.stages
        return found


def _add_references(library: Library, query: str, candidates: Candidates, trace: Trace) -> list[str]:
    """Gives the keys of what the query cites."""
    with trace.stage("references") as stage:
        named, found = referenced(library, query), list(candidates.found.values())
        candidates.add(named + own_copies(library, found) + introduced(library, found))
        stage.count = len(named)
    return [one.key for one in named]
