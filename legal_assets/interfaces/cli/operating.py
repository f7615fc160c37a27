"""`sync`, `doctor`, `backup`, `restore`, and the audit trail's `export` and `replay`."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from legal_assets.core.errors import UsageError
from legal_assets.interfaces.cli.common import (
    HomeOption,
    JsonOption,
    ScopesOption,
    keep_files_private,
    open_corpus,
    open_home,
    print_json,
    progress_bars,
    reply,
    say,
)
from legal_assets.interfaces.cli.render import exit_after, render_ingestion

app = typer.Typer()


@app.command()
def sync(
    law: Annotated[
        list[str] | None, typer.Option(help="Only this act: 14133/2021, 'LC 123/2006', CDC.")
    ] = None,
    year: Annotated[
        list[int] | None, typer.Option(min=1800, help="List this year. Default: the current.")
    ] = None,
    stj: Annotated[bool, typer.Option("--stj", help="Fetch the STJ's new files in place of laws.")] = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
    starter: Annotated[
        bool, typer.Option("--starter", help="Fetch and watch the Constitution, codes and most cited laws.")
    ] = False,
    missing: Annotated[
        bool, typer.Option("--missing", help="Fetch the acts that held documents cite or amend most.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="How many, with --missing. Default: 20.")] = None,
) -> None:
    """Fetch and ingest new federal acts, and the watched ones that changed."""
    from legal_assets.defs.launch import finish_sync
    from legal_assets.ingestion.sync.delivery import fetch_decisions
    from legal_assets.ingestion.sync.laws import MISSING_AT_ONCE, fetch_laws, fetch_missing, fetch_starter

    if sum(map(bool, (law, year, stj, starter, missing))) > 1:
        raise UsageError("give only one of --law, --year, --stj, --starter and --missing")
    if limit and not missing:
        raise UsageError("--limit goes with --missing")
    opened = open_home(home)
    with progress_bars() as progress:
        if stj:
            fetched = fetch_decisions(opened, progress)
        elif starter:
            fetched = fetch_starter(opened, progress)
        elif missing:
            fetched = fetch_missing(opened, limit or MISSING_AT_ONCE, progress)
        else:
            fetched = fetch_laws(opened, laws=law or (), years=year or (), progress=progress)
        result = finish_sync(opened, fetched.intake, progress)
    if as_json:
        print_json({**result, "unchanged": fetched.unchanged, "warnings": fetched.warnings})
    else:
        for act_id in fetched.unchanged:
            say(f"{act_id} has not changed.")
        for warning in fetched.warnings:
            say(f"warning: {warning}", "yellow")
        render_ingestion(result)
    exit_after(result)


@app.command()
def doctor(home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Check the models, the services and that the stores agree, and say how to mend what is wrong."""
    from legal_assets.ingestion.doctor import diagnose

    found = diagnose(open_home(home))
    healthy = all(diagnosis.ok for diagnosis in found)
    if as_json:
        print_json({"success": healthy, "checks": list(map(asdict, found))})
    else:
        for diagnosis in found:
            say(
                f"{'ok  ' if diagnosis.ok else 'FAIL'} {diagnosis.check}: {diagnosis.detail}",
                "" if diagnosis.ok else "red",
            )
            if diagnosis.remedy:
                say(f"     to mend it, {diagnosis.remedy}")
    raise typer.Exit(not healthy)


@app.command()
def backup(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Copy the originals, the catalogue and the settings. Queries go on meanwhile."""
    from legal_assets.ingestion import backup as backups

    backups.backup(open_home(home), folder)
    reply({"backup": str(folder)}, as_json, f"Backed up to {folder}.")


@app.command()
def restore(
    folder: Annotated[Path, typer.Argument(help="A folder made by `backup`.")],
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Fill an empty home folder from a backup, and rebuild its indexes."""
    from legal_assets.ingestion import backup as backups
    from legal_assets.settings import resolve_home

    keep_files_private(resolve_home(home))
    with progress_bars() as progress:
        result = backups.restore(folder, home, progress)
    reply(result, as_json, "Restored {documents} documents, {chunks} chunks.".format(**result))


AsAsked = Annotated[str | None, typer.Option(help="As it was asked, if personal data in it was masked.")]


@app.command()
def export(
    target: Annotated[
        Path, typer.Argument(help="A .csv or .parquet file, or a folder to get queries.csv and .parquet.")
    ] = Path("export"),
    since: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="From this day, in UTC.")
    ] = None,
    scopes: ScopesOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the claims and citations of the stored queries as a table."""
    from legal_assets.query import audit
    from legal_assets.storage.files import replacing

    files = (
        [target]
        if target.suffix and not target.is_dir()
        else [target / "queries.csv", target / "queries.parquet"]
    )
    if files[0].suffix.lower() not in (".csv", ".parquet"):
        raise UsageError(f"{target}: name a .csv file, a .parquet file or a folder")
    corpus = open_corpus(home, None if scopes is None else f"{scopes},audit")
    for file in files:
        with replacing(file) as partial, partial.open("wb") as table:
            kind: audit.ExportFormat = "csv" if file.suffix.lower() == ".csv" else "parquet"
            rows = corpus.export(table, kind, since.date() if since else None)
    reply(
        {"rows": rows, "files": [str(file) for file in files]},
        as_json,
        f"{rows} rows in {' and '.join(map(str, files))}.",
    )


@app.command()
def replay(
    query_id: Annotated[str, typer.Argument(help="As an answer or an export gives it.")],
    question: AsAsked = None,
    fatos: AsAsked = None,
    pergunta: AsAsked = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Ask a stored query again, as its caller. Exits 1 if the reply differs."""
    given = {"question": question, "fatos": fatos, "pergunta": pergunta}
    result = open_corpus(home).replay(query_id, **{name: text for name, text in given.items() if text})
    if as_json:
        print_json(result)
    else:
        say("The same reply." if result["same"] else f"These differ: {', '.join(result['differences'])}.")
        say("Index version: {then} then, {now} now.".format(**result["index_version"]), "dim")
        for name in result["masked_fields"]:
            say(f"Personal data in the {name} was not stored: give it again with --{name}.", "yellow")
    raise typer.Exit(not result["same"])
