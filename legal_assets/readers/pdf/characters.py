"""A page's glyphs as drawn and in the order of drawing, from PDFium's text page, less all that it infers."""

import ctypes
from collections.abc import Callable
from contextlib import closing

import numpy as np
from pypdfium2 import PdfPage, PdfTextPage, raw

from legal_assets.readers.pdf.drawing import Drawing, as_shown, moved
from legal_assets.readers.pdf.fonts import ACCENTS, Codes, are_bold, fonts_of, is_blank, is_combining
from legal_assets.readers.pdf.native import Flags, Floats, Indices, always, returned, written
from legal_assets.readers.pdf.shapes import Shapes, reach

TRAITS = np.dtype([(name, np.bool_) for name in ("after_space", "bold", "diagonal", "clipped")])

# A glyph's box is one em high. What fonts say of their own height ranges from 0.6 to 1.4 of it.
_ASCENT, _DESCENT = 0.79, 0.21
# In ems, from one glyph's origin to the next.
_LONGEST_STEP = 1.4
# In points. With no width at all, a box would not show which way its glyph runs.
_NARROWEST = 0.001
# What stands in a page's text for a hyphen that ends a line, and for a glyph with no code.
_PLACEHOLDER = 0xFFFE


class Characters:
    """`codes`, `corners` and `traits` have an entry for each letter, also of a ligature, and for no blank."""

    def __init__(self, page: PdfPage, layer: PdfTextPage) -> None:
        owners = returned(raw.FPDFText_GetTextObject, always(layer.raw), range(layer.count_chars()))
        self.drawing, self._layer, self._matrix = Drawing(page, owners), layer, as_shown(page)
        # PDFium sorts the objects of a line from left to right, and adds spaces and line breaks of its own.
        drawn = np.flatnonzero(owners)
        ranks = self.drawing.ranks(owners[drawn])
        order = np.argsort(ranks, kind="stable")
        self._places, self._ranks = drawn[order], ranks[order]
        codes, places = _codes(layer)[self._places], self._places.tolist()
        self._origins = written(raw.FPDFText_GetCharOrigin, always(layer.raw), places)
        boxes = written(raw.FPDFText_GetLooseCharBox, always(layer.raw), places)
        shapes = Shapes(layer, self._places, owners[self._places], codes, self._origins, boxes)
        shape, fonts = shapes.of_glyph, shapes.fonts
        self._inkless = shapes.inkless_fonts
        self._ways, self._starts, self._ends = shapes.ways[shape], shapes.starts[shape], shapes.ends[shape]
        codes[shapes.hyphen[shape]] = ord("-")
        codes = fonts.legible(codes, shapes.unmapped[shape])
        self._set_ligatures(codes, boxes)

        # The text objects that gave no glyph. Nearly all are a space, which has no ink.
        self._silent = self.drawing.kinds == raw.FPDF_PAGEOBJ_TEXT
        self._silent[self._ranks] = False
        replaced = shapes.ink_only.copy()
        replaced[replaced] = list(map(self.drawing.replacement, self._ranks[shapes.samples[replaced]]))
        self._set_replacements(np.unique(self._ranks[replaced[shape]]), codes)
        blank = is_blank(codes)
        typed = blank & ((boxes[:, 0] != boxes[:, 2]) | (boxes[:, 1] != boxes[:, 3]))
        spaces_so_far = np.cumsum(typed) + np.cumsum(self._silent)[self._ranks]

        kept, ems = np.flatnonzero(~blank), shapes.ems[shape]
        self.codes, self.corners = codes[kept], self._corners(ems)[kept]
        self.traits = np.empty(len(kept), TRAITS)
        self.traits["after_space"] = np.diff(spaces_so_far[kept], prepend=0) > 0
        self.traits["diagonal"] = shapes.diagonal[shape[kept]]
        ranks, opens = self._ranks[kept], _opens_stretch(self._origins[kept], self._ways[kept], ems[kept])
        self.traits["bold"] = _by_stretch(lambda some: are_bold(self.drawing.objects[ranks[some]]), opens)
        self.traits["clipped"] = _by_stretch(lambda some: self._are_clipped(some, ranks[some]), opens)

    def reveal(self) -> bool:
        """Change, in memory, the objects whose glyphs PDFium may have left out. False if there are none."""
        silent = np.flatnonzero(self._silent)
        bounds = self.drawing.bounds(silent)
        inked = (bounds[:, :2] != bounds[:, 2:]).all(axis=1)
        # A letter by itself passes for a space in a font that draws nothing, as that of an OCR layer may.
        unseen = ~inked & bool(len(self._inkless) or not len(self.codes))
        if len(self.codes):
            unseen[unseen] = np.isin(fonts_of(self.drawing.objects[silent[unseen]]), self._inkless)
        self.drawing.outline(silent[unseen])
        # InDesign covers a dotted line with an ActualText that is no text.
        return self.drawing.drop_replacements(silent[inked]) or bool(unseen.any())

    def _are_clipped(self, letters: Indices, ranks: Indices) -> Flags:
        """Browsers draw the line at a page break on both pages, and clip one of them away."""
        x, y = ((self.corners[letters, :2] + self.corners[letters, 2:]) / 2).T
        left, top, right, bottom = self.drawing.clips(ranks).T
        return (x < left - 2) | (x > right + 2) | (y < top) | (y > bottom)

    def _set_ligatures(self, codes: Codes, boxes: Floats) -> None:
        """Its letters come with one box. The first takes it, and the rest follow at its end."""
        same = (self._origins[1:, 0] == self._origins[:-1, 0]) & (np.diff(self._ranks) == 0)
        for at in (np.flatnonzero(same) + 1).tolist():
            if chr(codes[at]) not in ACCENTS and (boxes[at] == boxes[at - 1]).all():
                self._starts[at] = self._ends[at] = self._ends[at - 1]

    def _set_replacements(self, ranks: Indices, codes: Codes) -> None:
        """PDFium sets an ActualText in the first of the objects that it covers, and outside their form."""
        for rank in ranks.tolist():
            end, mark = rank + 1, self.drawing.replacement(rank)
            while mark and self._silent[end : end + 1].any() and self.drawing.replacement(end) == mark:
                end += 1
            self._silent[rank:end] = False
            letters = np.arange(*np.searchsorted(self._ranks, (rank, rank + 1)))
            first = self._places[letters[:1]].tolist()
            self._origins[letters] = written(raw.FPDFText_GetMatrix, always(self._layer.raw), first)[:, 4:]
            origin, way = self._origins[letters[0]], self._ways[letters[0]]
            start, ahead = moved(np.array((origin, origin + way)), self._matrix)
            width = reach(self.drawing.bounds(np.arange(rank, end)), start, ahead - start).max()
            steps = np.cumsum(~is_combining(codes[letters])).clip(1)
            self._starts[letters], self._ends[letters] = np.array((steps - 1, steps)) * width / steps[-1]

    def _corners(self, ems: Floats) -> Floats:
        (x, y), (along_x, along_y) = self._origins.T, self._ways.T
        ends = np.maximum(self._ends, self._starts + _NARROWEST)
        points = [
            np.column_stack((x + along_x * along - along_y * up, y + along_y * along + along_x * up))
            for along, up in ((self._starts, -_DESCENT * ems), (ends, _ASCENT * ems))
        ]
        return np.hstack([moved(point, self._matrix) for point in points])


