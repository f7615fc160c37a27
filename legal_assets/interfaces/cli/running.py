"""`ui`: the Dagster UI with its daemon."""

import os
import sys
from typing import Annotated

import typer

from legal_assets.interfaces.cli.common import HomeOption, open_home

app = typer.Typer()


@app.command()
def ui(
    port: Annotated[int, typer.Option(min=1, max=65535)] = 3000,
    host: Annotated[
        str, typer.Option(help="The Dagster UI has no login: keep it on loopback.")
    ] = "127.0.0.1",
    home: HomeOption = None,
) -> None:
    """Start the Dagster UI, with the daemon that runs the sensor and the schedules."""
    from legal_assets.defs.instance import dagster_home, open_instance

    opened = open_home(home)
    open_instance(opened).dispose()
    environment = os.environ | {
        "LEGAL_ASSETS_HOME": str(opened.path),
        "DAGSTER_HOME": str(dagster_home(opened)),
    }
    # Dagster imports from its working folder and reads any .env there: neither should be the user's.
    os.chdir(opened.folder("run"))
    arguments = ["dev", "-m", "legal_assets.definitions", "--host", host, "--port", str(port)]
    os.execve(sys.executable, [sys.executable, "-m", "dagster", *arguments], environment)
