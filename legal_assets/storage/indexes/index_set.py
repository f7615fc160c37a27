"""The indexes of one generation, opened together."""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from legal_assets.core.errors import UnavailableError, UsageError
from legal_assets.core.held import Copy
from legal_assets.models.embedder import Embedder
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.dense import DenseIndex
from legal_assets.storage.indexes.fields import SearchIndex
from legal_assets.storage.indexes.ledger import Generation, Ledger
from legal_assets.storage.indexes.lexical import LexicalIndex
from legal_assets.storage.vector_cache import VectorCache

if TYPE_CHECKING:
    from legal_assets.storage.indexes.milvus import MilvusIndex

_CHUNKS_A_WRITE = 20_000
_RECENT_QUERIES = 16


class IndexSet:
    def __init__(self, home: Home, generation: Generation) -> None:
        self._home = home
        self._ledger = Ledger(home.engine)
        self._present: set[str] = set()
        self.generation = generation
        # The index's own model, whatever the settings now say: queries go on until `reindex` is done.
        built_with = {"model": generation.embedding_model, "max_tokens": generation.max_tokens}
        built_with |= {"query_prefix": generation.query_prefix, "document_prefix": generation.document_prefix}
        self.embedder = Embedder(
            home.settings.embedding.model_copy(update=built_with), home.settings.model_cache
        )
        # One question is searched several times, under different filters.
        self.query_vector = lru_cache(_RECENT_QUERIES)(lambda text: self.embedder.queries([text])[0])
        self.vectors = VectorCache(home.engine, self.embedder)
        self.lexical = LexicalIndex(home.path / "indexes" / f"lexical-{generation.number}")
        self.dense = DenseIndex(home.path / "indexes" / f"dense-{generation.number}", self.vectors)

    @classmethod
    def current(cls, home: Home) -> "IndexSet":
        ledger = Ledger(home.engine)
        if generation := ledger.active_generation():
            return cls(home, generation)
        with home.lock("writer"):
            return cls(home, generation) if (generation := ledger.active_generation()) else cls.new(home)

    @classmethod
    def new(cls, home: Home) -> "IndexSet":
        """Of the next generation. Call it with the writer's lock."""
        indexes = cls(home, Ledger(home.engine).add_generation(home.settings))
        if home.settings.storage.milvus_uri:
            indexes.dense.drop()
        else:
            indexes.dense.create()
        return indexes

    @cached_property
    def milvus(self) -> "MilvusIndex":
        from legal_assets.storage.indexes.milvus import MilvusIndex

        return MilvusIndex(self._home, self.generation.collection, self.vectors)

    @property
    def indexes(self) -> list[SearchIndex]:
        return [self.lexical, *([self.dense] if self.dense.exists else []), self.milvus]

    @property
    def searches_in_process(self) -> bool:
        """Not with a Milvus server, nor in a home from before the dense index, until `reindex`."""
        return not self._home.settings.storage.milvus_uri and self.dense.exists

    @property
    def nearest(self) -> "DenseIndex | MilvusIndex":
        """The vector index that queries read."""
        return self.dense if self.searches_in_process else self.milvus

    def require_configured_model(self) -> None:
        built, configured = self.embedder.settings, self._home.settings.embedding
        if built != configured:
            raise UsageError(
                f"the index was built with {built.described} and the settings name {configured.described}: "
                "run `legal-assets reindex`, or set it back"
            )

    def require_present(self, index: SearchIndex) -> None:
        """A deleted index would otherwise pass for an empty one."""
        if index.name in self._present:
            return
        version = self._ledger.sample_version(self.generation, index.name)
        if version and not index.count([version]):
            raise UnavailableError(
                f"the {index.name} index is missing or damaged: run `legal-assets reindex`"
            )
        self._present.add(index.name)

    def fill(self, index: SearchIndex, wanted: Collection[Copy]) -> int:
        """Writes those of the copies that the index lacks, and gives the number of rows written."""
        catalogue = Catalogue(self._home.engine)
        with self._home.lock("writer"):
            if index.name == "milvus" and self.dense.exists:
                # Queries read it in Milvus's place, so it may never hold less.
                self.fill(self.dense, wanted)
            if wanted:
                self.require_present(index)
            missing = self._ledger.missing(self.generation, index.name, wanted)
            for group in _groups(missing):
                row_counts = {copy.version: copy.chunk_count for copy in group}
                self._ledger.note(self.generation, index.name, row_counts, complete=False)
                index.write(catalogue.held_in(group))
                self._ledger.note(self.generation, index.name, row_counts, complete=True)
        return sum(copy.chunk_count for copy in missing)

    def sweep(self, index: SearchIndex) -> None:
        """Deletes the rows of replaced and removed copies."""
        with self._home.lock("writer"):
            if obsolete := self._ledger.obsolete(self.generation, index.name):
                self._ledger.note(self.generation, index.name, obsolete, complete=False)
                index.delete(obsolete)
                self._ledger.forget(self.generation, index.name, obsolete)


def _groups(copies: list[Copy]) -> Iterator[list[Copy]]:
    group: list[Copy] = []
    size = 0
    for copy in copies:
        group.append(copy)
        size += copy.chunk_count
        if size >= _CHUNKS_A_WRITE:
            yield group
            group, size = [], 0
    if group:
        yield group