def read_characters(page: PdfPage) -> Characters:
    with closing(page.get_textpage()) as layer:
        characters = Characters(page, layer)
        if not characters.reveal():
            return characters
        with closing(page.get_textpage()) as revealed:
            letters, more = (np.count_nonzero(~is_blank(_codes(one))) for one in (layer, revealed))
            return Characters(page, revealed) if more > letters else characters


def _codes(layer: PdfTextPage) -> Codes:
    """From the page's text in one call, where that has one unit for each glyph."""
    count = layer.count_chars()
    units = np.zeros(count + 1, np.uint16)
    given = raw.FPDFText_GetText(layer, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort)))
    if given == count + 1 and not ((units >= 0xD800) & (units < 0xE000)).any():
        return np.where(units == _PLACEHOLDER, 0, units)[:count].astype(np.uint32)
    return returned(raw.FPDFText_GetUnicode, always(layer.raw), range(count)).astype(np.uint32)


def _opens_stretch(origins: Floats, ways: Floats, ems: Floats) -> Flags:
    """Which glyphs do not follow closely on the one before."""
    (dx, dy), (along_x, along_y) = np.diff(origins, axis=0, prepend=np.nan).T, ways.T
    along, across = (dx * along_x + dy * along_y) / ems, (dy * along_x - dx * along_y) / ems
    return ~((along >= 0) & (along < _LONGEST_STEP) & (np.abs(across) < 0.5))


def _by_stretch(test: Callable[[Indices], Flags], opens: Flags) -> Flags:
    """For a trait that counts only when a whole fragment has it. The first glyph speaks against the rest."""
    found = test(np.flatnonzero(opens))[np.cumsum(opens) - 1]
    if found.any():
        found[found] = test(np.flatnonzero(found))
    return found
