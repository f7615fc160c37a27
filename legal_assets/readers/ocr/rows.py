"""Joining a block's fragments into printed lines and table rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from legal_assets.core.located import Box
from legal_assets.readers.ocr.fragments import Fragment

# An amount or a budget code, but not a year.
_NUMBER = re.compile(r"\s*(?:R\$ ?)?(?:\d+[.,]\d|\d{5})[\d.,/% -]*")
_AMOUNT = re.compile(r"\s*(?:R\$ ?)?\d[\d.]*,\d\d\s*")
# In heights of a line.
_SHORTEST_RULE = 8
_TALLEST_ROW = 8
_CELL_GAP = 1.5


@dataclass(frozen=True, slots=True)
class Row:
    """Its fragments are in reading order."""

    fragments: list[Fragment]
    in_table: bool = False

    @property
    def box(self) -> Box:
        x0, y0, x1, y1 = zip(*(fragment.box for fragment in self.fragments), strict=True)
        return min(x0), min(y0), max(x1), max(y1)

    @property
    def middle(self) -> float:
        return max(self.fragments, key=lambda fragment: len(fragment.text)).middle


def find_rules(pixels: np.ndarray, fragments: Sequence[Fragment]) -> list[Box]:
    """The horizontal lines drawn on a level page, from the top down."""
    line = max(4, round(median(fragment.height for fragment in fragments)))
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    thin_ink = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((line // 3 | 1, 1), np.uint8))
    ink = cv2.dilate((thin_ink > 20).astype(np.uint8), np.ones((3, 1), np.uint8))
    drawn = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, 3 * line), np.uint8))
    drawn = cv2.morphologyEx(drawn, cv2.MORPH_CLOSE, np.ones((1, 2 * line), np.uint8))
    shapes = cv2.connectedComponentsWithStats(drawn)[2][1:, :4].tolist()
    rules = [(x, y, x + width, y + height) for x, y, width, height in shapes if width > _SHORTEST_RULE * line]
    return sorted(rules, key=lambda rule: rule[1])


def rows(block: Sequence[Fragment], rules: Sequence[Box]) -> list[Row]:
    ruled: dict[tuple[Box, Box] | None, list[Fragment]] = {}
    for fragment in block:
        ruled.setdefault(_rules_around(fragment, rules), []).append(fragment)
    loose, found = ruled.pop(None, []), []
    for fragments in ruled.values():
        if record := _record(fragments):
            found.append(record)
        else:
            loose += fragments
    found += [Row(line, _has_cells(line)) for line in _lines(loose)]
    return sorted(found, key=lambda row: row.middle)


def _rules_around(fragment: Fragment, rules: Sequence[Box]) -> tuple[Box, Box] | None:
    centre = (fragment.box[0] + fragment.box[2]) / 2
    for above, below in pairwise(rule for rule in rules if rule[0] < centre < rule[2]):
        if above[1] + above[3] < 2 * fragment.middle < below[1] + below[3]:
            return (above, below) if below[1] - above[3] < _TALLEST_ROW * fragment.height else None
    return None


def _record(fragments: list[Fragment]) -> Row | None:
    """What lies between two rules, read cell by cell, when it is one row whose cells may wrap."""
    cells: list[list[Fragment]] = []
    right = float("-inf")
    for fragment in sorted(fragments, key=lambda fragment: fragment.box[0]):
        if fragment.box[0] > right - fragment.height / 2:
            cells.append([])
        cells[-1].append(fragment)
        right = max(right, fragment.box[2])
    wrapped = [_lines(cell) for cell in cells]
    several_rows = min(map(len, wrapped)) > 1 or any(
        sum(bool(_AMOUNT.fullmatch(fragment.text)) for fragment in cell) > 1 for cell in cells
    )
    if len(cells) < 2 or several_rows:
        return None
    return Row([fragment for cell in wrapped for line in cell for fragment in line], in_table=True)


def _lines(fragments: Sequence[Fragment]) -> list[list[Fragment]]:
    """Each fragment joins the line whose last fragment is most level with it, so a bent line holds."""
    lines: list[list[Fragment]] = []
    for fragment in sorted(fragments, key=lambda fragment: fragment.box[0]):
        level = [line for line in lines if _follows(fragment, line[-1])]
        if level:
            min(level, key=lambda line: abs(line[-1].middle - fragment.middle)).append(fragment)
        else:
            lines.append([fragment])
    return sorted(lines, key=lambda line: line[0].middle)


def _follows(fragment: Fragment, before: Fragment) -> bool:
    height = min(fragment.height, before.height)
    tallest = max(fragment.height, before.height)
    level = abs(fragment.middle - before.middle) < (height + tallest) / 5
    return level and tallest < 3 * height and fragment.box[0] > before.box[2] - 1.5 * tallest


def _has_cells(line: Sequence[Fragment]) -> bool:
    """With no rules, a row shows by a number that stands well apart. Justified text has gaps too."""
    apart = [pair for pair in pairwise(line) if pair[1].box[0] - pair[0].box[2] > _CELL_GAP * pair[0].height]
    return any(_NUMBER.fullmatch(fragment.text) for pair in apart for fragment in pair)
