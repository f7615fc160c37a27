"""The optional reading order from Docling's standard pipeline, with its layout and table models.

The models only group and order the fragments. The wording, boxes and strikes still come from the glyphs.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from legal_assets.core.errors import UnavailableError
from legal_assets.core.located import Box, Line
from legal_assets.readers.layout.rows import box, group_rows, join_row

_HEADING_LEVELS = {"title": 1, "section_header": 2}


@dataclass(frozen=True, slots=True)
class Area:
    """A block that the model found, such as a paragraph, with Docling's label for it."""

    bbox: Box
    label: str


def detect_areas(path: Path) -> dict[int, list[Area]]:
    from docling.datamodel.base_models import InputFormat
    from docling.datamodel.pipeline_options import PdfPipelineOptions
    from docling.document_converter import DocumentConverter, PdfFormatOption

    options = PdfFormatOption(pipeline_options=PdfPipelineOptions(do_ocr=False))
    try:
        result = DocumentConverter(format_options={InputFormat.PDF: options}).convert(path)
    except Exception as error:  # Docling passes on whatever its downloads and models raise.
        raise UnavailableError(
            f"Docling's layout pipeline failed ({error}). It downloads its models on first use; "
            'reading.pdf_pipeline = "native" needs none'
        ) from error
    return areas_of(result.document)


def areas_of(document: Any) -> dict[int, list[Area]]:
    """The blocks of a `DoclingDocument` by page, in its reading order."""
    areas: dict[int, list[Area]] = defaultdict(list)
    for item, _ in document.iterate_items():
        for place in item.prov:
            bbox = place.bbox.to_top_left_origin(document.pages[place.page_no].size.height)
            areas[place.page_no].append(Area((bbox.l, bbox.t, bbox.r, bbox.b), item.label.value))
    return dict(areas)


def lines_by_area(fragments: list[Line], areas: list[Area]) -> list[Line]:
    """A fragment in no area follows the nearest one, so that a miss by the model loses no text."""
    held: Mapping[int, list[Line]] = defaultdict(list)
    for fragment in fragments:
        held[min(range(len(areas)), key=lambda at: _distance(box(fragment), areas[at].bbox))].append(fragment)
    lines = []
    for index, area in enumerate(areas):
        for position, line in enumerate(map(join_row, group_rows(held[index]))):
            line.in_table = line.in_table or area.label == "table"
            line.heading_level = _HEADING_LEVELS.get(area.label)
            # A block atop a page or column may carry on the paragraph before it.
            opens = None if line.text[0].islower() else True
            line.starts_paragraph = True if line.in_table else None if position else opens
            lines.append(line)
    return lines


def _distance(inner: Box, outer: Box) -> float:
    x, y = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
    return max(outer[0] - x, x - outer[2], 0) + max(outer[1] - y, y - outer[3], 0)
