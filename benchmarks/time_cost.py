"""`show` and `search` with a day over the same without, and the timelines' share of ingestion.

python -m benchmarks.time_cost
"""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks.history_sets import key, located
from legal_assets.defs.instance import open_instance
from legal_assets.defs.launch import ingest
from legal_assets.query.corpus import Corpus

LAWS_OF_BULK = 200


def ratio(call: Callable[[str, str | None], object], asked: list[tuple[str, str]]) -> str:
    """Warm and interleaved."""
    seconds: dict[bool, list[float]] = {True: [], False: []}
    for text, day in [asked[0], *asked]:
        for dated in random.sample([True, False], 2):
            start = time.perf_counter()
            call(text, day if dated else None)
            seconds[dated].append(time.perf_counter() - start)
    with_day, without = (median(seconds[dated][1:]) for dated in (True, False))
    return (
        f"{with_day * 1000:.0f} ms with a day, {without * 1000:.0f} ms without: {with_day / without:.2f}× "
        "(target 1.5×)"
    )


def main() -> None:
    random.seed(0)
    cases = [
        one
        for one in key("as_of.jsonl")
        if one["route"] == "compiled" and "Constitui" not in one["reference"]
    ]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        bulk = sorted(located(scratch, "corpus/laws/bulk.tar.gz!bulk").glob("*.html"))
        paths = {located(scratch, name) for case in cases for name in case["files"]} | {
            *random.sample(bulk, LAWS_OF_BULK)
        }
        corpus = Corpus.open(scratch / "home")
        start = time.perf_counter()
        ingest(corpus.reader.home, sorted(paths))
        whole = time.perf_counter() - start
        with open_instance(corpus.reader.home) as instance:
            steps = [
                step
                for run in instance.get_run_ids()
                for step in instance.get_run_step_stats(run, ["provision_timelines"])
            ]
        dating = sum((step.end_time or 0) - (step.start_time or 0) for step in steps)
        print(
            f"{corpus.stats().chunks:,} chunks: timelines take {dating:.1f} s of {whole:.0f} s, "
            f"{dating / (whole - dating):.1%} more (target 5%)"
        )
        print(
            "show:",
            ratio(
                lambda text, day: corpus.show(text, as_of=day),
                [(one["reference"], one["date"]) for one in cases],
            ),
        )
        queries = [(one["contains"], one["date"]) for one in cases if one["contains"]]
        print("search:", ratio(lambda text, day: corpus.search(text, as_of=day), queries))
        print(
            "search without the reranker:",
            ratio(lambda text, day: corpus.reader.on(day).search(text, rerank=False), queries),
        )


if __name__ == "__main__":
    main()
