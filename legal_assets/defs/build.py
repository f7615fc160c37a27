"""Putting the definitions together."""

from collections.abc import Mapping
from typing import Any

import dagster as dg

from legal_assets.defs.assets import ASSETS
from legal_assets.defs.assets.report import corpus_report
from legal_assets.defs.automation import (
    corpus_report_sensor,
    daily_laws,
    inbox_sensor,
    monthly_decisions,
    unfinished_batches_sensor,
)
from legal_assets.defs.cluster import executor
from legal_assets.defs.jobs import JOBS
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
        assets=[*ASSETS, corpus_report],
        jobs=[ingest_job, *JOBS],
        sensors=[inbox_sensor, unfinished_batches_sensor, corpus_report_sensor],
        schedules=[daily_laws, monthly_decisions],
        resources=defaults | dict(resources or {}),
        executor=executor(load_settings(home).cluster),
    )


def build_ingest_job(home: str, resources: Mapping[str, Any] | None = None) -> dg.JobDefinition:
    return build_definitions(home, resources).resolve_job_def(ingest_job.name)
