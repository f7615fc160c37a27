"""Ingesting from Python, the command line or the API. Dagster is imported only when there is work to do."""

from collections.abc import Iterable
from pathlib import Path

from legal_assets.core.labels import Labels
from legal_assets.core.work import Progress
from legal_assets.ingestion.intake import Intake, take_in
from legal_assets.ingestion.report import IngestResult, report
from legal_assets.ingestion.sync.delivery import BATCH_PREFIX
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import SourceLog


def ingest(
    home: Home,
    paths: Iterable[Path],
    labels: Labels | None = None,
    *,
    speakers: int | None = None,
    force: bool = False,
    locations: dict[Path, str] | None = None,
    progress: Progress | None = None,
    vouched: bool = True,
    keep_levels: bool = False,
) -> IngestResult:
    """Materializes every asset for the files that changed, and reports on all of them.

    With `keep_levels`, or with no labels, a file that was read before does not drop below the level it has.
    """
    intake = take_in(
        home,
        paths,
        labels or Labels(),
        speakers=speakers,
        force=force,
        locations=locations,
        vouched=vouched,
        keep_levels=keep_levels or labels is None,
    )
    return finish(home, intake, progress)


def resume(home: Home, progress: Progress | None = None) -> IngestResult:
    """Finishes the batches that were interrupted, from the kept originals."""
    log = SourceLog(home.engine)
    batches = log.unfinished_batches()
    sources = [source for batch in batches for source in log.in_batch(batch)]
    return finish(home, Intake(sources, batches=batches), progress)


def finish_sync(home: Home, intake: Intake, progress: Progress | None = None) -> IngestResult:
    """Also runs what an interrupted sync had fetched, since no later one fetches it again."""
    log = SourceLog(home.engine)
    for batch in log.unfinished_batches():
        if batch.startswith(BATCH_PREFIX) and batch not in intake.batches:
            intake.batches.append(batch)
            intake.sources += log.in_batch(batch)
    return finish(home, intake, progress)


def finish(home: Home, intake: Intake, progress: Progress | None = None) -> IngestResult:
    failures: dict[str, str] = {}
    if intake.batches:
        from legal_assets.defs.runs import run_batches

        failures = run_batches(home, intake.batches, progress or (lambda *_: None))
    return report(home, intake, failures)
