"""A page has thousands of glyphs in a few hundred shapes, so most of what is known is asked once of each."""

from typing import Any

import numpy as np
from pypdfium2 import PdfTextPage, raw

from legal_assets.readers.pdf.fonts import Codes, Fonts, is_blank, is_combining
from legal_assets.readers.pdf.native import Addresses, Flags, Floats, Indices, always, returned, written

# In ems.
_MOST_OVERHANG = 0.3
_THINNEST_INK = 0.01
_LEAST_DIAGONAL = np.radians(15)
# Odd numbers, to mix a glyph's traits into one key.
_MIXERS = np.array([pow(0x9E3779B97F4A7C15, power, 1 << 64) for power in range(1, 6)], np.uint64)


class Shapes:
    """Glyphs have one shape when they have one letter and the same box about their origin.

    Each array but `of_glyph` has an entry for each shape. Lengths are in points, in the page's own space.
    """

    def __init__(
        self,
        layer: PdfTextPage,
        places: Indices,
        owners: Addresses,
        codes: Codes,
        origins: Floats,
        boxes: Floats,
    ) -> None:
        """`places` are the glyphs' own in the text page, and `boxes` those of their advance and font."""
        offsets = np.rint((boxes - np.tile(origins, 2)) * 100)
        keys = np.column_stack((codes, offsets)).astype(np.int64).view(np.uint64) @ _MIXERS
        _, self.samples, self.of_glyph = np.unique(keys, return_index=True, return_inverse=True)
        self.fonts = fonts = Fonts(owners[self.samples], self.of_glyph)
        asked: tuple[Any, ...] = always(layer.raw), places[self.samples].tolist()
        shared = np.diff(origins[:, 0] + origins[:, 1], prepend=np.inf, append=-np.inf) == 0
        in_ligature = shared[self.samples] | shared[self.samples + 1]
        codes, origins, boxes = codes[self.samples], origins[self.samples], boxes[self.samples]

        self.unmapped: Flags = returned(raw.FPDFText_HasUnicodeMapError, *asked) == 1
        # PDFium gives the hyphen that ends a line another code.
        self.hyphen: Flags = returned(raw.FPDFText_IsHyphen, *asked) == 1
        inked = written(raw.FPDFText_GetCharBox, *asked)[:, [0, 3, 1, 2]]
        self.ink_only: Flags = (boxes == inked).all(axis=1)

        a, b, c, d, _, _ = written(raw.FPDFText_GetMatrix, *asked).T * returned(
            raw.FPDFText_GetFontSize, *asked
        )
        angles, em_width = np.arctan2(b, a), np.hypot(a, b).clip(1e-6)
        quarters = np.rint(angles / (np.pi / 2)) * (np.pi / 2)
        self.diagonal: Flags = np.abs(angles - quarters) > _LEAST_DIAGONAL
        # One step along the nearest side of the page to the way that the text runs.
        self.ways: Floats = np.rint(np.column_stack((np.cos(quarters), np.sin(quarters))))

        ends, ink_ends = reach(boxes, origins, self.ways), reach(inked, origins, self.ways)
        # An italic "f" leans out over the space after it, and takes its box along.
        leaning = np.flatnonzero((ends == ink_ends) & ~in_ligature)
        advances = fonts.advances(self.samples[leaning], codes[leaning]) * em_width[leaning]
        near = np.abs(ends[leaning] - advances) < np.minimum(_MOST_OVERHANG * em_width[leaning], advances)
        ends[leaning[near]] = advances[near]
        self.ems = fonts.ems(self.samples, np.abs(a * d - b * c) / em_width, ends)
        has_ink = np.abs(inked[:, 2:] - inked[:, :2]).min(axis=1) > _THINNEST_INK * self.ems
        # Those that give letters, and draw none of them.
        lettered, inking = self.samples[~is_blank(codes)], self.samples[has_ink]
        self.inkless_fonts = np.setdiff1d(fonts.addresses(lettered), fonts.addresses(inking))
        # From the origin. A combining accent has no advance, and is where its ink is.
        self.starts = np.where(is_combining(codes), -reach(inked, origins, -self.ways), 0)
        self.ends = np.where(is_combining(codes), ink_ends, ends)


def reach(boxes: Floats, origins: Floats, ways: Floats) -> Floats:
    """How far each box goes from the origin, the way that the text runs."""
    return np.maximum(*(((corner - origins) * ways).sum(axis=1) for corner in (boxes[:, :2], boxes[:, 2:])))
