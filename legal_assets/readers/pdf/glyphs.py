"""Glyphs to fragments: unbroken stretches of one printed line, with their spaces, ordinals and strikes."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from legal_assets.core.located import Line, Region
from legal_assets.readers.pdf.decoding import DecodedPage
from legal_assets.readers.pdf.rules import Rules
from legal_assets.readers.runs import Run, line_of

BOLD_LEVEL = 3

# In glyph heights: the gap that is a space, and the one that may be a gutter.
_SPACE = 0.16
_BREAK = 1.4
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_TALL_LETTERS = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789bdfhkl")
# From the glyph before it: an ordinal, or a footnote mark or power.
_RAISABLE = frozenset("oa0123456789")
_MAY_BE_RAISED = re.compile(r"[\dnN.][oa]s?|[^\W\d_gjpqyçQJ]\d{1,2}")


@dataclass(slots=True)
class Glyphs:
    """A page's visible glyphs that run one way, in drawing order, turned to run left to right."""

    page: DecodedPage
    size: tuple[float, float]
    indices: NDArray[np.intp]
    boxes: NDArray[np.float64]
    after_space: NDArray[np.bool_]


def fragments(glyphs: Glyphs, rules: Rules) -> Iterator[Line]:
    setter = _Setter(glyphs, rules)
    if (order := setter.order_with_strays_in_place()) is not None:
        indices, boxes, after_space = glyphs.indices[order], glyphs.boxes[order], glyphs.after_space[order]
        setter = _Setter(Glyphs(glyphs.page, glyphs.size, indices, boxes, after_space), rules)
    return setter.fragments()


class _Setter:
    """A page has thousands of glyphs, so all that can be is worked out for the whole page at once."""

    def __init__(self, glyphs: Glyphs, rules: Rules) -> None:
        self._glyphs, self._rules = glyphs, rules
        self._left, self._top, self._right, self._bottom = np.ascontiguousarray(glyphs.boxes.T)
        heights = self._bottom - self._top
        self._usual = max(float(np.sort(heights)[len(heights) * 3 // 4]), 1.0)
        # Some fonts give each glyph its inked box, so that a full stop is tiny: its neighbours tell the size.
        self._inked = np.count_nonzero(np.abs(np.diff(heights)) > 0.01) > 0.3 * len(heights)
        padded = np.pad(np.maximum(heights, 0.6 * self._usual), 3)
        self._size = np.max([padded[shift : shift + len(heights)] for shift in range(7)], axis=0)
        self._gap = np.concatenate(([0.0], self._left[1:] - self._right[:-1])) / self._size
        self._bounds = [0, *self._breaks(), len(heights)]

        texts = np.array(glyphs.page.texts, dtype=object)[glyphs.indices]
        self._texts: list[str] = texts.tolist()
        spaced = self._spaced()
        texts[spaced] = " " + texts[spaced]
        self._pieces: list[str] = texts.tolist()
        self._raised = self._find_raised()

    def fragments(self) -> Iterator[Line]:
        page, indices = self._glyphs.page, self._glyphs.indices
        for start, end in pairwise(self._bounds):
            probes = indices[[start, (start + end) // 2, end - 1]].tolist()
            if all(map(page.is_clipped, probes)):
                continue
            top, bottom = self._extent(start, end)
            if line := line_of(self._runs(start, end, top, bottom)):
                left, right = float(self._left[start]), float(max(self._right[end - 1], self._right[start]))
                bbox = (round(left, 2), round(top, 2), round(right, 2), round(bottom, 2))
                line.region = Region(page.number, bbox, self._glyphs.size)
                line.heading_level = BOLD_LEVEL if all(map(page.is_bold, probes)) else None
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
        broken = (gap > _BREAK) | (np.diff(self._left) < -size) | (np.abs(np.diff(middle)) > size)
        spaces = np.flatnonzero((gap > 2 * _SPACE) & ~broken)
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
            if self._texts[before + 1][0] not in _RAISABLE:
                continue
            if match := _MAY_BE_RAISED.match("".join([text[0] for text in self._texts[before : before + 3]])):
                level = self._bottom[before] - 0.24 * self._size[before]
                raised += [at for at in range(before + 1, before + match.end()) if self._bottom[at] < level]
        return raised

    def _extent(self, start: int, end: int) -> tuple[float, float]:
        """From the ascenders to the descenders, whichever letters the fragment happens to have."""
        step = 1 + (end - start) // 24
        tops, bottoms = self._top[start:end:step].tolist(), self._bottom[start:end:step].tolist()
        letters = self._texts[start:end:step]
        tall = sorted(top for top, letter in zip(tops, letters, strict=True) if letter in _TALL_LETTERS)
        tops.sort()
        bottoms.sort()
        middle = len(tops) // 2
        top, bottom = tops[middle], bottoms[middle]
        uniform = tops[-1 - middle // 2] - tops[middle // 2] < 0.01 and bottom - top > 3
        if self._inked:
            font_boxes = uniform and bool(tall) and tall[0] == top and len(tall) < middle
        else:
            font_boxes = uniform or bottoms[-1 - middle // 2] - bottoms[middle // 2] > 1
        if font_boxes:
            return top, bottom
        tallest = float(self._size[start:end].max()) if bottom - top > 0.3 * self._usual else self._usual
        capital = max(bottom - tall[len(tall) // 2], 1.0) if tall else min(tallest, 1.4 * self._usual)
        return bottom - 1.1 * capital, bottom + 0.28 * capital

    def _runs(self, start: int, end: int, top: float, bottom: float) -> list[Run]:
        pieces = self._pieces[start:end]
        if pieces[-1] == "\xad":
            pieces[-1] = "-"
        raised = self._raised[bisect_left(self._raised, start + 1) : bisect_left(self._raised, end)]
        struck = self._rules.strike(self._left[start:end], self._right[start:end], top, bottom)
        if not raised and not struck:
            return [Run(_join(pieces))]
        if len(struck) == 1 and self._texts[start + min(struck)] in "oaºª":
            struck = set()  # The underline of a raised ordinal lies as high as a strike.
        marks = [(at in struck, start + at in raised) for at in range(len(pieces))]
        return [
            Run(_join([piece for _, piece in group]), *mark)
            for mark, group in groupby(zip(marks, pieces, strict=True), key=lambda pair: pair[0])
        ]


def _join(pieces: list[str]) -> str:
    text = "".join(pieces)
    for ligature, letters in _LIGATURES.items():
        text = text.replace(ligature, letters)
    return text
