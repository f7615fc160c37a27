"""Deciding which pages need OCR: those that show text which their text layer lacks or garbles."""

import mmap
import re
from pathlib import Path
from typing import TYPE_CHECKING

from legal_assets.core.errors import InputError
from legal_assets.core.located import Box, InputFile
from legal_assets.core.work import batched
from legal_assets.portuguese.folding import fold
from legal_assets.readers.ocr import pages
from legal_assets.settings.ingesting import OcrSettings

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

_SAMPLE = 2000
FEWEST_JUDGED = 40
# Dotted lines, rules and blanks to fill in say nothing either way.
_FILLER = re.compile(r"\s+|([._*=#~|•-])(?: ?\1)+")
_UNMAPPED = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_GLYPH_NUMBER = re.compile(r"\(cid:\d{1,5}\)")
# What fonts that number their glyphs from 33, or into another script, come out as.
_UNUSUAL = re.compile(r"[!#&*+<=>?@\\^`{}~\u0100-\u1fff\u2e80-\ud7ff¡-¦¨«-¯±-¹»-¿ÄÅÆËÐØÞßäåæëðøþÿ]")
_UTF8_AS_LATIN1 = re.compile("Ã[\x80-\xa9\xab-\xb9]")
_WORD = re.compile("[a-z]{3,}")
_VOWEL = re.compile("[aeiouy]")
_COMMON_WORD = re.compile(r"\b(?:de|da|do|dos|das|que|para|com|em|por|the|of|and)\b")


def is_garbled(text: str) -> bool:
    text = _GLYPH_NUMBER.sub("\ufffd", text[:_SAMPLE])
    ink = _FILLER.sub("", text)
    if len(ink) < FEWEST_JUDGED:
        return False
    folded = fold(text)
    unmapped = len(_UNMAPPED.findall(ink)) / len(ink)
    if unmapped > 0.2 or len(_UTF8_AS_LATIN1.findall(ink)) > 2 + len(ink) / 100:
        return True
    words = _WORD.findall(folded)
    if len(_COMMON_WORD.findall(folded)) > 1 + len(words) / 20:
        return False
    if unmapped + len(_UNUSUAL.findall(ink)) / len(ink) > 0.12:
        return True
    # Portuguese is nearly half vowels, and a shifted alphabet about a fifth. Tables of acronyms are too,
    # but they repeat themselves or are mostly digits.
    letters = "".join(set(words))
    return len(letters) > max(60, len(ink) / 8) and len(_VOWEL.findall(letters)) < 0.3 * len(letters)


_SAMPLED_PAGES = 10
# Page numbers and the courts' e-signature notices are stamped onto scans within these margins.
_MARGIN = 0.12
_FEWEST_BODY_CHARACTERS = 40
_LEAST_PICTURE_SHARE = 0.15
# Text that was converted to outlines is one path a glyph or word.
_FEWEST_OUTLINES = 150
# In pixels. An A4 page at 72 dpi has 500,000.
_LARGEST_LOGO = 400_000
# A picture's dictionary is never compressed or encrypted. The last group marks a number kept elsewhere.
_PICTURE_SIDE = re.compile(rb"/(?:Width|Height)\s+(\d{1,10})(\s+\d+\s+R)?")


def pages_to_scan(file: InputFile, settings: OcrSettings) -> list[int]:
    """Page numbers, from 1: all of an image's, and those of a PDF that lack a usable text layer."""
    if pages.is_pdf(file.path):
        try:
            return _pdf_pages(file.path)
        except InputError:
            # The PDF reader comes next, and says better what is wrong with the file.
            return []
    with pages.open_image(file.path) as image:
        numbers = list(range(1, pages.page_count(image) + 1))
        for number in numbers:
            image.seek(number - 1)
            pages.check_pixels(image.size, settings.max_pixels, number)
    return numbers


def _pdf_pages(path: Path) -> list[int]:
    """Loading a page costs half as much as reading it, so a long PDF with no pictures is only sampled."""
    from pypdfium2 import PdfiumError

    with pages.open_pdf(path) as pdf:

        def needs_ocr(index: int) -> bool:
            try:
                page = pdf[index]
            except PdfiumError:
                return False
            try:
                return _needs_ocr(page)
            finally:
                page.close()

        count = len(pdf)
        if count > _SAMPLED_PAGES and not _has_large_pictures(path):
            sample = {step * (count - 1) // (_SAMPLED_PAGES - 1) for step in range(_SAMPLED_PAGES)}
            if not any(map(needs_ocr, sample)):
                return []
        return [index + 1 for index in range(count) if needs_ocr(index)]


def _has_large_pictures(path: Path) -> bool:
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
        sides = _PICTURE_SIDE.findall(content)
    if len(sides) % 2 or any(elsewhere for _, elsewhere in sides):
        return True
    return any(int(a) * int(b) > _LARGEST_LOGO for (a, _), (b, _) in batched(sides, 2))


def _needs_ocr(page: "PdfPage") -> bool:
    from pypdfium2 import raw

    layer = page.get_textpage()
    text = layer.get_text_range()
    if is_garbled(text):
        return True
    left, bottom, right, top = page.get_bbox()
    across, down = (right - left) * _MARGIN, (top - bottom) * _MARGIN
    body = (left + across, bottom + down, right - across, top - down)
    # No margin holds this much.
    if len(text) > 1500 or sum(map(str.isalnum, layer.get_text_bounded(*body))) >= _FEWEST_BODY_CHARACTERS:
        return False
    pictured, outlines = 0.0, 0
    for item in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        if item.type == raw.FPDF_PAGEOBJ_PATH:
            outlines += raw.FPDFPath_CountSegments(item) > 8
            continue
        bounds, form = item.get_bounds(), item.container
        while form is not None:
            bounds, form = form.get_matrix().on_rect(*bounds), form.container
        pictured += _overlap(bounds, body)
    least = _LEAST_PICTURE_SHARE * _overlap(body, body) if text.strip() else 0
    return pictured > least or outlines >= (_FEWEST_OUTLINES if text.strip() else 10)


def _overlap(a: Box, b: Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
