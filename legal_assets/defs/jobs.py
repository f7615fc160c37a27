"""What an operator launches besides ingestion. A sync only fetches: a sensor then runs its batches."""

import dagster as dg
from pydantic import Field

from legal_assets.core.labels import DEFAULT_PROJECT
from legal_assets.defs.assets.report import refresh_report
from legal_assets.defs.partitions import ON_GPU
from legal_assets.defs.resources import log_progress
from legal_assets.defs.stage import check_none, evaluated, explained, table
from legal_assets.ingestion.reindexing import reindex
from legal_assets.ingestion.removal import remove
from legal_assets.ingestion.sync.checks import stale_sources
from legal_assets.ingestion.sync.delivery import Fetched, fetch_decisions
from legal_assets.ingestion.sync.laws import MISSING_AT_ONCE, fetch_laws, fetch_missing, fetch_starter
from legal_assets.storage.home import Home


class NamedAct(dg.Config):
    act: str = Field(description="Such as 14133/2021, LC 123/2006, CDC or an id.")


class MissingActs(dg.Config):
    limit: int = Field(MISSING_AT_ONCE, ge=1, description="How many acts to fetch.")


class Removing(dg.Config):
    names: list[str] = Field(description="Document ids, or the paths that documents were read from.")
    project: str = DEFAULT_PROJECT


@dg.op
def fetch_new_laws(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    _report(context, home, fetch_laws(home, progress=log_progress(context.log)))


@dg.op
def fetch_new_decisions(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    _report(context, home, fetch_decisions(home, log_progress(context.log)))


@dg.op
def fetch_named_act(context: dg.OpExecutionContext, home: dg.ResourceParam[Home], config: NamedAct) -> None:
    with explained():
        _report(context, home, fetch_laws(home, laws=[config.act]))


@dg.op
def fetch_starter_acts(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    _report(context, home, fetch_starter(home, log_progress(context.log)))


@dg.op
def fetch_missing_acts(
    context: dg.OpExecutionContext, home: dg.ResourceParam[Home], config: MissingActs
) -> None:
    _report(context, home, fetch_missing(home, config.limit, log_progress(context.log)))


@dg.op
def remove_named(context: dg.OpExecutionContext, home: dg.ResourceParam[Home], config: Removing) -> None:
    removal = remove(home, config.project, config.names)
    context.log.info(f"Removed: {', '.join(removal.removed) or 'no document'}")
    for location in removal.originals_kept:
        context.log.warning(f"The original of {location} stays, because it holds other documents too.")
    refresh_report(context.instance, home)
    if removal.not_found:
        raise dg.Failure(f"the project {config.project} holds nothing named {', '.join(removal.not_found)}")


@dg.op(pool=ON_GPU["pool"], tags=ON_GPU["op_tags"])
def rebuild_indexes(context: dg.OpExecutionContext, home: dg.ResourceParam[Home]) -> None:
    with explained():
        context.add_output_metadata(reindex(home, log_progress(context.log)))


@dg.job(description="Fetches the acts that the Senado lists as new, and the watched acts that changed.")
def sync_laws() -> None:
    fetch_new_laws()


@dg.job(description="Fetches the STJ's new monthly files.")
def sync_decisions() -> None:
    fetch_new_decisions()


@dg.job(description="Fetches one federal act by its name.")
def sync_act() -> None:
    fetch_named_act()


@dg.job(description="Fetches the Constitution, the codes and the most cited laws, and watches them.")
def sync_starter() -> None:
    fetch_starter_acts()


@dg.job(description="Fetches the acts that held documents cite or amend most, and that the home lacks.")
def sync_missing() -> None:
    fetch_missing_acts()


@dg.job(description="Removes documents from the catalogue, the indexes and the stored queries, for good.")
def remove_documents() -> None:
    remove_named()


@dg.job(name="reindex", description="Rebuilds every index from the catalogue, while queries go on.")
def reindex_job() -> None:
    rebuild_indexes()


JOBS = [sync_laws, sync_decisions, sync_act, sync_starter, sync_missing, remove_documents, reindex_job]


def _report(context: dg.OpExecutionContext, home: Home, fetched: Fetched) -> None:
    intake = fetched.intake
    for warning in fetched.warnings:
        context.log.warning(warning)
    context.log.info(
        f"{len(intake.sources)} fetched into {intake.batches}; {len(fetched.unchanged)} unchanged"
    )
    # A source that is down brings no batch, so the asset itself would never report this check.
    fresh = check_none("sources_are_fresh", stale_sources(home))
    context.instance.report_runless_asset_event(evaluated("source_documents", fresh))
    if intake.rejected:
        rows = [{"what": rejected.name, "cause": rejected.cause} for rejected in intake.rejected]
        raise dg.Failure(
            f"{len(rows)} could not be fetched, such as {rows[0]['what']}: {rows[0]['cause']}",
            {"failures": table(rows)},
        )
