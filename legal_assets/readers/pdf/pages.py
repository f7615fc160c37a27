"""One decoded page to its fragments, whichever way its text runs."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from legal_assets.core.located import Line, Region
from legal_assets.readers.layout.rows import region_of
from legal_assets.readers.pdf.decoding import DecodedPage
from legal_assets.readers.pdf.glyphs import Glyphs, fragments
from legal_assets.readers.pdf.rules import Rules, with_table_rows

Size = tuple[float, float]


@dataclass(slots=True)
class Page:
    """`fragments` are placed as if the sheet were turned to read them. `sideways` are placed as shown."""

    fragments: list[Line] = field(default_factory=list)
    # Clockwise quarter turns that make the main text upright.
    turns: int = 0
    sideways: list[Line] = field(default_factory=list)
    watermark: str = ""


def read_page(decoded: DecodedPage) -> Page:
    if not decoded.texts:
        return Page()
    corners = decoded.corners
    after_space = decoded.cells["after_space"]
    x, y = (corners[:, 0] + corners[:, 2]) / 2, (corners[:, 1] + corners[:, 3]) / 2
    shown = (x >= 0) & (x <= decoded.size[0]) & (y >= 0) & (y <= decoded.size[1])
    watermark = _watermark(decoded, shown)
    shown[watermark] = False

    rightwards, upwards = corners[:, 2] >= corners[:, 0], corners[:, 3] <= corners[:, 1]
    directions = np.where(upwards, np.where(rightwards, 0, 1), np.where(rightwards, 3, 2))
    counts = np.bincount(directions[shown], minlength=4)
    written = "".join(" " * int(after_space[at]) + decoded.texts[at] for at in watermark)
    page = Page(turns=int(counts.argmax()), watermark=written)
    for turns in map(int, np.flatnonzero(counts)):
        indices = np.flatnonzero(shown & (directions == turns))
        boxes, size = _turned(corners[indices], decoded.size, turns)
        rule_boxes, _ = _turned(np.array(decoded.rules).reshape(-1, 4), decoded.size, turns)
        rules = Rules(rule_boxes.tolist())
        lines = list(fragments(Glyphs(decoded, size, indices, boxes, after_space[indices]), rules))
        if turns == page.turns:
            page.fragments = with_table_rows(lines, rules)
        else:
            page.sideways += [turned_back(line, turns) for line in lines]
    return page


def turned_back(line: Line, turns: int) -> Line:
    """The line with its region on the page as it is shown."""
    if not turns:
        return line
    region = region_of(line)
    boxes, size = _turned(np.array([region.bbox]), region.page_size, 4 - turns)
    left, top, right, bottom = boxes[0].round(2).tolist()
    return replace(line, region=Region(region.page, (left, top, right, bottom), size))


def _watermark(decoded: DecodedPage, shown: NDArray[np.bool_]) -> list[int]:
    """The glyphs set on a diagonal. Watermarks are large, so only large glyphs are looked at."""
    extents = np.maximum(*np.abs(decoded.corners[:, 2:] - decoded.corners[:, :2]).T)
    large = np.flatnonzero(shown & (extents > 14))
    if not any(map(decoded.is_diagonal, large.tolist())):
        return []
    diagonal: list[int] = np.flatnonzero(decoded.cells["diagonal"]).tolist()
    return diagonal


def _turned(boxes: NDArray[np.float64], size: Size, turns: int) -> tuple[NDArray[np.float64], Size]:
    xs, ys = boxes[:, 0::2], boxes[:, 1::2]
    for _ in range(turns):
        xs, ys, size = size[1] - ys, xs, (size[1], size[0])
    return np.column_stack((np.minimum(*xs.T), np.minimum(*ys.T), np.maximum(*xs.T), np.maximum(*ys.T))), size
