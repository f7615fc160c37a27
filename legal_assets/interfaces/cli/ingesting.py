"""`demo`, `parse` and `ingest`."""

import os
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from legal_assets.core.errors import LegalAssetsError, UsageError
from legal_assets.interfaces.cli.common import (
    HomeOption,
    JsonOption,
    ProjectOption,
    complain,
    err,
    open_corpus,
    open_home,
    plain,
    print_json,
    progress_bars,
    reply,
    say,
)
from legal_assets.interfaces.cli.render import exit_after, render_answer, render_chunks, render_ingestion

if TYPE_CHECKING:
    from legal_assets.core.document import Document
    from legal_assets.core.labels import Labels
    from legal_assets.settings import Settings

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
    found = corpus.search(_SEARCH, k=2, tags=["demo"]).model_dump(mode="json")
    answer = corpus.ask(_QUESTION, filters={"tags": ["demo"]}).model_dump(mode="json")
    if as_json:
        print_json({"ingest": ingestion, "search": found, "answer": answer})
        return
    render_ingestion(ingestion)
    say(f'\n$ legal-assets search "{_SEARCH}"\n', "cyan")
    render_chunks(found["hits"], numbered=True)
    say(f'$ legal-assets ask "{_QUESTION}"\n', "cyan")
    render_answer(answer)
    say(f"\nThese acts are invented. Next: legal-assets ui --home {corpus.reader.home.path}", "cyan")


SpeakersOption = Annotated[
    int | None, typer.Option(min=1, help="How many people speak in the recordings. Default: found by ear.")
]
JurisdictionOption = Annotated[
    str | None,
    typer.Option(
        help='Whose acts these are: federal, a UF, or a town ("Serra Clara"). Default: by the text.'
    ),
]
IssuerOption = Annotated[
    str | None,
    typer.Option(help="The body that issued these portarias or resolutions. Default: by the text."),
]


@app.command()
def parse(
    files: Annotated[list[Path], typer.Argument(help="Files, folders or archives.", readable=False)],
    speakers: SpeakersOption = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
    jurisdiction: JurisdictionOption = None,
    issuer: IssuerOption = None,
) -> None:
    """Print each chunk of the files, in reading order. Nothing is stored."""
    from legal_assets.core.labels import Labels
    from legal_assets.settings import load_settings

    failed = False
    for result in _parsed(
        files, load_settings(home), speakers, Labels(jurisdiction=jurisdiction, issuer=issuer)
    ):
        if isinstance(result, str):
            complain(result)
            failed = True
            continue
        for chunk in result.chunks:
            if as_json:
                print_json(chunk.to_dict())
            else:
                marks = [str(chunk.status)] * (chunk.status != "in_force")
                marks += [f"external: {chunk.origin_reference or 'unknown'}"] * chunk.is_external_material
                say(" ".join([chunk.chunk_id, *(f"[{mark}]" for mark in marks), *chunk.text.split()]))
    raise typer.Exit(failed)


def _parsed(
    paths: list[Path], settings: "Settings", speakers: int | None, labels: "Labels"
) -> "Iterator[Document | str]":
    """Each document, and a message for each failure."""
    from legal_assets.parsing import parse_file
    from legal_assets.readers import Rejected, unpack

    with TemporaryDirectory() as scratch:
        for file in unpack(paths, Path(scratch), settings.reading):
            if isinstance(file, Rejected):
                yield f"{file.name}: {file.cause}"
                continue
            causes: list[str] = []
            documents = []
            try:
                documents = parse_file(
                    file, settings, speakers=speakers, on_bad_record=causes.append, labels=labels
                )
            except LegalAssetsError as error:
                causes.append(str(error))
            except Exception as error:
                # Third-party parsers raise anything at all on damaged files.
                causes.append(f"{type(error).__name__}: {error}")
            for document in documents:
                causes += filter(None, [document.integrity_problem()])
                for finding in document.info.findings:
                    if finding.kind == "unread":
                        causes.append(finding.detail)
                    else:
                        err.print(plain(f"warning: {file.name}: {finding.detail}"), soft_wrap=True)
                yield document
            yield from (f"{file.name}: {cause}" for cause in causes)


@app.command()
def ingest(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files, folders or archives.", readable=False)
    ] = None,
    project: ProjectOption = "default",
    sensitivity: Annotated[
        str | None,
        typer.Option(
            help="Publico, Interno or Confidencial. Default: the level that the file has, else Publico."
        ),
    ] = None,
    tag: Annotated[list[str] | None, typer.Option(help="Repeat it for several tags.")] = None,
    setor: Annotated[str | None, typer.Option(help="The department that the documents belong to.")] = None,
    tema: Annotated[str | None, typer.Option(help="Their subject.")] = None,
    speakers: SpeakersOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Read files again even if they are unchanged.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Finish interrupted batches. Takes no path.")
    ] = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
    jurisdiction: JurisdictionOption = None,
    issuer: IssuerOption = None,
) -> None:
    """Run the Dagster assets on files, so that they can be searched."""
    from legal_assets.core.labels import Labels, parse_sensitivity
    from legal_assets.defs import launch

    if resume == bool(paths):
        raise UsageError("give either the paths to ingest or --resume")
    level, tags = parse_sensitivity(sensitivity or "Publico"), tuple(sorted(set(tag or ())))
    labels = Labels(project, level, tags, setor, tema, jurisdiction, issuer)
    opened = open_home(home)
    with progress_bars() as progress:
        if paths:
            result = launch.ingest(
                opened,
                paths,
                labels,
                speakers=speakers,
                force=force,
                progress=progress,
                keep_levels=not sensitivity,
            )
        else:
            result = launch.resume(opened, progress)
    reply(result, as_json, render_ingestion)
    exit_after(result)
