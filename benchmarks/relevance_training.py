"""Rebuilds legal_assets/query/answers/weights.json, in about 20 minutes.

Each development question is asked of the office's corpus twice: with the shipped lexicon, and with one that
never saw its act. Some are also asked of their own act alone, and of another act alone, as in a small home.
The weights of papers come from the questions on keys/questions/papers, each also asked of the wrong one.
"""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.answer_sets import (
    PAPERS_FOLDER,
    Asked,
    development,
    holding,
    office,
    paper_questions,
    plain_questions,
)
from benchmarks.lexicon_training import examples, learn
from benchmarks.retrieval_sets import homes_folder
from legal_assets.core.held import Held
from legal_assets.models.lexicon import Lexicon, shipped_lexicon
from legal_assets.query.answers.extracts import is_live
from legal_assets.query.answers.question import read_question
from legal_assets.query.answers.relevance import (
    PAPERS,
    STATUTES,
    WEIGHTS,
    Measure,
    by_source,
    logits_of,
    read_signals,
    source_odds,
    weighted,
)
from legal_assets.query.answers.signals import Signals, act_of, signals
from legal_assets.query.answers.weighing import MOST_READ, pool
from legal_assets.query.reader import Reader
from legal_assets.query.search import Hit
from legal_assets.query.standing import with_standing
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters

FOLDS = 3
# Of the cases, one in so many is also read by the reranker, which has few weights and is slow.
READ_EVERY = 3
PENALTY = 1e-4
OF_PAPERS = ("base", "length", "spoken_of", "coverage", "closeness", "lacks_figure")


class Case(NamedTuple):
    asked: Asked
    prose: str
    hits: list[Hit]
    signals: Signals


def situations(taught: Lexicon, folds: Sequence[Lexicon]) -> Iterator[tuple[Asked, Lexicon, tuple[str, ...]]]:
    """Each question with a lexicon, and the documents that it is asked of, if not all."""
    questions = development()
    held = sorted({one.act for one in questions if one.expected})
    for number, asked in enumerate(questions):
        unseen = next(one for one in folds if asked.act not in one.acts)
        yield asked, taught, ()
        if asked.act in taught.acts and number % 2:
            yield asked, unseen, ()
        if number % 3 == 0:
            yield asked, taught if number % 2 else unseen, (held[number % len(held)],)
        if number % 3 == 1 and asked.expected:
            yield asked, taught if number % 2 else unseen, (asked.act,)
    for asked, acts in plain_questions(held):
        for lexicon in (taught, next(one for one in folds if (asked.act or acts[0]) not in one.acts)):
            yield asked, lexicon, (asked.act,) if asked.act else acts
        if asked.expected:
            yield asked, taught, ()


def cases(reader: Reader, taught: Lexicon, folds: Sequence[Lexicon]) -> Iterator[Case]:
    judged: dict[str, Held] = {}
    for asked, lexicon, documents in situations(taught, folds):
        filters = Filters(documents=documents)
        question = read_question(reader.library, asked.question, filters)
        hits = pool(reader, question, filters, STATUTES, Measure(lexicon, {}), Trace())
        new = with_standing(reader.library, [hit.held for hit in hits if hit.held.key not in judged])
        judged |= {held.key: held for held in new}
        hits = [Hit(held, 0, hit.cosine) for hit in hits if is_live(held := judged[hit.held.key])]
        if hits:
            yield Case(asked, question.prose, hits, signals(question, hits, lexicon))


def fit(tables: Sequence[Signals], right: Sequence[Sequence[bool]], names: Sequence[str]) -> dict[str, float]:
    """A softmax over each question's passages and "none of them"."""
    rows = np.vstack([np.column_stack([table[name] for name in names]) for table in tables]).astype(float)
    question = np.repeat(np.arange(len(right)), list(map(len, right)))
    is_right, has_none = np.concatenate(right), np.array([not any(one) for one in right])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(rows @ weights, -60, 60))
        everything, answers = (
            np.bincount(question, odds) + 1,
            np.bincount(question, odds * is_right) + has_none,
        )
        slope = odds * (1 / everything[question] - is_right / answers[question]) @ rows / len(right)
        return np.log(
            everything / answers
        ).mean() + PENALTY * weights @ weights, slope + 2 * PENALTY * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return dict(zip(names, best.x.round(3).tolist(), strict=True))


