"""What became of each file of an intake, read back from the catalogue."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, TypedDict

from legal_assets.core.held import Copy, DocumentKey
from legal_assets.core.labels import SENSITIVITIES
from legal_assets.ingestion.intake import Intake
from legal_assets.ingestion.staging import differ
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.precedence import best_copy, in_turn
from legal_assets.storage.source_log import SourceLog


class DocumentResult(TypedDict):
    success: bool
    source: str
    document_id: str | None
    total_chunks: int
    origin_stats: dict[str, Any] | None
    error: str | None
    # Whether readers see this copy, and which file holds the one they do see.
    active: bool
    active_source: str | None
    unchanged: bool
    warnings: list[str]


class IngestResult(TypedDict):
    success: bool
    documents: list[DocumentResult]


def report(home: Home, intake: Intake, failed_batches: Mapping[str, str]) -> IngestResult:
    """`failed_batches` gives the cause for each batch whose run did not finish."""
    catalogue, log = Catalogue(home.engine), SourceLog(home.engine)
    ids = [source.id for source in intake.sources]
    stopped = {source.id: cause for batch, cause in failed_batches.items() for source in log.in_batch(batch)}
    copies = catalogue.of_sources(ids)
    active = catalogue.active({copy.key for copy in copies})
    rivals: dict[DocumentKey, list[Copy]] = defaultdict(list)
    for copy in catalogue.copies_of(active):
        rivals[copy.key].append(copy)
    summaries = catalogue.summaries(copy.version for copy in copies)
    names = {source.id: source.name for source in intake.sources}

    entries: dict[str, list[DocumentResult]] = defaultdict(list)
    for copy in copies:
        stats, findings = summaries[copy.version]
        shown = active.get(copy.key)
        entries[copy.source_id].append(
            DocumentResult(
                success=True,
                source=names[copy.source_id],
                document_id=copy.document_id,
                total_chunks=copy.chunk_count,
                origin_stats=stats,
                error=None,
                active=shown == copy,
                active_source=names.get(shown.source_id, shown.location) if shown else None,
                unchanged=copy.source_id in intake.unchanged,
                warnings=[
                    *(finding.detail for finding in findings),
                    *_remarks(catalogue, copy, rivals[copy.key]),
                ],
            )
        )
    for problem in log.problems(ids):
        entries[problem.source_id].append(
            _failure(names[problem.source_id], problem.cause, problem.document_id)
        )
    for source_id, cause in stopped.items():
        is_shown = any(entry["active"] for entry in entries[source_id])
        meanwhile = "; its text can already be found by its words" if is_shown else ""
        entries[source_id] = [_failure(names[source_id], f"{cause} (ingest it again to finish{meanwhile})")]

    results = [
        entry for key in ids for entry in entries[key] or [_failure(names[key], "the file holds no document")]
    ]
    results += [_failure(rejected.name, rejected.cause) for rejected in intake.rejected]
    return IngestResult(success=all(entry["success"] for entry in results), documents=results)


def _remarks(catalogue: Catalogue, copy: Copy, rivals: list[Copy]) -> Iterator[str]:
    """What the sender might take for granted of this copy, wrongly."""
    if copy.unconfirmed:
        yield (
            "it came from a limited token, so it counts only inside that token's limits, and replaces or "
            "changes no confirmed act, until the operator pins it"
        )
    others = [other for other in rivals if other.location != copy.location]
    level = SENSITIVITIES.index(copy.labels.sensitivity)
    for other in in_turn(rivals):
        if other in others and SENSITIVITIES.index(other.labels.sensitivity) < level:
            yield f"{other.file_name} holds it too, as {other.labels.sensitivity}: remove that to restrict it"
    if others and copy.kind == "act":
        other = best_copy(others)
        if differ(catalogue.document(copy), catalogue.document(other)):
            yield f"{other.file_name} has the same id and another date or text: only one of the two is shown"


def _failure(name: str, cause: str, document_id: str | None = None) -> DocumentResult:
    return DocumentResult(
        success=False,
        source=name,
        document_id=document_id,
        total_chunks=0,
        origin_stats=None,
        error=f"{name}: {cause}",
        active=False,
        active_source=None,
        unchanged=False,
        warnings=[],
    )
