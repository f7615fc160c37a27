"""The `legal-assets` command. Each command imports what it needs, so that `--help` is quick."""

import codecs
import gc
import io
import logging
import os
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from legal_assets.core.errors import LegalAssetsError, UsageError
from legal_assets.interfaces.cli import history, ingesting, maintenance, operating, querying, serving
from legal_assets.interfaces.cli.common import HomeOption, JsonOption, complain
from legal_assets.interfaces.cli.derived import add_derived_commands

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for commands in (ingesting, querying, history, serving, maintenance, operating):
    app.add_typer(commands.app)
add_derived_commands(app, taken=vars(querying) | vars(history))


def _print_version(asked: bool) -> None:
    if asked:
        print(version("legal-assets"))
        raise typer.Exit


@app.callback()
def root(
    context: typer.Context,
    home: HomeOption = None,
    as_json: JsonOption = False,
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Ingest Brazilian legal material, and search it with exact, attributed citations."""
    # Both options are accepted before the command as well as after it.
    if home:
        os.environ["LEGAL_ASSETS_HOME"] = str(home)
    if as_json:
        context.default_map = {str(context.invoked_subcommand): {"as_json": True}}


_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    # Start-up makes many objects and little garbage.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    _log_to_stderr()
    _print_in_any_locale()
    try:
        app()
    except LegalAssetsError as error:
        complain(str(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except Exception as error:
        cause = _storage_failure(error)
        if cause is None:
            raise
        complain(cause)
        sys.exit(1)


def _storage_failure(error: Exception) -> str | None:
    """A full disk or a lost database needs its cause named, and no traceback."""

    from legal_assets.storage.database import DatabaseDownError, explained

    if isinstance(error, DatabaseDownError):
        return f"the database failed: {explained(error.orig)}"
    return str(error) if isinstance(error, OSError) else None


def _print_in_any_locale() -> None:
    """An ASCII locale is nearly always one that was never set, as under cron."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        is_ascii = codecs.lookup(sys.stdout.encoding).name == "ascii"
        sys.stdout.reconfigure(encoding="utf-8" if is_ascii else None, errors="backslashreplace")


def _log_to_stderr() -> None:
    logger = logging.getLogger("legal_assets")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)
    logger.propagate = False
