"""Origin and own articles on gold/laws and gold/lexml, beside the keyword rules alone."""

import json
import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate
from typing import Any

from benchmarks import SHARED
from legal_assets.core.chunk import Chunk
from legal_assets.core.located import InputFile, Reading
from legal_assets.readers import read
from legal_assets.settings.ingesting import ReadingSettings
from legal_assets.statutes import OriginClassifier, classify_document, materialize, parse_spans

TARGET = 0.995
REMOVED_CUES = {
    "no closing marks": r"""["”]\W{0,4}(?:\(NR\)\W{0,4})?$|\(NR\)""",
    "no marks at all": r"""["“”]|\(NR\)""",
}


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    mistakes: list[str] = field(default_factory=list)

    def add(self, probe: dict[str, Any], origin: dict[str, Any] | None, where: str) -> None:
        """A probe that is not found, with no `origin`, counts as wrong."""
        external = "target" in probe
        called = origin["origin_type"] == "external" if origin else not external
        right = called == external
        if origin and external and called:
            right = is_same_act(origin["origin_reference"], probe["target"])
            right = right and origin["article"] == probe["host_article"]
        self.counts.update(
            external=int(external),
            called=int(called),
            both=int(external and called),
            target=int(external and right),
        )
        if not right:
            self.mistakes.append(
                f"{where}: {probe} is in {origin and (origin['span_id'], origin['origin_reference'])}"
            )

    def figures(self) -> tuple[float, float, float]:
        """Precision, recall, and the share of external probes with the right target and host article."""
        called, external = self.counts["called"] or 1, self.counts["external"] or 1
        return self.counts["both"] / called, self.counts["both"] / external, self.counts["target"] / external


def is_same_act(found: str | None, expected: str) -> bool:
    """The answer key's ids carry no issuer prefix and no re-issue suffix."""
    kind, _, year = expected.rpartition("-")
    return bool(found and re.fullmatch(rf"(?:.+-)?{kind}(?:-\w+)?-{year}", found))


@cache
def read_file(relative: str) -> Reading:
    path = SHARED / "corpus" / relative
    return read(InputFile(path.name, path), ReadingSettings())[0]


def parse(relative: str, removed: str = "") -> list[Chunk]:
    """`removed` is a pattern for the cues to take out of each line first. Indentation goes with them."""
    reading = read_file(relative)
    if removed:
        lines = (replace(line, text=re.sub(removed, "", line.text), set_off=False) for line in reading.lines)
        reading = Reading([line for line in lines if line.text.strip()])
    documents = [materialize(parsed) for parsed in parse_spans(reading, "unnamed")]
    for document in documents:
        classify_document(document, OriginClassifier())
    return [chunk for document in documents for chunk in document.chunks]


def own_articles(chunks: list[Chunk]) -> list[str]:
    return list(
        dict.fromkeys(chunk.article for chunk in chunks if chunk.article and not chunk.is_external_material)
    )


class ChunkFinder:
    def __init__(self, texts: list[str]) -> None:
        folded = list(map(_letters, texts))
        self._ends, self._whole = list(accumulate(map(len, folded))), "".join(folded)

    def under(self, probe: str) -> int | None:
        """Which of the texts lies under the probe's midpoint."""
        sought = _letters(probe)
        at = self._whole.find(sought)
        return bisect_right(self._ends, at + len(sought) // 2) if at >= 0 else None


def score_file(
    key: dict[str, Any], relative: str, by_structure: Score, by_keyword: Score, removed: str = ""
) -> bool:
    """Scores the file's probes, and says whether its own articles are exactly right."""
    chunks = parse(relative, removed)
    finder = ChunkFinder([chunk.text for chunk in chunks])
    keywords = OriginClassifier()
    for probe in [*key["external"], *key["self"]]:
        probe = probe if isinstance(probe, dict) else {"probe": probe}
        at = finder.under(probe["probe"])
        found = None if at is None else chunks[at].to_dict()
        by_structure.add(probe, found, relative)
        by_keyword.add(probe, found and keywords.classify({**found, "structure": None}), relative)
    expected = key.get("own_articles_by_file", {}).get(relative) or key["own_articles"]
    articles = own_articles(chunks)
    if articles != expected:
        by_structure.mistakes.append(
            f"{relative}: own articles differ in {set(articles) ^ set(expected) or 'order'}"
        )
    return articles == expected and is_same_act(chunks[-1].document_id, key["document_id"])


def _letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


def answer_keys(folder: str) -> list[tuple[dict[str, Any], str]]:
    """Each key with each of its files."""
    keys = [json.loads(path.read_text("utf-8")) for path in sorted((SHARED / "gold" / folder).glob("*.json"))]
    return [(key, relative) for key in keys for relative in key["files"]]


def _print_row(name: str, score: Score, exact: list[bool]) -> None:
    figures = "".join(f"{figure:10.4f}" for figure in score.figures())
    print(f"{name:28}{figures}  {f'{sum(exact)} of {len(exact)} files' if exact else ''}")


def main() -> None:
    print(f"{'':28}{'precision':>10}{'recall':>10}{'target':>10}  own articles")
    print(f"{'to reach':28}{f'{TARGET:10.4f}' * 3}  all files")
    for folder in ("laws", "lexml"):
        by_structure, by_keyword = Score(), Score()
        exact = [score_file(key, file, by_structure, by_keyword) for key, file in answer_keys(folder)]
        _print_row(f"{folder}, structure", by_structure, exact)
        _print_row(f"{folder}, keyword rules", by_keyword, [])
        for name, removed in REMOVED_CUES.items():
            score = Score()
            exact = [score_file(key, file, score, Score(), removed) for key, file in answer_keys(folder)]
            _print_row(f"{folder}, {name}", score, exact)
        for mistake in by_structure.mistakes:
            print("  wrong:", mistake)


if __name__ == "__main__":
    main()
