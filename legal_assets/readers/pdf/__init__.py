"""PDF: glyphs from PDFium, then fragments, columns and paragraphs from their geometry."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from legal_assets.core.located import Line, Reading
from legal_assets.readers.layout.columns import arrange
from legal_assets.readers.layout.furniture import without_furniture, without_margin_stamps
from legal_assets.readers.layout.paragraphs import mark_paragraphs
from legal_assets.readers.ocr.triage import is_garbled
from legal_assets.readers.pdf.damage import is_damaged
from legal_assets.readers.pdf.decoding import DecodedPage, decode_pages
from legal_assets.readers.pdf.headings import mark_headings
from legal_assets.readers.pdf.layout_model import detect_areas, lines_by_area
from legal_assets.readers.pdf.marks import join_accents
from legal_assets.readers.pdf.pages import Page, read_page, turned_back
from legal_assets.settings.ingesting import ReadingSettings

_UNREADABLE = "damaged, and could not be read"
_DOUBTFUL = "the file is damaged, so text may be missing or wrong anywhere in it"
_SCANNED = "scanned, with no text layer, and not read by OCR"
# A watermark is left out, but one of these changes what the text is worth.
_TELLING_WATERMARK = re.compile(r"revogad|sem ?efeito|cancelad|anulad|minuta|rascunho", re.IGNORECASE)
_LOOSE_ACCENT = re.compile("[cC]¸|¸[cC]|[aoAO]˜|˜[aoAO]")


def read_pdf(path: Path, settings: ReadingSettings, scanned: Mapping[int, list[Line]]) -> Reading:
    pages: dict[int, Page] = {}
    pictured: set[int] = set()
    empty: list[int] = []
    problems: dict[str, list[int]] = defaultdict(list)
    for decoded in decode_pages(path, settings.max_pages, skip=scanned):
        join_accents(decoded)
        page = pages[decoded.number] = read_page(decoded)
        if decoded.has_pictures:
            pictured.add(decoded.number)
        if decoded.is_empty:
            empty.append(decoded.number)
        if problem := _problem(decoded, page):
            problems[problem].append(decoded.number)
    if pages and is_damaged(path):
        problems[_UNREADABLE] += empty
        problems[_DOUBTFUL] = [number for number in pages if number not in problems[_UNREADABLE]]

    boxes = without_furniture({number: page.fragments for number, page in pages.items()} | dict(scanned))
    sideways = without_margin_stamps({number: page.sideways for number, page in pages.items()})
    # A scan may carry a typed header or signing stamp, and nothing else.
    problems[_SCANNED] = [number for number in pictured if not boxes[number] and not sideways[number]]

    typeset = _in_order({number: boxes[number] for number in sorted(pages)}, path, settings)
    lines: list[Line] = []
    for number in sorted(boxes):
        if page_as_read := pages.get(number):
            lines += [turned_back(line, page_as_read.turns) for line in typeset[number]] + sideways[number]
        elif boxes[number]:
            # A gap below a dropped header says nothing of where a paragraph starts.
            lines += [replace(boxes[number][0], starts_paragraph=None), *boxes[number][1:]]
    return Reading(
        lines, warnings=[f"{_name_pages(on)}: {what}" for what, on in sorted(problems.items()) if on]
    )


def _in_order(pages: dict[int, list[Line]], path: Path, settings: ReadingSettings) -> dict[int, list[Line]]:
    areas = detect_areas(path) if settings.pdf_pipeline == "layout" and pages else {}
    columns = {number: arrange(fragments) for number, fragments in pages.items() if number not in areas}
    mark_paragraphs([column for page in columns.values() for column in page])
    ordered = {number: [line for column in page for line in column] for number, page in columns.items()}
    mark_headings([line for lines in ordered.values() for line in lines])
    return ordered | {
        number: lines_by_area(pages[number], areas[number]) for number in areas if number in pages
    }


def _problem(decoded: DecodedPage, page: Page) -> str | None:
    if decoded.failed:
        return _UNREADABLE
    if is_garbled(" ".join(fragment.text for fragment in page.fragments)):
        return "the text layer is garbled, since its fonts do not say which letters they draw"
    if any(_LOOSE_ACCENT.search(fragment.text) for fragment in page.fragments):
        return "accents stand apart from their letters in the text layer"
    if _TELLING_WATERMARK.search(page.watermark):
        return f"watermarked “{page.watermark.strip()[:60]}”"
    return None


def _name_pages(numbers: list[int]) -> str:
    stretches = groupby(enumerate(sorted(numbers)), key=lambda entry: entry[1] - entry[0])
    spans = ([number for _, number in stretch] for _, stretch in stretches)
    listed = ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)
    return f"page{'s' if len(numbers) > 1 else ''} {listed}"
