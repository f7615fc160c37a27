"""`timeline`, `diff` and `consolidate`: an act through time."""

import sys
from pathlib import Path
from typing import Annotated, cast, get_args

import typer
from rich.text import Text

from legal_assets.core.errors import UsageError
from legal_assets.interfaces.cli.common import (
    AsOf,
    HomeOption,
    JsonOption,
    OnlyProject,
    open_corpus,
    out,
    plain,
    reply,
    say,
)
from legal_assets.interfaces.cli.render import STATUS_MARKS, Json
from legal_assets.portuguese.dates import day

app = typer.Typer()
Act = Annotated[str, typer.Argument(help='An id, or a reference such as "Lei 8.429".')]

_CHANGES = {"kept": ("{}", ""), "added": ("{{+{}+}}", "green"), "removed": ("[-{}-]", "red")}


@app.command()
def timeline(
    reference: Annotated[str, typer.Argument(help='One provision, such as "art. 406 do Código Civil".')],
    project: OnlyProject = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print every wording that a provision has had, with its days and the act that gave it."""
    reply(open_corpus(home).timeline(reference, project), as_json, _render_timeline)


@app.command()
def diff(
    act: Act,
    from_: Annotated[str, typer.Option("--from", help="The earlier day.")],
    to: Annotated[str | None, typer.Option(help="The later day. Default: today.")] = None,
    project: OnlyProject = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the provisions of an act that changed between two days."""
    reply(open_corpus(home).diff(act, from_, to, project), as_json, _render_differences)


@app.command()
def consolidate(
    act: Act,
    as_of: AsOf = None,
    file_format: Annotated[
        str | None, typer.Option("--format", help="md, html, docx or json. Default: by --output, else md.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write it to this file.")] = None,
    project: OnlyProject = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print an act as it stood on a day, with the held amendments worked in."""
    from legal_assets.interfaces.consolidated import FileFormat, as_file

    chosen = (file_format or (output.suffix[1:] if output else "json" if as_json else "md")).lower()
    chosen = {"markdown": "md", "htm": "html"}.get(chosen, chosen)
    if chosen not in (*get_args(FileFormat), "json"):
        raise UsageError(f"format: {chosen!r} is not one of md, html, docx, json")
    if chosen == "docx" and output is None and sys.stdout.isatty():
        raise UsageError("output: a DOCX needs a file to go to, such as --output lei.docx")
    made = open_corpus(home).consolidate(act, as_of, project)
    content = (
        f"{made.model_dump_json()}\n".encode()
        if chosen == "json"
        else as_file(made, cast(FileFormat, chosen))
    )
    if output:
        output.write_bytes(content)
        counts = {"path": str(output), "provisions": len(made.provisions), "unapplied": len(made.unapplied)}
        reply(
            counts,
            as_json,
            "{path}: {provisions} provisions; {unapplied} changes not applied.".format(**counts),
        )
    elif chosen == "md" and sys.stdout.isatty():
        say(content.decode())
    else:
        sys.stdout.buffer.write(content)


def _render_timeline(timeline: Json) -> None:
    say(timeline["label"], "bold")
    for one in timeline["wordings"]:
        start, end = (one[name] and day(one[name]) for name in ("valid_from", "valid_to"))
        days = " ".join(filter(None, [start and f"de {start}", end and f"até {end}"])) or "sem data certa"
        source = one["by_label"] or ("texto original" if one["text"] else "redação que o acervo não tem")
        say()
        say(f"{days} · {source} [{STATUS_MARKS.get(one['status'], 'EM VIGOR')}]", "bold")
        if one["text"]:
            say(f"   {one['text']}")
        for warning in one["warnings"]:
            say(f"   ↳ {warning}", "yellow")


def _render_differences(differences: Json) -> None:
    from legal_assets.references.ids import act_title

    for one in differences["changes"]:
        mark = STATUS_MARKS.get(one["status_after"])
        say(
            " ".join(
                filter(None, [one["label"], one["by"] and f"· {act_title(one['by'])}", mark and f"[{mark}]"])
            ),
            "bold",
        )
        pieces = [(_CHANGES[words["change"]], words["text"]) for words in one["words"]]
        out.print(
            "  ",
            Text(" ").join(plain(form.format(text), style) for (form, style), text in pieces),
            soft_wrap=True,
        )
        for warning in one["warnings"]:
            say(f"   ↳ {warning}", "yellow")
    say(f"{differences['title']}: {len(differences['changes'])} provisions changed.", "bold")
