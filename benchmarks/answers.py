"""Whether answers cite the right provision, quote it verbatim, and abstain when the corpus has none.

The questions in answers_questions.tsv are model-labelled. `expected` lists the provisions that answer one,
any of which counts; for a corpus with no provisions, words that the answer must quote; or nothing, where it
must abstain. The baseline cites the search's first three hits, and so never abstains.
"""

import argparse
import csv
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks import SHARED
from legal_assets.defs.launch import ingest
from legal_assets.query.answers import Answer, AskRequest, answer
from legal_assets.query.reader import Reader
from legal_assets.storage.home import Home

HERE = Path(__file__).parent
LAWS = SHARED / "corpus/laws/html"
CORPORA = {
    "laws": [
        LAWS / "lei_14133_2021_planalto.html",
        LAWS / "lei_8078_1990_cdc_reformatted.html",
        LAWS / "lei_13709_2018_lgpd_planalto.html",
        LAWS / "lei_12527_2011_planalto.html",
        LAWS / "dl_2848_1940_codigo_penal_planalto.html",
        LAWS / "lei_13146_2015_senado.html",
    ],
    "other_laws": [
        LAWS / "lei_8987_1995_senado.html",
        LAWS / "lei_11079_2004_senado.html",
        LAWS / "lei_11419_2006_site_copy.html",
        LAWS / "dl_4657_1942_lindb_reformatted.html",
        SHARED / "corpus/laws/txt/lei_13303_2016.txt",
    ],
    "scan": [SHARED / "corpus/scans/cachoeiro_lei_7686_2019.pdf"],
    "recording": [SHARED / "corpus/audio/multi_01.wav"],
    "memo": [HERE / "answers_memo.md"],
}
SMALL = ("scan", "recording", "memo")


def labelled_questions() -> list[dict[str, str]]:
    with (HERE / "answers_questions.tsv").open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def is_right(expected: str, quoted: dict[str, str]) -> bool:
    """`quoted` has the words given of each unit."""
    if "#" not in expected:
        return any(expected.lower() in words.lower() for words in quoted.values())
    return any(f"{unit}#".startswith(f"{provision}#") for provision in expected.split() for unit in quoted)


def quotes_of(reply: Answer) -> list[tuple[str, str]]:
    excerpts = (excerpt for claim in reply.claims for excerpt in claim.excerpts)
    quotes = [(excerpt.unit_id, passage) for excerpt in excerpts for passage in excerpt.passages]
    return quotes + [(citation.unit_id, citation.quote or "") for citation in reply.citations]


def is_verbatim(reader: Reader, unit_id: str, quote: str) -> bool:
    document_id, _, span_id = unit_id.partition("#")
    [copy] = reader.library.documents([document_id])
    [held] = reader.library.by_spans([(copy.version, span_id)])
    return bool(quote) and quote in held.chunk.text


def score(reader: Reader, row: dict[str, str], figures: dict[str, list[float]]) -> bool:
    """Adds one question to the figures, and tells whether it went well."""
    started, cpu_started = time.perf_counter(), time.process_time()
    reply = answer(reader, AskRequest(question=row["question"]))
    figures["seconds"].append(time.perf_counter() - started)
    figures["cpu"].append(time.process_time() - cpu_started)
    figures["cited"] += [bool(claim.citations) for claim in reply.claims]
    figures["verbatim"] += [is_verbatim(reader, *quote) for quote in quotes_of(reply)]

    group = f"{'small' if row['corpus'] in SMALL else row['corpus']}, {row['half']}"
    if not row["expected"]:
        figures[f"abstains: {group}"].append(not reply.citations)
        return not reply.citations
    quoted: dict[str, str] = defaultdict(str)
    for unit_id, quote in quotes_of(reply):
        quoted[unit_id] += quote
    hits = {hit.held.chunk.chunk_id: hit.held.chunk.text for hit in reader.search(row["question"], 3)}
    figures[f"baseline: {group}"].append(is_right(row["expected"], hits))
    figures[f"silent: {group}"].append(not reply.citations)
    figures[f"right: {group}"].append(is_right(row["expected"], quoted))
    return is_right(row["expected"], quoted)


def report(figures: dict[str, list[float]]) -> None:
    def share(name: str) -> str:
        return f"{sum(figures[name]):.0f}/{len(figures[name])} = {np.mean(figures[name]):.0%}"

    for group in [name.removeprefix("right: ") for name in figures if name.startswith("right: ")]:
        print(
            f"{group}: right provision {share(f'right: {group}')} (baseline {share(f'baseline: {group}')}, "
            f"target 85%), no answer {share(f'silent: {group}')}; "
            f"abstains {share(f'abstains: {group}')} (baseline 0%, target 90%)"
        )
    print(f"claims with a citation {share('cited')}, quotes verbatim {share('verbatim')} (target 100%)")
    for name, unit in (("seconds", "s"), ("cpu", "s of CPU")):
        median, p95 = np.percentile(figures[name], [50, 95])
        print(f"an answer takes {median:.2f} {unit}, p95 {p95:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, help="keep the ingested corpora here between runs")
    parser.add_argument("--half", help="only the questions of this half: tune, test or later")
    parser.add_argument("--misses", action="store_true", help="list the questions that went wrong")
    options = parser.parse_args()
    rows = [row for row in labelled_questions() if options.half in (None, row["half"])]
    figures: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for corpus in dict.fromkeys(row["corpus"] for row in rows):
            home = Home((options.homes or Path(scratch)) / corpus)
            reader = Reader(home)
            if not reader.library.copies() and not ingest(home, CORPORA[corpus])["success"]:
                raise SystemExit(f"the corpus {corpus!r} could not be ingested")
            reader.search("aquecimento")
            for row in (row for row in rows if row["corpus"] == corpus):
                if not score(reader, row, figures) and options.misses:
                    print(f"missed ({corpus}, {row['half']}): {row['question']}")
    report(figures)


if __name__ == "__main__":
    main()
