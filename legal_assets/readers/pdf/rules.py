"""The thin lines drawn on a page: strikes through text, and the grids of tables."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from legal_assets.core.located import Box, Line
from legal_assets.readers.cues import ARTICLE, LABEL
from legal_assets.readers.layout.rows import box, join_cell, placed
from legal_assets.readers.runs import table_row

# Where a strike crosses a line's box, from its top. An underline lies at about 0.85.
_STRIKE_BAND = (0.3, 0.72)
# In points: pieces of one rule are this near to one another.
_JOINT = 1.5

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
        self._heights = self._level[:, 0].tolist()

    def strike(self, lefts: Floats, rights: Floats, top: float, bottom: float) -> set[int]:
        """Which glyphs of a line have a rule through them."""
        high, low = (bisect(self._heights, top + share * (bottom - top)) for share in _STRIKE_BAND)
        if high == low:
            return set()
        _, starts, ends = self._level[high:low].T[:, :, None]
        centres = (lefts + rights) / 2
        return set(np.flatnonzero(((starts <= centres) & (centres <= ends)).any(axis=0)).tolist())

    def divide(self, lefts: Floats, rights: Floats, heights: Floats) -> NDArray[np.bool_]:
        """Which of these gaps between glyphs have an upright rule in them."""
        x, top, bottom = self._upright.T[:, :, None]
        return np.asarray(((lefts <= x) & (x <= rights) & (top <= heights) & (heights <= bottom)).any(axis=0))

    def cell(self, bbox: Box) -> tuple[int, float, float] | None:
        """For a box ruled on all four sides: which rule is above it, and where the left and lower are."""
        if len(self._upright) < 2:
            return None
        x, y = (bbox[0] + bbox[2]) / 2, (bbox[1] + bbox[3]) / 2
        levels, starts, ends = self._level.T
        places, tops, bottoms = self._upright.T
        crossing = places[(tops <= y) & (y <= bottoms)]
        if not len(crossing) or not crossing[0] < x < crossing[-1]:
            return None
        side = float(crossing[crossing < x][-1])
        # A border meets the cell's side. An underline in the cell does not.
        borders = (starts <= side + _JOINT) & (x <= ends)
        above = np.flatnonzero(borders & (levels < y))
        below = levels[borders & (levels > y)]
        return (int(above[-1]), round(side), float(below[0])) if len(above) and len(below) else None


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
    return np.array(sorted(rules), dtype=np.float64).reshape(-1, 3)


_MOST_LINES_IN_A_CELL = 40
_MOST_LINES_REPEATED = 4


def with_table_rows(fragments: list[Line], rules: Rules) -> list[Line]:
    """The fragments in their order, with those in each row of a table replaced by one line."""
    ruled: dict[int, dict[float, list[Line]]] = defaultdict(lambda: defaultdict(list))
    bottoms: dict[int, float] = {}
    for fragment in fragments:
        if cell := rules.cell(box(fragment)):
            ruled[cell[0]][cell[1]].append(fragment)
            bottoms[id(fragment)] = cell[2]

    rows = [(min(row), _cells(row)) for row in ruled.values()]
    # A gazette's framed columns are ruled too, but they hold whole articles.
    rows = [(left, cells) for left, cells in rows if all(map(_is_cell_sized, cells))]
    edges = [left for left, cells in rows if len(cells) > 1]
    # Provisions in a ruled box, each with its note beside it, are still provisions.
    provisions = sum(bool(LABEL.match(cells[0][0].text)) and len(cells) < 3 for _, cells in rows)
    if len(edges) < 2 or provisions > len(rows) / 2:
        return fragments

    row_of: dict[int, Line] = {}
    above: list[list[Line]] = []
    for left, cells in sorted(rows, key=lambda row: min(bottoms[id(cell[0])] for cell in row[1])):
        if left >= min(edges):
            parts = [fragment for cell in cells for fragment in cell]
            # A merged cell reaches as low as this row does, and is repeated in it.
            low = min(bottoms[id(part)] for part in parts) - _JOINT
            merged = [cell for cell in above if bottoms[id(cell[0])] > low and _is_beside(cell, parts)]
            above = sorted([*merged, *cells], key=lambda cell: box(cell[0])[0]) if merged else cells
            row_of |= dict.fromkeys(map(id, parts), placed(table_row([join_cell(c)] for c in above), parts))
    lines = (row_of.get(id(fragment), fragment) for fragment in fragments)
    return list({id(line): line for line in lines}.values())


def _is_beside(cell: list[Line], row: list[Line]) -> bool:
    left, right = min(box(line)[0] for line in cell), max(box(line)[2] for line in cell)
    return len(cell) <= _MOST_LINES_REPEATED and all(box(x)[0] > right or box(x)[2] < left for x in row)


def _cells(row: dict[float, list[Line]]) -> list[list[Line]]:
    """By the rules between them or, where a row has none, by the white that runs down it."""
    if len(row) > 1:
        return [row[left] for left in sorted(row)]
    cells: list[list[Line]] = []
    reach = float("-inf")
    for fragment in sorted(row[min(row)], key=box):
        if box(fragment)[0] > reach:
            cells.append([])
        cells[-1].append(fragment)
        reach = max(reach, box(fragment)[2])
    return cells


def _is_cell_sized(lines: list[Line]) -> bool:
    return len(lines) <= _MOST_LINES_IN_A_CELL and sum(bool(ARTICLE.match(x.text)) for x in lines) < 2
