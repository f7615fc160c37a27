"""Decisions and spans to chunks, and whose text each chunk is."""

from collections import Counter
from functools import partial

import dagster as dg
import pandas as pd

from legal_assets.core.document import Document
from legal_assets.defs import frames
from legal_assets.defs.frames import chunks_frame
from legal_assets.defs.origin_report import ORIGIN_CHECKS, origin_checks, origin_metadata
from legal_assets.defs.partitions import BY_BATCH
from legal_assets.defs.stage import QUARANTINE_CHECK, Rows, Stage, check_none, check_specs, rows_of
from legal_assets.ingestion.sync.checks import amendments_missed
from legal_assets.parsing import parse_texts, read_decisions, recording_document
from legal_assets.statutes import OriginClassifier, classify_document, materialize, origin_stats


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
    check_specs=check_specs("parsed_spans", **QUARANTINE_CHECK),
    description="One row is one provision, heading or passage, by its offsets in the canonical text.",
)
def parsed_spans(
    context: dg.AssetExecutionContext, source_documents: pd.DataFrame, ocr_units: pd.DataFrame
) -> Rows:
    stage = Stage(context)
    scans = frames.lines_from(ocr_units)
    sources = stage.routed(source_documents, "text")
    unread = stage.failed_in("ocr_units", sources)
    by_source = stage.each(
        [source for source in sources if source.id not in unread],
        lambda source, file: parse_texts(file, scans.get(source.id, {}), stage.home.settings, source.labels),
    )
    texts = [(source_id, text) for source_id, found in by_source.items() for text in found]
    yield from stage.result(frames.spans_frame(texts), {"documents": len(texts)})


@dg.asset(
    **BY_BATCH,
    check_specs=check_specs(
        "materialized_chunks", nothing_quarantined="No document has lost text or a duplicate id."
    ),
    description="One row is one chunk of any kind of document, with its ids, status and place.",
)
def materialized_chunks(
    context: dg.AssetExecutionContext,
    parsed_spans: pd.DataFrame,
    asr_units: pd.DataFrame,
    court_decisions: pd.DataFrame,
) -> Rows:
    stage = Stage(context)
    sources = stage.sources([*parsed_spans.source_id, *asr_units.source_id, *court_decisions.source_id])
    documents = list(frames.documents_from(court_decisions))
    for source_id, text in frames.texts_from(parsed_spans):
        with stage.quarantine.guarding(sources[source_id], text.info.document_id):
            documents.append((source_id, materialize(text)))
    for source_id, segments in frames.segments_from(asr_units).items():
        documents.append((source_id, recording_document(stage.file(sources[source_id]), segments)))

    whole: list[tuple[str, Document]] = []
    for source_id, document in documents:
        if problem := document.integrity_problem():
            stage.quarantine.add(sources[source_id], problem, document.info.document_id)
        else:
            whole.append((source_id, document))
    yield from stage.result(frames.chunks_frame(whole), {"documents": len(whole)})


@dg.asset(
    **BY_BATCH,
    check_specs=check_specs(
        "origin_classified_chunks",
        **ORIGIN_CHECKS,
        amendments_match_senado="Each change that the Senado lists for a synced act was found.",
    ),
    description="One row is one chunk, marked as the act's own text or as text it puts into another act.",
)
def origin_classified_chunks(context: dg.AssetExecutionContext, materialized_chunks: pd.DataFrame) -> Rows:
    stage = Stage(context)
    classifier = OriginClassifier.from_settings(stage.home.settings.origin)
    pairs = list(frames.documents_from(materialized_chunks))
    documents = [document for _, document in pairs]
    for document in documents:
        classify_document(document, classifier)
    stats = origin_stats(chunk for document in documents for chunk in document.chunks)
    senado = check_none("amendments_match_senado", amendments_missed(stage.home, documents))
    context.log.info(f"origin_stats: {stats}")
    yield from rows_of(
        frames.chunks_frame(pairs),
        metadata=origin_metadata(documents, stats),
        checks=[*origin_checks(documents), senado],
    )
