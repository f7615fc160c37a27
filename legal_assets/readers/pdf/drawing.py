"""What a page draws, in its order and through its form XObjects: where each object is, and its rules."""

import ctypes
import math
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import PdfPage, raw

from legal_assets.core.located import Box
from legal_assets.readers.pdf.native import (
    Addresses,
    Floats,
    Indices,
    always,
    of_each,
    pointers,
    returned,
    written,
)

# In points: anything thicker is a bar or a box.
_THICKEST_RULE = 2.5
_SHORTEST_RULE = 2.0
_MOST_SLANT = 0.5
_EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)
# Hundreds of shapes and no text are letters drawn as outlines.
_FEWEST_OUTLINES = 200


def as_shown(page: PdfPage) -> Floats:
    """The matrix from the page's own space to points from its top left, once it is cropped and rotated."""
    left, bottom, right, top = page.get_bbox()
    by_rotation = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }
    return np.array(by_rotation[page.get_rotation()], np.float64)


def moved(points: Floats, matrix: Floats) -> Floats:
    """Rows of x and y through one matrix of PDF's six numbers, or through one each."""
    (x, y), (a, b, c, d, e, f) = points.T, matrix.T
    return np.column_stack((a * x + c * y + e, b * x + d * y + f))


class Drawing:
    """An object is known by its rank in the order of drawing. Boxes are on the page as it is shown."""

    def __init__(self, page: PdfPage, texts: Addresses) -> None:
        """`texts` are objects known to be text. Browsers make one a glyph, too many to ask each its kind."""
        self._texts = np.sort(np.append(texts, np.uintp(0)))
        # The page and each form: the matrix of what it holds, and the box outside which none of that shows.
        self._frames: list[tuple[Floats, Box]] = []
        self._clips: dict[tuple[int, int], Box] = {}
        count = raw.FPDFPage_CountObjects(page)
        objects = returned(raw.FPDFPage_GetObject, always(page.raw), range(count))
        self.objects, self.kinds, self._frame_of = self._flattened(objects, as_shown(page), _EVERYWHERE)

    def ranks(self, objects: Addresses) -> Indices:
        order = np.argsort(self.objects)
        return order[np.searchsorted(self.objects[order], objects)]

    def has_pictures(self) -> bool:
        outlines = np.count_nonzero(self.kinds == raw.FPDF_PAGEOBJ_PATH)
        return bool(outlines > _FEWEST_OUTLINES or raw.FPDF_PAGEOBJ_IMAGE in self.kinds)

    def bounds(self, ranks: Indices) -> Floats:
        """Two opposite corners of each object's ink."""
        boxes, matrices = (
            written(raw.FPDFPageObj_GetBounds, pointers(self.objects[ranks])),
            self._matrices(ranks),
        )
        return np.hstack((moved(boxes[:, :2], matrices), moved(boxes[:, 2:], matrices)))

    def clips(self, ranks: Indices) -> Floats:
        """For each object, the box outside which none of it shows."""
        return self._clips_in(self.objects[ranks], self._frame_of[ranks])

    def replacement(self, rank: int) -> int:
        """The address of the mark whose ActualText stands for this object's glyphs, or 0."""
        owner = self.objects[rank : rank + 1]
        [count] = of_each(raw.FPDFPageObj_CountMarks, owner)
        marks = returned(raw.FPDFPageObj_GetMark, always(owner.item()), map(ctypes.c_ulong, range(count)))
        kinds = returned(raw.FPDFPageObjMark_GetParamValueType, pointers(marks), repeat(b"ActualText"))
        return int(marks[kinds == raw.FPDF_OBJECT_STRING].max(initial=0))

    def drop_replacements(self, ranks: Indices) -> bool:
        """In memory. True if these objects had any."""
        marks = np.array([self.replacement(rank) for rank in ranks], np.uintp)
        returned(
            raw.FPDFPageObj_RemoveMark, pointers(self.objects[ranks[marks > 0]]), pointers(marks[marks > 0])
        )
        return bool(marks.any())

    def outline(self, ranks: Indices) -> None:
        """In memory, stroke these text objects, which gives each a width though its glyphs have none."""
        for address in self.objects[ranks].tolist():
            text = ctypes.cast(address, raw.FPDF_PAGEOBJECT)
            raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
            raw.FPDFPageObj_SetStrokeWidth(text, 1)
            # Its bounds are worked out again only when it is moved.
            raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)

    def rules(self) -> list[Box]:
        """The level and upright strokes, and the thin filled rectangles that most printers draw for them."""
        ranks = np.flatnonzero(self.kinds == raw.FPDF_PAGEOBJ_PATH)
        if not len(ranks):
            return []
        paths = self.objects[ranks]
        filled, stroked = written(raw.FPDFPath_GetDrawMode, pointers(paths)).T != 0
        filled &= (written(raw.FPDFPageObj_GetFillColor, pointers(paths))[:, :3] != 255).any(axis=1)
        counts = of_each(raw.FPDFPath_CountSegments, paths).clip(0) * (filled | stroked)
        path = np.repeat(np.arange(len(paths)), counts)
        if not len(path):
            return []
        places = np.arange(len(path)) - (np.cumsum(counts) - counts)[path]
        segments = returned(raw.FPDFPath_GetPathSegment, pointers(paths[path]), places.tolist())
        steps = of_each(raw.FPDFPathSegment_GetType, segments)
        points = written(raw.FPDFPathSegment_GetPoint, pointers(segments))
        points = moved(points, written(raw.FPDFPageObj_GetMatrix, pointers(paths))[path])
        points = moved(points, self._matrices(ranks)[path])

        ends = np.flatnonzero(stroked[path] & (steps == raw.FPDF_SEGMENT_LINETO) & (places > 0))
        lines = np.hstack([limit(points[ends - 1], points[ends]) for limit in (np.minimum, np.maximum)])
        straight = _sides(lines)[0] <= _MOST_SLANT
        starts = np.flatnonzero((steps == raw.FPDF_SEGMENT_MOVETO) | (places == 0))
        shapes = np.hstack([limit.reduceat(points, starts) for limit in (np.minimum, np.maximum)])
        corners, (thickness, length) = np.diff(starts, append=len(path)), _sides(shapes)
        thin = (corners >= 4) & (corners <= 6) & (thickness <= _THICKEST_RULE) & (length >= _SHORTEST_RULE)
        thin &= filled[path[starts]]
        drawn_by = path[np.concatenate((ends[straight], starts[thin]))]
        return _within(np.concatenate((lines[straight], shapes[thin])), self.clips(ranks[drawn_by]))

    def _matrices(self, ranks: Indices) -> Floats:
        return np.array([matrix for matrix, _ in self._frames])[self._frame_of[ranks]]

    def _flattened(self, objects: Addresses, matrix: Floats, clip: Box) -> tuple[NDArray[Any], ...]:
        """The objects, their kinds and their frames, with what each form holds set in its place."""
        frames = np.full(len(objects), len(self._frames))
        self._frames.append((matrix, clip))
        kinds = np.full(len(objects), raw.FPDF_PAGEOBJ_TEXT)
        others = self._texts.take(np.searchsorted(self._texts, objects), mode="clip") != objects
        kinds[others] = of_each(raw.FPDFPageObj_GetType, objects[others])
        parts: list[tuple[NDArray[Any], ...]] = []
        done = 0
        for at in np.flatnonzero(kinds == raw.FPDF_PAGEOBJ_FORM).tolist():
            form = objects[at : at + 1]
            [count] = of_each(raw.FPDFFormObj_CountObjects, form)
            held = returned(raw.FPDFFormObj_GetObject, always(form.item()), map(ctypes.c_ulong, range(count)))
            inner = _product(written(raw.FPDFPageObj_GetMatrix, pointers(form))[0], matrix)
            parts.append((objects[done:at], kinds[done:at], frames[done:at]))
            parts.append(self._flattened(held, inner, tuple(self._clips_in(form, frames[at : at + 1])[0])))
            done = at + 1
        parts.append((objects[done:], kinds[done:], frames[done:]))
        return tuple(map(np.concatenate, zip(*parts, strict=True)))

    def _clips_in(self, objects: Addresses, frames: Indices) -> Floats:
        boxes = np.array([self._frames[frame][1] for frame in frames.tolist()]).reshape(-1, 4)
        clips = of_each(raw.FPDFPageObj_GetClipPath, objects)
        counts = of_each(raw.FPDFClipPath_CountPaths, clips)
        for index in range(counts.max(initial=0)):
            cut = np.flatnonzero(counts > index)
            # Objects share a path, which its first segment stands for.
            firsts = returned(raw.FPDFClipPath_GetPathSegment, pointers(clips[cut]), repeat(index), repeat(0))
            keys = list(zip(firsts.tolist(), frames[cut].tolist(), strict=True))
            for key, clip in zip(keys, clips[cut].tolist(), strict=True):
                if key not in self._clips:
                    self._clips[key] = _bounds(clip, index, self._frames[key[1]][0])
            bounds = np.array([self._clips[key] for key in keys])
            boxes[cut, :2] = np.maximum(boxes[cut, :2], bounds[:, :2])
            boxes[cut, 2:] = np.minimum(boxes[cut, 2:], bounds[:, 2:])
        return boxes


