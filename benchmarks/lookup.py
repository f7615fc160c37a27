"""How often `show` puts first the provision that was typed, over 1,000 provisions in varied spellings.

The spellings are made here, from the span id, with none of the product's own labelling code. The
baseline is BM25 over each provision with its act's title and its lead-in.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import bm25s
from num2words import num2words

from benchmarks import SHARED
from legal_assets.core.held import Held
from legal_assets.portuguese.folding import fold
from legal_assets.query.lookup import show
from legal_assets.storage.library import Library
from legal_assets_tests.homes import hold, lexical_home

TARGET = 0.995
SAMPLE = 1000
# Each act's file, and the ways people name it.
ACTS = {
    "CF-1988": ("html/cf_1988_planalto.html", "a CF|a CF/88|a Constituição|a Constituição Federal de 1988"),
    "DL-2848-1940": ("html/dl_2848_1940_codigo_penal_planalto.html", "o CP|o Código Penal|o DL 2848/40"),
    "DL-3689-1941": ("html/dl_3689_1941_cpp_planalto.html", "o CPP|o Decreto-Lei nº 3.689, de 1941"),
    "DL-5452-1943": ("html/dl_5452_1943_clt_planalto.html", "a CLT|a Consolidação das Leis do Trabalho"),
    "LEI-10406-2002": ("html/lei_10406_2002_codigo_civil_planalto.html", "o CC|o Código Civil|o CC/2002"),
    "LEI-13105-2015": ("html/lei_13105_2015_cpc_planalto.html", "o CPC|o CPC/15|o NCPC|a Lei 13.105"),
    "LEI-8078-1990": (
        "html/lei_8078_1990_cdc_reformatted.html",
        "o CDC|a Lei 8078/90|o Código do Consumidor",
    ),
    "LEI-13709-2018": ("html/lei_13709_2018_lgpd_planalto.html", "a LGPD|a Lei n. 13.709/18|a 13709"),
    "LEI-14133-2021": (
        "html/lei_14133_2021_planalto.html",
        "a 14.133|a Lei 14133|a Lei nº 14.133, de 1º de abril de 2021|a nova Lei de Licitações|a 14.133/21",
    ),
    "LEI-8666-1993": ("html/lei_8666_1993_site_copy.html", "a 8.666|a Lei 8.666/93|a Lei Federal n.º 8666"),
    "LEI-13303-2016": ("txt/lei_13303_2016.txt", "a Lei das Estatais|a Lei 13.303/2016|a 13303"),
    "LEI-12513-2011": ("html/lei_12513_2011_planalto.html", "a Lei 12.513|a 12.513/2011|a L12513"),
    "LC-123-2006": (
        "html/lc_123_2006_reformatted.html",
        "a LC 123|a Lei Complementar nº 123/2006|a LC 123/06",
    ),
    "DEC-11246-2022": ("html/dec_11246_2022_site_copy.html", "o Decreto 11.246|o Dec. 11246/22"),
    "SEGES-ME-IN-65-2021": (
        "pdf/in_65_2021_dou_print.pdf",
        "a IN 65/2021|a IN SEGES nº 65|a IN SEGES/ME 65/21",
    ),
}
_PROVISION = re.compile(r"(ADCT#)?ART-[\dA-Z-]+(#PAR-[\dA-Z-]+)?(#INC-[A-Z-]+)?(#ALI-[a-z])?(#ITE-\d+)?")
_LABELS = {
    "ART": ["art. ", "art ", "artigo ", "Art. ", "art.", "art"],
    "PAR": ["§ ", "§", "parágrafo ", "par. "],
    "INC": ["inciso ", "inc. ", "inc "],
    "ALI": ["alínea ", "letra ", "al. "],
    "ITE": ["item "],
}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


def arabic(roman: str) -> int:
    values = [_ROMAN[letter] for letter in roman]
    return sum(-one if one < after else one for one, after in zip(values, [*values[1:], 0], strict=True))


def spell_part(part: str, rng: random.Random, labelled: bool) -> str:
    level, value, *letters = part.split("-")
    if value == "UNICO":
        return rng.choice(["parágrafo único", "par. único", "§ único", "p. único", "p.u."])
    label = rng.choice(_LABELS[level]) if labelled or level in ("ART", "PAR", "ITE") else ""
    if level == "ALI":
        return label + rng.choice(["{}", '"{}"', "“{}”"]).format(value)
    if level == "INC" and label and rng.random() < 0.25:
        value = str(arabic(value))
    elif level in ("ART", "PAR") and int(value) < 10:
        in_words = label.endswith("o ") and not letters and rng.random() < 0.3
        ordinal = value + rng.choice(["º", "º", "°", "o", ""])
        value = num2words(int(value), lang="pt_BR", to="ordinal") if in_words else ordinal
    elif level == "ART" and rng.random() < 0.5:
        value = f"{int(value):,}".replace(",", ".")
    return label + "-".join([value, *letters])


def spell(document_id: str, span_id: str, rng: random.Random) -> tuple[str, str]:
    """The name of a word order, and the reference typed in it."""
    names = "o ADCT" if span_id.startswith("ADCT") else ACTS[document_id][1]
    gender, _, act = rng.choice(names.split("|")).partition(" ")
    order = rng.choice(["article first", "act first", "innermost first", "no punctuation"])
    labelled = order == "innermost first" or rng.random() < 0.5
    parts = [spell_part(part, rng, labelled) for part in span_id.removeprefix("ADCT#").split("#")]
    typed = {
        "article first": f"{', '.join(parts)}{rng.choice([',', ''])} d{gender} {act}",
        "act first": f"{act}{rng.choice([',', ''])} {', '.join(parts)}",
        "innermost first": f"{' do '.join(reversed(parts))} d{gender} {act}",
        "no punctuation": f"{' '.join(parts)} {act}",
    }[order]
    styles: list[Callable[[str], str]] = [str, str, str.lower, fold, str.upper]
    return order, rng.choice(styles)(typed)


def bm25_firsts(held: list[Held], queries: list[str]) -> list[str]:
    def tokens(texts: list[str]) -> list[list[str]]:
        return [re.findall(r"[a-z]+|\d+", fold(text).replace(".", "")) for text in texts]

    index = bm25s.BM25()
    index.index(tokens([f"{one.copy.title} {one.search_text}" for one in held]), show_progress=False)
    rows, _ = index.retrieve(tokens(queries), k=1, show_progress=False)
    return [held[row[0]].chunk.chunk_id for row in rows]


def measure(library: Library, seed: int) -> None:
    held = [one for one in library.chunks() if one.copy.document_id in ACTS]
    own = [one.chunk for one in held if _PROVISION.fullmatch(one.chunk.span_id)]
    rng = random.Random(seed)
    sample = rng.sample(own, SAMPLE)
    typed = [spell(chunk.document_id, chunk.span_id, rng) for chunk in sample]
    tried, right, times = Counter[str](), Counter[str](), []
    for chunk, (order, words) in zip(sample, typed, strict=True):
        started = time.process_time()
        shown = show(library, words)["chunks"]
        times.append(time.process_time() - started)
        tried[order] += 1
        if shown and shown[0]["chunk_id"] == chunk.chunk_id:
            right[order] += 1
        else:
            print(f"missed {chunk.chunk_id}: {words!r} gave {shown[0]['chunk_id'] if shown else 'nothing'}")
    for order in sorted(tried):
        print(f"{order:18}{right[order]:4} of {tried[order]}")
    firsts = bm25_firsts(held, [words for _, words in typed])
    baseline = sum(first == chunk.chunk_id for first, chunk in zip(firsts, sample, strict=True)) / SAMPLE
    print(f"First: {right.total() / SAMPLE:.1%} (BM25: {baseline:.1%}; target: {TARGET:.1%})")
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{len(own):,} provisions held; CPU time a lookup: {median * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--home", type=Path, help="keep the catalogue here, for another run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = lexical_home(arguments.home or Path(folder))
        library = Library(home.engine)
        missing = set(ACTS) - {copy.document_id for copy in library.documents(ACTS)}
        if missing:
            hold(home, *(SHARED / "corpus" / "laws" / ACTS[act][0] for act in sorted(missing)))
        measure(library, arguments.seed)


if __name__ == "__main__":
    main()
