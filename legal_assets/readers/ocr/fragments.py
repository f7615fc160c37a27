"""Pixels to fragments of text, on a page that is first set upright and level."""

from dataclasses import dataclass
from statistics import fmean

import cv2
import numpy as np

from legal_assets.core.located import Box
from legal_assets.readers.ocr.engines import Engine, Recognition

_DETECTION_SIDE = 1400
_CROP_HEIGHT = 48
# Up to this many degrees the detector's boxes follow the lines. Past it, it looks again at the level page.
_TOLERATED_SKEW = 1.0
_SURELY_UPRIGHT = 0.9
# Below these are crests, signatures and specks.
_LEAST_CONFIDENCE = 0.5
_LEAST_SHORT_CONFIDENCE = 0.7


@dataclass(frozen=True, slots=True)
class Fragment:
    """A stretch of one printed line. `box` is on the level page."""

    box: Box
    text: str
    certainty: tuple[float, ...]
    sideways: bool = False

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]

    @property
    def middle(self) -> float:
        return (self.box[1] + self.box[3]) / 2


@dataclass(frozen=True, slots=True)
class LevelPage:
    """`to_original` is the 2x3 matrix that takes a point of `pixels` back to the page as it was scanned."""

    pixels: np.ndarray
    to_original: np.ndarray
    fragments: list[Fragment]


def read_fragments(original: np.ndarray, engine: Engine) -> LevelPage:
    quads = _detect(original, engine)
    angle = _text_angle(quads)
    if _is_upside_down(original, quads, angle, engine):
        angle += 180
    pixels, to_level = _rotated(original, angle)
    if abs(angle) > _TOLERATED_SKEW:
        quads = _detect(pixels, engine)
    else:
        quads = _moved(quads, to_level)
    to_original = cv2.invertAffineTransform(to_level)
    fragments = (_read(original, quad, to_original, engine) for quad in _join_overlapping(quads))
    return LevelPage(pixels, to_original, [fragment for fragment in fragments if fragment])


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


def _long_sides(quads: np.ndarray) -> np.ndarray:
    across = (quads[:, 1] - quads[:, 0] + quads[:, 2] - quads[:, 3]) / 2
    down = (quads[:, 3] - quads[:, 0] + quads[:, 2] - quads[:, 1]) / 2
    wide = np.linalg.norm(across, axis=1) >= np.linalg.norm(down, axis=1)
    return np.where(wide[:, np.newaxis], across, down)


def _text_angle(quads: np.ndarray) -> float:
    """Degrees clockwise, from -45 to 135: the median slope of the lines, the long ones counting most."""
    if not len(quads):
        return 0.0
    sides = _long_sides(quads)
    angles = (np.degrees(np.arctan2(sides[:, 1], sides[:, 0])) + 45) % 180 - 45
    return float(np.quantile(angles, 0.5, weights=np.linalg.norm(sides, axis=1), method="inverted_cdf"))


def _is_upside_down(pixels: np.ndarray, quads: np.ndarray, angle: float, engine: Engine) -> bool:
    """Reads the start of a few long lines both ways up."""
    turn = cv2.getRotationMatrix2D((0, 0), angle, 1)
    longest = np.argsort(-np.linalg.norm(_long_sides(quads), axis=1))[:12:3]
    level = (_from_top_left(quad) for quad in _moved(quads[longest], turn))
    back = cv2.invertAffineTransform(turn)
    crops = [_crop(pixels, _moved(quad, back))[:, : 8 * _CROP_HEIGHT] for quad in level]
    if not crops:
        return False
    upright = fmean(engine.recognise(crop).confidence for crop in crops)
    if upright >= _SURELY_UPRIGHT:
        return False
    return fmean(engine.recognise(cv2.flip(crop, -1)).confidence for crop in crops) > upright


def _rotated(pixels: np.ndarray, angle: float) -> tuple[np.ndarray, np.ndarray]:
    height, width = pixels.shape[:2]
    matrix = cv2.getRotationMatrix2D((0, 0), angle, 1)
    corners = _moved(np.array([(0, 0), (width, 0), (width, height), (0, height)]), matrix)
    matrix[:, 2] -= corners.min(axis=0)
    size = np.ptp(corners, axis=0).round().astype(int).tolist()
    return cv2.warpAffine(pixels, matrix, size, flags=cv2.INTER_CUBIC, borderValue=_paper(pixels)), matrix


def _moved(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return points @ matrix[:, :2].T + matrix[:, 2]


def _from_top_left(quad: np.ndarray) -> np.ndarray:
    return np.roll(quad, -quad.sum(axis=1).argmin(), axis=0)


def _box(quad: np.ndarray) -> Box:
    """Through the middle of each side, so that a line's leftover slope does not make it taller."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = quad.tolist()
    return (x0 + x3) / 2, (y0 + y1) / 2, (x1 + x2) / 2, (y2 + y3) / 2


def _join_overlapping(quads: np.ndarray) -> list[np.ndarray]:
    """Two boxes that overlap along a line would both read the letters that they share."""
    joined: list[np.ndarray] = []
    for quad in sorted(map(_from_top_left, quads), key=lambda quad: quad[0, 0]):
        x0, y0, x1, y1 = _box(quad)
        for index, earlier in enumerate(joined):
            _, top, right, bottom = _box(earlier)
            shared = min(y1, bottom) - max(y0, top)
            if x0 + 0.1 * shared < right < x1 and shared > 0.6 * max(y1 - y0, bottom - top):
                left, top, bottom = earlier[0, 0], min(top, y0), max(bottom, y1)
                joined[index] = np.array([(left, top), (x1, top), (x1, bottom), (left, bottom)])
                break
        else:
            joined.append(quad)
    return joined


def _crop(pixels: np.ndarray, quad: np.ndarray) -> np.ndarray:
    width, height = np.maximum(np.linalg.norm(quad[[1, 3]] - quad[0], axis=1), 1)
    # Warping only samples, so tall print is cut at its own size and the engine shrinks it.
    scale = max(1, _CROP_HEIGHT / height)
    width, height = round(width * scale), round(height * scale)
    target = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    matrix = cv2.getPerspectiveTransform(quad.astype(np.float32), target - 0.5)
    return cv2.warpPerspective(
        pixels, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def _read(original: np.ndarray, quad: np.ndarray, to_original: np.ndarray, engine: Engine) -> Fragment | None:
    x0, y0, x1, y1 = box = _box(quad)
    # Notes along the margin run either up or down.
    sideways = y1 - y0 > 2.5 * (x1 - x0)
    corners = _moved(quad, to_original)
    crops = [_crop(original, np.roll(corners, turns, axis=0)) for turns in ((1, 3) if sideways else (0,))]
    best = max(map(engine.recognise, crops), key=lambda found: found.confidence)
    return Fragment(box, best.text, best.certainty, sideways) if _is_text(best) else None


def _is_text(found: Recognition) -> bool:
    short = len(found.text.strip()) <= 3
    return found.confidence >= (_LEAST_SHORT_CONFIDENCE if short else _LEAST_CONFIDENCE)
