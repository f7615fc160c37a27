"""The moment at which readers see a batch."""

import dagster as dg
import pandas as pd

from legal_assets.defs.assets.common import BY_BATCH
from legal_assets.defs.metadata import Rows, check_none, check_specs, rows_of, table
from legal_assets.ingestion.changes import compare
from legal_assets.ingestion.publishing import publish
from legal_assets.storage.catalogue import Catalogue


@dg.asset(
    **BY_BATCH,
    deps=["milvus_collection", "lexical_index"],
    check_specs=check_specs(
        "published_documents",
        external_material_is_steady="A new copy of an act has about as much external material as the last.",
    ),
    description="Makes the batch searchable, in one transaction, once every index holds it. "
    "One row is one document whose active copy changed.",
)
def published_documents(context: dg.AssetExecutionContext, knowledge_graph: pd.DataFrame) -> Rows:
    home = context.resources.home
    replacements = publish(home, context.partition_key, set(knowledge_graph.version))
    catalogue = Catalogue(home.engine)
    changes = [compare(catalogue, each.old, each.new) for each in replacements if each.old]
    provisions = [
        {"document": change.document_id, "change": kind, "provision": span}
        for change in changes
        for kind, spans in (("added", change.added), ("changed", change.changed), ("removed", change.removed))
        for span in spans
    ]
    sharp = [
        {"document": change.document_id, "before": change.external_before, "after": change.external_after}
        for change in changes
        if change.external_changed_sharply
    ]
    rows = [
        (r.new.source_id, r.new.document_id, r.new.version, r.old and r.old.version) for r in replacements
    ]
    yield from rows_of(
        pd.DataFrame(rows, columns=["source_id", "document_id", "version", "replaced_version"]),
        metadata={
            "documents_added": len(replacements) - len(changes),
            "documents_replaced": len(changes),
            "provisions_added": sum(len(change.added) for change in changes),
            "provisions_changed": sum(len(change.changed) for change in changes),
            "provisions_removed": sum(len(change.removed) for change in changes),
            "changes": table(provisions),
        },
        checks=[check_none("external_material_is_steady", sharp)],
    )
