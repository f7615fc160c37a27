"""Storing the copies, and the moment at which readers see them."""

import dagster as dg
import pandas as pd

from legal_assets.defs import frames
from legal_assets.defs.assets.report import refresh_report
from legal_assets.defs.partitions import BY_BATCH
from legal_assets.defs.stage import Rows, Stage, check_none, check_specs, rows_of, table
from legal_assets.ingestion.changes import compare
from legal_assets.ingestion.publishing import publish_words
from legal_assets.ingestion.staging import stage_documents
from legal_assets.storage.catalogue import Catalogue

_LONGEST_SHOWN = 2_000


@dg.asset(
    **BY_BATCH,
    check_specs=check_specs(
        "catalogued_documents",
        ids_are_distinct="No document has the id of a different one. Such a one is kept under another id.",
    ),
    description="One row is one copy, stored in the catalogue and unseen by readers until it is published.",
)
def catalogued_documents(context: dg.AssetExecutionContext, origin_classified_chunks: pd.DataFrame) -> Rows:
    stage = Stage(context)
    sources = stage.sources(origin_classified_chunks.source_id)
    arriving = [(sources[key], document) for key, document in frames.documents_from(origin_classified_chunks)]
    copies = Catalogue(stage.home.engine).by_versions(stage_documents(stage.home, arriving))
    namesakes = [
        {"document": document.info.document_id, "detail": finding.detail}
        for _, document in arriving
        for finding in document.info.findings
        if finding.kind == "namesake"
    ]
    yield from rows_of(
        frames.copies_frame(copies), {"copies": len(copies)}, [check_none("ids_are_distinct", namesakes)]
    )


@dg.asset(
    **BY_BATCH,
    deps=["lexical_index", "provision_timelines", "knowledge_graph"],
    check_specs=check_specs(
        "published_documents",
        external_material_is_steady="A new copy of an act has about as much external material as the last.",
    ),
    description="Lets readers see the batch and find it by its words, in one transaction. "
    "One row is one document whose active copy changed.",
)
def published_documents(context: dg.AssetExecutionContext, catalogued_documents: pd.DataFrame) -> Rows:
    home = context.resources.home
    replacements = publish_words(home, set(catalogued_documents.version))
    catalogue = Catalogue(home.engine)
    changes = [compare(catalogue, each.old, each.new) for each in replacements if each.old]
    # Dagster's UI has no access policy, so only public text goes into its metadata.
    restricted = {
        copy.document_id
        for each in replacements
        for copy in (each.old, each.new)
        if copy and copy.labels.sensitivity != "Publico"
    }
    provisions = [
        {"document": change.document_id, "change": kind, "provision": span}
        | {
            column: "(not public)"
            if change.document_id in restricted
            else wordings.get(span, "")[:_LONGEST_SHOWN]
            for column, wordings in (("before", change.wording_before), ("after", change.wording_after))
        }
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
    refresh_report(context.instance, home)
