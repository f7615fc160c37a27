"""A partition is one batch of files as it arrived. Every asset but the report runs by batch."""

from importlib.metadata import version
from typing import Any

import dagster as dg

BATCHES_NAME = "batches"
batches = dg.DynamicPartitionsDefinition(name=BATCHES_NAME)


GROUP = "legal_assets"
# Raised whenever a parser's output changes, so that Dagster shows what an earlier release made.
CODE_VERSION = version("legal-assets")

ingest_job = dg.define_asset_job(
    "ingest",
    dg.AssetSelection.all() - dg.AssetSelection.assets("corpus_report"),
    description="Takes one batch of files all the way to the indexes.",
)


BY_BATCH: dict[str, Any] = {
    "group_name": GROUP,
    "code_version": CODE_VERSION,
    "partitions_def": batches,
    "required_resource_keys": {"home", "progress"},
}
ON_GPU: dict[str, Any] = {"pool": "gpu", "op_tags": {"gpu": "true", "dagster-celery/queue": "gpu"}}
