"""Looking after what is held: listing, pinning, naming speakers, removing, reindexing, exporting."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from legal_assets.core.errors import NotFoundError
from legal_assets.core.ids import split_chunk_id
from legal_assets.interfaces.cli.common import (
    HomeOption,
    JsonOption,
    ProjectOption,
    complain,
    open_home,
    print_json,
    print_table,
    progress_bars,
    reply,
    say,
)

app = typer.Typer()

DocumentArgument = Annotated[str, typer.Argument(help="A document id, such as LEI-14133-2021.")]


@app.command()
def documents(
    document_id: Annotated[str | None, typer.Argument(help="List every copy of this document.")] = None,
    project: ProjectOption = "default",
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the documents held, or the copies of one."""
    from legal_assets.storage.catalogue import Catalogue

    catalogue = Catalogue(open_home(home).engine)
    active = {copy for copy in catalogue.active().values() if copy.project == project}
    listed = catalogue.copies_of([(project, document_id)]) if document_id else active
    if document_id and not listed:
        raise NotFoundError(f"project {project!r} holds no document {document_id!r}")
    rows = [
        {
            "document_id": copy.document_id,
            "version": copy.version,
            "edition": copy.edition,
            "amended_through": copy.amended_through,
            "chunks": copy.chunk_count,
            "state": "pinned" if copy.pinned else "active" if copy in active else "kept",
            "source": copy.location,
            "sensitivity": copy.labels.sensitivity,
            "confirmed": not copy.unconfirmed,
        }
        for copy in sorted(listed, key=lambda copy: (copy.document_id, copy.read_at))
    ]
    if as_json:
        print_json({"documents": rows})
    else:
        headers = "Document,Version,Edition,Amended through,Chunks,State,Source,Level,Confirmed".split(",")
        print_table(headers, (list(row.values()) for row in rows))


@app.command()
def pin(
    document_id: DocumentArgument,
    copy: Annotated[
        str | None, typer.Argument(help="Its version or file name. Leave it out to unpin.")
    ] = None,
    project: ProjectOption = "default",
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Choose which copy of a document is the active one."""
    from legal_assets.ingestion import publishing

    chosen = publishing.pin(open_home(home), project, document_id, copy)
    reply(
        {"document_id": document_id, "version": chosen.version, "source": chosen.location},
        as_json,
        f"{document_id}: the active copy is {chosen.location}" + (" (pinned)" if copy else ""),
    )


@app.command()
def history(
    chunk_id: Annotated[str, typer.Argument(help="For example LEI-14133-2021#ART-75#INC-II.")],
    project: ProjectOption = "default",
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a provision's wording in every copy that was read."""
    from legal_assets.ingestion import changes
    from legal_assets.storage.catalogue import Catalogue

    document_id, span_id = split_chunk_id(chunk_id)
    wordings = changes.history(Catalogue(open_home(home).engine), project, document_id, span_id)
    if not wordings:
        raise NotFoundError(f"no copy in project {project!r} has {chunk_id!r}")
    if as_json:
        print_json({"wordings": wordings})
    else:
        print_table(
            ("Read at", "Source", "Text"), ((w["read_at"][:19], w["source"], w["text"]) for w in wordings)
        )


@app.command()
def speaker(
    document_id: Annotated[str, typer.Argument(help="The recording's document id.")],
    label: Annotated[str, typer.Argument(help="For example spk_1.")],
    name: Annotated[str, typer.Argument(help="The name to cite.")],
    project: ProjectOption = "default",
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give a name to a speaker in a recording."""
    from legal_assets.ingestion.speakers import name_speaker

    name_speaker(open_home(home), project, document_id, label, name)
    reply(
        {"document_id": document_id, "speaker_label": label, "speaker_name": name},
        as_json,
        f"{label} of {document_id} is cited as {name}.",
    )


@app.command()
def remove(
    names: Annotated[list[str], typer.Argument(help="Document ids, or the paths they were read from.")],
    project: ProjectOption = "default",
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Remove documents from every index, cache and stored query."""
    from legal_assets.ingestion import removal

    result = removal.remove(open_home(home), project, names)
    if as_json:
        print_json({"success": not result.not_found, **asdict(result)})
    else:
        for document_id in result.removed:
            say(f"Removed {document_id}.")
        for location in result.originals_kept:
            say(f"The original {location} is kept: it also holds other documents.", "yellow")
    for name in result.not_found:
        complain(f"project {project!r} holds no document or file {name!r}")
    raise typer.Exit(bool(result.not_found))


@app.command()
def reindex(home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Rebuild every index from the catalogue. Queries go on meanwhile."""
    from legal_assets.ingestion import reindexing

    with progress_bars() as progress:
        result = reindexing.reindex(open_home(home), progress)
    reply(
        result,
        as_json,
        "Indexed {chunks} chunks of {documents} documents with {embedding_model}.".format(**result),
    )


@app.command()
def graph(
    file: Annotated[Path, typer.Argument(help="Where to write it.")],
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write the case-law graph as GraphML, with every sensitivity level unmasked."""
    from legal_assets.storage.graph import export_graphml
    from legal_assets.storage.library import Library

    counts = export_graphml(Library(open_home(home).engine), file)
    reply(
        {"path": str(file), **counts},
        as_json,
        f"Wrote {file}: " + ", ".join(f"{count} {name}" for name, count in counts.items()),
    )
