"""`demo`: the main job, on the invented acts that ship in the package."""

import os
from importlib.resources import files
from pathlib import Path

import typer

from legal_assets.interfaces.cli.common import (
    HomeOption,
    JsonOption,
    open_corpus,
    print_json,
    progress_bars,
    say,
)
from legal_assets.interfaces.cli.render import exit_after, render_answer, render_chunks, render_ingestion

app = typer.Typer()

_SEARCH = "soltar pipa com linha cortante"
_QUESTION = "Qual é a pena para quem solta pipa com linha cortante?"


@app.command()
def demo(home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Ingest a few invented acts, then show a search and an answer."""
    from legal_assets.core.labels import Labels
    from legal_assets.defs.launch import ingest

    # Invented law must not turn up in real searches unless the user chose the home folder.
    corpus = open_corpus(home or Path(os.environ.get("LEGAL_ASSETS_HOME") or "~/.legal-assets-demo"))
    sample = Path(str(files("legal_assets") / "sample"))
    with progress_bars() as progress:
        ingestion = ingest(corpus.reader.home, [sample], Labels(tags=("demo",)), progress=progress)
    if not ingestion["success"]:
        exit_after(ingestion)
    found = corpus.search(_SEARCH, k=2, tags=["demo"])
    answer = corpus.ask(_QUESTION, filters={"tags": ["demo"]})
    if as_json:
        print_json({"ingest": ingestion, "search": found, "answer": answer})
        return
    render_ingestion(ingestion)
    say(f'\n$ legal-assets search "{_SEARCH}"\n', "cyan")
    render_chunks(found["hits"], numbered=True)
    say(f'$ legal-assets ask "{_QUESTION}"\n', "cyan")
    render_answer(answer)
    say(f"\nThese acts are invented. Next: legal-assets ui --home {corpus.reader.home.path}", "cyan")
