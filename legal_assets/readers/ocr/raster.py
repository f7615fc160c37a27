"""One page as the pixels that an engine reads."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from legal_assets.readers.ocr import pages
from legal_assets.readers.ocr.pages import Size

# A4 at 200 dpi and at 300 dpi. More pixels read no better.
_USUAL_SIDE = 2340
_LONGEST_SIDE = 3510
_PDF_SCALE = 200 / 72


@dataclass(frozen=True, slots=True)
class Raster:
    """`page_size` is in the original's units: points for a PDF, pixels for an image."""

    pixels: np.ndarray
    page_size: Size


def rasterise(path: Path, number: int, max_pixels: int) -> Raster:
    return (_from_pdf if pages.is_pdf(path) else _from_image)(path, number, max_pixels)


def _from_pdf(path: Path, number: int, max_pixels: int) -> Raster:
    with pages.open_pdf(path) as pdf:
        page = pages.pdf_page(pdf, number)
        size = page.get_size()
        pages.check_pixels(size, max_pixels, number)
        for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
            pages.check_pixels(picture.get_px_size(), max_pixels, number)
        side = min(max(_USUAL_SIDE, max(size) * _PDF_SCALE), _LONGEST_SIDE)
        return Raster(np.asarray(pages.render(page, side / max(size))), size)


def _from_image(path: Path, number: int, max_pixels: int) -> Raster:
    with pages.open_image(path, number) as stored:
        pages.check_pixels(stored.size, max_pixels, number)
        across, down = map(float, stored.info.get("dpi", (1, 1)))
        image = pages.decode(stored)
    # A fax has twice as many dots across as down.
    stretch = across / down if down > 0 and 1.5 < across / down < 2.5 else 1
    width, height = image.width, image.height * stretch
    scale = min(1, _LONGEST_SIDE / max(width, height))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return Raster(np.asarray(image.resize(size, Image.Resampling.LANCZOS).convert("RGB")), image.size)
