"""Filling a home folder without Dagster, Milvus or the embedding model, for tests of what reads it."""

from pathlib import Path

from legal_assets.core.labels import Labels
from legal_assets.core.located import InputFile
from legal_assets.ingestion.intake import take_in
from legal_assets.ingestion.staging import stage_documents
from legal_assets.parsing import parse_file
from legal_assets.settings import Settings
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet


def lexical_home(path, **settings):
    """Searches it with BM25 alone."""
    return Home(path, Settings(ranking={"dense": False, "rerank": False}, **settings))


def hold(home, *paths, **labels):
    """Parses files into the catalogue and the lexical index. Gives the (copy, document) pairs staged."""
    return hold_sources(home, take_in(home, map(Path, paths), Labels(**labels), force=True).sources)


def hold_sources(home, sources):
    catalogue = Catalogue(home.engine)
    parsed = [
        (source, document)
        for source in sources
        for document in parse_file(
            InputFile(source.location, home.original(source.sha256)), home.settings, labels=source.labels
        )
    ]
    versions = stage_documents(home, parsed)
    arriving = {copy.version: copy for copy in catalogue.by_versions(versions)}
    outdated = catalogue.outdated_by(arriving.values())
    winners = catalogue.winners(
        {copy.key for copy in [*arriving.values(), *outdated]}, arriving.values(), outdated
    )
    indexes = IndexSet.current(home)
    indexes.fill(indexes.lexical, winners)
    catalogue.activate(winners, arriving.values(), outdated)
    indexes.sweep(indexes.lexical)
    return [(arriving[version], document) for version, (_, document) in zip(versions, parsed, strict=True)]


def hold_text(home, name, text, **labels):
    path = home.folder("written") / name
    path.write_text(text, encoding="utf-8")
    return hold(home, path, **labels)
