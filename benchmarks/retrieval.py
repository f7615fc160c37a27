"""nDCG@10 through the product's own ingest and search, stage by stage, beside BM25."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import bm25s
import Stemmer

from benchmarks.retrieval_sets import (
    CUT_OFF,
    FOLDER,
    NAMES,
    RetrievalSet,
    homes_folder,
    print_header,
    print_row,
)
from legal_assets.query.reader import Reader
from legal_assets.query.search import ranking as search_ranking
from legal_assets.settings import Settings
from legal_assets.settings.serving import RankingSettings
from legal_assets.storage.home import Home

TARGET_GAIN = 0.04
WORST_LOSS = 0.01
RERANKING_LOSS = 0.005
STAGES = {
    "lexical signals alone": RankingSettings(dense=False, rerank=False),
    "+ dense": RankingSettings(rerank=False),
    "+ reranker (the default)": RankingSettings(),
}


def baseline(one: RetrievalSet) -> list[list[str]]:
    corpus = one.corpus()
    analysis = {"stopwords": "pt", "stemmer": Stemmer.Stemmer("portuguese"), "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize(list(corpus.values()), **analysis), show_progress=False)
    queries = bm25s.tokenize(list(one.queries.values()), **analysis)
    return index.retrieve(queries, list(corpus), k=CUT_OFF, show_progress=False).documents.tolist()


def product(one: RetrievalSet, home: Path, ranking: RankingSettings) -> Iterator[list[str]]:
    reader = Reader(Home(home, Settings(ranking=ranking)))
    for query in one.queries.values():
        yield [hit.held.chunk.document_id for hit in reader.search(query, CUT_OFF)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="folders in BEIR's layout, instead of the four")
    parser.add_argument("--homes", type=Path, help="keep the ingested sets in this folder, and reuse them")
    arguments = parser.parse_args()
    sets = [RetrievalSet.read(folder) for folder in arguments.sets or [FOLDER / name for name in NAMES]]
    with homes_folder(arguments.homes) as homes:
        paths = [one.ingested(homes).path for one in sets]
        print_header(one.folder.name for one in sets)
        bm25 = [one.mean_ndcg(baseline(one)) for one in sets]
        print_row("BM25 (bm25s, stemmed)", bm25)
        for label, ranking in STAGES.items():
            ours = [one.mean_ndcg(product(one, path, ranking)) for one, path in zip(sets, paths, strict=True)]
            print_row(label, ours)
        in_full = {"RERANK_DEPTH": 20, "_TOKENS_READ": 256, "_CHARACTERS_READ": 10**9, "_CONTEXT_READ": 10**9}
        with patch.multiple(search_ranking, **in_full):
            full = [one.mean_ndcg(product(one, path, ranking)) for one, path in zip(sets, paths, strict=True)]
        print_row("20 pairs reranked in full", full)
    print(
        f"Mean loss to reranking in full: {fmean(full) - fmean(ours):.4f} (target: at most {RERANKING_LOSS})"
    )
    gains = [figure - base for figure, base in zip(ours, bm25, strict=True)]
    print(f"Mean gain over BM25: {fmean(gains):+.3f} (target: at least +{TARGET_GAIN})")
    print(f"Least gain on a set: {min(gains):+.3f} (target: at least -{WORST_LOSS})")


if __name__ == "__main__":
    main()
