"""The home folder, its Parquet files and progress reports, as the assets receive them."""

import os
from logging import Logger
from pathlib import Path

import dagster as dg
import pandas as pd
from pyarrow.parquet import read_schema

from legal_assets.core.work import Progress
from legal_assets.defs.instance import PROCESS_TAG, process_tag
from legal_assets.storage.files import replacing
from legal_assets.storage.home import Home


class HomeResource(dg.ConfigurableResource):
    """Opens the home folder: `path`, else LEGAL_ASSETS_HOME, else ~/.legal-assets."""

    path: str | None = None

    def create_resource(self, context: dg.InitResourceContext) -> Home:
        home = Home(self.path)
        if context.instance and context.run and not home.settings.cluster.broker_url:
            # So that a run launched from the UI, too, is noticed when its process is killed.
            context.instance.add_run_tags(context.run.run_id, {PROCESS_TAG: process_tag(os.getpid())})
        return home


class ParquetIOManager(dg.IOManager):
    """One file for each asset and batch, under `stages/` in the home folder."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def handle_output(self, context: dg.OutputContext, obj: pd.DataFrame) -> None:
        path = self._path(context)
        with replacing(path) as partial:
            obj.to_parquet(partial, compression="zstd", index=False)
        context.add_output_metadata({"dagster/row_count": len(obj), "path": dg.MetadataValue.path(path)})

    def load_input(self, context: dg.InputContext) -> pd.DataFrame:
        path = self._path(context)
        # In format 1 the classifying step also catalogued, and kept the versions.
        former = self._home.stage_output("origin_classified_chunks", context.asset_partition_key)
        if not path.exists() and path.parent.name == "catalogued_documents" and former.exists():
            path = former if "version" in read_schema(former).names else path
        if not path.exists():
            raise dg.Failure(f"materialize {context.asset_key.path[-1]} for this partition first")
        return pd.read_parquet(path)

    def _path(self, context: dg.InputContext | dg.OutputContext) -> Path:
        return self._home.stage_output(context.asset_key.path[-1], context.asset_partition_key)


@dg.io_manager(required_resource_keys={"home"})
def parquet_io_manager(context: dg.InitResourceContext) -> ParquetIOManager:
    return ParquetIOManager(context.resources.home)


@dg.resource
def logged_progress(context: dg.InitResourceContext) -> Progress:
    return log_progress(context.log, least=100)


def log_progress(log: Logger | None, least: int = 1) -> Progress:
    """In the UI, a log line at each tenth of a task that has at least so many items."""
    last_tenth: dict[str, int] = {}

    def report(task: str, done: int, total: int) -> None:
        tenth = 10 * done // total
        if log and total >= least and last_tenth.get(task, 0) != tenth:
            last_tenth[task] = tenth
            log.info(f"{task}: {done} of {total}")

    return report
