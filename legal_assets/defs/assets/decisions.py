"""Case law, and the graph that ties it to the statutes."""

from collections import Counter
from functools import partial

import dagster as dg
import pandas as pd

from legal_assets.defs.assets.common import BY_BATCH
from legal_assets.defs.frames import chunks_frame
from legal_assets.defs.metadata import Rows, check_specs, rows_of
from legal_assets.defs.stage import QUARANTINE_CHECK, Stage
from legal_assets.parsing import read_decisions
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.graph import write_graph


@dg.asset(
    **BY_BATCH,
    check_specs=check_specs("court_decisions", **QUARANTINE_CHECK),
    description="One row is one passage of a decision, súmula or tema, with who decided it and how.",
)
def court_decisions(context: dg.AssetExecutionContext, source_documents: pd.DataFrame) -> Rows:
    stage = Stage(context)
    by_source = stage.each(
        stage.routed(source_documents, "decisions"),
        lambda s, file: list(read_decisions(file, stage.home.settings, partial(stage.quarantine.add, s))),
    )
    documents = [(source_id, document) for source_id, found in by_source.items() for document in found]
    decisions = [document.chunks[0].decision for _, document in documents]
    outcomes = Counter(decision.outcome or "unknown" for decision in decisions if decision)
    yield from stage.result(
        chunks_frame(documents), {"decisions": len(documents), "outcomes": dict(outcomes)}
    )


@dg.asset(
    **BY_BATCH,
    description="Nodes and edges in the SQL database. One row is one copy that was added to the graph.",
)
def knowledge_graph(context: dg.AssetExecutionContext, origin_classified_chunks: pd.DataFrame) -> Rows:
    engine = context.resources.home.engine
    catalogue = Catalogue(engine)
    copies = catalogue.by_versions(set(origin_classified_chunks.version))
    counts = write_graph(engine, ((copy, catalogue.document(copy)) for copy in copies))
    rows = [(copy.source_id, copy.document_id, copy.version) for copy in copies]
    yield from rows_of(pd.DataFrame(rows, columns=["source_id", "document_id", "version"]), metadata=counts)
