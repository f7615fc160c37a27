"""Arguments over the whole case-law corpus: the right authority on the right side, the draft, and latency.

A home with no decisions is filled first, which takes most of an hour on one core.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from benchmarks import SHARED
from benchmarks.outcomes import CASELAW, KEYS, Row, rows_of
from legal_assets.defs.launch import ingest
from legal_assets.query.corpus import Corpus
from legal_assets.query.reasoning import ReasoningChain, compose_legal_argument
from legal_assets.storage.filters import Filters

T = TypeVar("T")

SIDES = {"sim": "favoravel", "nao": "contraria"}
FIRST = 3
MOST_TIMES_SEARCH = 4


def open_corpus(home: Path) -> Corpus:
    corpus = Corpus.open(home)
    if "decision" not in corpus.reader.library.count_by_kind():
        ingest(corpus.reader.home, [CASELAW])
    return corpus


def questions(name: str) -> list[Row]:
    if name == "shared":
        return rows_of(SHARED / "gold/arguments.jsonl")
    rows = rows_of(KEYS / "arguments_model_labelled.jsonl")
    return [row for row in rows if row["held_out"] == (name == "held_out")]


def timed(call: Callable[..., T], *arguments: object, **options: object) -> tuple[T, float]:
    started = time.perf_counter()
    return call(*arguments, **options), time.perf_counter() - started


def sides(row: Row, chain: ReasoningChain) -> dict[str, bool]:
    wanted = SIDES[row["settled_answer"]]
    leading = [one for one in chain.authorities if one.document_id in row["leading"]]
    return {
        "right": any(one.stance == wanted for one in leading if one in chain.authorities[:FIRST]),
        "wrong": any(one.stance != wanted for one in leading),
        "related": not leading and any(one.document_id in row["leading"] for one in chain.related),
    }


def plain_search(corpus: Corpus, row: Row) -> dict[str, bool]:
    """The baseline: the first three decisions that search gives, all taken to favour the thesis."""
    hits = corpus.reader.search(f"{row['pergunta']} {row['fatos']}", 30, Filters(kinds=("decision",)))
    first = list(dict.fromkeys(hit.held.copy.document_id for hit in hits))[:FIRST]
    found, upheld = any(one in row["leading"] for one in first), row["settled_answer"] == "sim"
    return {"right": found and upheld, "wrong": found and not upheld}


def is_verbatim(corpus: Corpus, document_id: str, quote: str) -> bool:
    library = corpus.reader.library
    return bool(quote) and any(
        quote in one.chunk.text for one in library.text_of(library.document(document_id))
    )


def has_errors(corpus: Corpus, draft: str) -> bool:
    entries = corpus.verify(draft).references
    quotations = [quotation.status for entry in entries for quotation in entry.quotations]
    return "different" in quotations or any(one.status in ("not_found", "mismatch") for one in entries)


def report(name: str, results: list[bool], target: str = "") -> float:
    share = sum(results) / len(results) if results else 0.0
    print(f"{name:62} {sum(results):3} of {len(results):<3} {share:4.0%}  {target}")
    return share


def report_on_point(rows: list[Row], chains: list[ReasoningChain]) -> None:
    """A label holds for one question and authority. Those with none are counted apart."""
    labels = {
        (one["pergunta"], one["document_id"]): one["label"]
        for one in rows_of(KEYS / "authorities_model_labelled.jsonl")
    }
    given = Counter(
        ("right" if one.stance == SIDES.get(row["settled_answer"]) else "wrong_side")
        if one.document_id in row["leading"]
        else labels.get((row["pergunta"], one.document_id), "unlabelled")
        for row, chain in zip(rows, chains, strict=True)
        for one in chain.authorities
    )
    labelled = [label != "off_point" for label in given.elements() if label != "unlabelled"]
    report("Authorities shown that are on point (model-labelled)", labelled, f"target 90%; {dict(given)}")


def p95(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--questions", choices=("held_out", "development", "shared"), default="held_out")
    options = parser.parse_args()
    corpus, rows = open_corpus(options.home), questions(options.questions)
    compose_legal_argument(corpus.reader, rows[0]["fatos"], rows[0]["pergunta"])
    chains, arguing, searching = [], [], []
    for row in rows:
        chain, seconds = timed(
            compose_legal_argument, corpus.reader, row["fatos"], row["pergunta"], lado=row["lado"]
        )
        chains.append(chain)
        arguing.append(seconds)
        searching.append(timed(corpus.search, row["pergunta"])[1])

    settled = [(row, chain) for row, chain in zip(rows, chains, strict=True) if row["leading"]]
    found, plain = [sides(*pair) for pair in settled], [plain_search(corpus, row) for row, _ in settled]
    right = report(
        "Leading authority in the first three, on the right side", [x["right"] for x in found], "target 85%"
    )
    report("  plain search, all taken as favourable", [x["right"] for x in plain])
    wrong = report("Leading authority on the wrong side", [x["wrong"] for x in found], "target 5%")
    report("  plain search, all taken as favourable", [x["wrong"] for x in plain])
    report("Leading authority only among the related", [x["related"] for x in found])
    report_on_point(rows, chains)
    unheld = [chain for row, chain in zip(rows, chains, strict=True) if not row["leading"]]
    report("Nothing on point: no authority and no strength", [x.overall_strength is None for x in unheld])
    shown = [one for chain in chains for one in (*chain.authorities, *chain.related)]
    verbatim = report(
        "Quotes verbatim", [is_verbatim(corpus, x.document_id, x.quote) for x in shown], "target 100%"
    )
    drafts = report(
        "Drafts that pass verify", [not has_errors(corpus, x.draft) for x in chains if x.draft], "target 100%"
    )
    times = p95(arguing) / p95(searching)
    print(f"Warm p95 {p95(arguing):.2f} s: {times:.1f} times that of search; target {MOST_TIMES_SEARCH}")
    return (
        0 if right >= 0.85 and wrong <= 0.05 and verbatim == drafts == 1 and times <= MOST_TIMES_SEARCH else 1
    )


if __name__ == "__main__":
    sys.exit(main())
