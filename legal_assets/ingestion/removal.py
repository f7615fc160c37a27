"""Removing documents from the catalogue, the indexes, the caches and the stored queries."""

import os
import shutil
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import delete, select

from legal_assets.core.document import plain_id
from legal_assets.core.held import Copy, Source
from legal_assets.core.work import batched
from legal_assets.ingestion.publishing import switch
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.database import compact_log
from legal_assets.storage.files import replacing
from legal_assets.storage.home import Home
from legal_assets.storage.query_log import forget_documents
from legal_assets.storage.source_log import Removals, SourceLog
from legal_assets.storage.tables import chunks, copies, vectors


@dataclass(frozen=True, slots=True)
class Removal:
    removed: list[str]
    not_found: list[str]
    # Originals that stay, because they also hold other documents.
    originals_kept: list[str]


def remove(home: Home, project: str, names: Iterable[str]) -> Removal:
    """A name is a document id, for all its copies, or a path, for what was read from there."""
    catalogue, log = Catalogue(home.engine), SourceLog(home.engine)
    with home.lock("writer"):
        leaving: set[Copy] = set()
        touched: set[Source] = set()
        not_found = []
        for name in names:
            by_id = catalogue.copies(copies.c.project == project, copies.c.document_id == name)
            by_path = [] if by_id else log.under(project, name) or log.under(project, os.path.abspath(name))  # noqa: PTH100
            leaving.update(by_id, catalogue.of_sources(source.id for source in by_path))
            touched.update(by_path, log.by_ids(copy.source_id for copy in by_id))
            if not by_id and not by_path:
                not_found.append(name)
        staying = set(catalogue.of_sources(source.id for source in touched)) - leaving
        shared = set(log.by_ids({copy.source_id for copy in staying}))
        if touched:
            _remove(home, leaving, touched - shared, shared)
    return Removal(
        sorted({copy.document_id for copy in leaving}),
        not_found,
        sorted(source.location for source in shared),
    )


def _remove(home: Home, leaving: set[Copy], emptied: set[Source], shared: set[Source]) -> None:
    catalogue, log = Catalogue(home.engine), SourceLog(home.engine)
    keys = {copy.key for copy in leaving}
    Removals(home.engine).record(emptied, leaving)
    # What can be rebuilt goes first: after a crash here, the same command still finds the document.
    _purge_stages(home, leaving, emptied)
    forget_documents(home, keys)
    _purge_vectors(home, leaving)
    log.mark_changed(source.id for source in emptied | shared)

    switch(home, catalogue.winners(keys, leaving=leaving), leaving=leaving)

    still_needed = {source.sha256 for source in log.all() if source not in emptied}
    for sha256 in {source.sha256 for source in emptied} - still_needed:
        home.original(sha256).unlink(missing_ok=True)
        shutil.rmtree(home.work_cache(sha256), ignore_errors=True)
    log.forget(source.id for source in emptied)
    compact_log(home.engine)


def _purge_stages(home: Home, leaving: Collection[Copy], emptied: Collection[Source]) -> None:
    import pandas as pd

    pairs = [
        (copy.source_id, name) for copy in leaving for name in (copy.document_id, plain_id(copy.document_id))
    ]
    touched = {source_id for source_id, _ in pairs} | {source.id for source in emptied}
    for path in (home.path / "stages").glob("*/*.parquet"):
        if not pd.read_parquet(path, columns=["source_id"]).source_id.isin(touched).any():
            continue
        frame = pd.read_parquet(path)
        gone = frame.source_id.isin({source.id for source in emptied})
        if "document_id" in frame:
            gone |= pd.MultiIndex.from_frame(frame[["source_id", "document_id"]]).isin(pairs)
        with replacing(path) as partial:
            frame[~gone].to_parquet(partial, compression="zstd", index=False)


def _purge_vectors(home: Home, leaving: Collection[Copy]) -> None:
    versions = {copy.version for copy in leaving}
    with home.engine.begin() as connection:
        hashes = {
            text_hash
            for some in batched(versions)
            for text_hash in connection.scalars(select(chunks.c.text_hash).where(chunks.c.version.in_(some)))
        }
        for some in batched(hashes):
            users = connection.execute(
                select(chunks.c.text_hash, chunks.c.version).where(chunks.c.text_hash.in_(some))
            )
            unused = set(some) - {row.text_hash for row in users if row.version not in versions}
            connection.execute(delete(vectors).where(vectors.c.text_hash.in_(unused)))
