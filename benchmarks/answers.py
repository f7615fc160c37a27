"""Whether answers cite the right article, first and verbatim, and offer no statute when its act is not held.

The questions are asked of the office's corpus (see `answer_sets`). They are asked twice: with the shipped
lexicon, and with one learnt without any question on their acts. The baseline is a default search, whose first
three hits count as cited. Tune on `--questions development` alone.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from benchmarks.answer_sets import SMALL, Asked, holding, labelled_questions, office, questions_in
from benchmarks.lexicon_training import examples, learn
from benchmarks.retrieval_sets import homes_folder
from legal_assets.core.held import Held
from legal_assets.core.ids import split_chunk_id
from legal_assets.query.answers import Answer, AskRequest, answer
from legal_assets.query.answers.relevance import Measure, shipped_measure
from legal_assets.query.citations import Citation
from legal_assets.query.reader import Reader

BANDS = (0, 0.25, 0.5, 0.7, 0.85, 1.01)
T = TypeVar("T")


class Result(NamedTuple):
    asked: Asked
    cited: list[Held]
    seconds: float
    reply: Answer | None = None
    nearest: Sequence[Held] = ()

    def has(self, found: Sequence[Held]) -> bool:
        return any(map(self.asked.is_answered_by, found))


def timed(call: Callable[..., T], *arguments: object) -> tuple[T, float]:
    started = time.perf_counter()
    return call(*arguments), time.perf_counter() - started


def unit(reader: Reader, unit_id: str) -> Held:
    [held] = reader.library.by_places([split_chunk_id(unit_id)])
    return held


def quotes_of(reply: Answer) -> list[tuple[str, str]]:
    excerpts = (excerpt for claim in reply.claims for excerpt in claim.excerpts)
    quotes = [(excerpt.unit_id, passage) for excerpt in excerpts for passage in excerpt.passages]
    return quotes + [(citation.unit_id, citation.quote or "") for citation in reply.citations]


def searched(reader: Reader, asked: Asked) -> Result:
    hits, seconds = timed(reader.search, asked.question)
    return Result(asked, [hit.held for hit in hits[:3]], seconds)


def answered(reader: Reader, asked: Asked, measure: Measure) -> Result:
    def units(citations: list[Citation]) -> list[Held]:
        return [unit(reader, citation.unit_id) for citation in citations]

    reply, seconds = timed(answer, reader, AskRequest(question=asked.question), measure)
    return Result(asked, units(reply.citations), seconds, reply, units(reply.nearest))


def share(flags: Sequence[bool]) -> str:
    return f"{sum(flags)}/{len(flags)} = {np.mean(flags):.0%}" if flags else "none"


def has_statute(found: Sequence[Held]) -> bool:
    return any(held.copy.kind == "act" for held in found)


def report(title: str, results: list[Result]) -> None:
    held = [one for one in results if one.asked.expected]
    absent = [one for one in results if not one.asked.expected]
    figures = {
        "right source cited (target 85%)": [one.has(one.cited) for one in held],
        "right source first (target 70%)": [one.has(one.cited[:1]) for one in held],
        "cited, or among the nearest": [one.has([*one.cited, *one.nearest]) for one in held],
        "only other statutes cited": [has_statute(one.cited) and not one.has(one.cited) for one in held],
        "no statute when the act is not held (target 90%)": [not has_statute(one.cited) for one in absent],
        "the missing act is named": [
            f"--law {one.asked.act}" in one.reply.answer for one in absent if one.reply
        ],
    }
    print(f"\n{title}: median {np.median([one.seconds for one in results]) * 1000:.0f} ms")
    for name, flags in figures.items():
        print(f"  {name}: {share(flags)}", flush=True)


def report_confidence(results: list[Result]) -> None:
    """Of the replies that cite statutes or give them as the nearest: no label says which decisions answer."""
    bands = defaultdict(list)
    for one in results:
        if one.reply and one.reply.confidence and has_statute(offered := one.cited or one.nearest):
            bands[np.digitize(one.reply.confidence, BANDS)].append((one.reply.confidence, one.has(offered)))
    for band, pairs in sorted(bands.items()):
        said, right = zip(*pairs, strict=True)
        print(f"  confidence from {BANDS[band - 1]}: mean {np.mean(said):.2f}, right {share(right)}")


def on_the_office(reader: Reader, questions: list[Asked], measures: dict[str, Measure]) -> None:
    # Each has its own, or it would find the question already embedded.
    readers = [Reader(reader.home) for _ in measures]
    reader.search("aquecimento")
    rows = [
        [searched(reader, asked), *map(answered, readers, repeat(asked), measures.values())]
        for asked in questions
    ]
    baseline, *others = map(list, zip(*rows, strict=True))
    report("plain search", baseline)
    for title, results in zip(measures, others, strict=True):
        report(title, results)
        report_confidence(results)
        quotes = [quote for one in results if one.reply for quote in quotes_of(one.reply)]
        verbatim = [bool(words) and words in unit(reader, unit_id).chunk.text for unit_id, words in quotes]
        ratio = sum(one.seconds for one in results) / sum(one.seconds for one in baseline)
        print(f"  quotes verbatim: {share(verbatim)}; time over a default search: {ratio:.2f}x (target 2x)")


def on_single_files(homes: Path) -> None:
    """A scan, a recording and a memo, each alone in a home. `expected` has words that must be quoted."""
    right, silent = [], []
    for name, path in SMALL.items():
        reader = Reader(holding(homes / name, [path]))
        for row in (row for row in labelled_questions() if row["corpus"] == name):
            quoted = " ".join(
                words for _, words in quotes_of(answer(reader, AskRequest(question=row["question"])))
            )
            if row["expected"]:
                right.append(row["expected"].lower() in quoted.lower())
            else:
                silent.append(not quoted)
    print(
        f"\nsingle files: the words are quoted {share(right)}; no answer when there is none {share(silent)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, help="keep the ingested corpora in this folder, and reuse them")
    parser.add_argument("--questions", choices=["held_out", "development", "precedents"], default="held_out")
    options = parser.parse_args()
    questions, measures = questions_in(options.questions), {"answers, as shipped": shipped_measure()}
    if options.questions == "held_out":
        untaught = learn(examples(), without={one.act for one in questions})
        measures["answers, with a lexicon that never saw these acts"] = shipped_measure()._replace(
            lexicon=untaught
        )
    with homes_folder(options.homes) as homes:
        on_the_office(Reader(office(homes)), questions, measures)
        on_single_files(homes)


if __name__ == "__main__":
    main()
