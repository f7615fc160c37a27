"""The command `ingest` on 100 new decisions, into a home that holds 100,000 and one that holds 10,000."""

import argparse
import gzip
import json
import random
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import SHARED
from benchmarks.answer_sets import office
from benchmarks.large_homes import digits_shuffled, grown
from benchmarks.processes import measured
from benchmarks.retrieval_sets import homes_folder
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.library import Library
from legal_assets_tests.servers import stop_lite

DECISIONS = SHARED / "corpus/caselaw/stj/acordaos.jsonl.gz"
SMALL, LARGE, ARRIVING, ROUNDS, TARGET = 10_000, 100_000, 100, 3, 2


def decisions_in(home: Home) -> int:
    return Library(home.engine).count_by_kind()["decision"]


def new_decisions(folder: Path, seed: int) -> Path:
    """Real ones, under case numbers that no home holds and with other digits."""
    with gzip.open(DECISIONS, "rt", encoding="utf-8") as lines:
        records = random.Random(seed).sample(list(map(json.loads, lines)), ARRIVING)
    for number, record in enumerate(records):
        record["numeroProcesso"] = str(9_000_000 + seed + number)
        record["ementa"] = record["ementa"].translate(digits_shuffled(seed))
    path = folder / f"decisions-{seed}.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, help="keep the homes in this folder, and reuse them")
    with homes_folder(parser.parse_args().homes) as folder, TemporaryDirectory() as scratch:
        homes = grown(office(folder), folder, "decisions", [SMALL, LARGE])
        for home in homes.values():
            indexes = IndexSet.current(home)
            indexes.fill(indexes.milvus, Catalogue(home.engine).served())
            # The command is to start it, as it would for a user.
            stop_lite(home)
        seconds: dict[int, list[float]] = {size: [] for size in homes}
        for _ in range(ROUNDS):
            file = new_decisions(Path(scratch), max(map(decisions_in, homes.values())))
            for size, home in homes.items():
                before, cost = decisions_in(home), measured(home.path, "ingest", file)
                print(f"{decisions_in(home) - before} decisions added to {before:,}: {cost}", flush=True)
                seconds[size].append(cost.seconds)
    print(f"{median(seconds[LARGE]) / median(seconds[SMALL]):.2f}× (target ≤ {TARGET})")


if __name__ == "__main__":
    main()
