"""Turning a page upright, and cutting its text out by quads: corners, clockwise from the top left."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

import cv2
import numpy as np

from legal_assets.core.located import Box
from legal_assets.readers.ocr.engines import Engine

CROP_HEIGHT = 48


def moved(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return points @ matrix[:, :2].T + matrix[:, 2]


def from_top_left(quad: np.ndarray) -> np.ndarray:
    return np.roll(quad, -quad.sum(axis=1).argmin(), axis=0)


def box_of(quad: np.ndarray) -> Box:
    """Through the middle of each side, so that a line's leftover slope does not make it taller."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = quad.tolist()
    return (x0 + x3) / 2, (y0 + y1) / 2, (x1 + x2) / 2, (y2 + y3) / 2


def quad_of(box: Box) -> np.ndarray:
    x0, y0, x1, y1 = box
    return np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], np.float64)


def long_sides(quads: np.ndarray) -> np.ndarray:
    across = (quads[:, 1] - quads[:, 0] + quads[:, 2] - quads[:, 3]) / 2
    down = (quads[:, 3] - quads[:, 0] + quads[:, 2] - quads[:, 1]) / 2
    wide = np.linalg.norm(across, axis=1) >= np.linalg.norm(down, axis=1)
    return np.where(wide[:, np.newaxis], across, down)


def on_one_line(a: Box, b: Box) -> bool:
    return min(a[3], b[3]) - max(a[1], b[1]) > 0.6 * max(a[3] - a[1], b[3] - b[1])


def join_overlapping(quads: Iterable[np.ndarray]) -> list[np.ndarray]:
    """Two boxes that overlap along a line would both read the letters that they share."""
    joined: list[tuple[Box, np.ndarray]] = []
    for quad in sorted(map(from_top_left, quads), key=lambda quad: quad[0, 0]):
        x0, y0, x1, y1 = box = box_of(quad)
        for index, (earlier, _) in enumerate(joined):
            if x0 + 0.1 * (y1 - y0) < earlier[2] < x1 and on_one_line(box, earlier):
                both = (earlier[0], min(earlier[1], y0), x1, max(earlier[3], y1))
                joined[index] = both, quad_of(both)
                break
        else:
            joined.append((box, quad))
    return [quad for _, quad in joined]


def widened(quad: np.ndarray, boxes: Iterable[Box]) -> np.ndarray:
    """Detectors clip a closing quotation mark or full stop, so take in more of the line where it is free."""
    x0, y0, x1, y1 = box = box_of(quad)
    left = right = 0.25 * (y1 - y0)
    for other in boxes:
        if other[2] > x1 and on_one_line(box, other):
            right = min(right, max(0, other[0] - x1) / 2)
        elif other[0] < x0 and on_one_line(box, other):
            left = min(left, max(0, x0 - other[2]) / 2)
    along = (quad[1] - quad[0]) / max(1, np.linalg.norm(quad[1] - quad[0]))
    return quad + np.outer([-left, right, right, -left], along)


def crop(pixels: np.ndarray, quad: np.ndarray) -> np.ndarray:
    width, height = np.maximum(np.linalg.norm(quad[[1, 3]] - quad[0], axis=1), 1)
    # Warping only samples, so tall print is cut at its own size and the engine shrinks it.
    scale = max(1, CROP_HEIGHT / height)
    size = round(width * scale), round(height * scale)
    target = quad_of((0, 0, *size)) - 0.5
    matrix = cv2.getPerspectiveTransform(quad.astype(np.float32), target.astype(np.float32))
    return cv2.warpPerspective(pixels, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


_DETECTION_SIDE = 1400
# Up to this many degrees the detector's boxes follow the lines. Past it, it looks again at the level page.
_TOLERATED_SKEW = 1.5
_SURELY_UPRIGHT = 0.9


@dataclass(frozen=True, slots=True)
class LevelPage:
    """`quads` lie around the text of `pixels`. The 2x3 matrix takes a point there back to `original`."""

    pixels: np.ndarray
    quads: list[np.ndarray]
    original: np.ndarray
    to_original: np.ndarray

    def crop(self, quad: np.ndarray) -> np.ndarray:
        # From the original, since each resampling blurs small print.
        return crop(self.original, moved(quad, self.to_original))


def level_page(original: np.ndarray, engine: Engine) -> LevelPage:
    quads = _detect(original, engine)
    angle = _text_angle(quads)
    if len(quads) and _is_upside_down(original, quads, angle, engine):
        angle += 180
    pixels, to_level = _rotated(original, angle)
    quads = _detect(pixels, engine) if abs(angle) > _TOLERATED_SKEW else moved(quads, to_level)
    return LevelPage(pixels, join_overlapping(quads), original, cv2.invertAffineTransform(to_level))


def _detect(pixels: np.ndarray, engine: Engine) -> np.ndarray:
    height, width = pixels.shape[:2]
    scale = min(1, _DETECTION_SIDE / max(height, width))
    if min(height, width) * scale < 8:
        return np.zeros((0, 4, 2), np.float32)
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    # Detectors enlarge an image until its short side is long enough, which is ruinous for a strip.
    below, beside = (max(0, _DETECTION_SIDE // 2 - side) for side in small.shape[:2])
    padded = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=_paper(small))
    return engine.detect(padded) / scale


def _paper(pixels: np.ndarray) -> list[float]:
    return np.median(pixels[::8, ::8], axis=(0, 1)).tolist()


def _text_angle(quads: np.ndarray) -> float:
    """Degrees clockwise, from -45 to 135: the median slope of the lines, the long ones counting most."""
    if not len(quads):
        return 0.0
    sides = long_sides(quads)
    angles = (np.degrees(np.arctan2(sides[:, 1], sides[:, 0])) + 45) % 180 - 45
    return float(np.quantile(angles, 0.5, weights=np.linalg.norm(sides, axis=1), method="inverted_cdf"))


def _is_upside_down(pixels: np.ndarray, quads: np.ndarray, angle: float, engine: Engine) -> bool:
    """Reads the start of a few long lines both ways up."""
    turn = cv2.getRotationMatrix2D((0, 0), angle, 1)
    back = cv2.invertAffineTransform(turn)
    longest = np.argsort(-np.linalg.norm(long_sides(quads), axis=1))[:12:3]
    lines = (moved(from_top_left(quad), back) for quad in moved(quads[longest], turn))
    crops = [crop(pixels, quad) for quad in lines]
    crops = [crop[:, : 8 * len(crop)] for crop in crops]
    upright = fmean(engine.recognise(crop).confidence for crop in crops)
    if upright >= _SURELY_UPRIGHT:
        return False
    return fmean(engine.recognise(cv2.flip(crop, -1)).confidence for crop in crops) > upright


def _rotated(pixels: np.ndarray, angle: float) -> tuple[np.ndarray, np.ndarray]:
    height, width = pixels.shape[:2]
    matrix = cv2.getRotationMatrix2D((0, 0), angle, 1)
    corners = moved(quad_of((0, 0, width, height)), matrix)
    matrix[:, 2] -= corners.min(axis=0)
    size = np.ptp(corners, axis=0).round().astype(int).tolist()
    return cv2.warpAffine(pixels, matrix, size, flags=cv2.INTER_CUBIC, borderValue=_paper(pixels)), matrix
