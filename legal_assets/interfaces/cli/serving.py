"""`serve`, `mcp` and `token`."""

import os
from dataclasses import asdict
from typing import Annotated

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
    say,
)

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
    if as_json:
        print_json({"revoked": name})
    else:
        say(f"Revoked {name}.")
