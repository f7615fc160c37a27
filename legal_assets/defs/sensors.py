"""Runs that start by themselves: for files dropped in the inbox, and for batches left unfinished."""

import json
import time
from collections.abc import Sequence

import dagster as dg

from legal_assets.core.labels import Labels
from legal_assets.defs.instance import fail_abandoned_runs
from legal_assets.defs.jobs import ingest_job
from legal_assets.defs.partitions import batches
from legal_assets.ingestion.inbox import Sighting, dropped_at, settled_files
from legal_assets.ingestion.intake import take_in
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import SourceLog

_FAILURES_TO_GIVE_UP = 3
_UNDER_WAY = [
    dg.DagsterRunStatus.QUEUED,
    dg.DagsterRunStatus.NOT_STARTED,
    dg.DagsterRunStatus.STARTING,
    dg.DagsterRunStatus.STARTED,
]


@dg.sensor(job=ingest_job, minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
def inbox_sensor(context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]) -> dg.SensorResult:
    """Ingests each file in the inbox folder once it has stopped growing. The file stays where it is."""
    before = {name: Sighting(*seen) for name, seen in json.loads(context.cursor or "{}").items()}
    settled, sightings = settled_files(home, before, time.time())
    labels = Labels(home.settings.inbox.project, home.settings.inbox.sensitivity)
    intake = take_in(home, settled, labels, keep_levels=True, asked_at=dropped_at)
    causes = [f"{rejected.name}: {rejected.cause}" for rejected in intake.rejected]
    for cause in causes:
        context.log.error(cause)
    return _runs(intake.batches, "; ".join(causes) or "Nothing new in the inbox.", json.dumps(sightings))


@dg.sensor(job=ingest_job, minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
def unfinished_batches_sensor(
    context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]
) -> dg.SensorResult:
    """Runs the batches that a sync fetched or that a crash interrupted."""
    instance = context.instance
    fail_abandoned_runs(instance)
    if instance.get_runs(dg.RunsFilter(statuses=_UNDER_WAY), limit=1):
        return dg.SensorResult(skip_reason="A run is under way.")
    unfinished = SourceLog(home.engine).unfinished_batches()
    waiting = [batch for batch in unfinished if not _given_up(instance, batch)]
    stuck = f"Left for a person, after a cancellation or repeated failures: {', '.join(unfinished)}"
    return _runs(waiting, stuck if unfinished else "Every batch is finished.")


def _given_up(instance: dg.DagsterInstance, batch: str) -> bool:
    runs = instance.get_runs(dg.RunsFilter(tags={"dagster/partition": batch}), limit=_FAILURES_TO_GIVE_UP)
    if not runs:
        return False
    # Someone who cancels a run, or materializes only some assets, does not want the rest done for them.
    by_choice = runs[0].status == dg.DagsterRunStatus.CANCELED or (
        runs[0].is_success and runs[0].asset_selection
    )
    return bool(by_choice) or sum(run.is_failure for run in runs) == _FAILURES_TO_GIVE_UP


def _runs(keys: Sequence[str], otherwise: str, cursor: str | None = None) -> dg.SensorResult:
    if not keys:
        return dg.SensorResult(skip_reason=otherwise, cursor=cursor)
    return dg.SensorResult(
        [dg.RunRequest(partition_key=key) for key in keys],
        cursor=cursor,
        dynamic_partitions_requests=[batches.build_add_request(list(keys))],
    )
