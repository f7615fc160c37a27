"""What is derived from the catalogue: vectors, the search indexes and the graph."""

from collections.abc import Collection
from functools import partial

import dagster as dg
import pandas as pd

from legal_assets.core.held import text_hash
from legal_assets.defs.frames import copies_frame
from legal_assets.defs.partitions import BY_BATCH, ON_GPU
from legal_assets.defs.stage import Rows, check_specs, rows_of
from legal_assets.ingestion.publishing import contenders, finish_batch
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.graph import write_graph
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.fields import SearchIndex
from legal_assets.storage.indexes.index_set import IndexSet

_ROWS_CHECK = {"rows_equal_chunks": "The index holds exactly one row for each chunk of the batch."}


@dg.asset(
    **BY_BATCH,
    **ON_GPU,
    deps=["published_documents"],
    description="Vectors in the catalogue. No text is embedded twice. One row is one copy that has them.",
)
def embeddings(context: dg.AssetExecutionContext, catalogued_documents: pd.DataFrame) -> Rows:
    home = context.resources.home
    indexes = IndexSet.current(home)
    indexes.require_configured_model()
    catalogue = Catalogue(home.engine)
    copies = contenders(home, set(catalogued_documents.version))
    held = [(text_hash(one.chunk), one) for one in catalogue.held_in(copies)]
    _, computed = indexes.vectors.embed(
        {key: one.search_text for key, one in held}, partial(context.resources.progress, "embeddings")
    )
    yield from rows_of(
        copies_frame(copies),
        metadata={
            "model": indexes.embedder.settings.model,
            "embedded": computed,
            "reused": len(held) - computed,
        },
    )


@dg.asset(
    **BY_BATCH,
    check_specs=check_specs("dense_index", **_ROWS_CHECK),
    description="Vectors and filters in the files that queries search in process. One row is one copy that "
    "was indexed. A home with a Milvus server has none.",
)
def dense_index(context: dg.AssetExecutionContext, embeddings: pd.DataFrame) -> Rows:
    indexes = IndexSet.current(context.resources.home)
    if indexes.dense.exists:
        yield from _fill(context.resources.home, indexes, indexes.dense, set(embeddings.version))
    else:
        unused = dg.AssetCheckResult(passed=True, description="Not in use: queries go to Milvus.")
        yield from rows_of(copies_frame([]), {"rows_written": 0}, [unused])


@dg.asset(
    **BY_BATCH,
    kinds={"milvus"},
    deps=["dense_index"],
    check_specs=check_specs("milvus_collection", **_ROWS_CHECK),
    description="Vectors, filters and citation fields in Milvus. One row is one copy that was indexed. "
    "It finishes the batch.",
)
def milvus_collection(
    context: dg.AssetExecutionContext, embeddings: pd.DataFrame, catalogued_documents: pd.DataFrame
) -> Rows:
    home = context.resources.home
    indexes = IndexSet.current(home)
    results = list(_fill(home, indexes, indexes.milvus, set(embeddings.version)))
    finish_batch(home, context.partition_key, set(catalogued_documents.version))
    yield from results


@dg.asset(
    **BY_BATCH,
    check_specs=check_specs("lexical_index", **_ROWS_CHECK),
    description="Terms, filters and citation fields in Tantivy. One row is one copy that was indexed.",
)
def lexical_index(context: dg.AssetExecutionContext, catalogued_documents: pd.DataFrame) -> Rows:
    indexes = IndexSet.current(context.resources.home)
    yield from _fill(context.resources.home, indexes, indexes.lexical, set(catalogued_documents.version))


def _fill(home: Home, indexes: IndexSet, index: SearchIndex, versions: Collection[str]) -> Rows:
    # Counted under the lock, lest a rival ingestion replace a copy in between.
    with home.lock("writer"):
        copies = contenders(home, versions)
        written = indexes.fill(index, copies)
        found = index.count([copy.version for copy in copies])
    expected = sum(copy.chunk_count for copy in copies)
    check = dg.AssetCheckResult(
        check_name="rows_equal_chunks", passed=found == expected, metadata={"rows": found, "chunks": expected}
    )
    yield from rows_of(
        copies_frame(copies),
        metadata={"rows_written": written, "index_version": indexes.generation.index_version},
        checks=[check],
    )


@dg.asset(
    **BY_BATCH,
    description="Nodes and edges in the SQL database. One row is one copy that was added to the graph.",
)
def knowledge_graph(context: dg.AssetExecutionContext, catalogued_documents: pd.DataFrame) -> Rows:
    engine = context.resources.home.engine
    catalogue = Catalogue(engine)
    copies = catalogue.by_versions(set(catalogued_documents.version))
    counts = write_graph(engine, catalogue.documents(copy for copy in copies if copy.kind == "decision"))
    yield from rows_of(copies_frame(copies), metadata=counts)
