"""Scanning a file page by page, keeping each finished page."""

from pathlib import Path

from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile, Line
from legal_assets.readers.checkpoints import Checkpoints
from legal_assets.readers.ocr.pages import is_pdf
from legal_assets.readers.ocr.repair import restore_ordinals
from legal_assets.readers.ocr.triage import pages_to_scan
from legal_assets.settings.ingesting import OcrSettings

# Raise it when a change should make kept pages be read again.
_VERSION = 2


def scan(file: InputFile, settings: OcrSettings, cache: Path | None = None) -> dict[int, list[Line]]:
    """The lines of each page that needs OCR, in reading order. A blank page has none.

    `cache` is a folder for this one file: a page that is finished there is not read again.
    """
    numbers = pages_to_scan(file, settings)
    finished = Checkpoints(cache, f"ocr-{_VERSION}-{settings.engine}", list[Line])
    scanned = {}
    for number in numbers:
        lines = finished.load(number)
        if lines is None:
            lines = _scan_page(file.path, number, settings)
            finished.save(number, lines)
        scanned[number] = lines
    if not any(scanned.values()) and not is_pdf(file.path):
        raise InputError("the image is blank: OCR found no text in it")
    restore_ordinals([line for lines in scanned.values() for line in lines])
    return scanned


def _scan_page(path: Path, number: int, settings: OcrSettings) -> list[Line]:
    from legal_assets.readers.ocr.engines import load_engine
    from legal_assets.readers.ocr.lines import read_lines
    from legal_assets.readers.ocr.raster import rasterise

    return read_lines(rasterise(path, number, settings.max_pixels), number, load_engine(settings))
