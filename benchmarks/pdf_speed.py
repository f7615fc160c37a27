"""A PDF to classified chunks, against bare pypdfium2 text extraction, warm and interleaved.

Pages are decoded on several threads, so the ratio of wall times needs idle cores. That of CPU times is
what one core would give.
"""

import time
from collections.abc import Callable
from statistics import median

import pypdfium2

from benchmarks import SHARED
from legal_assets.core.located import InputFile
from legal_assets.parsing import parse_file
from legal_assets.readers import read
from legal_assets.settings import Settings

PDF = SHARED / "corpus/laws/pdf/lei_14133_2021_planalto_print.pdf"
ROUNDS = 5
TARGET = 5.0


def bare_text() -> str:
    with pypdfium2.PdfDocument(PDF) as document:
        return "".join(page.get_textpage().get_text_range() for page in document)


def wall_and_cpu(job: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    job()
    return time.perf_counter() - wall, time.process_time() - cpu


def main() -> None:
    file, settings = InputFile(PDF.name, PDF), Settings()
    jobs: dict[str, Callable[[], object]] = {
        "bare pypdfium2 text": bare_text,
        "located lines": lambda: read(file, settings.reading),
        "classified chunks": lambda: parse_file(file, settings),
    }
    for job in jobs.values():
        job()
    rounds = [[wall_and_cpu(job) for job in jobs.values()] for _ in range(ROUNDS)]

    print(f"{PDF.name}, median of {ROUNDS} rounds")
    print(f"{'':22}{'wall s':>8}{'ratio':>8}{'CPU s':>8}{'ratio':>8}")
    for index, name in enumerate(jobs):
        figures = "".join(
            f"{median(r[index][clock] for r in rounds):8.2f}"
            f"{median(r[index][clock] / r[0][clock] for r in rounds):7.1f}×"
            for clock in (0, 1)
        )
        print(f"{name:22}{figures}")
    print(f"target: classified chunks in at most {TARGET:.0f}× the wall time")


if __name__ == "__main__":
    main()
