"""How many of the instructions in bulk.tar.gz are applied to the acts held.

python -m benchmarks.amendments [--misses]
"""

import argparse
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.history_sets import holding, is_held_out, located
from legal_assets.query.history import Subject, history_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list those of the development acts")
    parser.add_argument("--scratch", type=Path, help="keep the unpacked archive and the catalogue here")
    arguments = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        scratch = arguments.scratch or Path(folder)
        laws = sorted(located(scratch, "corpus/laws/bulk.tar.gz!bulk").glob("*.html"))
        library = holding(scratch / "bulk_home", laws).reader.library
        for copy in library.documents(
            {effect.target_document for _, effect in library.effects_on_held_acts()}
        ):
            history = history_of(library, Subject.of(copy))
            count = counts["held out" if is_held_out(copy.document_id) else "development"]
            count["instructions"] += sum(
                one.effect.kind not in ("converts", "updates") for one in history.facts.changes
            )
            for change, reason in dict(history.unapplied).items():
                count.update(["unapplied", re.split(r" não tem |: (?=na |exceto|salvo)", reason)[0][:70]])
                if arguments.misses and not is_held_out(copy.document_id):
                    print(
                        change.by.document_id,
                        change.effect.span_id,
                        change.effect.kind,
                        copy.document_id,
                        reason,
                    )
    for part, count in sorted(counts.items()):
        total, left = count.pop("instructions"), count.pop("unapplied", 0)
        if part == "development" or not arguments.misses:
            print(f"{part}: {total - left} of {total} applied, {1 - left / total:.1%} (target 97%)")
            for cause, times in count.most_common(5):
                print(f"    {times:4} {cause}")


if __name__ == "__main__":
    main()
