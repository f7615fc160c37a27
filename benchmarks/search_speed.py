"""Search beside the stock stack, with the same models, chunks and queries, taking turns in one run."""

import argparse
import multiprocessing
import random
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from statistics import fmean, median

import numpy as np
import psutil

from benchmarks.answer_sets import holding, office, questions_in
from benchmarks.large_homes import grown, stock_files
from benchmarks.load import HELD, LAWS
from benchmarks.processes import COMMAND
from benchmarks.retrieval_sets import CUT_OFF, FOLDER, RetrievalSet, homes_folder
from legal_assets.core.work import batched
from legal_assets.query.reader import Reader
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.filters import Condition
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet

QUERY_SETS = ("juristcu_pooled", "tjrj_pesquisa_pronta")
WARM_UP, TIMED, ONE_OFFS = 3, 60, 3
BESIDE_STOCK, SMALL, LARGE = (50_000, 169_000), 100_000, 1_000_000


def queries() -> list[str]:
    found = [query for name in QUERY_SETS for query in RetrievalSet.read(FOLDER / name).queries.values()]
    return random.Random(0).sample(found, WARM_UP + TIMED)


def median_ms(
    jobs: Mapping[str, Callable[[str], object]], asked: list[str], warm_up: int
) -> dict[str, float]:
    def milliseconds(job: Callable[[str], object], query: str) -> float:
        # The stock stack's threads spin for a while after their work, on the cores that the next job needs.
        time.sleep(0.05)
        started = time.perf_counter()
        job(query)
        return (time.perf_counter() - started) * 1000

    rows = [[milliseconds(job, query) for job in jobs.values()] for query in asked][warm_up:]
    return dict(zip(jobs, map(median, zip(*rows, strict=True)), strict=True))


def compare(times: Mapping[str, float], ours: str, base: str, target: float) -> None:
    ratio = f"{times[ours] / times[base]:.3f}× (target ≤ {target})"
    print(f"  {ours} {times[ours]:.0f} ms, {base} {times[base]:.0f} ms: {ratio}", flush=True)


def beside_stock(home: Home, asked: list[str]) -> None:
    from benchmarks.stock_stack import StockStack

    files, reader = stock_files(home), Reader(home)
    stock = StockStack(files)
    # Two readers, or the second would find the query already embedded.
    jobs: dict[str, Callable[[str], object]] = {
        "stock dense": stock.dense,
        "hybrid": partial(reader.search, rerank=False),
        "stock reranked": stock.reranked,
        "default": Reader(home).search,
    }
    times = median_ms(jobs, asked, WARM_UP)
    compare(times, "hybrid", "stock dense", 1.5)
    compare(times, "default", "stock reranked", 0.125)

    def run(*command: str | Path) -> None:
        subprocess.run(command, check=True, capture_output=True)

    jobs = {
        "stock script": partial(run, sys.executable, "-m", "benchmarks.stock_stack", files),
        "one-off search": partial(run, *COMMAND, "search", "--home", home.path),
    }
    compare(median_ms(jobs, asked[: ONE_OFFS + 1], 1), "one-off search", "stock script", 0.25)


def print_recall(home: Home) -> None:
    """A row counts if it is as near as the exact search's tenth, since many texts are held twice."""
    catalogue, indexes = Catalogue(home.engine), IndexSet.current(home)
    copies, asked = list(catalogue.active().values()), indexes.embedder.queries(queries())
    few = random.Random(0).sample(copies, len(copies) // 200)
    filters = {
        "all rows": (copies, []),
        "one document in 200": (few, [Condition("document_id", tuple(copy.document_id for copy in few))]),
    }
    for label, (some, conditions) in filters.items():
        rows: dict[str, int] = {}
        cosines = []
        for held in map(catalogue.held_in, batched(some)):
            rows |= {one.key: len(rows) + at for at, one in enumerate(held)}
            cosines.append(indexes.vectors.of(held) @ asked.T)
        recall = fmean(
            np.sum(exact[[rows[key] for key in found]] >= np.sort(exact)[-CUT_OFF] - 1e-6) / CUT_OFF
            for exact, found in zip(
                np.vstack(cosines).T, indexes.dense.search(asked, conditions, CUT_OFF), strict=True
            )
        )
        print(f"  recall@10 of the dense index, {label}: {recall:.3f} (target ≥ 0.98)", flush=True)


def print_growth(paths: Mapping[str, Path]) -> None:
    jobs = {label: Reader(Home(path)).search for label, path in paths.items()}
    large, small = paths
    compare(median_ms(jobs, queries(), WARM_UP), large, small, 1.5)
    print(
        f"  resident, with both open: {psutil.Process().memory_info().rss / 1e9:.2f} GB (target ≤ 4)",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, help="keep the homes in this folder, and reuse them")
    parser.add_argument("--million", action="store_true", help="also build and time a million chunks")
    options = parser.parse_args()
    with homes_folder(options.homes) as folder:
        sizes = [*BESIDE_STOCK, *([SMALL, LARGE] if options.million else [])]
        homes = grown(office(folder), folder, "chunks", sizes)
        print("Three laws, whose provisions are short")
        questions = random.Random(0).sample(questions_in("development"), WARM_UP + TIMED)
        laws = holding(folder / "three-laws", [LAWS / name for name in HELD])
        beside_stock(laws, [asked.question for asked in questions])
        for size in BESIDE_STOCK:
            print(f"{size:,} chunks")
            beside_stock(homes[size], queries())
        print_recall(homes[max(BESIDE_STOCK)])
        if not options.million:
            return
        print(f"{LARGE:,} chunks")
        # A process that has not loaded the stock stack.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(print_growth, [{f"{size:,}": homes[size].path for size in (LARGE, SMALL)}])
        print_recall(homes[LARGE])


if __name__ == "__main__":
    main()