def _bounds(clip: int, index: int, matrix: Floats) -> Box:
    [count] = returned(raw.FPDFClipPath_CountPathSegments, always(clip), [index])
    if count < 1:
        return _EVERYWHERE
    segments = returned(raw.FPDFClipPath_GetPathSegment, always(clip), repeat(index), range(count))
    xs, ys = moved(written(raw.FPDFPathSegment_GetPoint, pointers(segments)), matrix).T.tolist()
    return min(xs), min(ys), max(xs), max(ys)


def _product(first: Floats, then: Floats) -> Floats:
    rows = moved(first.reshape(3, 2), then)
    rows[:2] -= then[4:]
    return rows.ravel()


def _sides(boxes: Floats) -> Floats:
    """The shorter side of each, and the longer."""
    return np.sort(boxes[:, 2:] - boxes[:, :2]).T


def _within(boxes: Floats, clips: Floats) -> list[Box]:
    """A table's border runs along the very edge of its clip, so the clip is taken a rule's width wider."""
    near = np.maximum(boxes[:, :2], clips[:, :2] - _THICKEST_RULE)
    far = np.minimum(boxes[:, 2:], clips[:, 2:] + _THICKEST_RULE)
    return list(map(tuple, np.hstack((near, far))[(near <= far).all(axis=1)].tolist()))
