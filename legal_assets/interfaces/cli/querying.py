"""`search`, `show`, `verify` and `stats`."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from textwrap import shorten
from typing import Annotated, Any

import typer

from legal_assets.core.errors import InputError, LegalAssetsError, UsageError
from legal_assets.interfaces.cli.common import (
    HomeOption,
    JsonOption,
    complain,
    open_corpus,
    print_json,
    print_table,
    say,
)
from legal_assets.interfaces.cli.render import render_chunks

app = typer.Typer()

OnlyProject = Annotated[str | None, typer.Option("--project", help="Only this project. Default: all.")]


@app.command()
def search(
    query: Annotated[str | None, typer.Argument(help="A description of the problem, or a reference.")] = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many hits.")] = 10,
    external: Annotated[bool, typer.Option(help="Include text that one act inserts into another.")] = True,
    external_weight: Annotated[float | None, typer.Option(min=0, max=1, help="Its weight.")] = None,
    project: OnlyProject = None,
    tag: Annotated[list[str] | None, typer.Option(help="Only documents with this tag. Repeatable.")] = None,
    setor: Annotated[str | None, typer.Option(help="Only this setor.")] = None,
    tema: Annotated[str | None, typer.Option(help="Only this tema.")] = None,
    lang: Annotated[str | None, typer.Option(help="Only this language: pt, en or es.")] = None,
    document: Annotated[list[str] | None, typer.Option(help="Only this document id. Repeatable.")] = None,
    status: Annotated[
        list[str] | None, typer.Option(help="in_force, superseded, revoked, vetoed or unknown. Repeatable.")
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(help="A JSONL of {_id, text}: prints {_id, hits} for each.")
    ] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find provisions, passages and decisions, each with its citation."""
    if (query is None) == (batch is None):
        raise UsageError("give either a query or --batch")
    find = partial(
        open_corpus(home).search,
        k=k,
        include_external=external,
        external_weight=external_weight,
        project=project,
        tags=tag or (),
        setor=setor,
        tema=tema,
        lang=lang,
        documents=document or (),
        statuses=status or (),
    )
    if batch:
        raise typer.Exit(not _search_batch(batch, find))
    result = find(query or "")
    if as_json:
        print_json(result)
    elif result["hits"]:
        render_chunks(result["hits"], numbered=True)
    else:
        say("Não encontrei nada. `legal-assets stats` mostra o que o acervo contém.")


def _search_batch(path: Path, find: Callable[[str], dict[str, Any]]) -> bool:
    from legal_assets.readers import decode

    success = True
    for number, line in enumerate(decode(path.read_bytes()).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            query_id, text = record["_id"], record["text"]
            if not (isinstance(text, str) and text.strip()):
                raise ValueError(text)
        except (ValueError, KeyError, TypeError):
            complain(f"{path}: line {number} is not an object with an _id and a text")
            success = False
        else:
            print_json({"_id": query_id, **find(text)})
    return success


@app.command()
def show(
    reference: Annotated[str, typer.Argument(help='For example "art. 75, II da Lei 14.133".')],
    project: OnlyProject = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the provision, act or decision that a reference names."""
    result = open_corpus(home).show(reference, project=project)
    if as_json:
        print_json(result)
    else:
        render_chunks([chunk for chunk in result["chunks"] if chunk["role"] != "context"], numbered=False)
        if result["message"]:
            say(result["message"], "yellow")
    raise typer.Exit(result["status"] != "found")


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="A brief, as PDF, DOCX or TXT.", readable=False)],
    project: OnlyProject = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check every reference and quotation in a brief against the corpus."""
    from legal_assets.parsing import prose_of

    corpus = open_corpus(home)
    try:
        text = prose_of(file, corpus.reader.settings)
    except LegalAssetsError as error:
        raise InputError(f"{file}: {error}") from error
    result = corpus.verify(text, project=project)
    if as_json:
        print_json(result)
    else:
        print_table(
            ("Referência", "Situação", "Texto citado", "Observações"),
            ((r["text"], r["status"], _quoted(r), "\n".join(r["warnings"])) for r in result["references"]),
        )
    raise typer.Exit(
        not result["summary"].keys().isdisjoint({"not_found", "mismatch", "quotations_different"})
    )


def _quoted(entry: dict[str, Any]) -> str:
    lines = (f"{one['status']}: “{shorten(one['text'], 60, placeholder='…')}”" for one in entry["quotations"])
    return "\n".join(lines) or "nenhum"


@app.command()
def stats(project: OnlyProject = None, home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Count the documents and chunks held, and whose text they are."""
    counts = open_corpus(home).stats(project)
    if as_json:
        print_json(counts)
        return
    own, external = counts["by_origin_type"]["self"], counts["by_origin_type"]["external"]
    say(f"{counts['documents']} documents, {counts['chunks']} chunks: {own} self, {external} external.")
    if external:
        print_table(("External text belongs to", "Chunks"), list(counts["origin_references"].items())[:20])
