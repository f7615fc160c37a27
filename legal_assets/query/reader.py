"""One caller's handle on the corpus. Every query function takes it, or its `library`."""

from dataclasses import replace
from datetime import date
from typing import Any

from legal_assets.core.errors import UsageError
from legal_assets.query.access import Access
from legal_assets.query.arguments import MAX_HITS, read_day
from legal_assets.query.masking import MaskedLibrary
from legal_assets.query.masking.library import Search, search_masked
from legal_assets.query.search import Hit, Retriever
from legal_assets.query.search.candidates import Depth
from legal_assets.query.search.retriever import Widen
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters
from legal_assets.storage.home import Home
from legal_assets.storage.library import Library

_AWAITING_VECTORS = (
    "Parte do acervo ainda está sendo indexada e, por ora, só é encontrada pelas palavras que contém."
)


class Reader:
    def __init__(self, home: Home, access: Access | None = None, retriever: Retriever | None = None) -> None:
        self.home = home
        self.settings = home.settings
        self.access = access or Access()
        self.retriever = retriever or Retriever(home)
        view, masked = self.access.view(self.settings.policy), self.access.masked(self.settings.policy)
        self.library = MaskedLibrary(home.engine, view, masked) if masked else Library(home.engine, view)

    def with_access(self, access: Access) -> "Reader":
        """Another caller's handle, sharing the open indexes and models."""
        return Reader(self.home, access, self.retriever)

    def within(self, project: str | None) -> "Reader":
        """The same caller, seeing that project alone."""
        if project is None:
            return self
        allowed = self.access.projects is None or project in self.access.projects
        return self.with_access(replace(self.access, projects=(project,) if allowed else ()))

    def on(self, day: str | date | None) -> "Reader":
        """The same caller, reading the law as it stood on that day."""
        return self if day is None else self.with_access(replace(self.access, as_of=read_day("as_of", day)))

    def search_notices(self) -> list[str]:
        """What keeps this caller's searches from being as good as they will be."""
        return [_AWAITING_VECTORS] if self.settings.ranking.dense and self.library.awaits_vectors() else []

    def search(
        self,
        query: str,
        k: int = 10,
        filters: Filters | None = None,
        *,
        external_weight: float | None = None,
        rerank: bool = True,
        trace: Trace | None = None,
    ) -> list[Hit]:
        if filters and filters.project is not None:
            inside = replace(filters, project=None)
            options: dict[str, Any] = {"external_weight": external_weight, "rerank": rerank, "trace": trace}
            return self.within(filters.project).search(query, k, inside, **options)
        if not query.strip():
            raise UsageError("query: it is empty")
        if not 1 <= k <= MAX_HITS:
            raise UsageError(f"k: must be from 1 to {MAX_HITS}")
        weight = self.settings.ranking.external_weight if external_weight is None else external_weight
        trace, dated = trace or Trace(), replace(filters or Filters(), past=self.library.view.is_past)

        def search(library: Library, text: str, trace: Trace) -> list[Hit]:
            return self.retriever.search(library, text, k, dated, weight, trace, rerank=rerank)

        return self._unrevealing(search, query, trace)[:k]

    def candidates(self, query: str, filters: Filters, depth: Depth, widen: Widen, trace: Trace) -> list[Hit]:
        """What the indexes offer, for a caller that scores it. See `Retriever.candidates`."""
        dated = replace(filters, past=self.library.view.is_past)

        def search(library: Library, text: str, trace: Trace) -> list[Hit]:
            return self.retriever.candidates(library, text, dated, depth, widen, trace)

        return self._unrevealing(search, query, trace)

    def _unrevealing(self, search: Search, query: str, trace: Trace) -> list[Hit]:
        if isinstance(self.library, MaskedLibrary):
            return search_masked(search, self.library, self.access.clear_view, query, trace)
        return search(self.library, query, trace)
