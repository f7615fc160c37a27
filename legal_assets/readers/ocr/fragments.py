"""Reading the text of a level page, and looking twice where engines are known to slip."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from legal_assets.core.located import Box
from legal_assets.readers.ocr.engines import Engine, Recognition
from legal_assets.readers.ocr.levelling import LevelPage, box_of, on_one_line, quad_of, widened

# Below these are crests, signatures and specks.
_LEAST_CONFIDENCE = 0.5
_LEAST_SHORT_CONFIDENCE = 0.7
# With nothing beside it, an engine splits its confidence among these.
_RINGS = frozenset("0Oo")
_ONE_LETTER_WORDS = _RINGS | frozenset("AaÀàEeÉé")
_INCISO = re.compile(r" ?[IVXLl1|]{1,7}(?= ?[-–—.] )")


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


def read_fragments(page: LevelPage, engine: Engine) -> list[Fragment]:
    boxes = [box_of(quad) for quad in page.quads]
    fragments = []
    for quad, box in zip(page.quads, boxes, strict=True):
        # Notes along the margin run either up or down.
        sideways = box[3] - box[1] > 2.5 * (box[2] - box[0])
        if sideways:
            both_ways = (engine.recognise(page.crop(np.roll(quad, turns, axis=0))) for turns in (1, 3))
            found = max(both_ways, key=lambda found: found.confidence)
        else:
            found = _read_line(page.crop(widened(quad, boxes)), engine)
        if _is_text(found):
            fragments.append(Fragment(box, found.text, found.certainty, sideways))
    return [*fragments, *_lone_letters(page, fragments, engine)]


def _read_line(crop: np.ndarray, engine: Engine) -> Recognition:
    """In a long line the strokes of "III" run together, and would cite another inciso. Alone they do not."""
    line = engine.recognise(crop)
    if first := _INCISO.match(line.text):
        start = engine.recognise(crop[:, : 5 * len(crop)])
        if (second := _INCISO.match(start.text)) and len(second[0].strip()) > len(first[0].strip()):
            certainty = start.certainty[: second.end()] + line.certainty[first.end() :]
            return Recognition(second[0] + line.text[first.end() :], certainty)
    return line


def _is_text(found: Recognition) -> bool:
    text = found.text.strip()
    if len(text) > 3:
        return found.confidence >= _LEAST_CONFIDENCE
    return found.confidence >= _LEAST_SHORT_CONFIDENCE / (2 if text in _RINGS else 1)


def _lone_letters(page: LevelPage, fragments: Sequence[Fragment], engine: Engine) -> Iterator[Fragment]:
    """Detectors pass over "a", "e" and "o" in the wide gaps of a justified line."""
    for left in fragments:
        after = (f.box[0] for f in fragments if f.box[2] > left.box[2] and on_one_line(left.box, f.box))
        gap = (left.box[2], left.box[1], min(after, default=0), left.box[3])
        if left.height < gap[2] - gap[0] < 8 * left.height and (box := _letter_in(page.pixels, gap)):
            found = engine.recognise(page.crop(quad_of(box)))
            if found.text.strip() in _ONE_LETTER_WORDS and _is_text(found):
                yield Fragment(box, found.text, found.certainty)


def _letter_in(pixels: np.ndarray, gap: Box) -> Box | None:
    x0, y0, x1, y1 = (max(0, round(edge)) for edge in gap)
    grey = pixels[y0:y1, x0:x1].mean(axis=2)
    if not grey.size:
        return None
    ink = (grey < 0.6 * np.median(grey)).astype(np.uint8)
    line = y1 - y0
    for left, _, width, height, _ in cv2.connectedComponentsWithStats(ink)[2][1:].tolist():
        if 0.2 * line < width < line and 0.25 * line < height < 0.9 * line:
            return x0 + left - line / 4, y0, x0 + left + width + line / 4, y1
    return None
