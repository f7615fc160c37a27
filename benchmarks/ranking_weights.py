"""Five-fold cross-validation of the fusion weights, and what each signal adds. The reranker is left out."""

import argparse
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.retrieval_sets import (
    CUT_OFF,
    FOLDER,
    NAMES,
    RetrievalSet,
    homes_folder,
    print_header,
    print_row,
)
from legal_assets.query.search.candidates import Candidates
from legal_assets.query.search.matching import (
    LONG_QUERY,
    SHORT_QUERY,
    ParsedQuery,
    Weights,
    Words,
    fuse,
    signals,
)
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.library import Library

FOLDS = 5
GRID = [
    (Weights(1, dense, coverage, phrase, 0), Weights(1, long_dense, 0, 0, quotation))
    for dense, coverage, phrase, long_dense, quotation in product(
        (0.5, 1, 1.5), (0.75, 1.5, 3), (0, 0.25, 0.5), (0.5, 1), (2, 4, 6)
    )
]


class Pool(NamedTuple):
    query_id: str
    wording: ParsedQuery
    documents: np.ndarray
    signals: np.ndarray


def pools(one: RetrievalSet, home: Home) -> Iterator[Pool]:
    indexes, library = IndexSet.current(home), Library(home.engine)
    for query_id, query in one.queries.items():
        wording = ParsedQuery.of(query, indexes.lexical)
        candidates = Candidates(indexes, library, Filters(), dense=True)
        candidates.gather(wording, CUT_OFF, Trace())
        found = candidates.found.values()
        table = signals(wording, list(map(Words.of, found)), candidates.cosines())
        yield Pool(query_id, wording, np.array([one.chunk.document_id for one in found]), table)


def by_query(one: RetrievalSet, pooled: list[Pool], short: Weights, long: Weights) -> np.ndarray:
    orders = (np.argsort(-fuse(pool.wording, pool.signals, short, long)) for pool in pooled)
    return np.array(
        [one.ndcg(pool.query_id, pool.documents[order]) for pool, order in zip(pooled, orders, strict=True)]
    )


def cross_validated(grids: list[np.ndarray]) -> list[float]:
    """Each query is scored with the weights that did best on the other folds of all the sets."""
    folds = [np.random.default_rng(0).permutation(grid.shape[1]) % FOLDS for grid in grids]
    totals = np.zeros(len(grids))
    for fold in range(FOLDS):
        parts = [(grid[:, of != fold], grid[:, of == fold]) for grid, of in zip(grids, folds, strict=True)]
        best = np.mean([seen.mean(axis=1) for seen, _ in parts], axis=0).argmax()
        totals += [unseen[best].sum() for _, unseen in parts]
    return (totals / [grid.shape[1] for grid in grids]).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, help="keep the ingested sets in this folder, and reuse them")
    with homes_folder(parser.parse_args().homes) as homes:
        sets = [RetrievalSet.read(FOLDER / name) for name in NAMES]
        pooled = [(one, list(pools(one, one.ingested(homes)))) for one in sets]

    def means(short: Weights, long: Weights) -> list[float]:
        return [by_query(*pair, short, long).mean() for pair in pooled]

    print_header(NAMES)
    grids = [np.array([by_query(*pair, *weights) for weights in GRID]) for pair in pooled]
    print_row(f"cross-validated, {len(GRID)} settings", cross_validated(grids))
    print_row("the product's weights", means(SHORT_QUERY, LONG_QUERY))
    for signal in Weights._fields:
        print_row(
            f"  without {signal}", means(*(w._replace(**{signal: 0}) for w in (SHORT_QUERY, LONG_QUERY)))
        )
    print_row("  dense alone", means(*[Weights(0, 1, 0, 0, 0)] * 2))


if __name__ == "__main__":
    main()
