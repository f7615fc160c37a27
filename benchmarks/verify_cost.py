"""How the CPU time of `verify` grows with a brief: each shape at a quarter of the size and at all of it.

Growth is the ratio of the two, so 4 is in step with size and 16 is quadratic.
"""

import argparse
import gzip
import json
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from benchmarks import SHARED
from legal_assets.core.errors import UsageError
from legal_assets.defs.launch import ingest
from legal_assets.query.verify import verify
from legal_assets.storage.home import Home
from legal_assets.storage.library import Library

LAWS = ("lei_8078_1990_cdc_reformatted.html", "lei_10406_2002_codigo_civil_planalto.html")
MOST_GROWTH = 6
# Below this, the ratio is the clock's noise.
NEGLIGIBLE_S = 0.5
Shape = Callable[[int], str]


def repeated(unit: str, opening: str = "") -> Shape:
    """`{n}` counts up, so that no two units are alike."""

    def text(size: int) -> str:
        units = (unit.replace("{n}", str(n)) for n, _ in zip(count(1000), range(size // len(unit))))
        return (opening + "".join(units))[:size]

    return text


def real_rulings(size: int) -> str:
    with gzip.open(SHARED / "corpus/caselaw/extra/tjsp_sentencas_voo_2024.jsonl.gz", "rt") as rows:
        return "\n".join(json.loads(row)["inteiroTeor"] for row in rows)[:size]


SHAPES: dict[str, Shape] = {
    "real rulings, end to end": real_rulings,
    "one citation and quotation, repeated": repeated(
        "O art. 14 do CDC dispõe: “o fornecedor de serviços nunca responde pela reparação dos danos”. "
    ),
    "one citation, every quotation different": repeated(
        "O art. 14 do CDC dispõe: “o fornecedor de serviços responde {n} vezes pela reparação dos danos”. "
    ),
    "a whole code, every quotation different": repeated(
        "O Código Civil dispõe: “aquele que causar {n} danos a outrem fica obrigado a repará-lo”. "
    ),
    "one endless quotation": repeated("o fornecedor de serviços ", "O art. 14 do CDC dispõe: “"),
    "unclosed quotation marks": repeated("“a ", "O art. 14 do CDC dispõe: "),
    "unclosed marks, each with a citation": repeated("O art. 14 do CDC dispõe: “o fornecedor responde. "),
    "one endless sentence": repeated("o art. 14 do CDC e “a b c d” ou "),
    "colons in an unclosed bracket": repeated("verbis: A ", "O art. 14 do CDC ("),
    "blocks that never end": repeated("Diz o art. 14 do CDC:\nEMENTA SEM FIM (REsp 1/SP, "),
    "one endless list of provisions": repeated("inciso I, ", "O art. 14, "),
    "different provisions": repeated("Ver o art. {n} do Código Civil. "),
    "different decisions": repeated("Ver o REsp {n}/SP. "),
    "different ranges": repeated("Ver os arts. 1º a {n} do Código Civil. "),
}


def cost(library: Library, text: str) -> tuple[float, bool]:
    """CPU seconds, and whether the text was refused."""
    started = time.process_time()
    try:
        verify(library, text)
    except UsageError:
        return time.process_time() - started, True
    return time.process_time() - started, False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, help="If empty, it is given two codes.")
    parser.add_argument("--size", type=int, default=1_900_000, help="In characters.")
    parser.add_argument("--only", default="", help="The shapes with these words in their name.")
    arguments = parser.parse_args()
    home = Home(arguments.home)
    library = Library(home.engine)
    if not library.copies():
        ingest(home, [SHARED / "corpus/laws/html" / name for name in LAWS])
    met = True
    for name, shape in SHAPES.items():
        if arguments.only in name:
            (small, _), (large, refused) = (cost(library, shape(arguments.size // part)) for part in (4, 1))
            met &= large < NEGLIGIBLE_S or large / small <= MOST_GROWTH
            note = "refused" if refused else ""
            print(f"{name:42}{small:7.2f} s{large:7.2f} s  growth {large / small:4.1f}  {note}", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
