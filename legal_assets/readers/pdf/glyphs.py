"""Glyphs to fragments: unbroken stretches of one printed line, with their spaces, ordinals and strikes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from legal_assets.core.located import Line, Region
from legal_assets.readers.pdf.decoding import DecodedPage
from legal_assets.readers.pdf.rules import Rules
from legal_assets.readers.runs import Run, line_of

BOLD_LEVEL = 3

# In glyph heights: the gap that is a space, and the one that may be a gutter.
_SPACE = 0.16
_BREAK = 1.4
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}
_TALL_LETTER = re.compile(r"[A-Z0-9bdfhkl]")
_MAYBE_RAISED = re.compile(r"(?:(?<=\d)|(?<=\d\.)|(?<=[nN])|(?<=[nN]\.))[oa]s?|(?<=[^\W\d_])\d{1,2}(?!\d)")


@dataclass(slots=True)
class Glyphs:
    """A page's visible glyphs that run one way, in drawing order, turned to run left to right."""

    page: DecodedPage
    size: tuple[float, float]
    indices: NDArray[np.intp]
    boxes: NDArray[np.float64]
    after_space: NDArray[np.bool_]


def fragments(glyphs: Glyphs, rules: Rules) -> Iterator[Line]:
    if len(glyphs.indices):
        yield from _Setter(glyphs, rules).fragments()


class _Setter:
    def __init__(self, glyphs: Glyphs, rules: Rules) -> None:
        self._glyphs, self._rules = glyphs, rules
        self._texts = [glyphs.page.texts[index] for index in glyphs.indices.tolist()]
        self._left, self._top, self._right, self._bottom = glyphs.boxes.T
        heights = self._bottom - self._top
        self._usual = max(float(np.percentile(heights, 75)), 1.0)
        # Some fonts give each glyph its inked box, so that a full stop is tiny: its neighbours tell the size.
        nearby = sliding_window_view(np.pad(heights, 3, mode="edge"), 7).max(axis=1)
        self._size = np.maximum(nearby, 0.6 * self._usual)
        self._gap = np.concatenate(([0.0], self._left[1:] - self._right[:-1])) / self._size
        self._inked = bool(np.mean(np.abs(np.diff(heights)) < 0.01) < 0.7) if len(heights) > 1 else False

    def fragments(self) -> Iterator[Line]:
        page, indices = self._glyphs.page, self._glyphs.indices
        for start, end in pairwise([0, *self._breaks(), len(self._texts)]):
            probes = [int(indices[at]) for at in (start, (start + end) // 2, end - 1)]
            if all(map(page.is_clipped, probes)):
                continue
            top, bottom = self._extent(start, end)
            line = line_of(self._runs(start, end, top, bottom))
            if line:
                bbox = (self._left[start], top, self._right[start:end].max(), bottom)
                left, top, right, bottom = (round(float(value), 2) for value in bbox)
                line.region = Region(page.number, (left, top, right, bottom), self._glyphs.size)
                line.heading_level = BOLD_LEVEL if all(map(page.is_bold, probes)) else None
                yield line

    def _breaks(self) -> list[int]:
        middle = (self._top + self._bottom) / 2
        size, gap = self._size[1:], self._gap[1:]
        broken = (gap > _BREAK) | (np.diff(self._left) < -size) | (np.abs(np.diff(middle)) > size)
        spaces = np.flatnonzero((gap > 2 * _SPACE) & ~broken)
        broken[spaces] = self._rules.divide(self._right[spaces], self._left[spaces + 1], middle[spaces])
        return list(np.flatnonzero(broken) + 1)

    def _extent(self, start: int, end: int) -> tuple[float, float]:
        """From the ascenders to the descenders, whichever letters the fragment happens to have."""
        tops, bottoms = sorted(self._top[start:end].tolist()), sorted(self._bottom[start:end].tolist())
        middle = len(tops) // 2
        uniform = tops[-1 - middle // 2] - tops[middle // 2] < 0.01 and bottoms[middle] - tops[middle] > 3
        if uniform and (not self._inked or (len(tops) > 8 and not "".join(self._texts[start:end]).isupper())):
            return tops[middle], bottoms[middle]
        baseline = bottoms[middle]
        if not self._inked and bottoms[-1 - middle // 2] - bottoms[middle // 2] > 1:
            return tops[middle], baseline
        tall = [
            self._top[at] for at in range(start, min(end, start + 40)) if _TALL_LETTER.match(self._texts[at])
        ]
        capital = max(baseline - sorted(tall)[len(tall) // 2], 1.0) if tall else self._usual
        return baseline - 1.1 * capital, baseline + 0.28 * capital

    def _runs(self, start: int, end: int, top: float, bottom: float) -> list[Run]:
        texts = self._texts[start:end]
        spaced = self._spaced(start, end)
        raised = self._raised(start, texts, bottom - top)
        struck = self._rules.strike((self._left[start:end] + self._right[start:end]) / 2, top, bottom)
        pieces = [f" {text}" if space else text for text, space in zip(texts, spaced, strict=True)]
        if pieces[-1] == "\xad":
            pieces[-1] = "-"
        if not raised and struck is None:
            return [Run("".join(pieces).translate(_LIGATURES))]
        marks = [(struck is not None and bool(struck[at]), at in raised) for at in range(len(texts))]
        return [
            Run("".join(piece for _, piece in group).translate(_LIGATURES), *mark)
            for mark, group in groupby(zip(marks, pieces, strict=True), key=lambda pair: pair[0])
        ]

    def _spaced(self, start: int, end: int) -> list[bool]:
        gap, typed = self._gap[start:end], self._glyphs.after_space[start:end]
        # In letter-spaced text, only what exceeds the common gap is a space.
        tracking = max(sorted(gap.tolist())[len(gap) // 3], 0.0) if len(gap) > 5 else 0.0
        # Some printers kern with a space and a step back.
        spaced: list[bool] = ((gap > _SPACE + tracking) | (typed & (np.abs(gap) > 0.07))).tolist()
        spaced[0] = False
        return spaced

    def _raised(self, start: int, texts: list[str], height: float) -> set[int]:
        raised: set[int] = set()
        initials = "".join(texts)
        if len(initials) != len(texts):
            initials = "".join(text[0] for text in texts)
        for match in _MAYBE_RAISED.finditer(initials):
            first, last = match.span()
            lifted = self._bottom[start + first - 1] - self._bottom[start + first : start + last]
            after_descender = initials[first - 1] in "gjpqyç" and self._inked
            if lifted[0] > (0.4 if after_descender else 0.2) * height and lifted[0] < height:
                raised.update(first + at for at, lift in enumerate(lifted) if lift > 0.2 * height)
        return raised
