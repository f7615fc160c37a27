"""Reference finding against the labels of LeNER-Br and UlyssesNER-Br.

A found reference and a labelled span match when they overlap. Rules were written looking at the
development part only; the held-out part is every third LeNER-Br document and UlyssesNER-Br's dev file.
"""

import argparse
import gzip
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks import SHARED
from legal_assets.references import find_references

CITATIONS = SHARED / "gold" / "citations"
LABELS = {"LEGISLACAO", "JURISPRUDENCIA", "FUNDAMENTO"}
TARGET = 0.94
_BASELINE = re.compile(r"\b(?:art(?:igo)?s?|lei|decreto|s[úu]mula|resp|re|hc)\b[ .nº°]*\d[\d./]*", re.I)

Span = tuple[int, int]
Finder = Callable[[str], list[Span]]


@dataclass
class Labelled:
    """One sentence a line, its tokens joined with spaces."""

    text: str
    spans: list[Span]


def labelled(sentences: Iterable[Iterable[tuple[str, str]]]) -> Labelled:
    pieces: list[str] = []
    spans: list[Span] = []
    position = 0
    for sentence in sentences:
        inside = False
        for token, tag in sentence:
            if tag[2:] in LABELS:
                start = spans.pop()[0] if inside and tag.startswith("I") else position
                spans.append((start, position + len(token)))
            inside = tag[2:] in LABELS
            pieces += [token, " "]
            position += len(token) + 1
        pieces[-1] = "\n"
    return Labelled("".join(pieces), spans)


def read_conll(path: Path) -> Labelled:
    blocks = gzip.decompress(path.read_bytes()).decode().replace("\r", "").split("\n\n")
    rows = ([line.rpartition(" ") for line in block.split("\n") if line] for block in blocks if block.strip())
    return labelled([(token, tag) for token, _, tag in sentence] for sentence in rows)


def read_ulysses(path: Path) -> Labelled:
    sentences = json.loads(gzip.decompress(path.read_bytes()))
    return labelled(zip(one["tokens"], one["ner_tokens"], strict=True) for one in sentences if one["tokens"])


def parts() -> Iterator[tuple[str, list[Labelled]]]:
    lener = [read_conll(path) for path in sorted((CITATIONS / "lener_br").glob("*.conll.gz"))]
    yield "LeNER-Br, development", [one for index, one in enumerate(lener) if index % 3 != 2]
    yield "LeNER-Br, held out", lener[2::3]
    yield "LeNER-Br, all", lener
    yield "UlyssesNER-Br, development", [read_ulysses(CITATIONS / "ulysses_ner_br" / "train.json.gz")]
    yield "UlyssesNER-Br, held out", [read_ulysses(CITATIONS / "ulysses_ner_br" / "dev.json.gz")]


def unmatched(spans: list[Span], others: list[Span]) -> list[Span]:
    covered = {position for start, end in others for position in range(start, end)}
    return [span for span in spans if covered.isdisjoint(range(*span))]


def score(documents: list[Labelled], find: Finder) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    found = spurious = gold = missed = 0
    for document in documents:
        spans = find(document.text)
        found += len(spans)
        spurious += len(unmatched(spans, document.spans))
        gold += len(document.spans)
        missed += len(unmatched(document.spans, spans))
    precision, recall = 1 - spurious / found, 1 - missed / gold
    return precision, recall, 2 * precision * recall / (precision + recall)


def product(text: str) -> list[Span]:
    return [(reference.start, reference.end) for reference in find_references(text)]


def baseline(text: str) -> list[Span]:
    return [match.span() for match in _BASELINE.finditer(text)]


def print_errors(documents: list[Labelled]) -> None:
    for document in documents:
        text, found = document.text.replace("\n", "¶"), product(document.text)
        wrong = {"missed": unmatched(document.spans, found), "spurious": unmatched(found, document.spans)}
        for error, spans in wrong.items():
            for start, end in spans:
                print(
                    f"{error}\t{text[max(0, start - 25) : start]}\t{text[start:end]}\t{text[end : end + 25]}"
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", action="store_true", help="list the errors on the development parts")
    show_errors = parser.parse_args().errors
    print(f"{'':28}{'spans':>6}{'precision':>11}{'recall':>8}{'F1':>7}{'one-regex F1':>14}")
    for name, documents in parts():
        precision, recall, f1 = score(documents, product)
        spans = sum(len(document.spans) for document in documents)
        print(
            f"{name:28}{spans:6}{precision:11.3f}{recall:8.3f}{f1:7.3f}{score(documents, baseline)[2]:14.3f}"
        )
        if show_errors and name.endswith("development"):
            print_errors(documents)
    print(f"Target: F1 of at least {TARGET:.2f} on LeNER-Br, held out")


if __name__ == "__main__":
    main()
