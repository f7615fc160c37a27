"""Putting the definitions together."""

from collections.abc import Mapping
from typing import Any

import dagster as dg

from legal_assets.defs.assets import ASSETS
from legal_assets.defs.jobs import ingest_job
from legal_assets.defs.query_resource import LegalQueryResource
from legal_assets.defs.resources import HomeResource, logged_progress, parquet_io_manager


def build_definitions(resources: Mapping[str, Any] | None = None) -> dg.Definitions:
    """`resources` overrides the defaults: an open `Home` as `home`, a callable as `progress`."""
    defaults = {
        "home": HomeResource(),
        "io_manager": parquet_io_manager,
        "progress": logged_progress,
        "legal_query": LegalQueryResource(),
    }
    return dg.Definitions(
        assets=ASSETS,
        jobs=[ingest_job],
        resources=defaults | dict(resources or {}),
        # A process a step would spend longer on imports than most steps take.
        executor=dg.in_process_executor,
    )
