"""Acts consolidated from their first publication and amending acts, against the publishers' compiled pages.

    python -m benchmarks.consolidation [--misses]

The baseline is the first publication, unamended.
"""

import argparse
import json
import re
import tempfile
from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz
from rapidfuzz.distance import Prefix

from benchmarks.history_sets import holding, is_held_out, key, located, parsed
from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.portuguese.folding import fold
from legal_assets.statutes.notes.editors import CHANGES
from legal_assets.timeline.text import clean_text

REVOKED = "revogado"
MISPRINT = 95


def words(text: str) -> str:
    """Without case, punctuation, or the spelling of ordinals and of the trema."""
    plain = fold(re.sub(r"(?<=\d)\.? ?[º°o]\b|(?<=\bn)\.?[º°o]s?\b", "", text.replace("°", "º")))
    return "".join(re.findall(r"[a-z0-9]+", plain))


def own_provisions(document: Document) -> list[Chunk]:
    own = (
        chunk for chunk in document.chunks if not chunk.structure.quoted and chunk.device_type != "omissis"
    )
    return [chunk for chunk in own if chunk.span_id.has_article]


def printed(document: Document) -> dict[str, str]:
    shown = (one for one in own_provisions(document) if one.span_id == one.span_id.base)
    return {
        one.span_id: REVOKED if one.status == "revoked" else words(clean_text(one, one.span_id))
        for one in shown
        if one.status in ("in_force", "revoked")
    }


def largest(path: Path) -> Document:
    return max(parsed(path), key=lambda document: len(document.chunks))


def compiled_page(scratch: Path, triple: dict[str, Any]) -> Document:
    path = located(scratch, triple["compiled"])
    if path.suffix == ".json":
        page = json.loads(path.read_text(encoding="utf-8"))
        epigraph = largest(located(scratch, triple["original"])).chunks
        opening = next(chunk.text for chunk in epigraph if chunk.device_type == "epigrafe")
        path = path.with_suffix(".txt")
        articles = (article["texto"] for article in page["artigos"].values())
        path.write_text("\n\n".join([opening, *articles]), encoding="utf-8")
    return largest(path)


def amended(
    page: Document, first: dict[str, str], held: set[str], missing: set[str], *, noted: bool
) -> list[str]:
    """Those that a held act changed, and no missing one. A page with no notes tells by differing."""
    if page.chunks[1].status == "revoked":
        return []  # An act that is not held has repealed all of it.
    if not noted:
        return [span for span, text in printed(page).items() if first.get(span) != text]
    acts = defaultdict(set)
    for chunk in own_provisions(page):
        acts[chunk.span_id.base] |= {
            note.act for note in chunk.notes if note.act and note.kind in (*CHANGES, "other")
        }
    return [
        span
        for span in printed(page)
        if acts[span] & held and not acts[span] & missing and acts[span] <= held
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--misses", action="store_true", help="list them, and score the development acts alone"
    )
    parser.add_argument("--scratch", type=Path, help="keep the unpacked archives here")
    arguments = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        scratch = arguments.scratch or Path(folder)
        for number, triple in enumerate(key("consolidation.jsonl")):
            part = "held out" if is_held_out(triple["act"]) else "development"
            if part == "held out" and arguments.misses:
                continue
            original, *amending = (
                located(scratch, name) for name in [triple["original"], *triple["amending"]]
            )
            corpus = holding(Path(folder) / f"home{number}", [original, *amending])
            held = {document.info.document_id for path in amending for document in parsed(path)}
            made = {
                one.span_id: one
                for one in corpus.consolidate(
                    triple["act"], after_the_gazette(triple["compiled_on"])
                ).provisions
            }
            page, first = compiled_page(scratch, triple), printed(largest(original))
            expected = printed(page)
            for span in amended(
                page, first, held, set(triple["missing_amending"]), noted=bool(triple["notes"])
            ):
                one = made.get(span)
                given = one and (REVOKED if one.status == "revoked" else words(one.text))
                right = given == expected[span]
                near = not right and bool(given) and fuzz.ratio(given, expected[span]) >= MISPRINT
                counts[part].update(n=1, right=right, near=near, baseline=first.get(span) == expected[span])
                if arguments.misses and not right:
                    print(
                        triple["act"],
                        span,
                        "near" if near else "far",
                        one and (one.by, one.status),
                        _apart(given or "", expected[span]),
                    )
    for part, count in sorted(counts.items()):
        print(
            f"{part}: {count['right']} of {count['n']} word for word, {count['right'] / count['n']:.1%} "
            f"(baseline {count['baseline'] / count['n']:.1%}); {count['near']} more differ by under "
            "5% of their letters"
        )
    print("Target: 95%")


def after_the_gazette(day: str) -> str:
    """The Senado dates a version by the amendment's signing, and it holds from its publication."""
    return (date.fromisoformat(day) + timedelta(days=3)).isoformat()


def _apart(given: str, expected: str) -> tuple[str, str]:
    at = max(0, Prefix.similarity(given, expected) - 8)
    return given[at : at + 40], expected[at : at + 40]


if __name__ == "__main__":
    main()
