"""Homes of any size, for measuring speed alone.

They are filled with the office's documents, then with its decisions again and again, each time with other
digits and another id. A varied chunk's vector is its original's with noise. Milvus is left empty, since no
query reads it.
"""

import json
import random
import shutil
from collections.abc import Callable, Iterator
from itertools import chain, count, repeat
from pathlib import Path

import faiss
import numpy as np

from legal_assets.core.document import Document
from legal_assets.core.held import Source, text_hash
from legal_assets.core.labels import Labels
from legal_assets.core.text import digest
from legal_assets.core.work import batched
from legal_assets.statutes import origin_stats
from legal_assets.statutes.effects import find_effects
from legal_assets.storage.catalogue import Catalogue, NewCopy
from legal_assets.storage.database import upsert
from legal_assets.storage.graph import refresh_graph, write_graph
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.source_log import SourceLog
from legal_assets.storage.tables import vectors

# It leaves a cosine of about 0.95 to the original, which is that of two decisions on one thesis.
NOISE = 0.33
DOCUMENTS_A_STEP = 4000

Embedded = tuple[Document, np.ndarray]


def digits_shuffled(seed: int) -> dict[int, int]:
    return str.maketrans("3456789", "".join(random.Random(seed).sample("3456789", 7)))


def varied(document: Document, round_number: int) -> None:
    digits = digits_shuffled(round_number)
    document.rename(f"{document.info.document_id}-R{round_number}")
    document.text = document.text.translate(digits)
    document.info.details["case_key"] += f"-R{round_number}"
    for chunk in document.chunks:
        chunk.text, chunk.context = chunk.text.translate(digits), f"{round_number} {chunk.context}"


def documents(office: Home) -> Iterator[Embedded]:
    catalogue, cache = Catalogue(office.engine), IndexSet.current(office).vectors
    copies = sorted(catalogue.active().values(), key=lambda copy: copy.version)
    decisions = [copy for copy in copies if copy.kind == "decision"]
    rounds = (zip(repeat(n), catalogue.documents(decisions if n else copies)) for n in count())
    noise = np.random.default_rng(0)
    for round_number, (_, document) in chain.from_iterable(rounds):
        hashes = list(map(text_hash, document.chunks))
        stored = cache.stored(hashes)
        found = np.array([stored[key] for key in hashes])
        if round_number:
            varied(document, round_number)
            found += noise.normal(0, NOISE / found.shape[1] ** 0.5, found.shape)
            faiss.normalize_L2(found)
        yield document, found


def add(home: Home, arriving: list[Embedded], *, with_graph: bool) -> None:
    catalogue, indexes, log = Catalogue(home.engine), IndexSet.current(home), SourceLog(home.engine)
    name = digest(arriving[0][0].info.document_id)
    source = Source(f"/{name}", name, name * 4, 0, Labels())
    log.register(name, [source], "")
    versions = catalogue.stage(
        NewCopy(source, one, origin_stats(one.chunks), find_effects(one)) for one, _ in arriving
    )
    rows = {
        text_hash(chunk): vector.astype("<f2").tobytes()
        for document, found in arriving
        for chunk, vector in zip(document.chunks, found, strict=True)
    }
    with home.engine.begin() as connection:
        model = indexes.embedder.space
        upsert(connection, vectors, [{"text_hash": k, "model": model, "vector": v} for k, v in rows.items()])
    copies = {copy.version: copy for copy in catalogue.by_versions(versions)}
    if with_graph:
        write_graph(home.engine, ((copies[v], one) for v, (one, _) in zip(versions, arriving, strict=True)))
    for index in (indexes.lexical, indexes.dense):
        indexes.fill(index, copies.values())
    catalogue.activate(copies.values(), copies.values())
    log.finish(name)


def grown(office: Home, homes: Path, unit: str, sizes: list[int]) -> dict[int, Home]:
    """A home for each size, in "chunks" or "decisions". The latter have a graph. Existing ones are kept."""
    paths = {size: homes / f"{size}-{unit}" for size in sorted(sizes)}
    size_of: Callable[[Document], int] = {
        "chunks": lambda document: len(document.chunks),
        "decisions": lambda document: document.info.kind == "decision",
    }[unit]
    if not all(path.exists() for path in paths.values()):
        shutil.rmtree(homes / "growing", ignore_errors=True)
        home, supply, held = Home(homes / "growing"), (one for one in documents(office) if size_of(one[0])), 0

        def up_to(size: int) -> Iterator[Embedded]:
            nonlocal held
            while held < size:
                yield (one := next(supply))
                held += size_of(one[0])

        for size, path in paths.items():
            for step in batched(up_to(size), DOCUMENTS_A_STEP):
                add(home, step, with_graph=unit == "decisions")
            refresh_graph(home.engine)
            home.engine.dispose()
            shutil.rmtree(path, ignore_errors=True)
            (shutil.move if size == max(sizes) else shutil.copytree)(home.path, path)
    return {size: Home(path) for size, path in paths.items()}


def stock_files(home: Home) -> Path:
    """The same chunks and vectors, as the stock stack keeps them."""
    folder = home.path.with_name(f"{home.path.name}-stock")
    if not folder.exists():
        catalogue, settings = Catalogue(home.engine), home.settings
        held = catalogue.held_in(catalogue.active().values())
        found = IndexSet.current(home).vectors.of(held)
        index = faiss.IndexFlatIP(found.shape[1])
        index.add(found)
        folder.mkdir()
        faiss.write_index(index, str(folder / "flat.faiss"))
        (folder / "texts.json").write_text(json.dumps([one.search_text for one in held]))
        names = {"embedder": settings.embedding.model, "reranker": settings.ranking.reranker}
        (folder / "models.json").write_text(json.dumps(names))
    return folder
