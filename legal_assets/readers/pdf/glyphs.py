"""Glyphs to fragments: unbroken stretches of one printed line, with their spaces, ordinals and strikes."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from legal_assets.core.located import Line, Region
from legal_assets.readers.pdf.decoding import DecodedPage
from legal_assets.readers.pdf.fonts import codes_of, text_of
from legal_assets.readers.pdf.native import Floats
from legal_assets.readers.pdf.rules import Rules
from legal_assets.readers.runs import Run, line_of

BOLD_LEVEL = 3

# In ems: the gap that is a space, and the one that may be a gutter.
_SPACE = 0.16
_BREAK = 1.4
# In points.
_SAME_PLACE = 0.6
# From the glyph before it: an ordinal, or a footnote mark or power.
_RAISABLE = frozenset("oa0123456789")
_MAY_BE_RAISED = re.compile(r"[\dnN.][oa]s?|[^\W\d_]\d{1,2}")


@dataclass(slots=True)
class Glyphs:
    """A page's visible glyphs that run one way, in drawing order, turned to run left to right."""

    page: DecodedPage
    size: tuple[float, float]
    indices: NDArray[np.intp]
    boxes: NDArray[np.float64]
    after_space: NDArray[np.bool_]

    def taken(self, which: NDArray[np.intp]) -> "Glyphs":
        return Glyphs(self.page, self.size, self.indices[which], self.boxes[which], self.after_space[which])


def fragments(glyphs: Glyphs, rules: Rules) -> Iterator[Line]:
    glyphs = _without_overprints(glyphs)
    setter = _Setter(glyphs, rules)
    if (order := setter.order_with_strays_in_place()) is not None:
        setter = _Setter(glyphs.taken(order), rules)
    return setter.fragments()


def _without_overprints(glyphs: Glyphs) -> Glyphs:
    """Text is drawn twice in one place to look bold, or where a printer's bands meet."""
    left, top, right, bottom = glyphs.boxes.T
    codes, levels = codes_of(glyphs.page.texts)[glyphs.indices], np.unique(bottom)
    rows = np.searchsorted(levels[np.diff(levels, prepend=-np.inf) > _SAME_PLACE], bottom, side="right")
    order = np.argsort((rows * 0x110000 + codes) * 2 * glyphs.size[0] + left, kind="stable")
    same = (np.diff(codes[order]) == 0) & (np.abs(np.diff(top[order])) < _SAME_PLACE)
    shift = np.abs(np.diff(left[order])) + np.abs(np.diff(right[order]))
    same &= shift < np.maximum(0.5 * (right - left)[order[1:]], _SAME_PLACE)
    if not same.any():
        return glyphs
    # A band leaves out the glyphs that have no ink in it, so the copy in the longest stretch is kept.
    stretch = np.cumsum((np.diff(left, prepend=0) < 0) | (np.diff(rows, prepend=0) != 0))
    places = np.concatenate(([0], np.cumsum(~same)))
    best = order[np.lexsort((order, -np.bincount(stretch)[stretch[order]], places))]
    starts = np.flatnonzero(np.diff(places, prepend=-1))
    clipped = glyphs.page.cells["clipped"]
    clipped[glyphs.indices[best[starts]]] = np.logical_and.reduceat(clipped[glyphs.indices[best]], starts)
    return glyphs.taken(np.sort(best[starts]))