def read(reader: Reader, case: Case, weights: Mapping[str, float]) -> tuple[Signals, list[bool]]:
    odds = np.exp(weighted(case.signals, weights)).tolist()
    hits = sorted(map(Hit, (hit.held for hit in case.hits), odds), key=lambda hit: -hit.score)
    sources = by_source(hits)[:MOST_READ]
    best = [source[0].held for source in sources]
    logits = logits_of(reader, case.prose, best) or []
    known = {
        act_of(hit.held) for hit, flag in zip(case.hits, case.signals["taught_base"], strict=True) if flag
    }
    table = read_signals(list(map(source_odds, sources)), logits, [act_of(held) in known for held in best])
    return table, list(map(case.asked.is_answered_by, best))


def fit_all(reader: Reader, found: list[Case]) -> dict[str, dict[str, float]]:
    tables = [case.signals for case in found]
    right = [[case.asked.is_answered_by(hit.held) for hit in case.hits] for case in found]
    vectors = fit(tables, right, list(tables[0]))
    words = fit(tables, right, [name for name in vectors if "closeness" not in name])
    tables, right = zip(*(read(reader, case, vectors) for case in found[::READ_EVERY]), strict=True)
    return {"words": words, "vectors": vectors, "read": fit(tables, right, list(tables[0]))}


def fit_papers(reader: Reader) -> dict[str, dict[str, float]]:
    """Any number of passages may answer, so each stands alone against "none of them"."""
    lexicon, tables, right, logits = shipped_lexicon(), [], [], []
    documents = {copy.file_name: copy.document_id for copy in reader.library.copies()}
    papers, rows = sorted(documents), paper_questions()
    for row in rows.copy():
        rows.append(row | {"paper": papers[papers.index(row["paper"]) - 1], "expected": ""})
    for row in rows:
        filters = Filters(documents=(documents[row["paper"]],))
        question = read_question(reader.library, row["question"], filters)
        hits = pool(reader, question, filters, PAPERS, Measure(lexicon, {}), Trace())
        tables.append(signals(question, hits, lexicon))
        right += [bool(row["expected"]) and row["expected"] in hit.held.chunk.text for hit in hits]
        logits += logits_of(reader, question.prose, [hit.held for hit in hits]) or []

    def fit_each(table: Signals, names: Sequence[str]) -> dict[str, float]:
        rows = [{name: table[name][at : at + 1] for name in names} for at in range(len(right))]
        return fit(rows, [[one] for one in right], names)

    table = {name: np.concatenate([one[name] for one in tables]) for name in OF_PAPERS}
    vectors = fit_each(table, OF_PAPERS)
    once_read = read_signals(weighted(table, vectors).tolist(), logits, [False] * len(right))
    return {
        "words_of_papers": fit_each(table, [name for name in OF_PAPERS if name != "closeness"]),
        "vectors_of_papers": vectors,
        "read_of_papers": fit_each(once_read, ["base", "odds", "logit"]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, help="keep the ingested corpus in this folder, and reuse it")
    taught, learnt = shipped_lexicon(), examples()
    acts = sorted({one.act for one in development()})
    folds = [learn(learnt, without=acts[fold::FOLDS]) for fold in range(FOLDS)]
    with homes_folder(parser.parse_args().homes) as homes:
        reader = Reader(office(homes))
        weights = fit_all(reader, list(cases(reader, taught, folds)))
        weights |= fit_papers(Reader(holding(homes / "papers", [PAPERS_FOLDER])))
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
