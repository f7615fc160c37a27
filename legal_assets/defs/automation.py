"""Runs that start by themselves: scheduled fetches, the inbox, and batches left unfinished."""

import json
import time
from collections.abc import Sequence

import dagster as dg

from legal_assets.defs.assets.report import report_events
from legal_assets.defs.instance import PHASE_TAG, fail_abandoned_runs
from legal_assets.defs.jobs import sync_decisions, sync_laws
from legal_assets.defs.partitions import batches, ingest_job
from legal_assets.ingestion.inbox import take_from_inbox
from legal_assets.storage.home import Home
from legal_assets.storage.inbox_log import InboxLog, Sighting
from legal_assets.storage.source_log import SourceLog

_TIMEZONE = "America/Sao_Paulo"


# Off round clock times, when the services are busiest. Both start switched off.
daily_laws = dg.ScheduleDefinition(
    "daily_laws", job=sync_laws, cron_schedule="17 6 * * *", execution_timezone=_TIMEZONE
)
monthly_decisions = dg.ScheduleDefinition(
    "monthly_decisions", job=sync_decisions, cron_schedule="43 3 12 * *", execution_timezone=_TIMEZONE
)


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
    before = InboxLog(home.engine).sightings()
    if not before and context.cursor:
        # Where earlier releases kept them.
        before = {name: Sighting(*seen) for name, seen in json.loads(context.cursor).items()}
    intake = take_from_inbox(home, before, time.time())
    causes = [f"{rejected.name}: {rejected.cause}" for rejected in intake.rejected]
    for cause in causes:
        context.log.error(cause)
    result = _runs(intake.batches, "; ".join(causes) or "Nothing new in the inbox.", context.cursor and "{}")
    has_changed = before != InboxLog(home.engine).sightings()
    return result._replace(asset_events=[*report_events(context.instance, home)]) if has_changed else result


@dg.sensor(minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
def corpus_report_sensor(
    context: dg.SensorEvaluationContext, home: dg.ResourceParam[Home]
) -> dg.SensorResult:
    """Refreshes the report after what is no publication: a removal, a failed run, a source going stale."""
    events = report_events(context.instance, home)
    return dg.SensorResult(asset_events=events, skip_reason=None if events else "The report is current.")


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
        runs[0].is_success and runs[0].asset_selection and PHASE_TAG not in runs[0].tags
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
