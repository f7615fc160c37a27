"""Glyphs, rules and pictures from PDFium, a few pages at a time."""

from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from legal_assets.core.errors import InputError
from legal_assets.core.located import Box
from legal_assets.core.work import batched
from legal_assets.readers.ocr.pages import open_pdf
from legal_assets.readers.pdf.annotations import appearances, strike_outs
from legal_assets.readers.pdf.characters import TRAITS, read_characters
from legal_assets.readers.pdf.damage import check_end
from legal_assets.readers.pdf.fonts import text_of
from legal_assets.readers.pdf.native import Floats

# PDFium keeps what it has parsed, and other threads wait, for as long as the file is open.
_PAGES_AT_ONCE = 32


@dataclass(slots=True)
class DecodedPage:
    """Coordinates are in points from the top left of the page as it is shown: cropped and rotated."""

    number: int
    size: tuple[float, float] = (0.0, 0.0)
    # One letter for each glyph that is not blank, in drawing order.
    texts: str = ""
    # For each glyph, the lower corner where it starts and the opposite one.
    corners: Floats = field(default_factory=lambda: np.empty((0, 4)))
    # For each glyph: `after_space`, `bold`, `diagonal` and `clipped`.
    cells: np.ndarray = field(default_factory=lambda: np.empty(0, TRAITS))
    rules: list[Box] = field(default_factory=list)
    has_pictures: bool = False
    failed: bool = False
    is_empty: bool = False

    def is_bold(self, glyph: int) -> bool:
        return bool(self.cells["bold"][glyph])

    def is_diagonal(self, glyph: int) -> bool:
        return bool(self.cells["diagonal"][glyph])

    def is_clipped(self, glyph: int) -> bool:
        return bool(self.cells["clipped"][glyph])


def decode_pages(path: Path, max_pages: int, skip: Collection[int]) -> Iterator[DecodedPage]:
    """Every page not in `skip`. Only a few are held in memory at a time."""
    check_end(path)
    with open_pdf(path) as pdf:
        count = len(pdf)
    if count > max_pages:
        raise InputError(f"{count} pages are over the limit of {max_pages} (reading.max_pages)")
    for numbers in batched((n for n in range(1, count + 1) if n not in skip), _PAGES_AT_ONCE):
        # A wild matrix gives coordinates that are no numbers, and such a glyph is on no page.
        with open_pdf(path) as pdf, np.errstate(invalid="ignore"):
            decoded = [_decode(pdf, number) for number in numbers]
        yield from decoded


def _decode(pdf: PdfDocument, number: int) -> DecodedPage:
    try:
        with closing(pdf[number - 1]) as page:
            width, height = page.get_size()
            decoded = DecodedPage(number, (round(width, 2), round(height, 2)), rules=strike_outs(page))
            decoded.is_empty = not raw.FPDFPage_CountObjects(page)
            _add(page, decoded)
            with appearances(pdf, number, page) as overlay:
                if overlay:
                    _add(overlay, decoded)
            return decoded
    except PdfiumError:
        return DecodedPage(number, failed=True)


def _add(page: PdfPage, decoded: DecodedPage) -> None:
    characters = read_characters(page)
    decoded.texts += text_of(characters.codes)
    decoded.corners = np.concatenate((decoded.corners, characters.corners))
    decoded.cells = np.concatenate((decoded.cells, characters.traits))
    decoded.rules += characters.drawing.rules()
    decoded.has_pictures |= characters.drawing.has_pictures()
