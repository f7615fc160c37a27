"""The long-running processes (`serve`, `mcp`, `ui`, `worker`), and `token`."""

import os
import signal
import sys
from dataclasses import asdict
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from legal_assets.core.errors import UsageError
from legal_assets.interfaces.cli.common import (
    HomeOption,
    JsonOption,
    err,
    open_corpus,
    open_home,
    print_json,
    print_table,
    reply,
    say,
)

if TYPE_CHECKING:
    from legal_assets.storage.home import Home

app = typer.Typer()
token_app = typer.Typer(no_args_is_help=True, help="Make, list and revoke bearer tokens.")
app.add_typer(token_app, name="token")

HostOption = Annotated[str, typer.Option(help="The address to listen on. Beyond loopback, needs a token.")]
PortOption = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]

TOKEN_VARIABLE = "LEGAL_ASSETS_TOKEN"


@app.command()
def serve(host: HostOption = "127.0.0.1", port: PortOption = 8000, home: HomeOption = None) -> None:
    """Start the HTTP API and the viewer."""
    from legal_assets.interfaces.api.app import create_app
    from legal_assets.interfaces.api.server import listen

    corpus = open_corpus(home)
    listen(create_app(corpus), corpus, host, port)


@app.command()
def mcp(
    http: Annotated[bool, typer.Option("--http", help="Use streamable HTTP instead of stdio.")] = False,
    host: HostOption = "127.0.0.1",
    port: PortOption = 8001,
    scopes: Annotated[
        str | None,
        typer.Option(
            help=f"On stdio, such as interno. Default: those of {TOKEN_VARIABLE}, else public only."
        ),
    ] = None,
    home: HomeOption = None,
) -> None:
    """Start the MCP server."""
    from legal_assets.interfaces.api.server import listen, warm_up
    from legal_assets.interfaces.mcp import http_app, stdio_server
    from legal_assets.query.access import Access

    corpus, token = open_corpus(home), os.environ.get(TOKEN_VARIABLE)
    if scopes is not None and (http or token):
        raise UsageError(f"scopes: with --http or {TOKEN_VARIABLE}, the token decides them")
    if http:
        listen(http_app(corpus), corpus, host, port, "/mcp")
    else:
        server = stdio_server(corpus, token if scopes is None else Access.with_scopes(scopes.split(",")))
        warm_up(corpus)
        server.run()


@token_app.command("create")
def create_token(
    name: Annotated[str, typer.Argument(help="Who it is for. The audit trail shows this name.")],
    role: Annotated[
        list[str] | None,
        typer.Option(help="leitor (the default), interno, confidencial, editor, auditor, admin. Repeatable."),
    ] = None,
    project: Annotated[list[str] | None, typer.Option(help="Limit it to this project. Repeatable.")] = None,
    setor: Annotated[str | None, typer.Option(help="Limit it to the documents of this setor.")] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a token and print it. It cannot be shown again."""
    from legal_assets.query.access import create_token

    secret = create_token(open_home(home), name, role or ["leitor"], project or (), setor)
    if as_json:
        print_json({"name": name, "token": secret})
    else:
        say(secret)
        err.print("Keep it now: only its hash is stored. Send it as `Authorization: Bearer TOKEN`.")


@token_app.command("list")
def list_tokens(home: HomeOption = None, as_json: JsonOption = False) -> None:
    """List the tokens, without their secrets."""
    from legal_assets.storage.tokens import Tokens

    tokens = Tokens(open_home(home).engine).all()
    if as_json:
        print_json({"tokens": [asdict(token) for token in tokens]})
        return
    print_table(
        ("Name", "Roles", "Projects", "Setor", "Created", "Revoked"),
        (
            (
                t.name,
                ", ".join(t.roles),
                ", ".join(t.projects or ["all"]),
                t.setor,
                t.created_at,
                t.revoked_at,
            )
            for t in tokens
        ),
    )


@token_app.command("revoke")
def revoke_token(name: str, home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Revoke a token. A running server refuses it from its next request."""
    from legal_assets.storage.tokens import Tokens

    Tokens(open_home(home).engine).revoke(name)
    reply({"revoked": name}, as_json, f"Revoked {name}.")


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
