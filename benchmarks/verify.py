"""Planted errors that `verify` catches, right citations that it flags, and what a long brief costs.

An error is caught when the entry at its place has a warning that names it. Every citation in a real document
counts as right, though courts make mistakes too.
"""

import argparse
import json
import re
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks import SHARED
from benchmarks.verify_cases import Case, Planter, documents
from legal_assets.defs.launch import ingest
from legal_assets.parsing import prose_of
from legal_assets.query.corpus import Corpus
from legal_assets.references import find_references
from legal_assets.settings import Settings

Entry = dict[str, Any]
Check = Callable[[Case], list[Entry]]

HELD = (
    *(
        f"laws/html/{name}_*"
        for name in ("cf", "dl", "lc_123", "lei_10406", "lei_13105", "lei_13146", "lei_13709")
    ),
    *(f"laws/html/lei_{name}_*" for name in ("14133", "8078_1990_cdc", "8666", "12527", "12683")),
    *("laws/docx/lei_14230_*", "laws/docx/lei_13853_*", "caselaw/stj/original/espelhos_*"),
    *("caselaw/stj/reference/sumulas_stj*", "caselaw/stj/reference/precedentes_temas*"),
    *("caselaw/more/stf/*", "caselaw/more/t*/sumulas*", "caselaw/more/tst/ojs*"),
)
LEAST_CAUGHT, MOST_FLAGGED = 0.90, 0.02
# Documents of each source to plant in, those of them that are checked whole, and errors of each kind.
READ, CHECKED, PLANTED = 250, 30, 50
PAGE = 2_500
REPEALED = re.compile("Revogado pel[ao]")
_VOID = ("revoked", "vetoed", "superseded", "not_yet")


def cases_of(corpus: Corpus, half: int) -> list[Case]:
    real = list(documents(half, READ))
    planter = Planter(corpus.reader.library, real, half)
    checked = [*real[: -1 : READ // CHECKED], real[-1]]
    return [*checked, *(case for kind in planter.kinds() for case in islice(kind(), PLANTED))]


def is_called_wrong(entry: Entry) -> bool:
    is_misquoted = any(one["status"] == "different" for one in entry.get("quotations", ()))
    is_wrong = entry["status"] in ("not_found", "mismatch") or entry["text_status"] in _VOID
    return is_wrong or is_misquoted or entry.get("verdict") in ("impossible", "other_act", "void")


def report(cases: list[Case], check: Check, show_errors: bool) -> bool:
    caught: dict[str, list[bool]] = defaultdict(list)
    right: list[Entry] = []
    for case in cases:
        entries = check(case)
        if case.span is None:
            # One that names no act or court is neither right nor wrong.
            own = [one for one in entries if one["target"] or one["kind"] == "decision"]
            right += own
            errors = [
                (one, case.text[max(0, one["start"] - 150) : one["end"] + 150])
                for one in own
                if is_called_wrong(one)
            ]
        else:
            own = [one for one in entries if one["start"] < case.span[1] and one["end"] > case.span[0]]
            caught[case.kind].append(any(re.search(case.wanted, " ".join(one["warnings"])) for one in own))
            errors = [] if caught[case.kind][-1] else [(own[0] if own else {}, case.text[-450:])]
        for entry, text in errors if show_errors else ():
            print(f"{case.kind}\t{entry.get('verdict')}\t{entry.get('warnings')}\t{text!r}")
    for kind, results in caught.items():
        print(f"{kind:30}{sum(results):4} of {len(results)}")
    every = [result for results in caught.values() for result in results]
    # A court may knowingly cite a repealed act. To say that it is repealed is no false alarm.
    repealed = [one for one in right if REPEALED.search(" ".join(one["warnings"]))]
    print(f"Real citations said not to be in force, and set aside: {len(repealed)} of {len(right)}")
    right = [one for one in right if not REPEALED.search(" ".join(one["warnings"]))]
    flagged = [one for one in right if is_called_wrong(one)]
    print(f"Planted errors caught: {sum(every) / len(every):.1%} of {len(every)} (target {LEAST_CAUGHT:.0%})")
    share = len(flagged) / len(right)
    print(f"Right citations called wrong: {share:.1%} of {len(right)} (target {MOST_FLAGGED:.0%})")
    print(f"  by verdict: {dict(Counter(one.get('verdict') for one in flagged))}")
    print(f"  with any warning: {sum(bool(one['warnings']) for one in right) / len(right):.1%}")
    if show_errors:
        print(
            *Counter(
                re.sub(r"[\d.]+", "", said)[:70] for one in right for said in one["warnings"]
            ).most_common(25),
            sep="\n",
        )
    return sum(every) / len(every) >= LEAST_CAUGHT and share <= MOST_FLAGGED


def faults(corpus: Corpus) -> Iterator[str]:
    for name in ("references.jsonl", "briefs/cases.jsonl"):
        rows = [
            json.loads(line) for line in (SHARED / "faults" / name).read_text(encoding="utf-8").splitlines()
        ]
        right = 0
        for row in rows:
            text = row.get("text") or prose_of(SHARED / "faults/briefs" / row["file"], Settings())
            right += sorted(filter(None, (one.target for one in corpus.verify(text).references))) == sorted(
                row["targets"]
            )
        yield f"{right} of {len(rows)} in {name}"


def cost(corpus: Corpus) -> None:
    text = "\n\n".join(one.text for one in documents(0, 120))
    for pages in (50, 500):
        seconds = []
        for work in (find_references, corpus.verify):
            started = time.process_time()
            work(text[: pages * PAGE])
            seconds.append(time.process_time() - started)
        print(f"{pages} pages: {seconds[1]:.2f} s, {seconds[1] / seconds[0]:.1f} times finding alone")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--home", type=Path, required=True, help="If empty, it is given the laws and statements."
    )
    parser.add_argument("--development", action="store_true", help="The other half, with its errors listed.")
    arguments = parser.parse_args()
    corpus = Corpus.open(arguments.home)
    if not corpus.reader.library.largest(["act"], 1):
        ingest(corpus.reader.home, [path for name in HELD for path in (SHARED / "corpus").glob(name)])
    met = report(
        cases_of(corpus, int(not arguments.development)),
        lambda case: corpus.verify(case.text, as_of=case.as_of).model_dump()["references"],
        arguments.development,
    )
    print("Faults:", "; ".join(faults(corpus)))
    cost(corpus)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
