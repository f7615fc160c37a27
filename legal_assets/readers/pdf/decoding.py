"""Glyphs, rules and images from docling-parse, a page at a time, with the curly quotes that it flattens."""

import math
import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise
from operator import attrgetter
from pathlib import Path
from typing import Any

import docling_parse.pdf_parsers as pdf_parsers
import numpy as np
from numpy.typing import NDArray

from legal_assets.core.errors import InputError
from legal_assets.core.located import Box, Line
from legal_assets.readers.ocr.pages import open_pdf

_KEY = "document"
_MOST_THREADS = 4
_PAGES_AHEAD = 4
# In points: anything thicker is a bar or a box.
_THICKEST_RULE = 2.5
_SHORTEST_RULE = 2.0
_CORNERS = attrgetter("r_x0", "r_y0", "r_x2", "r_y2")
_WHITE = [255, 255, 255]


@dataclass(slots=True)
class DecodedPage:
    """Coordinates are in points from the top left of the page as it is shown: cropped and rotated."""

    number: int
    size: tuple[float, float] = (0.0, 0.0)
    texts: list[str] = field(default_factory=list)
    # For each glyph, the corner where its baseline starts and the opposite one.
    corners: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 4)))
    # The native cells, for the attributes that are too slow to fetch for every glyph.
    cells: list[Any] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    has_pictures: bool = False
    failed: bool = False

    def is_bold(self, glyph: int) -> bool:
        name = self.cells[glyph].font_name.lower()
        return "bold" in name or "black" in name

    def is_diagonal(self, glyph: int) -> bool:
        cell = self.cells[glyph]
        angle = math.degrees(math.atan2(cell.r_y1 - cell.r_y0, cell.r_x1 - cell.r_x0))
        return 15 < angle % 90 < 75

    def is_clipped(self, glyph: int) -> bool:
        """Browsers draw the line at a page break on both pages, and clip one of them away."""
        cell = self.cells[glyph]
        x, y = (cell.r_x0 + cell.r_x2) / 2, (cell.r_y0 + cell.r_y2) / 2
        return cell.has_clip_bbox and not (
            cell.clip_x0 - 2 <= x <= cell.clip_x1 + 2 and cell.clip_y0 <= y <= cell.clip_y1
        )


def decode_pages(path: Path, max_pages: int, skip: Collection[int]) -> Iterator[DecodedPage]:
    """Every page not in `skip`, in no fixed order. Only a few are held in memory at a time."""
    count = _count_pages(path)
    if count > max_pages:
        raise InputError(f"{count} pages are over the limit of {max_pages} (reading.max_pages)")
    wanted = [number for number in range(1, count + 1) if number not in skip]
    if not wanted:
        return
    parser = pdf_parsers._threaded_pdf_parser(
        loglevel="fatal",
        num_threads=min(os.cpu_count() or 1, _MOST_THREADS),
        max_concurrent_results=_PAGES_AHEAD,
        config=_config(),
    )
    if not parser.load_document(key=_KEY, filename=os.fsencode(path), password=None, page_numbers=wanted):
        raise _refusal(parser)
    try:
        while parser.has_tasks():
            task = parser.get_task()
            number = task.page_number + 1
            yield _page(number, task.get()[0]) if task.success else DecodedPage(number, failed=True)
    finally:
        if parser.has_tasks():
            parser.cancel_document(_KEY)


def _count_pages(path: Path) -> int:
    # qpdf rebuilds what it can of a cut file, and would not say that the last pages are missing.
    with path.open("rb") as stream:
        stream.seek(max(path.stat().st_size - (1 << 16), 0))
        tail = stream.read()
    if b"%%EOF" not in tail or b" obj" in tail.rpartition(b"%%EOF")[2]:
        raise InputError("the PDF is truncated: its end is missing, so download or save it again")
    parser = pdf_parsers.pdf_parser("fatal")
    if not parser.load_document(
        key=_KEY, filename=os.fsencode(path), password=None, keep_qpdf_warnings=False
    ):
        raise _refusal(parser)
    count: int = parser.number_of_pages(_KEY)
    parser.unload_document(_KEY)
    return count


def _refusal(parser: Any) -> InputError:
    if parser.take_load_error(_KEY).get("category") == "password":
        return InputError("the PDF is encrypted: save a copy without the password")
    return InputError("the PDF is damaged or truncated, and cannot be opened")


