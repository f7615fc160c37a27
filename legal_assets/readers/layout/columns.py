"""Finding columns: cut the page at its best gutter, then each part again.

White space alone does not make a gutter, since tables and notes set beside their provisions have it too.
The text must also run on down each side, or the file must have drawn one side before the other.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from legal_assets.core.located import Line
from legal_assets.readers.cues import runs_on
from legal_assets.readers.layout.rows import box, enclosing, group_rows, join_row, middle, usual_height

# A stretch of text that is read from top to bottom.
Column = list[Line]

_MOST_CUTS = 12
_MOST_GUTTERS = 24
# In line heights. A scan's columns lean, so a box may reach this far into the gutter.
_LEAN = 0.7
_NARROWEST_COLUMN = 5


def arrange(lines: list[Line]) -> list[Column]:
    """The columns of one page in reading order, each as its printed lines."""
    return [[join_row(row) for row in group_rows(block)] for block in blocks(lines)]


def blocks(lines: list[Line], cuts_left: int = _MOST_CUTS) -> list[list[Line]]:
    """The boxes of each column. Give them in the order that they were drawn, or else from the top down."""
    parts = _best_cut(lines) if lines and cuts_left else None
    if parts is None:
        return [lines] if lines else []
    return [block for part in parts for block in blocks(part, cuts_left - 1)]


def _best_cut(lines: list[Line]) -> list[list[Line]] | None:
    """What lies above the largest two-sided band, its left side, its right side, and what lies below."""
    unit = usual_height(lines)
    best: tuple[list[Line], list[Line]] = ([], [])
    for gutter in _gutters(lines, unit):
        for band in _bands(lines, gutter, unit):
            left = [line for line in band if box(line)[0] + box(line)[2] < 2 * gutter]
            right = [line for line in band if box(line)[0] + box(line)[2] >= 2 * gutter]
            larger = len(band) > len(best[0]) + len(best[1])
            if larger and left and right and _are_columns(band, left, right, unit):
                best = left, right
    if not best[0]:
        return None
    taken = {id(line) for side in best for line in side}
    level = middle(best[0][0])
    rest = [line for line in lines if id(line) not in taken]
    return [[x for x in rest if middle(x) < level], *best, [x for x in rest if middle(x) >= level]]


def _gutters(lines: list[Line], unit: float) -> list[float]:
    """Just left of each place where several boxes begin."""
    leftmost = min(box(line)[2] for line in lines)
    starts = sorted(box(line)[0] for line in lines if box(line)[0] > leftmost)
    counts: Counter[float] = Counter()
    edge = float("-inf")
    for start in starts:
        edge = edge if start - edge < _LEAN * unit else start
        counts[edge] += 1
    return sorted(edge - 0.3 * unit for edge, _ in counts.most_common(_MOST_GUTTERS))


def _bands(lines: list[Line], gutter: float, unit: float) -> Iterator[list[Line]]:
    """The stretches of the page between the boxes that cross the gutter, each in drawing order."""
    lean = _LEAN * unit
    band: list[tuple[int, Line]] = []
    crossed_until = float("-inf")
    for index, line in sorted(enumerate(lines), key=lambda entry: middle(entry[1])):
        left, top, right, bottom = box(line)
        if left < gutter - lean and right > gutter + lean:
            if len(band) > 2:
                yield [held for _, held in sorted(band) if middle(held) < top]
            band, crossed_until = [], max(crossed_until, bottom)
        elif middle(line) > crossed_until:
            band.append((index, line))
    if len(band) > 2:
        yield [held for _, held in sorted(band)]


def _are_columns(band: list[Line], left: list[Line], right: list[Line], unit: float) -> bool:
    left_box, right_box = enclosing(left), enclosing(right)
    side_by_side = min(left_box[3], right_box[3]) > max(left_box[1], right_box[1])
    narrower = min(left_box[2] - left_box[0], right_box[2] - right_box[0]) / unit
    gap = (right_box[0] - left_box[2]) / unit
    if not side_by_side or (narrower < _NARROWEST_COLUMN and gap < 2 * _NARROWEST_COLUMN):
        return False

    left_rows, right_rows = group_rows(left), group_rows(right)
    fewer_rows = min(len(left_rows), len(right_rows))
    less_flow, more_flow = sorted((_flow(left_rows), _flow(right_rows)))
    if less_flow >= 2 or (more_flow >= 5 and (less_flow or (fewer_rows >= 5 and narrower >= 15))):
        return True

    on_left = {id(line) for line in left}
    switches = sum((id(a) in on_left) != (id(b) in on_left) for a, b in pairwise(band))
    drawn_apart = switches <= max(1, fewer_rows // 5)
    # A lone box at the end of the last row is that row's note.
    beside = len(right_rows) > 1 or right_box[3] < box(left_rows[-1][0])[1]
    return drawn_apart and beside and (gap >= 4 or fewer_rows >= 3)


def _flow(rows: list[list[Line]]) -> int:
    """How many rows of prose carry a sentence on into the next."""
    return sum(
        len(above[-1].text) >= 18 and not above[-1].in_table and runs_on(above[-1].text, below[0].text)
        for above, below in pairwise(rows)
    )
