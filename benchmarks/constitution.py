"""The Constitution from its 1988 text and the amendments held, against the Senado's text at each of 93 dates.

python -m benchmarks.constitution
"""

import tempfile
from collections import Counter
from pathlib import Path

from rapidfuzz import fuzz

from benchmarks.consolidation import MISPRINT, REVOKED, after_the_gazette, largest, printed, words
from benchmarks.history_sets import holding, located

AMENDMENTS = ("corpus/history/amending.tar.gz!amending/ec_28_2000.txt", "corpus/laws/txt/ec_85_2015.txt")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        versions = sorted(located(scratch, "corpus/history/cf_versions.tar.xz!cf_versions").iterdir())
        corpus = holding(scratch / "home", [versions[0], *(located(scratch, name) for name in AMENDMENTS)])
        held = {f"EMC{Path(name).stem.split('_')[1]}" for name in AMENDMENTS}
        # Whether the last amendment to change each provision is held.
        changed: dict[str, bool] = {}
        before = first = printed(largest(versions[0]))
        total: Counter[str] = Counter()
        for path in versions[1:]:
            day, *acts = path.stem.split("_")
            expected = printed(largest(path))
            changed |= {
                span: held.issuperset(acts) for span, text in expected.items() if before.get(span) != text
            }
            made = corpus.consolidate("CF-1988", after_the_gazette(day))
            given = {
                one.span_id: REVOKED if one.status == "revoked" else words(one.text)
                for one in made.provisions
            }
            last = Counter(cause(given.get(span), text, changed.get(span)) for span, text in expected.items())
            last["right in the 1988 text alone (baseline)"] = sum(
                first.get(span) == text for span, text in expected.items()
            )
            total, before = total + last, expected
    print(f"{'provisions':58}{'all dates':>10}{'the last':>10}")
    for name, count in total.most_common():
        print(f"{name:58}{count:10,}{last[name]:10,}")


def cause(given: str | None, expected: str, by_held_act: bool | None) -> str:
    if given == expected:
        return "right, and amended by a held act" if by_held_act else "right"
    if by_held_act is False:
        return "wrong: the amendment is not held"
    if given and fuzz.ratio(given, expected) >= MISPRINT:
        return "wrong: the two copies differ by a few letters"
    return "wrong: merged otherwise"


if __name__ == "__main__":
    main()
