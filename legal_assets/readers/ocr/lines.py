"""The fragments of one page to its finished lines."""

import unicodedata
from statistics import fmean

import numpy as np

from legal_assets.core.located import Line, Region
from legal_assets.readers.ocr.columns import blocks
from legal_assets.readers.ocr.engines import Engine
from legal_assets.readers.ocr.fragments import LevelPage, read_fragments
from legal_assets.readers.ocr.paragraphs import paragraph_starts
from legal_assets.readers.ocr.raster import Raster
from legal_assets.readers.ocr.repair import doubts, repair
from legal_assets.readers.ocr.rows import Row, find_rules, rows


def read_lines(raster: Raster, number: int, engine: Engine) -> list[Line]:
    page = read_fragments(raster.pixels, engine)
    if not page.fragments:
        return []
    rules = find_rules(page.pixels, page.fragments)
    lines: list[Line] = []
    for block in blocks([fragment for fragment in page.fragments if not fragment.sideways]):
        block_rows = rows(block, rules)
        block_lines = [_line(row, _region(row, page, raster, number), engine) for row in block_rows]
        starts = paragraph_starts(block_rows, [line.text for line in block_lines])
        for line, starts_paragraph in zip(block_lines, starts, strict=True):
            line.starts_paragraph = starts_paragraph
        lines += block_lines
    notes = [Row([fragment]) for fragment in page.fragments if fragment.sideways]
    return lines + [_line(row, _region(row, page, raster, number), engine) for row in notes]


def _line(row: Row, region: Region, engine: Engine) -> Line:
    read = " ".join(fragment.text for fragment in row.fragments)
    certainty = [value for fragment in row.fragments for value in (*fragment.certainty, 1.0)]
    return Line(
        repair(unicodedata.normalize("NFC", " ".join(read.split()))),
        region=region,
        in_table=row.in_table,
        engine=engine.name,
        confidence=round(fmean(value for fragment in row.fragments for value in fragment.certainty), 3),
        flags=doubts(read, certainty),
    )


def _region(row: Row, page: LevelPage, raster: Raster, number: int) -> Region:
    x0, y0, x1, y1 = row.box
    corners = np.array([(x0, y0, 1), (x1, y0, 1), (x1, y1, 1), (x0, y1, 1)]) @ page.to_original.T
    size = np.round(raster.page_size, 2)
    corners = (corners / raster.pixels.shape[1::-1] * size).round(1).clip(0, size)
    (x0, y0), (x1, y1) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return Region(number, (x0, y0, x1, y1), (float(size[0]), float(size[1])))
