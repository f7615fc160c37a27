"""Long-running Dagster processes: `ui` and `worker`."""

import os
import signal
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from legal_assets.interfaces.cli.common import HomeOption, open_home

if TYPE_CHECKING:
    from legal_assets.storage.home import Home

app = typer.Typer()


class Queue(StrEnum):
    cpu = "cpu"
    gpu = "gpu"


@app.command()
def ui(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 3000,
    host: Annotated[
        str, typer.Option(help="The Dagster UI has no login: keep it on loopback.")
    ] = "127.0.0.1",
    home: HomeOption = None,
) -> None:
    """Start the Dagster UI, with the daemon that runs the sensor and the schedules."""
    from legal_assets.defs.instance import open_instance

    opened = open_home(home)
    open_instance(opened).dispose()
    environment = os.environ | _environment(opened)
    # Dagster imports from its working folder and reads any .env there: neither should be the user's.
    os.chdir(opened.folder("run"))
    # Dagster treats SIGTERM as it does SIGINT, which a shell's background job inherits as ignored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    arguments = ["dev", "-m", "legal_assets.definitions", "--host", host, "--port", str(port)]
    os.execve(
        sys.executable,
        [sys.executable, "-W", "ignore:Function `dev_command`", "-m", "dagster", *arguments],
        environment,
    )


@app.command()
def worker(
    queue: Annotated[
        list[Queue] | None, typer.Option(help="Take steps only from this queue. Default: both.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="Its name in the logs.")] = None,
    home: HomeOption = None,
) -> None:
    """Start a Celery worker that runs ingestion steps for the shared home folder."""
    from legal_assets.defs.cluster import run_worker

    opened = open_home(home)
    os.environ |= _environment(opened)
    run_worker(
        opened.settings.cluster, [each.value for each in queue or Queue], name or f"worker-{os.getpid()}"
    )


def _environment(home: "Home") -> dict[str, str]:
    from legal_assets.defs.instance import dagster_home

    return {"LEGAL_ASSETS_HOME": str(home.path), "DAGSTER_HOME": str(dagster_home(home))}
