"""What thumbnails and waveforms add to an answer that cites scans and a recording."""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks import SHARED
from benchmarks.answer_sets import labelled_questions
from legal_assets.defs.launch import ingest
from legal_assets.query.answers import Answer, AskRequest, answer, previews
from legal_assets.query.answers.model import AskParams
from legal_assets.query.reader import Reader
from legal_assets.storage.home import Home

HERE = Path(__file__).parent
FILES = [
    SHARED / "corpus/scans/cachoeiro_lei_7686_2019.pdf",
    SHARED / "corpus/scans/cachoeiro_lei_7674_2019.jpg",
    SHARED / "corpus/scans/cachoeiro_portaria_777_2019.tiff",
    SHARED / "corpus/scans/cachoeiro_diario_5663_2018_p21.png",
    SHARED / "corpus/audio/multi_01.wav",
    HERE / "answers_memo.md",
]
TARGET_S = 0.25
WITH_PICTURES = AskParams(include_thumbnails=True, waveform_snippets=True)
WORDS_ASKED = 10


def questions(reader: Reader) -> list[str]:
    """Those written for the scan and the recording, and the opening of a few chunks of every file."""
    rows = labelled_questions()
    asked = [row["question"] for row in rows if row["expected"] and row["corpus"] in ("scan", "recording")]
    openings = (held.chunk.text.split() for held in reader.library.chunks())
    return (
        asked + [" ".join(words[2 : 2 + WORDS_ASKED]) for words in openings if len(words) > WORDS_ASKED][::2]
    )


def timed(reader: Reader, request: AskRequest) -> tuple[float, Answer]:
    previews.forget()
    started = time.perf_counter()
    reply = answer(reader, request)
    return time.perf_counter() - started, reply


def measure(home: Home) -> None:
    if not ingest(home, FILES)["success"]:
        raise SystemExit("the files could not be ingested")
    reader = Reader(home)
    asked = questions(reader)
    answer(reader, AskRequest(question=asked[0], params=WITH_PICTURES))
    plain, pictured, drawing, cited = [], [], [], Counter[str]()
    for question in asked:
        without, _ = timed(reader, AskRequest(question=question))
        seconds, reply = timed(reader, AskRequest(question=question, params=WITH_PICTURES))
        if any(citation.type != "document" for citation in reply.citations):
            plain.append(without)
            pictured.append(seconds)
            drawing += [stage.ms / 1000 for stage in reply.trace if stage.stage == "previews"]
            cited.update(citation.type for citation in reply.citations)
    before, after, alone = (np.percentile(times, 95) for times in (plain, pictured, drawing))
    print(f"{len(plain)} answers, citing {dict(cited)}; no picture was cached")
    print(f"p95 {before:.3f} s without pictures, {after:.3f} s with them ({after / before:.2f}x)")
    print(f"added: {after - before:.3f} s; drawing alone, p95 {alone:.3f} s (target {TARGET_S} s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="keep the ingested files here between runs")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        measure(Home(parser.parse_args().home or scratch))


if __name__ == "__main__":
    main()
