"""The Dagster instance that belongs to a home folder."""

import logging
import os
import shutil
import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import dagster as dg
import psutil

from legal_assets.storage.files import open_to_group, replacing
from legal_assets.storage.home import Home

log = logging.getLogger(__name__)

PROCESS_TAG = "legal-assets/process"
# On the runs that `ingest` launches, which may each do only part of a batch.
PHASE_TAG = "legal-assets/phase"
# Renewed by the process that hands a run's steps to workers. Another machine can see only this.
LEASE_TAG = "legal-assets/alive-until"
_UNFINISHED = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED]


def dagster_home(home: Home) -> Path:
    """DAGSTER_HOME if it is set, else `dagster/` in the home folder."""
    if chosen := os.environ.get("DAGSTER_HOME"):
        return Path(chosen).expanduser().resolve()
    config = home.folder("dagster") / "dagster.yaml"
    if not config.exists():
        with replacing(config) as partial:
            shutil.copyfile(Path(__file__).with_name("dagster.yaml"), partial)
    return config.parent


def open_instance(home: Home) -> dg.DagsterInstance:
    # Two processes creating the instance's databases at once can leave them half made.
    with home.lock("dagster"):
        instance = dg.DagsterInstance.from_config(str(dagster_home(home)))
        fail_abandoned_runs(instance)
        open_to_group(dagster_home(home))
    return instance


def process_tag(pid: int) -> str:
    """The start time tells a process from a later one with the same id."""
    return f"{socket.gethostname()}:{pid}:{psutil.Process(pid).create_time():.0f}"


def fail_abandoned_runs(instance: dg.DagsterInstance) -> None:
    """A killed run would otherwise show as running, and hold its slot in the GPU pool, for ever."""
    for run in instance.get_runs(dg.RunsFilter(statuses=_UNFINISHED)):
        if _is_abandoned(run.tags):
            instance.report_run_failed(run, "The process that ran it has ended.")
            instance.event_log_storage.free_concurrency_slots_for_run(run.run_id)


@contextmanager
def leasing(instance: dg.DagsterInstance, run_id: str, timeout_s: int) -> Iterator[None]:
    """Says, for as long as it lasts, that this process is still seeing to the run."""
    ended = threading.Event()

    def renew() -> None:
        until = (datetime.now(UTC) + timedelta(seconds=timeout_s)).isoformat()
        instance.add_run_tags(run_id, {PROCESS_TAG: process_tag(os.getpid()), LEASE_TAG: until})

    def keep_renewing() -> None:
        while not ended.wait(timeout_s / 4):
            try:
                renew()
            except Exception as error:
                # Each of Dagster's storages has errors of its own, and the next try may succeed.
                log.warning("Cannot renew the run %s: %s", run_id, error)

    renew()
    renewing = threading.Thread(target=keep_renewing, daemon=True)
    renewing.start()
    try:
        yield
    finally:
        ended.set()
        renewing.join()


def _is_abandoned(tags: Mapping[str, str]) -> bool:
    tag = tags.get(PROCESS_TAG, "")
    host, *process = tag.split(":")
    if host != socket.gethostname():
        return LEASE_TAG in tags and datetime.fromisoformat(tags[LEASE_TAG]) < datetime.now(UTC)
    try:
        pid = int(process[0])
        return process_tag(pid) != tag or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
