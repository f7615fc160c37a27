"""Setting a page upright and level, and finding where its text is."""

from dataclasses import dataclass
from statistics import fmean

import cv2
import numpy as np

from legal_assets.readers.ocr import geometry
from legal_assets.readers.ocr.engines import Engine
from legal_assets.readers.ocr.geometry import moved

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
        return geometry.crop(self.original, moved(quad, self.to_original))


def level_page(original: np.ndarray, engine: Engine) -> LevelPage:
    quads = _detect(original, engine)
    angle = _text_angle(quads)
    if len(quads) and _is_upside_down(original, quads, angle, engine):
        angle += 180
    pixels, to_level = _rotated(original, angle)
    quads = _detect(pixels, engine) if abs(angle) > _TOLERATED_SKEW else moved(quads, to_level)
    return LevelPage(pixels, geometry.join_overlapping(quads), original, cv2.invertAffineTransform(to_level))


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
    sides = geometry.long_sides(quads)
    angles = (np.degrees(np.arctan2(sides[:, 1], sides[:, 0])) + 45) % 180 - 45
    return float(np.quantile(angles, 0.5, weights=np.linalg.norm(sides, axis=1), method="inverted_cdf"))


def _is_upside_down(pixels: np.ndarray, quads: np.ndarray, angle: float, engine: Engine) -> bool:
    """Reads the start of a few long lines both ways up."""
    turn = cv2.getRotationMatrix2D((0, 0), angle, 1)
    back = cv2.invertAffineTransform(turn)
    longest = np.argsort(-np.linalg.norm(geometry.long_sides(quads), axis=1))[:12:3]
    lines = (moved(geometry.from_top_left(quad), back) for quad in moved(quads[longest], turn))
    crops = [geometry.crop(pixels, quad) for quad in lines]
    crops = [crop[:, : 8 * len(crop)] for crop in crops]
    upright = fmean(engine.recognise(crop).confidence for crop in crops)
    if upright >= _SURELY_UPRIGHT:
        return False
    return fmean(engine.recognise(cv2.flip(crop, -1)).confidence for crop in crops) > upright


def _rotated(pixels: np.ndarray, angle: float) -> tuple[np.ndarray, np.ndarray]:
    height, width = pixels.shape[:2]
    matrix = cv2.getRotationMatrix2D((0, 0), angle, 1)
    corners = moved(geometry.quad_of((0, 0, width, height)), matrix)
    matrix[:, 2] -= corners.min(axis=0)
    size = np.ptp(corners, axis=0).round().astype(int).tolist()
    return cv2.warpAffine(pixels, matrix, size, flags=cv2.INTER_CUBIC, borderValue=_paper(pixels)), matrix
