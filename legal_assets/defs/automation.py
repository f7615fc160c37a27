"""Runs that start by themselves: scheduled fetches, the inbox, and batches left unfinished."""

import json
import time
from collections.abc import Sequence

import dagster as dg

from legal_assets.core.labels import Labels
from legal_assets.defs.instance import PHASE_TAG, fail_abandoned_runs
from legal_assets.defs.partitions import batches, ingest_job
from legal_assets.defs.stage import table
from legal_assets.ingestion.intake import Sighting, dropped_at, settled_files, take_in
from legal_assets.ingestion.sync.checks import stale_sources
from legal_assets.ingestion.sync.delivery import Fetched, fetch_decisions
from legal_assets.ingestion.sync.laws import fetch_laws
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import SourceLog

_TIMEZONE = "America/Sao_Paulo"


@dg.op
def fetch_new_laws(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    _report(context, home, fetch_laws(home))


@dg.op
def fetch_new_decisions(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    _report(context, home, fetch_decisions(home))


@dg.job(description="Fetches the acts that the Senado lists as new, and the watched acts that changed.")
def sync_laws() -> None:
    fetch_new_laws()


@dg.job(description="Fetches the STJ's new monthly files.")
def sync_decisions() -> None:
    fetch_new_decisions()


# Off round clock times, when the services are busiest. Both start switched off.
daily_laws = dg.ScheduleDefinition(
    "daily_laws", job=sync_laws, cron_schedule="17 6 * * *", execution_timezone=_TIMEZONE
)
monthly_decisions = dg.ScheduleDefinition(
    "monthly_decisions", job=sync_decisions, cron_schedule="43 3 12 * *", execution_timezone=_TIMEZONE
)


def _report(context: dg.OpExecutionContext, home: Home, fetched: Fetched) -> None:
    intake = fetched.intake
    for warning in fetched.warnings:
        context.log.warning(warning)
    context.log.info(
        f"{len(intake.sources)} fetched into {intake.batches}; {len(fetched.unchanged)} unchanged"
    )
    # A source that is down brings no batch, so the asset itself would never report this check.
    stale = stale_sources(home)
    context.instance.report_runless_asset_event(
        dg.AssetCheckEvaluation(
            dg.AssetKey("source_documents"),
            "sources_are_fresh",
            passed=not stale,
            metadata={"count": len(stale), "rows": table(stale)},
            severity=dg.AssetCheckSeverity.WARN,
        )
    )
    if intake.rejected:
        rows = [{"what": rejected.name, "cause": rejected.cause} for rejected in intake.rejected]
        raise dg.Failure(
            f"{len(rows)} could not be fetched, such as {rows[0]['what']}: {rows[0]['cause']}",
            {"failures": table(rows)},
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
