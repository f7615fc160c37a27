"""Ingesting all federal law: against embedding alone, against a tenth of it, unchanged, and one law more."""

import argparse
import shutil
import statistics
import tarfile
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import SHARED
from benchmarks.processes import Cost, measured
from legal_assets.core.work import batched
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet

BULK = SHARED / "corpus/laws/bulk.tar.gz"
EMBEDDED_ONE_IN = 8
NEW_LAWS = [SHARED / f"corpus/laws/lexml/plc_{number}_2017.xml" for number in (100, 104, 144)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the filled home")
    keep = parser.parse_args().keep
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        full = keep or scratch / "full"

        twenty = every_nth(254, scratch / "twenty")
        first, again = (measured(scratch / "home20", "ingest", twenty) for _ in range(2))
        report("20 laws again, unchanged", again.seconds / first.seconds, 0.2, f"{again}; first {first}")

        tenth = measured(scratch / "home507", "ingest", every_nth(10, scratch / "tenth"))
        whole = measured(full, "ingest", BULK)
        few, many = len(chunk_texts(scratch / "home507")), len(texts := chunk_texts(full))
        print(f"5,070 laws, {many} chunks: {whole} (target ≤ 6 GB)", flush=True)
        report(
            "time a chunk, 5,070 laws over 507",
            (whole.seconds / many) / (tenth.seconds / few),
            1.2,
            f"{few} chunks: {tenth}",
        )

        again = measured(full, "ingest", BULK)
        report("5,070 laws again, unchanged", again.seconds / whole.seconds, 0.03, str(again))

        alone = embedding_seconds(full, texts)
        report("ingestion over embedding alone", whole.seconds / alone, 1.2, f"embedding: {alone:.0f} s")

        pairs = [(one_law(full, law), one_law(scratch / "empty", law, fresh=True)) for law in NEW_LAWS]
        into_full, into_empty = (
            statistics.median(cost.seconds for cost in side) for side in zip(*pairs, strict=True)
        )
        report(
            "one law, full index over empty",
            into_full / into_empty,
            2,
            f"{into_full:.1f} s, {into_empty:.1f} s",
        )


def every_nth(step: int, folder: Path) -> Path:
    with tarfile.open(BULK) as archive:
        members = [member for member in archive if member.isfile()]
        archive.extractall(folder, members[::step], filter="data")
    return folder


def chunk_texts(home: Path) -> list[str]:
    catalogue = Catalogue(Home(home).engine)
    return [held.search_text for held in catalogue.held_in(catalogue.active().values())]


def embedding_seconds(home: Path, texts: list[str]) -> float:
    """With the model already loaded, each distinct text once, sorted by length. Timed on a sample."""
    embedder = IndexSet.current(Home(home)).embedder
    embedder.documents(["aquecimento"])
    started = time.perf_counter()
    for some in batched(sorted(set(texts), key=len)[::EMBEDDED_ONE_IN], 2048):
        embedder.documents(some)
    return (time.perf_counter() - started) * EMBEDDED_ONE_IN


def one_law(home: Path, law: Path, *, fresh: bool = False) -> Cost:
    if fresh:
        shutil.rmtree(home, ignore_errors=True)
    return measured(home, "ingest", law)


def report(name: str, ratio: float, target: float, detail: str) -> None:
    print(f"{name}: {ratio:.3f}× (target ≤ {target}); {detail}", flush=True)


if __name__ == "__main__":
    main()
