"""A partition is one batch of files as it arrived. Each asset, and the one job, runs by batch."""

from typing import Any

import dagster as dg

BATCHES_NAME = "batches"
batches = dg.DynamicPartitionsDefinition(name=BATCHES_NAME)


ingest_job = dg.define_asset_job("ingest", description="Takes one batch of files all the way to the indexes.")


BY_BATCH: dict[str, Any] = {
    "group_name": "legal_assets",
    "partitions_def": batches,
    "required_resource_keys": {"home", "progress"},
}
ON_GPU: dict[str, Any] = {"pool": "gpu", "op_tags": {"gpu": "true", "dagster-celery/queue": "gpu"}}
