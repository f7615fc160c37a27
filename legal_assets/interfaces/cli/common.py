"""Options and output that the commands share."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

if TYPE_CHECKING:
    from legal_assets.query.corpus import Corpus
    from legal_assets.storage.home import Home

HomeOption = Annotated[
    Path | None,
    typer.Option("--home", help="The home folder. Default: LEGAL_ASSETS_HOME, else ~/.legal-assets."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
ProjectOption = Annotated[str, typer.Option("--project", help="The project that holds the documents.")]

OnlyProject = Annotated[str | None, typer.Option("--project", help="Only this project. Default: all.")]
AsOf = Annotated[str | None, typer.Option(help="As the law stood on this day: 01/03/2020 or 2020-03-01.")]
ScopesOption = Annotated[
    str | None,
    typer.Option(
        help='As a caller with only these scopes: interno,confidencial, or "" for none. Default: all.'
    ),
]

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def open_home(path: Path | None) -> "Home":
    from legal_assets.settings import resolve_home
    from legal_assets.storage.home import Home

    keep_files_private(resolve_home(path))
    return Home(path)


def keep_files_private(home: Path) -> None:
    """All that this process writes is for its user alone, or for the group that shares the home."""
    from legal_assets.storage.files import is_shared

    os.umask(0o007 if home.exists() and is_shared(home) else 0o077)


def open_corpus(path: Path | None, scopes: str | None = None) -> "Corpus":
    from legal_assets.query.access import Access
    from legal_assets.query.corpus import Corpus
    from legal_assets.query.reader import Reader

    return Corpus(Reader(open_home(path), None if scopes is None else Access.with_scopes(scopes.split(","))))


def reply(value: Any, as_json: bool, in_words: str | Callable[[Any], None]) -> None:
    """`value` as JSON or, for a person, a sentence or whatever `in_words` prints of that JSON."""
    fields = value.model_dump(mode="json") if hasattr(value, "model_dump") else value
    if as_json:
        print_json(fields)
    elif isinstance(in_words, str):
        say(in_words)
    else:
        in_words(fields)


def print_json(value: Any) -> None:
    # As bytes: JSON is UTF-8 whatever the terminal's encoding.
    sys.stdout.flush()
    sys.stdout.buffer.write(json.dumps(value, ensure_ascii=False).encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()


def plain(value: object, style: str = "") -> Text:
    """A document's text can neither carry markup nor drive the terminal."""
    return Text(_CONTROL.sub("\ufffd", "" if value is None else str(value)), style)


def say(value: object = "", style: str = "") -> None:
    # Left to the terminal to wrap, so that what is copied has no line breaks.
    out.print(plain(value, style), soft_wrap=True)


def complain(message: str) -> None:
    err.print(plain(f"error: {message}", "red"), soft_wrap=True)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*(Column(header, overflow="fold") for header in headers), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(plain, row))
    out.print(table, width=None if out.is_terminal else 240, crop=False)


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """One bar for each task reported, on standard error."""
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=err, redirect_stdout=False) as bars:

        def report(task: str, done: int, total: int) -> None:
            if task not in tasks:
                tasks[task] = bars.add_task(task, total=total)
            bars.update(tasks[task], completed=done, total=total)

        yield report
