"""One page's pixels to its finished lines."""

import re
import unicodedata
from statistics import fmean

import numpy as np

from legal_assets.core.located import Box, Line, Region
from legal_assets.readers.ocr.columns import blocks
from legal_assets.readers.ocr.engines import Engine
from legal_assets.readers.ocr.fragments import read_fragments
from legal_assets.readers.ocr.geometry import moved, quad_of
from legal_assets.readers.ocr.levelling import LevelPage, level_page
from legal_assets.readers.ocr.pages import Size
from legal_assets.readers.ocr.paragraphs import paragraph_starts
from legal_assets.readers.ocr.raster import Raster
from legal_assets.readers.ocr.repair import doubts, repair
from legal_assets.readers.ocr.rows import Row, find_rules, rows


def read_lines(raster: Raster, number: int, engine: Engine) -> list[Line]:
    """In reading order, with the notes along the margins last."""
    page = level_page(raster.pixels, engine)
    fragments = read_fragments(page, engine)
    if not fragments:
        return []

    def line_of(row: Row) -> Line:
        return _line(row, _region(row.box, page, number, raster.page_size), engine.name)

    rules = find_rules(page.pixels, fragments)
    lines: list[Line] = []
    for block in blocks([fragment for fragment in fragments if not fragment.sideways]):
        block_rows = rows(block, rules)
        block_lines = [line_of(row) for row in block_rows]
        starts = paragraph_starts(block_rows, [line.text for line in block_lines])
        for line, starts_paragraph in zip(block_lines, starts, strict=True):
            line.starts_paragraph = starts_paragraph
        lines += block_lines
    return lines + [line_of(Row([fragment])) for fragment in fragments if fragment.sideways]


def _line(row: Row, region: Region, engine: str) -> Line:
    read = " ".join(fragment.text for fragment in row.fragments)
    certainty = [value for fragment in row.fragments for value in (*fragment.certainty, 1.0)]
    text = repair(unicodedata.normalize("NFC", " ".join(read.split())))
    return Line(
        text,
        region=region,
        in_table=row.in_table,
        engine=engine,
        confidence=round(fmean(value for fragment in row.fragments for value in fragment.certainty), 3),
        # A "0" that was repaired into a letter is no longer in doubt.
        flags=[
            f"{kind}: {value}"
            for kind, value in doubts(read, certainty)
            if re.search(rf"(?<!\d){re.escape(value)}(?!\d)", text)
        ],
    )


def _region(box: Box, page: LevelPage, number: int, page_size: Size) -> Region:
    size = round(float(page_size[0]), 2), round(float(page_size[1]), 2)
    shares = moved(quad_of(box), page.to_original) / page.original.shape[1::-1]
    corners = np.round(shares * size, 1).clip(0, size)
    (x0, y0), (x1, y1) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return Region(number, (x0, y0, x1, y1), size)
