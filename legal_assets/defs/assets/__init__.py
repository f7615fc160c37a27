"""The asset graph. Each asset loads its input, calls the library, and reports what happened."""

from legal_assets.defs.assets.catalogued import catalogued_documents, published_documents
from legal_assets.defs.assets.chunks import (
    court_decisions,
    materialized_chunks,
    origin_classified_chunks,
    parsed_spans,
)
from legal_assets.defs.assets.indexes import (
    dense_index,
    embeddings,
    knowledge_graph,
    lexical_index,
    milvus_collection,
)
from legal_assets.defs.assets.media import asr_units, ocr_units
from legal_assets.defs.assets.sources import source_documents
from legal_assets.defs.assets.timelines import provision_timelines

# Those of a batch. `corpus_report` is of them all.
VECTOR_ASSETS = [embeddings, dense_index, milvus_collection]
ASSETS = [
    source_documents,
    ocr_units,
    asr_units,
    court_decisions,
    parsed_spans,
    materialized_chunks,
    origin_classified_chunks,
    catalogued_documents,
    lexical_index,
    provision_timelines,
    knowledge_graph,
    published_documents,
    *VECTOR_ASSETS,
]
