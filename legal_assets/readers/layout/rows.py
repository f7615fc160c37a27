"""Boxes to rows, and a row to one line."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median

from legal_assets.core.located import Box, Line, Region
from legal_assets.readers.runs import Run, join_lines, line_of, plain_line, runs_of

# In line heights: boxes nearer than this are parts of one word.
_WORD_GAP = 0.1
# The hyphen before a pronoun, as in "aplica-se", belongs to the word.
_HYPHENATION = re.compile(r"(?<=[^\W\d])(?:(-)\n(?=(?:se|lhes?)\b)|-\n(?=[^\W\d]))")


def region_of(line: Line) -> Region:
    if line.region is None:
        raise ValueError(f"a line with no region cannot be laid out: {line.text!r}")
    return line.region


def box(line: Line) -> Box:
    return (line.region or region_of(line)).bbox


def height(line: Line) -> float:
    _, top, _, bottom = box(line)
    return bottom - top


def usual_height(lines: Sequence[Line]) -> float:
    prose = [line for line in lines if not line.in_table] or lines
    return max(median(map(height, prose)), 1e-3)


def enclosing(lines: Iterable[Line]) -> Box:
    lefts, tops, rights, bottoms = zip(*map(box, lines), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def group_rows(lines: Iterable[Line]) -> list[list[Line]]:
    """Top to bottom, each row left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: box(line)[1] + box(line)[3]):
        if rows and _shares_row(line, rows[-1]):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: box(line)[0]) for row in rows]


def _shares_row(line: Line, row: list[Line]) -> bool:
    if line.in_table or row[0].in_table:
        return False
    left, top, right, bottom = box(line)
    # The nearest box is the one to compare with, since a scan's rows slope.
    nearest = min(row, key=lambda other: max(box(other)[0] - right, left - box(other)[2]))
    other_left, other_top, other_right, other_bottom = box(nearest)
    if line.engine and 5 * abs(middle(line) - middle(nearest)) >= height(line) + height(nearest):
        return False  # A stamp or a handwritten note, which OCR boxes loosely.
    shorter = min(bottom - top, other_bottom - other_top)
    stacked = min(right, other_right) - max(left, other_left) > 2 * shorter
    return min(bottom, other_bottom) - max(top, other_top) > (0.8 if stacked else 0.45) * shorter


def join_row(row: Sequence[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    runs = runs_of(row[0])
    for before, line in pairwise(row):
        touching = abs(box(line)[0] - box(before)[2]) < _WORD_GAP * height(line) and not line.engine
        runs += [Run("" if touching else " "), *runs_of(line)]
    joined = placed(line_of(runs), row)
    joined.heading_level = row[0].heading_level if all(line.heading_level for line in row) else None
    return joined


def join_cell(lines: Sequence[Line]) -> Line:
    """All the text in one box, such as a table's cell, as one line, with its hyphenated words rejoined."""
    rows = [join_row(row) for row in group_rows(lines)]
    if any(row.struck for row in rows):
        return placed(join_lines(rows), lines)
    return placed(plain_line(_HYPHENATION.sub(r"\1", "\n".join(row.text for row in rows))), lines)


def placed(line: Line | None, parts: Sequence[Line]) -> Line:
    """Give a line the place, and what OCR knows, of the parts that it was made from."""
    line = line or parts[0]
    region = region_of(parts[0])
    line.region = Region(region.page, enclosing(parts), region.page_size)
    line.engine = parts[0].engine
    line.confidence = min((part.confidence for part in parts if part.confidence is not None), default=None)
    line.flags = list(dict.fromkeys(flag for part in parts for flag in part.flags))
    return line


def middle(line: Line) -> float:
    _, top, _, bottom = box(line)
    return (top + bottom) / 2