class _Setter:
    """A page has thousands of glyphs, so all that can be is worked out for the whole page at once."""

    def __init__(self, glyphs: Glyphs, rules: Rules) -> None:
        self._glyphs, self._rules = glyphs, rules
        self._left, self._top, self._right, self._bottom = np.ascontiguousarray(glyphs.boxes.T)
        heights = self._bottom - self._top
        # A raised or a small letter is measured by its neighbours.
        padded = np.concatenate(([1.0] * 3, heights, [1.0] * 3))
        self._size = reduce(np.maximum, (padded[shift : shift + len(heights)] for shift in range(7)))
        self._gap = np.concatenate(([0.0], self._left[1:] - self._right[:-1])) / self._size
        self._bounds = [0, *self._breaks(), len(heights)]

        self._codes = codes_of(glyphs.page.texts)[glyphs.indices]
        self._texts = text_of(self._codes)
        self._raised = self._find_raised()

    def fragments(self) -> Iterator[Line]:
        page, indices = self._glyphs.page, self._glyphs.indices
        starts, ends = np.array(self._bounds[:-1]), np.array(self._bounds[1:])
        probes = indices[np.column_stack((starts, (starts + ends) // 2, ends - 1))].tolist()
        tops, bottoms = (_medians(edge, starts, ends) for edge in (self._top, self._bottom))
        rights = np.maximum(self._right[ends - 1], self._right[starts])
        boxes = np.column_stack((self._left[starts], tops, rights, bottoms)).round(2).tolist()
        spaced = self._spaced()
        text = text_of(np.insert(self._codes, np.flatnonzero(spaced), ord(" ")))
        # Where each glyph's part of that text begins, with the space before it.
        offsets = np.concatenate(([0], np.cumsum(spaced + 1)))
        for (start, end), glyphs, (left, top, right, bottom) in zip(
            pairwise(self._bounds), probes, boxes, strict=True
        ):
            if all(map(page.is_clipped, glyphs)):
                continue
            runs = [
                Run(text[offsets[first] : offsets[last]], struck, raised)
                for first, last, struck, raised in self._stretches(start, end, top, bottom)
            ]
            if runs[-1].text.endswith("\xad"):
                runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1] + "-")
            if line := line_of(runs):
                line.region = Region(page.number, (left, top, right, bottom), self._glyphs.size)
                line.heading_level = BOLD_LEVEL if all(map(page.is_bold, glyphs)) else None
                yield line

    def order_with_strays_in_place(self) -> NDArray[np.intp] | None:
        """Browsers draw a positioned superscript after the rest of the page. None when nothing strays."""
        places = np.arange(len(self._texts), dtype=np.float64)
        strays = [(a, b) for a, b in pairwise(self._bounds) if b - a <= 2 and self._texts[a] in "oaºª"]
        moved = False
        for start, end in strays:
            distance = np.abs(self._left[start] - self._right) / self._size
            level = np.abs(self._bottom - self._bottom[start]) < 0.7 * self._size
            distance[~level] = distance[start:end] = np.inf
            if distance.min() < 2 * _SPACE:
                places[start:end], moved = distance.argmin() + 0.5, True
        return np.argsort(places, kind="stable") if moved else None

    def _breaks(self) -> list[int]:
        middle = (self._top + self._bottom) / 2
        size, gap = self._size[1:], self._gap[1:]
        broken = (gap > _BREAK) | (np.diff(self._left) < -0.5 * size) | (np.abs(np.diff(middle)) > 0.8 * size)
        spaces = np.flatnonzero((gap > _SPACE) & ~broken)
        broken[spaces] = self._rules.divide(self._right[spaces], self._left[spaces + 1], middle[spaces])
        breaks: list[int] = (np.flatnonzero(broken) + 1).tolist()
        return breaks

    def _spaced(self) -> NDArray[np.bool_]:
        """Which glyphs have a space before them."""
        gap, typed = self._gap, self._glyphs.after_space
        # Some printers kern with a space and a step back.
        spaced = (gap > _SPACE) | (typed & (np.abs(gap) > 0.07))
        irregular = np.add.reduceat(np.abs(gap) > _SPACE, self._bounds[:-1], dtype=np.intp)
        lengths = np.diff(self._bounds)
        for index in np.flatnonzero((irregular > 0.5 * lengths) & (lengths > 5)):
            # Letter-spaced text, or a font with wrong widths: a space is what exceeds the common gap.
            span = slice(self._bounds[index], self._bounds[index + 1])
            tracking = max(np.sort(gap[span])[lengths[index] // 3], 0.0)
            spaced[span] = (gap[span] > _SPACE + tracking) | typed[span]
        return spaced

    def _find_raised(self) -> list[int]:
        lift = (self._bottom[:-1] - self._bottom[1:]) / self._size[1:]
        raised: list[int] = []
        for before in np.flatnonzero((lift > 0.24) & (lift < 1) & (self._gap[1:] > -1)).tolist():
            if self._texts[before + 1] not in _RAISABLE:
                continue
            if match := _MAY_BE_RAISED.match(self._texts[before : before + 3]):
                level = self._bottom[before] - 0.24 * self._size[before]
                raised += [at for at in range(before + 1, before + match.end()) if self._bottom[at] < level]
        return raised

    def _stretches(
        self, start: int, end: int, top: float, bottom: float
    ) -> list[tuple[int, int, bool, bool]]:
        """Where each begins and ends, and whether it is struck and whether raised."""
        raised = self._raised[bisect_left(self._raised, start + 1) : bisect_left(self._raised, end)]
        struck = self._rules.strike(self._left[start:end], self._right[start:end], top, bottom)
        if not raised and not struck:
            return [(start, end, False, False)]
        if len(struck) == 1 and self._texts[start + min(struck)] in "oaºª":
            struck = set()  # The underline of a raised ordinal lies as high as a strike.
        groups = groupby(range(start, end), key=lambda at: (at - start in struck, at in raised))
        return [(glyphs[0], glyphs[-1] + 1, *mark) for mark, group in groups if (glyphs := list(group))]


def _medians(values: Floats, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> Floats:
    order = np.lexsort((values, np.repeat(starts, ends - starts)))
    return values[order[(starts + ends) // 2]]
