"""`export` and `replay`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from legal_assets.core.errors import UsageError
from legal_assets.interfaces.cli.asking import ScopesOption, corpus_with_scopes
from legal_assets.interfaces.cli.common import HomeOption, JsonOption, open_corpus, print_json, say

app = typer.Typer()

Original = Annotated[str | None, typer.Option(help="As it was asked, if personal data in it was masked.")]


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
    reader = corpus_with_scopes(home, None if scopes is None else f"{scopes},audit").reader
    for file in files:
        with replacing(file) as partial, partial.open("wb") as table:
            kind: audit.ExportFormat = "csv" if file.suffix.lower() == ".csv" else "parquet"
            rows = audit.export(reader, table, kind, since.date() if since else None)
    if as_json:
        print_json({"rows": rows, "files": [str(file) for file in files]})
    else:
        say(f"{rows} rows in {' and '.join(map(str, files))}.")


@app.command()
def replay(
    query_id: Annotated[str, typer.Argument(help="As an answer or an export gives it.")],
    question: Original = None,
    fatos: Original = None,
    pergunta: Original = None,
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
