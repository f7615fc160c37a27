"""The thin lines drawn on a page: strikes through text, and the grids of tables."""

from bisect import bisect
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from legal_assets.core.located import Box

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

    def cell(self, bbox: Box) -> tuple[int, float] | None:
        """For a box ruled on all four sides: which rule is above it, and where the one on its left is."""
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
        return (int(above[-1]), round(side)) if len(above) and (borders & (levels > y)).any() else None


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
