"""Quadrilaterals around text: turning them, joining them and cutting them out of the page.

A quad is a (4, 2) array of corners, clockwise from the top left.
"""

from collections.abc import Iterable

import cv2
import numpy as np

from legal_assets.core.located import Box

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
