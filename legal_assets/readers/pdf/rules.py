"""The thin lines drawn on a page: strikes through text, and the grids of tables."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from legal_assets.core.located import Box, Line
from legal_assets.readers.cues import ARTICLE
from legal_assets.readers.layout.rows import box, join_cell, placed
from legal_assets.readers.runs import table_row

# Where a strike crosses a line's box, from its top. An underline lies at about 0.85.
_STRIKE_BAND = (0.3, 0.72)
# In points: pieces of one rule are this near to one another.
_JOINT = 1.5
_TALLEST_CELL = 40

Floats = NDArray[np.float64]


class Rules:
    """Each rule is kept as (position, start, end), with the pieces of one straight line joined."""

    def __init__(self, boxes: Iterable[Box]) -> None:
        level, upright = [], []
        for left, top, right, bottom in boxes:
            if right - left > max(bottom - top, _JOINT):
                level.append(((top + bottom) / 2, left, right))
            elif bottom - top > 2 * _JOINT:
                upright.append(((left + right) / 2, top, bottom))
        self._level, self._upright = _joined(level), _joined(upright)

    def strike(self, centres: Floats, top: float, bottom: float) -> NDArray[np.bool_] | None:
        """Which glyphs of a line, given by their centres, have a rule through them. None when none has."""
        y, left, right = self._level.T
        high, low = (top + share * (bottom - top) for share in _STRIKE_BAND)
        through = (y > high) & (y < low)
        if not through.any():
            return None
        struck = ((left[through, None] <= centres) & (centres <= right[through, None])).any(axis=0)
        return struck if struck.any() else None

    def divide(self, lefts: Floats, rights: Floats, heights: Floats) -> NDArray[np.bool_]:
        """Which of these gaps between glyphs have an upright rule in them."""
        x, top, bottom = self._upright.T[:, :, None]
        return np.asarray(((lefts <= x) & (x <= rights) & (top <= heights) & (heights <= bottom)).any(axis=0))

    def with_table_rows(self, fragments: list[Line]) -> list[Line]:
        """The fragments, with those in each row of a ruled table replaced by one line."""
        if len(self._upright) < 3:
            return fragments
        rows: dict[int, dict[float, list[Line]]] = defaultdict(lambda: defaultdict(list))
        for fragment in fragments:
            if cell := self._cell(box(fragment)):
                rows[cell[0]][cell[1]].append(fragment)
        # A gazette's framed columns are boxes too, but they hold whole articles.
        table = [row for row in rows.values() if all(map(_is_cell_sized, row.values()))]
        if sum(len(row) > 1 for row in table) < 2:
            return fragments

        row_of: dict[int, Line] = {}
        for row in table:
            parts = [fragment for cell_lines in row.values() for fragment in cell_lines]
            line = placed(table_row([join_cell(row[left])] for left in sorted(row)), parts)
            row_of |= dict.fromkeys(map(id, parts), line)
        lines = (row_of.get(id(fragment), fragment) for fragment in fragments)
        return list({id(line): line for line in lines}.values())

    def _cell(self, bbox: Box) -> tuple[int, float] | None:
        """The rule above a box and the place of the one on its left, if it is in a row of several cells."""
        x, y = (bbox[0] + bbox[2]) / 2, (bbox[1] + bbox[3]) / 2
        levels, starts, ends = self._level.T
        places, tops, bottoms = self._upright.T
        crossing = places[(tops <= y) & (y <= bottoms)]
        # A border meets the cell's side. An underline in the cell does not.
        sides = crossing[crossing < x]
        if not len(sides) or not (crossing > x).any():
            return None
        borders = (starts <= sides.max() + _JOINT) & (x <= ends)
        above = np.flatnonzero(borders & (levels < y))
        if not len(above) or not (borders & (levels > y)).any():
            return None
        rule = int(above[levels[above].argmax()])
        beside = places[(starts[rule] - _JOINT <= places) & (places <= ends[rule] + _JOINT)]
        divided = (np.diff(np.sort(beside)) > 4 * _JOINT).sum() >= 2 or len(crossing) > 2
        return (rule, round(float(sides.max()))) if divided else None


def _is_cell_sized(lines: list[Line]) -> bool:
    return len(lines) <= _TALLEST_CELL and sum(bool(ARTICLE.match(line.text)) for line in lines) < 2


def _joined(pieces: list[tuple[float, float, float]]) -> Floats:
    tracks: list[list[tuple[float, float, float]]] = []
    for piece in sorted(pieces):
        if tracks and piece[0] - tracks[-1][0][0] < _JOINT / 2:
            tracks[-1].append(piece)
        else:
            tracks.append([piece])
    rules: list[list[float]] = []
    for track in tracks:
        first = len(rules)
        for position, start, end in sorted(track, key=lambda piece: piece[1]):
            if len(rules) > first and start <= rules[-1][2] + _JOINT:
                rules[-1][2] = max(rules[-1][2], end)
            else:
                rules.append([position, start, end])
    return np.array(rules, dtype=np.float64).reshape(-1, 3)
