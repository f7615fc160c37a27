"""PDFs to classified chunks, against bare pypdfium2 text extraction: warm, interleaved and in CPU time.

The target is set on the first file. The others show how the ratio depends on what made the PDF.
"""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pypdfium2

from benchmarks import SHARED
from legal_assets.core.located import InputFile
from legal_assets.parsing import parse_file
from legal_assets.readers import read
from legal_assets.settings import Settings

FOLDER = SHARED / "corpus/laws/pdf"
PDF = FOLDER / "lei_14133_2021_planalto_print.pdf"
OTHERS = [
    FOLDER / "lei_13709_2018_lgpd_senado.pdf",
    FOLDER / "aneel_res_414_2010.pdf",
    FOLDER / "dodf_2020_01_07_two_column_gazette.pdf",
]
ROUNDS = 5
TARGET = 4.0


def bare_text(path: Path = PDF) -> str:
    with pypdfium2.PdfDocument(path) as document:
        return "".join(page.get_textpage().get_text_range() for page in document)


def cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def report(path: Path) -> None:
    file, settings = InputFile(path.name, path), Settings()
    jobs: dict[str, Callable[[], object]] = {
        "bare pypdfium2 text": lambda: bare_text(path),
        "located lines": lambda: read(file, settings.reading),
        "classified chunks": lambda: parse_file(file, settings),
    }
    for job in jobs.values():
        job()
    rounds = [[cpu_seconds(job) for job in jobs.values()] for _ in range(ROUNDS)]

    print(f"{path.name}, median of {ROUNDS} rounds")
    for index, name in enumerate(jobs):
        seconds, ratio = median(r[index] for r in rounds), median(r[index] / r[0] for r in rounds)
        print(f"  {name:22}{seconds:6.2f} CPU s{ratio:7.1f}×")


def main() -> None:
    for path in (PDF, *OTHERS):
        report(path)
    print(f"target: classified chunks of {PDF.name} in at most {TARGET:.0f}× the CPU time")


if __name__ == "__main__":
    main()
