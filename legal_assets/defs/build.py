"""Putting the definitions together."""

from collections.abc import Mapping
from typing import Any

import dagster as dg

from legal_assets.defs.assets import ASSETS
from legal_assets.defs.automation import (
    daily_laws,
    inbox_sensor,
    monthly_decisions,
    sync_decisions,
    sync_laws,
    unfinished_batches_sensor,
)
from legal_assets.defs.cluster import executor
from legal_assets.defs.partitions import ingest_job
from legal_assets.defs.query_resource import LegalQueryResource
from legal_assets.defs.resources import HomeResource, logged_progress, parquet_io_manager
from legal_assets.settings import load_settings


def build_definitions(home: str | None = None, resources: Mapping[str, Any] | None = None) -> dg.Definitions:
    """`resources` overrides the defaults: an open `Home` as `home`, a callable as `progress`."""
    defaults = {
        "home": HomeResource(path=home),
        "io_manager": parquet_io_manager,
        "progress": logged_progress,
        "legal_query": LegalQueryResource(home=home),
    }
    return dg.Definitions(
        assets=ASSETS,
        jobs=[ingest_job, sync_laws, sync_decisions],
        sensors=[inbox_sensor, unfinished_batches_sensor],
        schedules=[daily_laws, monthly_decisions],
        resources=defaults | dict(resources or {}),
        executor=executor(load_settings(home).cluster),
    )


def build_ingest_job(home: str, resources: Mapping[str, Any] | None = None) -> dg.JobDefinition:
    return build_definitions(home, resources).resolve_job_def(ingest_job.name)
