"""Cutting a page into blocks that each read from top to bottom."""

from bisect import bisect
from collections.abc import Sequence

from legal_assets.readers.ocr.fragments import Fragment

Block = list[Fragment]

_FEWEST_COLUMN_LINES = 4


def blocks(fragments: Sequence[Fragment]) -> list[Block]:
    """In reading order. What crosses a gutter, such as a title, ends the columns above it."""
    gutters = {round(fragment.box[0] / 4) * 4 for fragment in fragments if _is_prose(fragment)}
    cuts = (_cut(fragments, gutter) for gutter in sorted(gutters))
    lines, parts = max(cuts, key=lambda cut: cut[0], default=(0, []))
    if not lines:
        return [list(fragments)] if fragments else []
    return [block for part in parts for block in blocks(part)]


def _cut(fragments: Sequence[Fragment], gutter: float) -> tuple[int, list[Block]]:
    """The parts that a gutter here gives, and how many lines of prose it sets side by side."""
    crossing = sorted((f for f in fragments if _crosses(f, gutter)), key=lambda fragment: fragment.middle)
    levels = [fragment.middle for fragment in crossing]
    bands: list[Block] = [[] for _ in range(len(levels) + 1)]
    rows: list[Block] = [[] for _ in bands]
    for fragment in fragments:
        band = bisect(levels, fragment.middle)
        near = (i for i in (band - 1, band) if 0 <= i < len(levels))
        row = next((i for i in near if abs(levels[i] - fragment.middle) < fragment.height / 2), None)
        (bands[band] if row is None else rows[row]).append(fragment)

    lines = 0
    parts: list[Block] = []
    across: Block = []
    for band_fragments, row_fragments in zip(bands, rows, strict=True):
        left = [f for f in band_fragments if f.box[0] + f.box[2] < 2 * gutter]
        right = [f for f in band_fragments if f.box[0] + f.box[2] >= 2 * gutter]
        if side_by_side := _lines_side_by_side(left, right):
            lines += side_by_side
            parts += [across, left, right]
            across = []
        else:
            across += band_fragments
        across += row_fragments
    return lines, [*parts, across]


def _crosses(fragment: Fragment, gutter: float) -> bool:
    slack = fragment.height * 0.8
    return fragment.box[0] < gutter - slack and fragment.box[2] > gutter + slack


def _lines_side_by_side(left: Block, right: Block) -> int:
    """0 unless both sides are running text. A table's columns are not: its rows read across."""
    prose = [[fragment for fragment in side if _is_prose(fragment)] for side in (left, right)]
    if min(map(len, prose)) < _FEWEST_COLUMN_LINES:
        return 0
    for side, running in zip((left, right), prose, strict=True):
        if 2 * sum(len(f.text) for f in running) < sum(len(f.text) for f in side):
            return 0
    top = max(min(f.box[1] for f in side) for side in (left, right))
    bottom = min(max(f.box[3] for f in side) for side in (left, right))
    return sum(map(len, prose)) if bottom - top > 2 * prose[0][0].height else 0


def _is_prose(fragment: Fragment) -> bool:
    return sum(map(str.isalpha, fragment.text)) >= max(20, len(fragment.text) / 2)
