"""How much personal data masking hides, and how many other numbers it spares.

The sets are invented and model-labelled: «this» must be hidden and ‹this› must stay, and a blank line ends
a case. A value is hidden when none of its letters and digits shows, and spared when all of it does.
"""

import argparse
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from legal_assets.query.masking.personal_data import MASK, PersonalData

KEYS = Path(__file__).parent / "keys"
TARGETS = {"«": 0.97, "‹": 0.99}

_MARKED = re.compile("([«‹])(.*?)[»›]")
_MARKS = re.compile("[«»‹›]")
_LONG_NUMBER_OR_EMAIL = re.compile(r"\d(?:[ .-]?\d){6,}|\S+@\S+")

Masker = Callable[[str], str]


def product(text: str) -> str:
    return PersonalData(text).mask_part(text, 0)


def baseline(text: str) -> str:
    """Hides every e-mail address and every number of seven digits or more."""
    return _LONG_NUMBER_OR_EMAIL.sub(lambda found: MASK * len(found[0]), text)


def judged(name: str, masker: Masker) -> Iterator[tuple[str, str, bool]]:
    """For each value of that set: its opening mark, the value, and whether it was treated rightly."""
    for case in (KEYS / f"masking_{name}_model_labelled.txt").read_text(encoding="utf-8").split("\n\n"):
        masked = masker(_MARKS.sub("", case))
        for earlier, found in enumerate(_MARKED.finditer(case)):
            mark, value = found.groups()
            shown = masked[found.start() - 2 * earlier :][: len(value)]
            yield mark, value, shown == value if mark == "‹" else not any(map(str.isalnum, shown))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list those of the development set")
    arguments = parser.parse_args()
    print(f"{'':26}{'hidden':>20}{'spared':>20}")
    for name in ("development", "held_out"):
        for masker in (baseline, product):
            results = list(judged(name, masker))
            columns = ([right for kind, _, right in results if kind == mark] for mark in TARGETS)
            figures = (f"{sum(one)}/{len(one)} {sum(one) / len(one):6.1%}".rjust(20) for one in columns)
            print(f"{name:14}{masker.__name__:12}{''.join(figures)}")
    print(f"{'target':26}" + "".join(f"{target:20.1%}" for target in TARGETS.values()))
    for mark, value, right in judged("development", product) if arguments.misses else ():
        if not right:
            print("shown: " if mark == "«" else "hidden:", value)


if __name__ == "__main__":
    main()
