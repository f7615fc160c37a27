"""Whether `show --as-of` gives the wording and status of the day, beside the same call with no day.

python -m benchmarks.as_of [--misses]
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from benchmarks.history_sets import holding, is_held_out, key, located
from legal_assets.query.replies import Shown
from legal_assets.references import find_references


def is_right(case: dict[str, Any], shown: Shown) -> bool:
    if not shown.chunks or shown.chunks[0].status != case["status"]:
        return False
    asked = shown.chunks[0]
    words = " ".join(" ".join([asked.text, *(amount.current for amount in asked.amounts)]).split())
    return (case["contains"] or "") in words and not (case.get("lacks") and case["lacks"] in words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--misses", action="store_true", help="list them, and score the development acts alone"
    )
    parser.add_argument("--scratch", type=Path, help="keep the unpacked archives here")
    arguments = parser.parse_args()
    by_files = defaultdict(list)
    for case in key("as_of.jsonl"):
        part = (
            "held out" if is_held_out(find_references(case["reference"])[0].act_id or "") else "development"
        )
        if part == "development" or not arguments.misses:
            by_files[tuple(case["files"])].append((part, case))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for number, (files, cases) in enumerate(by_files.items()):
            paths = [located(arguments.scratch or Path(folder), name) for name in files]
            corpus = holding(Path(folder) / f"home{number}", paths)
            for part, case in cases:
                shown = corpus.show(case["reference"], as_of=case["date"])
                right, status = is_right(case, shown), shown.chunks[0].status if shown.chunks else "unknown"
                baseline = is_right(case, corpus.show(case["reference"]))
                counts[part].update(
                    n=1, right=right, certain=not right and status != "unknown", baseline=baseline
                )
                if arguments.misses and not right:
                    print(case["reference"], case["date"], case["status"], "gave", status, shown.message)
                    print("   ", *[(one.chunk_id, one.text[:80], one.warnings) for one in shown.chunks[:1]])
    for part, count in sorted(counts.items()):
        print(
            f"{part}: {count['right']} of {count['n']} right (with no day, {count['baseline']}); "
            f"{count['certain']} wrong and given as certain"
        )
    print("Targets: 95% right, and at most 1% wrong and certain")


if __name__ == "__main__":
    main()
