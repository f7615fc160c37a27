"""Warm search latency in an ingested home, beside a bare Milvus dense search, and the reranker's cost."""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from pymilvus import MilvusClient

from benchmarks.retrieval_sets import CUT_OFF, FOLDER, RetrievalSet
from legal_assets.query.reader import Reader
from legal_assets.query.trace import Trace
from legal_assets.settings import load_settings
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.indexes.lite_server import lite_server

TARGET_RATIO = 1.5
QUERY_SETS = ("juristcu_pooled", "tjrj_pesquisa_pronta")
WARM_UP = 5
RERANKED_QUERIES = 30


def reader_of(path: Path, *, rerank: bool) -> Reader:
    settings = load_settings(path)
    ranking = settings.ranking.model_copy(update={"dense": True, "rerank": rerank})
    return Reader(Home(path, settings.model_copy(update={"ranking": ranking})))


def bare_search(home: Home, indexes: IndexSet) -> Callable[[list[list[float]]], object]:
    """The vector is given. No filter, and no field but the id."""
    storage = home.settings.storage
    client = MilvusClient(
        storage.milvus_uri or lite_server(home.path).uri(), token=storage.milvus_token.get_secret_value()
    )
    return partial(client.search, indexes.generation.collection, limit=CUT_OFF, output_fields=["id"])


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def print_row(label: str, times: list[float]) -> None:
    print(f"{label:28}{np.median(times):9.1f}{np.percentile(times, 95):9.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, help="a home in which bulk.tar.gz was ingested")
    path = parser.parse_args().home
    queries = [query for name in QUERY_SETS for query in RetrievalSet.read(FOLDER / name).queries.values()]
    random.Random(0).shuffle(queries)
    reader = reader_of(path, rerank=False)
    indexes = IndexSet.current(reader.home)
    bare = bare_search(reader.home, indexes)
    for query in queries[:WARM_UP]:
        reader.search(query)

    times: dict[str, list[float]] = defaultdict(list)
    for query in queries[WARM_UP:]:
        trace, vector = Trace(), indexes.embedder.queries([query]).tolist()
        times["bare Milvus search"].append(milliseconds(partial(bare, vector)))
        times["search"].append(milliseconds(partial(reader.search, query, CUT_OFF, trace=trace)))
        for stage in trace.stages:
            times[f"  {stage.stage}"].append(stage.ms)

    reranking = reader_of(path, rerank=True)
    reranking.search(queries[0])
    for query in queries[WARM_UP:][:RERANKED_QUERIES]:
        reranking.search(query, CUT_OFF, trace=(trace := Trace()))
        times["the reranker adds"] += [stage.ms for stage in trace.stages if stage.stage == "rerank"]

    print(f"{indexes.lexical.count():,} chunks, {len(times['search'])} queries")
    print(f"{'ms':28}{'median':>9}{'p95':>9}")
    for label, measured in times.items():
        print_row(label, measured)
    ratio = np.percentile(times["search"], 95) / np.percentile(times["bare Milvus search"], 95)
    print(f"p95 of search over bare Milvus: {ratio:.2f}x (target: at most {TARGET_RATIO}x at 100,000 chunks)")


if __name__ == "__main__":
    main()