def _config() -> Any:
    config = pdf_parsers.DecodePageConfig()
    config.page_boundary = "crop_box"
    config.create_word_cells = config.create_line_cells = config.do_sanitization = False
    config.extract_bitmap_pixels = False
    config.do_char_normalization = False  # It would flatten dashes.
    config.keep_glyphs = True  # Or a page whose fonts name no letters would pass for blank.
    return config


def _page(number: int, decoder: Any) -> DecodedPage:
    x0, y0, x1, y1 = decoder.get_page_dimension().get_crop_bbox()
    width, height = abs(x1 - x0), abs(y1 - y0)
    cells = list(decoder.get_char_cells())
    corners = np.fromiter(chain.from_iterable(map(_CORNERS, cells)), np.float64, 4 * len(cells)).reshape(
        -1, 4
    )
    corners[:, 1::2] = height - corners[:, 1::2]
    shapes = decoder.get_page_shapes()
    stroked = decoder.get_shape_lines(horizontal=True, vertical=True, tolerance=0.5)
    return DecodedPage(
        number,
        size=(round(width, 2), round(height, 2)),
        texts=_without_glyph_names(_texts(cells)),
        corners=corners,
        cells=cells,
        rules=[(a, height - d, c, height - b) for a, b, c, d in chain(stroked, *map(_filled_rules, shapes))],
        # Hundreds of shapes and no text are letters drawn as outlines.
        has_pictures=len(decoder.get_page_images()) > 0 or len(shapes) > 200,
    )


def _texts(cells: list[Any]) -> list[str]:
    try:
        return list(map(attrgetter("text"), cells))
    except UnicodeDecodeError:  # A broken font map, which costs only the glyphs that use it.
        return ["\ufffd"] if len(cells) == 1 else [text for cell in cells for text in _texts([cell])]


def _without_glyph_names(texts: list[str]) -> list[str]:
    """A few glyphs with no letter are bullets and spaces. Many are text that cannot be read."""
    names = {text for text in set(texts) if text.startswith("GLYPH<")}
    if not names:
        return texts
    stand_in = "\ufffd" if sum(text in names for text in texts) > 0.2 * len(texts) else " "
    return [stand_in if text in names else text for text in texts]


def _filled_rules(shape: Any) -> Iterator[Box]:
    """Most printers draw a line as a thin filled rectangle."""
    all_x, all_y = shape.get_x(), shape.get_y()
    for start, end in pairwise(shape.get_i()):
        if 4 <= end - start <= 6:
            xs, ys = all_x[start:end], all_y[start:end]
            left, bottom, right, top = min(xs), min(ys), max(xs), max(ys)
            thickness, length = sorted((right - left, top - bottom))
            thin = thickness <= _THICKEST_RULE and length >= _SHORTEST_RULE
            if thin and list(shape.get_rgb_filling_ops()) != _WHITE:
                yield left, bottom, right, top


_FLATTEN = str.maketrans("“”„‘’", '"""\'\'')
_QUOTE = re.compile("[\"'“”„‘’]")
_CONTEXT = 6


def restore_quotes(path: Path, pages: dict[int, list[Line]]) -> None:
    """Only the few pages that have quotes are read again, with PDFium."""
    quoting = {number: lines for number, lines in pages.items() if any(_QUOTE.search(x.text) for x in lines)}
    if not quoting:
        return
    try:
        with open_pdf(path) as pdf:
            printed = {n: pdf[n - 1].get_textpage().get_text_range() for n in quoting if n <= len(pdf)}
    except (InputError, RuntimeError):
        return  # Straight quotes are still quotes.
    for number, text in printed.items():
        _restore(quoting[number], "".join(text.split()))


def _restore(lines: Iterable[Line], printed: str) -> None:
    """A quote takes the shape of those printed between the same neighbours, when they all agree."""
    flat = printed.translate(_FLATTEN)
    places = [quote.start() for quote in _QUOTE.finditer(printed)]
    for line in lines:
        letters = list(line.text)
        text = line.text.translate(_FLATTEN)
        for quote in _QUOTE.finditer(text):
            before = text[: quote.start()].replace(" ", "")[-_CONTEXT:]
            after = text[quote.start() :].replace(" ", "")[:_CONTEXT]
            shapes = {
                printed[at] for at in places if flat.endswith(before, 0, at) and flat.startswith(after, at)
            }
            if len(shapes) == 1:
                letters[quote.start()] = shapes.pop()
        line.text = "".join(letters)
