"""The model-labelled questions that `ask` is measured on, and the corpora that they are asked of.

keys/questions/development.tsv and held_out.tsv share no act. `expected` lists the provisions that answer a
question, any of whose articles counts, and is empty where its act is not held. In answers_questions.tsv the
questions are nearer the text's own words, and for a corpus with no provisions `expected` has words to quote.
"""

import csv
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import SHARED
from benchmarks.lexicon_training import LAWS, QUESTIONS
from legal_assets.core.held import Held
from legal_assets.core.ids import split_chunk_id
from legal_assets.defs.launch import ingest
from legal_assets.query.answers.relevance import source_of
from legal_assets.query.reader import Reader
from legal_assets.storage.home import Home

HERE = Path(__file__).parent
OFFICE = [*(LAWS / kind for kind in ("html", "pdf", "docx", "txt", "lexml")), SHARED / "corpus/caselaw"]
PAPERS_FOLDER = QUESTIONS / "papers"
SMALL = {
    "scan": SHARED / "corpus/scans/cachoeiro_lei_7686_2019.pdf",
    "recording": SHARED / "corpus/audio/multi_01.wav",
    "memo": HERE / "answers_memo.md",
}


class Asked(NamedTuple):
    act: str
    question: str
    expected: str

    @property
    def sources(self) -> set[tuple[str, str]]:
        return {(act, span_id.article) for act, span_id in map(split_chunk_id, self.expected.split())}

    def is_answered_by(self, held: Held) -> bool:
        return source_of(held) in self.sources


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def questions_in(name: str) -> list[Asked]:
    return [Asked(row["act"], row["question"], row["expected"]) for row in _rows(QUESTIONS / f"{name}.tsv")]


def development() -> list[Asked]:
    return questions_in("development")


def paper_questions() -> list[dict[str, str]]:
    """On the invented papers beside them. `expected` has words to quote, or is empty."""
    return _rows(QUESTIONS / "papers.tsv")


def labelled_questions() -> list[dict[str, str]]:
    return _rows(HERE / "answers_questions.tsv")


def plain_questions(acts: Collection[str]) -> Iterator[tuple[Asked, tuple[str, ...]]]:
    """Those on these acts or on none, each with the acts of its corpus that are among these."""
    rows = [
        (row["corpus"], Asked(row["expected"].partition("#")[0], row["question"], row["expected"]))
        for row in labelled_questions()
        if row["corpus"] not in SMALL
    ]
    for corpus, asked in rows:
        if not asked.act or asked.act in acts:
            yield asked, tuple(sorted({one.act for name, one in rows if name == corpus and one.act in acts}))


def holding(folder: Path, paths: Sequence[Path]) -> Home:
    """A home that already holds something is left as it is."""
    home = Home(folder)
    if not Reader(home).library.count_by_kind():
        ingest(home, paths)
    return home


def office(homes: Path) -> Home:
    return holding(homes / "office", OFFICE)
