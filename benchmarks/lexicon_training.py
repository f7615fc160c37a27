"""Rebuilds legal_assets/models/lexicon.npz, in about two minutes.

It learns from statutes, which have no copyright, and the model-written questions of
keys/questions/training.txt. There "# ACT" opens an act, and a line is a question, after the span that answers
it if the act's text is at hand.
"""

import argparse
import tarfile
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from benchmarks import SHARED
from legal_assets.core.chunk import Chunk
from legal_assets.core.located import InputFile
from legal_assets.models.lexicon import FILE, Lexicon, shares
from legal_assets.parsing import parse_file
from legal_assets.portuguese.stems import terms
from legal_assets.query.search.matching import Words
from legal_assets.settings import Settings

QUESTIONS = Path(__file__).parent / "keys/questions"
LAWS = SHARED / "corpus/laws"
ROUNDS = 4
# In asked words' worth of evidence.
SMOOTHING = 5
# The weight of "this word has nothing to do with the text".
CHANCE = 0.5
# Smaller ones change little, and are left out of the file.
LEAST_LIFT, LEAST_ACT_WEIGHT = 3, 0.3


class Example(NamedTuple):
    act: str
    asked: list[str]
    # The shares of the answering provision's terms.
    answer: dict[str, float]


def labelled() -> Iterator[tuple[str, str, str]]:
    act = ""
    for line in (QUESTIONS / "training.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            act = line[2:]
        else:
            span_id, _, question = line.rpartition("\t")
            yield act, span_id, question


def provisions_of(acts: Collection[str]) -> dict[str, Chunk]:
    names = tuple(act.lower().replace("-", "_") for act in acts)
    with TemporaryDirectory() as scratch, tarfile.open(LAWS / "bulk.tar.gz") as bulk:
        wanted = (member for member in bulk if Path(member.name).name.startswith(names))
        bulk.extractall(scratch, wanted, filter="data")
        folders = LAWS / "html", LAWS / "txt", Path(scratch) / "bulk"
        paths = [path for folder in folders for path in sorted(folder.iterdir())]
        files = [next(path for path in paths if path.name.startswith(name)) for name in names]
        documents = [one for path in files for one in parse_file(InputFile(path.name, path), Settings())]
    return {chunk.chunk_id: chunk for document in documents for chunk in document.chunks}


def examples() -> list[Example]:
    rows = list(labelled())
    provisions = provisions_of({act for act, span_id, _ in rows if span_id})
    return [
        Example(
            act,
            sorted(set(terms(question))),
            shares(Words.in_chunk(provisions[f"{act}#{span_id}"]).counts) if span_id else {},
        )
        for act, span_id, question in rows
    ]


def learn(taught: list[Example], without: Collection[str] = ()) -> Lexicon:
    taught = [one for one in taught if one.act not in without]
    known = sorted({term for one in taught for term in (*one.asked, *one.answer)})
    asked = _table([Counter(one.asked) for one in taught], known)
    counts = asked.sum(axis=0)
    usual = (counts + 0.5) / counts.sum()
    lifts = _translations(asked, _table([one.answer for one in taught], known), usual)
    lexicon = Lexicon(
        terms=np.array(known),
        asked=counts.astype(np.uint32),
        row_starts=lifts.indptr,
        text_terms=lifts.indices.astype(np.min_scalar_type(len(known))),
        lifts=lifts.data.astype(np.float16),
        acts=np.array([]),
        act_weights=np.array([]),
        act_biases=np.array([]),
        taught=np.array(sorted({one.act for one in taught if one.answer})),
    )
    return _with_subjects(lexicon, taught)


def _with_subjects(lexicon: Lexicon, taught: list[Example]) -> Lexicon:
    acts = [one.act for one in taught]
    sizes = Counter(acts)
    questions = _table([lexicon.weighted(one.asked) for one in taught], lexicon.terms.tolist())
    # An act with few questions is asked about more than their number says.
    weights = [(len(acts) / len(sizes) / sizes[act]) ** 0.3 for act in acts]
    model = LogisticRegression(C=30, max_iter=300).fit(questions.astype(np.float32), acts, weights)
    kept = np.where(abs(model.coef_) >= LEAST_ACT_WEIGHT, model.coef_, 0).T.astype(np.float16)
    return replace(lexicon, acts=model.classes_, act_weights=kept, act_biases=model.intercept_)


def _table(rows: Sequence[Mapping[str, float]], columns: list[str]) -> sparse.csr_array:
    numbers = {name: number for number, name in enumerate(columns)}
    cells = [(at, numbers[name], value) for at, row in enumerate(rows) for name, value in row.items()]
    at, column, values = zip(*cells, strict=True)
    return sparse.csr_array((np.array(values, dtype=float), (at, column)), shape=(len(rows), len(columns)))


def _translations(asked: sparse.csr_array, answers: sparse.csr_array, usual: np.ndarray) -> sparse.csr_array:
    """Expectation-maximisation: each word of a question is credited to the words of its answer."""
    words = asked.tocoo()
    beside = answers[words.row].tocoo()
    size, word = len(usual), words.col[beside.row].astype(np.int64)
    pairs, pair = np.unique(word * size + beside.col, return_inverse=True)
    question_term, text_term = np.divmod(pairs, size)
    chances = np.where(question_term == text_term, 0.3, 0.01)
    for _ in range(ROUNDS):
        claims = chances[pair] * beside.data
        all_claims = np.bincount(beside.row, claims)[beside.row] + CHANCE * usual[word]
        credit = np.bincount(pair, claims / all_claims)
        chances = credit / (np.bincount(text_term, credit)[text_term] + SMOOTHING)
    lifts = chances / usual[question_term]
    kept = lifts >= LEAST_LIFT
    return sparse.csr_array((lifts[kept], (question_term[kept], text_term[kept])), shape=(size, size))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=FILE)
    learn(examples()).save(parser.parse_args().output)


if __name__ == "__main__":
    main()
