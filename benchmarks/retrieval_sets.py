"""The labelled retrieval sets, their metric, and a home folder that holds each."""

import csv
import gzip
import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks import SHARED
from legal_assets.defs.launch import ingest
from legal_assets.settings import Settings
from legal_assets.storage.home import Home

FOLDER = SHARED / "gold" / "retrieval"
NAMES = ("juristcu_pooled", "lgpd_qa", "oab_estatuto", "tjrj_pesquisa_pronta")
CUT_OFF = 10


@dataclass(frozen=True)
class RetrievalSet:
    """In BEIR's layout. Queries with no judgments are left out."""

    folder: Path
    queries: dict[str, str]
    gains: dict[str, dict[str, int]]

    @classmethod
    def read(cls, folder: Path) -> "RetrievalSet":
        gains: dict[str, dict[str, int]] = defaultdict(dict)
        with (folder / "qrels.tsv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                gains[row["query-id"]][row["corpus-id"]] = int(row["score"])
        with (folder / "queries.jsonl").open(encoding="utf-8") as file:
            queries = {
                query["_id"]: query["text"] for query in map(json.loads, file) if query["_id"] in gains
            }
        return cls(folder, queries, gains)

    def corpus(self) -> dict[str, str]:
        """Title and text, joined."""
        with gzip.open(self.folder / "corpus.jsonl.gz", "rt", encoding="utf-8") as file:
            return {one["_id"]: f"{one['title']} {one['text']}".strip() for one in map(json.loads, file)}

    def ingested(self, homes: Path) -> Home:
        """With the default settings. A home that already holds the set is left as it is."""
        home = Home(homes / self.folder.name, Settings())
        if not ingest(home, [self.folder / "corpus.jsonl.gz"])["success"]:
            raise SystemExit(f"{self.folder.name} was not ingested whole")
        return home

    def ndcg(self, query_id: str, ranked: Iterable[str]) -> float:
        """With linear gain. A document's second chunk among the first ten gains nothing."""
        gains = self.gains[query_id]
        unseen = dict(gains)
        ideal = _discounted(sorted(gains.values(), reverse=True))
        return ideal and _discounted(unseen.pop(document, 0) for document in ranked) / ideal

    def mean_ndcg(self, rankings: Iterable[Iterable[str]]) -> float:
        """One ranking for each query, in order."""
        return fmean(self.ndcg(query, ranked) for query, ranked in zip(self.queries, rankings, strict=True))


def _discounted(gains: Iterable[int]) -> float:
    return sum(gain / math.log2(rank + 2) for rank, gain in zip(range(CUT_OFF), gains, strict=False))


@contextmanager
def homes_folder(kept: Path | None) -> Iterator[Path]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        yield kept or Path(scratch)


def print_header(names: Iterable[str]) -> None:
    print(f"{'nDCG@10':36}" + "".join(f"{name.partition('_')[0]:>10}" for name in [*names, "mean"]))


def print_row(label: str, figures: list[float]) -> None:
    print(f"{label:36}" + "".join(f"{figure:10.3f}" for figure in [*figures, fmean(figures)]), flush=True)
