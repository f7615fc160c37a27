"""The options that all the assets share."""

from typing import Any

from legal_assets.defs.partitions import batches

BY_BATCH: dict[str, Any] = {
    "group_name": "legal_assets",
    "partitions_def": batches,
    "required_resource_keys": {"home", "progress"},
}
ON_GPU: dict[str, Any] = {"pool": "gpu", "op_tags": {"gpu": "true", "dagster-celery/queue": "gpu"}}
