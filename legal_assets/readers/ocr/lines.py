"""One page's pixels to its finished lines, with the rows of its tables."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median

import cv2
import numpy as np

from legal_assets.core.located import Box, Line, Region
from legal_assets.readers.layout.columns import blocks
from legal_assets.readers.layout.paragraphs import mark_paragraphs
from legal_assets.readers.layout.rows import box, group_rows, height, middle
from legal_assets.readers.ocr.engines import Engine
from legal_assets.readers.ocr.fragments import Fragment, read_fragments
from legal_assets.readers.ocr.levelling import LevelPage, level_page, moved, quad_of
from legal_assets.readers.ocr.pages import Size
from legal_assets.readers.ocr.raster import Raster
from legal_assets.readers.ocr.repair import doubts, repair

# An amount or a budget code, but not a year.
_NUMBER = re.compile(r"\s*(?:R\$ ?)?(?:\d+[.,]\d|\d{5})[\d.,/% -]*")
_AMOUNT = re.compile(r"\s*(?:R\$ ?)?\d[\d.]*,\d\d\s*")
# In heights of a line.
_SHORTEST_RULE = 8
_TALLEST_ROW = 8
_CELL_GAP = 1.5


def find_rules(pixels: np.ndarray, fragments: Sequence[Fragment]) -> list[Box]:
    """The horizontal lines drawn on a level page, from the top down."""
    line = max(4, round(median(fragment.height for fragment in fragments)))
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    thin_ink = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((line // 3 | 1, 1), np.uint8))
    ink = cv2.dilate((thin_ink > 20).astype(np.uint8), np.ones((3, 1), np.uint8))
    drawn = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, 3 * line), np.uint8))
    drawn = cv2.morphologyEx(drawn, cv2.MORPH_CLOSE, np.ones((1, 2 * line), np.uint8))
    shapes = cv2.connectedComponentsWithStats(drawn)[2][1:, :4].tolist()
    rules = [(x, y, x + width, y + tall) for x, y, width, tall in shapes if width > _SHORTEST_RULE * line]
    return sorted(rules, key=lambda rule: rule[1])


def rows(block: Sequence[Line], rules: Sequence[Box]) -> list[tuple[list[Line], bool]]:
    """The boxes of each printed line or table row in reading order, and whether it is a table's."""
    ruled: dict[tuple[Box, Box] | None, list[Line]] = {}
    for line in block:
        ruled.setdefault(_rules_around(line, rules), []).append(line)
    loose, found = ruled.pop(None, []), []
    for lines in ruled.values():
        if record := _record(lines):
            found.append((record, True))
        else:
            loose += lines
    found += [(row, _has_cells(row)) for row in group_rows(loose)]
    return sorted(found, key=lambda row: middle(max(row[0], key=lambda line: len(line.text))))


def _rules_around(line: Line, rules: Sequence[Box]) -> tuple[Box, Box] | None:
    centre = (box(line)[0] + box(line)[2]) / 2
    for above, below in pairwise(rule for rule in rules if rule[0] < centre < rule[2]):
        if above[1] + above[3] < 2 * middle(line) < below[1] + below[3]:
            return (above, below) if below[1] - above[3] < _TALLEST_ROW * height(line) else None
    return None


def _record(lines: list[Line]) -> list[Line] | None:
    """What lies between two rules, read cell by cell, when it is one row whose cells may wrap."""
    cells: list[list[Line]] = []
    right = float("-inf")
    for line in sorted(lines, key=box):
        if box(line)[0] > right - height(line) / 2:
            cells.append([])
        cells[-1].append(line)
        right = max(right, box(line)[2])
    wrapped = [group_rows(cell) for cell in cells]
    several_rows = min(map(len, wrapped)) > 1 or any(
        sum(bool(_AMOUNT.fullmatch(line.text)) for line in cell) > 1 for cell in cells
    )
    if len(cells) < 2 or several_rows:
        return None
    return [line for cell in wrapped for row in cell for line in row]


def _has_cells(row: Sequence[Line]) -> bool:
    """With no rules, a row shows by a number that stands well apart. Justified text has gaps too."""
    apart = [
        pair for pair in pairwise(row) if box(pair[1])[0] - box(pair[0])[2] > _CELL_GAP * height(pair[0])
    ]
    return any(_NUMBER.fullmatch(line.text) for pair in apart for line in pair)


def read_lines(raster: Raster, number: int, engine: Engine) -> list[Line]:
    """In reading order, with the notes along the margins last."""
    page = level_page(raster.pixels, engine)
    fragments = read_fragments(page, engine)
    upright = [fragment for fragment in fragments if not fragment.sideways]
    lines = lay_out(upright, find_rules(page.pixels, upright) if upright else [], engine.name)
    lines += [_line([fragment], False, engine.name) for fragment in fragments if fragment.sideways]
    for line in lines:
        line.region = _region(box(line), page, number, raster.page_size)
    return lines


def lay_out(fragments: Sequence[Fragment], rules: Sequence[Box], engine: str) -> list[Line]:
    """By the engine that lays out a text layer. The regions are still on the level page."""
    boxes = [
        Line(fragment.text, region=Region(1, fragment.box, (0, 0)), engine=engine) for fragment in fragments
    ]
    read_as = dict(zip(map(id, boxes), fragments, strict=True))
    columns = [
        [_line([read_as[id(one)] for one in row], in_table, engine) for row, in_table in rows(block, rules)]
        for block in blocks(sorted(boxes, key=middle))
    ]
    mark_paragraphs(columns)
    return [line for column in columns for line in column]


def _line(fragments: Sequence[Fragment], in_table: bool, engine: str) -> Line:
    x0, y0, x1, y1 = zip(*(fragment.box for fragment in fragments), strict=True)
    read = " ".join(fragment.text for fragment in fragments)
    certainty = [value for fragment in fragments for value in (*fragment.certainty, 1.0)]
    text = repair(unicodedata.normalize("NFC", " ".join(read.split())))
    return Line(
        text,
        region=Region(1, (min(x0), min(y0), max(x1), max(y1)), (0, 0)),
        in_table=in_table,
        engine=engine,
        confidence=round(fmean(value for fragment in fragments for value in fragment.certainty), 3),
        # A "0" that was repaired into a letter is no longer in doubt.
        flags=[
            f"{kind}: {value}"
            for kind, value in doubts(read, certainty)
            if re.search(rf"(?<!\d){re.escape(value)}(?!\d)", text)
        ],
    )


def _region(level: Box, page: LevelPage, number: int, page_size: Size) -> Region:
    size = round(float(page_size[0]), 2), round(float(page_size[1]), 2)
    shares = moved(quad_of(level), page.to_original) / page.original.shape[1::-1]
    corners = np.round(shares * size, 1).clip(0, size)
    (x0, y0), (x1, y1) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return Region(number, (x0, y0, x1, y1), size)
