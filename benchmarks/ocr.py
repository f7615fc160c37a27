"""Character error, boxes and speed of OCR on the labelled pages, and on some of them turned and skewed."""

import json
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2
from PIL import Image
from rapidocr import RapidOCR

from benchmarks import SHARED
from legal_assets.core.chunk import Chunk
from legal_assets.core.located import InputFile, Line, Region
from legal_assets.parsing import parse_file
from legal_assets.readers.ocr import pages_to_scan, scan
from legal_assets.readers.ocr.raster import rasterise
from legal_assets.settings import Settings

SCANS = SHARED / "corpus" / "scans"
ANGLES = (90, 180, 270, 4, -9)
_FOLDED = str.maketrans("°–—“”", 'º--""')

GoldPage = dict[str, Any]


def fold(text: str) -> str:
    return " ".join(text.translate(_FOLDED).split())


def errors(line: str, page: str) -> int:
    """The edit distance from `line` to the stretch of `page` that is most like it."""
    codes = np.array([ord(character) for character in fold(page)])
    columns = np.arange(len(codes) + 1)
    costs = np.zeros_like(columns)
    for row, character in enumerate(fold(line), start=1):
        costs = np.append(row, np.minimum(costs[1:] + 1, costs[:-1] + (codes != ord(character))))
        costs = np.minimum.accumulate(costs - columns) + columns
    return int(costs.min())


def character_errors(gold: GoldPage, texts: Sequence[str]) -> np.ndarray:
    """Errors and characters."""
    page = " ".join(texts)
    return np.sum([(errors(line["text"], page), len(line["text"])) for line in gold["lines"]], axis=0)


def is_located(line: dict[str, Any], page: int, chunks: Sequence[Chunk]) -> bool:
    """Whether a chunk that holds the line's text has a region over the middle of the line's box."""
    x0, y0, x1, y1 = line["bbox"]

    def covers(region: Region) -> bool:
        (left, top, right, bottom), (width, height) = region.bbox, region.page_size
        return (
            region.page == page
            and left <= (x0 + x1) / 2 * width <= right
            and top <= (y0 + y1) / 2 * height <= bottom
        )

    covering = (chunk for chunk in chunks if any(map(covers, chunk.regions)))
    return any(errors(line["text"], chunk.text) <= len(line["text"]) / 4 for chunk in covering)


def bare_pages(path: Path, numbers: list[int]) -> Iterator[np.ndarray | Path]:
    if path.suffix.lower() != ".pdf":
        yield path
        return
    with pypdfium2.PdfDocument(path) as pdf:
        for number in numbers:
            yield pdf[number - 1].render(scale=200 / 72).to_numpy()


def labelled_pages(gold: list[GoldPage], settings: Settings, scratch: Path) -> None:
    bare = RapidOCR(
        params={
            "Global.log_level": "error",
            "EngineConfig.onnxruntime.intra_op_num_threads": settings.ocr.threads or -1,
        }
    )
    counts: dict[tuple[str, str], np.ndarray] = defaultdict(lambda: np.zeros(2))
    located, seconds, pages = [], np.zeros(2), 0
    for name in dict.fromkeys(page["file"] for page in gold):
        file = InputFile(name, SCANS / name)
        started = time.process_time()
        lines = scan(file, settings.ocr, scratch / name)
        chunks = [
            chunk for document in parse_file(file, settings, scratch / name) for chunk in document.chunks
        ]
        between = time.process_time()
        bare_texts = dict(
            zip(lines, (bare(page).txts for page in bare_pages(file.path, list(lines))), strict=True)
        )
        seconds += between - started, time.process_time() - between
        pages += len(lines)
        for page in (page for page in gold if page["file"] == name):
            on_page = [c.text for c in chunks if any(region.page == page["page"] for region in c.regions)]
            counts[page["label"], "lines"] += character_errors(page, [x.text for x in lines[page["page"]]])
            counts[page["label"], "chunks"] += character_errors(page, on_page)
            counts[page["label"], "bare RapidOCR"] += character_errors(page, bare_texts[page["page"]])
            for line in page["lines"] if page["label"] == "model-labelled" else []:
                located.append(is_located(line, page["page"], chunks))
                if not located[-1]:
                    print(f"  not located: {name}, {line['text']}")
    print("character error (model-labelled: target 3%, Tesseract 4.1%)")
    for (label, source), (wrong, total) in counts.items():
        print(f"  {label:21} {source:14} {wrong / total:.2%} ({wrong:.0f} of {total:.0f})")
    print(f"labelled lines inside a region of their chunk: {sum(located)} of {len(located)} (target 95%)")
    ours, theirs = seconds / pages
    print(f"CPU s a page, over {pages}: {ours:.1f}, bare {theirs:.1f}: {ours / theirs:.2f}x (target 1.25x)")


def turned_pages(gold: list[GoldPage], settings: Settings, scratch: Path) -> None:
    def read(page: GoldPage, angle: int) -> list[Line]:
        pixels = rasterise(SCANS / page["file"], page["page"], settings.ocr.max_pixels).pixels
        path = scratch / "turned.png"
        Image.fromarray(pixels).rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white").save(
            path
        )
        return scan(InputFile(path.name, path), settings.ocr)[1]

    counts = sum(
        character_errors(page, [line.text for line in read(page, angle)])
        for page, angle in zip(gold[::2], ANGLES, strict=False)
    )
    print(f"character error on five pages turned by {ANGLES} degrees: {np.divide(*counts):.2%} (target 3%)")


def triage(settings: Settings) -> None:
    path = SHARED / "corpus" / "laws" / "pdf" / "lei_14133_2021_planalto_print.pdf"
    started = time.process_time()
    needed = pages_to_scan(InputFile(path.name, path), settings.ocr)
    between = time.process_time()
    with pypdfium2.PdfDocument(path) as pdf:
        texts = [page.get_textpage().get_text_range() for page in pdf]
    ratio = (between - started) / (time.process_time() - between)
    print(f"finding that {len(needed)} of {len(texts)} pages need OCR: {ratio:.2f}x bare text extraction")


def main() -> None:
    rows = (SHARED / "gold" / "ocr" / "pages.jsonl").read_text(encoding="utf-8").splitlines()
    gold, settings = [json.loads(row) for row in rows], Settings()
    triage(settings)
    with tempfile.TemporaryDirectory() as scratch:
        labelled_pages(gold, settings, Path(scratch))
        turned_pages(gold, settings, Path(scratch))


if __name__ == "__main__":
    main()
