"""Rebuilding every index from the catalogue, beside the one that queries are using."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import delete

from legal_assets.core.held import text_hash
from legal_assets.core.work import batched
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.graph import refresh_graph, write_graph
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.indexes.ledger import Generation, Ledger, next_generation
from legal_assets.storage.tables import vectors


def reindex(home: Home, progress: Callable[[str, int, int], None] = lambda *_: None) -> dict[str, Any]:
    """With the embedding model that the settings name now. Ingestions wait until it is done."""
    ledger, catalogue = Ledger(home.engine), Catalogue(home.engine)
    with home.lock("writer"):
        require_own_collections(home, ledger.generations())
        indexes = IndexSet.new(home)
        # A Milvus server may still have this name from before a restore.
        indexes.milvus.drop()
        active = catalogue.served()
        embedded = 0
        for group in batched(active, 500):
            texts = {text_hash(held.chunk): held.search_text for held in catalogue.held_in(group)}
            embedded += indexes.vectors.embed(texts, partial(progress, "embeddings"))[1]
            for index in indexes.indexes:
                indexes.fill(index, group)
            write_graph(home.engine, catalogue.documents(group))
        refresh_graph(home.engine)
        ledger.switch_to(indexes.generation)
        _drop_other_generations(home, indexes)
    return {
        "documents": len({copy.key for copy in active}),
        "chunks": sum(copy.chunk_count for copy in active),
        "embedded": embedded,
        "embedding_model": indexes.generation.embedding_model,
        "index_version": indexes.generation.index_version,
    }


def require_own_collections(home: Home, built: list[Generation]) -> None:
    """Of the names that a rebuild would create or take as its alias, before it does any work."""
    following = next_generation(built, home.settings)
    plain = replace(following, collection=home.settings.storage.collection)
    for generation in (following, plain):
        IndexSet(home, generation).milvus.require_own()


def drop_generations(home: Home, generations: Iterable[Generation]) -> None:
    for generation in generations:
        old = IndexSet(home, generation)
        old.lexical.drop()
        old.dense.drop()
        # After a restore, it is still that of the home that was backed up.
        if old.milvus.is_own():
            old.milvus.drop_alias(home.settings.storage.collection)
            old.milvus.drop()
        Ledger(home.engine).forget_generation(generation)


def _drop_other_generations(home: Home, current: IndexSet) -> None:
    """The one just replaced, and any that an interrupted `reindex` left."""
    built, name = Ledger(home.engine).generations(), home.settings.storage.collection
    drop_generations(home, [one for one in built if one.number != current.generation.number])
    if current.generation.collection != name:
        # Other programs go on finding the collection under its usual name.
        current.milvus.set_alias(name)
    with home.engine.begin() as connection:
        connection.execute(delete(vectors).where(vectors.c.model != current.embedder.space))
