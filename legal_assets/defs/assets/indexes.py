"""Vectors, and the two search indexes. Only copies that are to become active go into them."""

from collections.abc import Collection
from functools import partial

import dagster as dg
import pandas as pd

from legal_assets.defs.assets.common import BY_BATCH, ON_GPU
from legal_assets.defs.metadata import Rows, check_specs, rows_of
from legal_assets.ingestion.publishing import contenders
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.indexes.rows import SearchIndex
from legal_assets.storage.records import text_hash

_ROWS_CHECK = {"rows_equal_chunks": "The index holds exactly one row for each chunk of the batch."}


@dg.asset(
    **BY_BATCH,
    **ON_GPU,
    description="One row is one chunk's vector. A text that was embedded before is not embedded again.",
)
def embeddings(context: dg.AssetExecutionContext, origin_classified_chunks: pd.DataFrame) -> Rows:
    home = context.resources.home
    indexes = IndexSet.current(home)
    indexes.require_configured_model()
    catalogue = Catalogue(home.engine)
    copies = contenders(home, set(origin_classified_chunks.version))
    held = [(text_hash(one.chunk), one) for copy in copies for one in catalogue.held(copy)]
    vectors, computed = indexes.vectors.embed(
        {key: one.search_text for key, one in held}, partial(context.resources.progress, "embeddings")
    )
    rows = [
        (
            one.copy.source_id,
            one.copy.document_id,
            one.copy.version,
            one.chunk.chunk_id,
            vectors[key].astype("f2"),
        )
        for key, one in held
    ]
    yield from rows_of(
        pd.DataFrame(rows, columns=["source_id", "document_id", "version", "chunk_id", "vector"]),
        metadata={
            "model": indexes.embedder.settings.model,
            "embedded": computed,
            "reused": len(held) - computed,
        },
    )


@dg.asset(
    **BY_BATCH,
    kinds={"milvus"},
    check_specs=check_specs("milvus_collection", **_ROWS_CHECK),
    description="Vectors, filters and citation fields in Milvus. One row is one copy that was indexed.",
)
def milvus_collection(context: dg.AssetExecutionContext, embeddings: pd.DataFrame) -> Rows:
    indexes = IndexSet.current(context.resources.home)
    yield from _fill(context.resources.home, indexes, indexes.milvus, set(embeddings.version))


@dg.asset(
    **BY_BATCH,
    check_specs=check_specs("lexical_index", **_ROWS_CHECK),
    description="Terms, filters and citation fields in Tantivy. One row is one copy that was indexed.",
)
def lexical_index(context: dg.AssetExecutionContext, origin_classified_chunks: pd.DataFrame) -> Rows:
    indexes = IndexSet.current(context.resources.home)
    yield from _fill(context.resources.home, indexes, indexes.lexical, set(origin_classified_chunks.version))


def _fill(home: Home, indexes: IndexSet, index: SearchIndex, versions: Collection[str]) -> Rows:
    # Counted under the lock, lest a rival ingestion replace a copy in between.
    with home.lock("writer"):
        copies = contenders(home, versions)
        written = indexes.fill(index, copies)
        found = index.count([copy.version for copy in copies])
    expected = sum(copy.chunk_count for copy in copies)
    rows = [(copy.source_id, copy.document_id, copy.version, copy.chunk_count) for copy in copies]
    check = dg.AssetCheckResult(
        check_name="rows_equal_chunks", passed=found == expected, metadata={"rows": found, "chunks": expected}
    )
    yield from rows_of(
        pd.DataFrame(rows, columns=["source_id", "document_id", "version", "rows"]),
        metadata={"rows_written": written, "index_version": indexes.generation.index_version},
        checks=[check],
    )
