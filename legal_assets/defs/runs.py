"""Running the ingest job for batches, one after another, and saying why a run failed."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

import dagster as dg

from legal_assets.core.work import Progress, usable_cores
from legal_assets.defs.assets import ASSETS, VECTOR_ASSETS
from legal_assets.defs.build import build_ingest_job
from legal_assets.defs.instance import PHASE_TAG, PROCESS_TAG, open_instance, process_tag
from legal_assets.defs.partitions import BATCHES_NAME
from legal_assets.ingestion.spare_cores import embedding_ahead
from legal_assets.models.embedder import runs_on_torch
from legal_assets.storage.database import explained
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.indexes.lite_server import lite_server

# Every event is in the run's log in the UI. The caller reports failures in its own words.
_QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}

_Run = Callable[
    [dg.DagsterInstance, dict[str, str], list[dg.AssetKey] | None],
    dg.ExecuteInProcessResult | dg.JobExecutionResult,
]

_VECTORS = [asset.key for asset in VECTOR_ASSETS]
_WORDS = [asset.key for asset in ASSETS if asset.key not in _VECTORS]


def run_batches(home: Home, batches: Sequence[str], progress: Progress) -> dict[str, str]:
    """Gives the cause for each batch that did not finish. All are published before any is embedded."""
    IndexSet.current(home).require_configured_model()
    if not home.settings.storage.milvus_uri:
        lite_server(home.path).start()
    run = _on_workers(home) if home.settings.cluster.broker_url else _in_process(home, progress)
    failures: dict[str, str] = {}
    with open_instance(home) as instance, _on_spare_cores(home, batches) as embed_ahead:
        instance.add_dynamic_partitions(BATCHES_NAME, list(batches))
        phases = {"batches": _WORDS, "vectors": _VECTORS} if len(batches) > 1 else {"batches": None}
        for phase, assets in phases.items():
            going = [batch for batch in batches if batch not in failures]
            for done, batch in enumerate(going):
                progress(phase, done, len(going))
                tags = {"dagster/partition": batch, PROCESS_TAG: process_tag(os.getpid()), PHASE_TAG: phase}
                if not (result := run(instance, tags, assets)).success:
                    failures[batch] = explained(_cause(result.all_events))
                elif assets is _WORDS:
                    embed_ahead(batch)
            progress(phase, len(going), len(going))
    return failures


def _on_spare_cores(home: Home, batches: Sequence[str]) -> AbstractContextManager[Callable[[str], None]]:
    settings = home.settings
    is_serial = len(batches) > 1 and usable_cores() > 1 and not settings.cluster.broker_url
    if is_serial and not runs_on_torch(settings.embedding):
        return embedding_ahead(home)
    return nullcontext(lambda _: None)


def _in_process(home: Home, progress: Progress) -> _Run:
    resources = {"home": home, "progress": dg.ResourceDefinition.hardcoded_resource(progress)}
    job = build_ingest_job(str(home.path), resources)
    return lambda instance, tags, assets: job.execute_in_process(
        _QUIET, instance, tags["dagster/partition"], raise_on_error=False, tags=tags, asset_selection=assets
    )


def _on_workers(home: Home) -> _Run:
    # Each worker builds the job again from this recipe.
    job = dg.build_reconstructable_job(
        build_ingest_job.__module__,
        build_ingest_job.__name__,
        (str(home.path),),
        reconstructor_working_directory=str(home.folder("run")),
    )
    return lambda instance, tags, assets: dg.execute_job(
        job, instance, run_config=_QUIET, tags=tags, asset_selection=assets
    )


def _cause(events: Sequence[dg.DagsterEvent]) -> str:
    for event in events:
        if event.is_step_failure and (error := event.step_failure_data.error):
            # Dagster wraps what the asset raised.
            raised = error.cause or error
            if "Interrupt" in (raised.cls_name or ""):
                raise KeyboardInterrupt
            return f"{event.step_key} failed: {raised.message.strip().splitlines()[0].split(': ', 1)[-1]}"
    return next((event.message or "" for event in events if event.is_failure), "the run failed")
