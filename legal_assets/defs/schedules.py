"""Fetching from the public services on a schedule. `unfinished_batches_sensor` ingests what is fetched."""

import dagster as dg

from legal_assets.defs.metadata import table
from legal_assets.ingestion.sync.checks import stale_sources
from legal_assets.ingestion.sync.decisions import fetch_decisions
from legal_assets.ingestion.sync.delivery import Fetched
from legal_assets.ingestion.sync.laws import fetch_laws
from legal_assets.storage.home import Home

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
