"""What the fonts of a page tell of its glyphs: their weight, size and width, and which letters they are."""

import ctypes
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from pypdfium2 import raw

from legal_assets.readers.ocr.triage import FEWEST_JUDGED, is_garbled
from legal_assets.readers.pdf.native import (
    Addresses,
    Flags,
    Floats,
    Indices,
    always,
    of_each,
    pointers,
    returned,
    written,
)

Codes = NDArray[np.uint32]

# Each accent that may be set as a glyph of its own, and its combining form.
ACCENTS = {
    **dict.fromkeys("´ˊ\u0301", "\u0301"),
    **dict.fromkeys("`ˋ\u0300", "\u0300"),
    **dict.fromkeys("ˆ^\u0302", "\u0302"),
    **dict.fromkeys("˜~\u0303", "\u0303"),
    **dict.fromkeys("¨\u0308", "\u0308"),
    **dict.fromkeys("¸\u0327", "\u0327"),
}
# Word gives the signs of the Symbol font private codes: U+F000 plus their place in it. These are its halves.
_SYMBOL = {
    0xF020: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xF0A0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
}
_SIGNS = {start + at: ord(sign) for start, signs in _SYMBOL.items() for at, sign in enumerate(signs)}
# By code, up to the last that is blank and one more.
_BLANK = np.array([chr(code).isspace() for code in range(0x3002)])
_UNKNOWN = 0xFFFD
_LONGEST_NAME = 256


class Fonts:
    def __init__(self, samples: Addresses, sample_of_glyph: Indices) -> None:
        """`samples` are text objects, each standing for the glyphs that are like its own."""
        self._addresses, of_sample = np.unique(fonts_of(samples), return_inverse=True)
        self.of_glyph = of_sample[sample_of_glyph]
        self._names = list(map(_name, self._addresses.tolist()))

    def addresses(self, glyphs: Indices) -> Addresses:
        return self._addresses[self.of_glyph[glyphs]]

    def advances(self, glyphs: Indices, codes: Codes) -> Floats:
        """In ems."""
        fonts = pointers(self.addresses(glyphs))
        return written(raw.FPDFFont_GetGlyphWidth, fonts, codes.tolist(), repeat(ctypes.c_float(1)))[:, 0]

    def ems(self, glyphs: Indices, declared: Floats, widths: Floats) -> Floats:
        """A Type 3 font, which has no name, may count in pixels. Then its glyphs' widths tell its size."""
        ems = np.maximum(declared, 0.01)
        for font in (font for font, name in enumerate(self._names) if not name):
            own = self.of_glyph[glyphs] == font
            usual = np.median(widths[own] / ems[own])
            if usual > 0 and not 0.1 < usual < 1.5:
                ems[own] *= 2 * usual
        return ems

    def legible(self, codes: Codes, unmapped: Flags) -> Codes:
        """An `unmapped` glyph has only its number in the font, which in some fonts is the letter's own."""
        codes, unknown = _paired(codes), unmapped | (codes == 0)
        for font in (font for font, name in enumerate(self._names) if b"symbol" in name):
            own = self.of_glyph == font
            codes[own] = codes_of(text_of(codes[own]).translate(_SIGNS))
        for font in np.unique(self.of_glyph[unmapped]).tolist():
            own = unmapped & (self.of_glyph == font)
            printable = own & (codes & 0xFF7F >= ord(" ")) & (codes < 0xD800)
            text = text_of(codes[own])
            # A few letters cannot be judged. In a named font they are most likely symbols.
            is_likely = len(text.replace(" ", "")) >= FEWEST_JUDGED or not self._names[font]
            if is_likely and printable.sum() > 0.95 * len(text) and not is_garbled(text):
                unknown[own] = False
                codes[own & ~printable] = _UNKNOWN
        # A few glyphs with no letter are bullets and spaces. Many are text that cannot be read.
        codes[unknown] = _UNKNOWN if unknown.sum() > 0.2 * len(codes) else ord(" ")
        return codes


def fonts_of(objects: Addresses) -> Addresses:
    return of_each(raw.FPDFTextObj_GetFont, objects)


def are_bold(objects: Addresses) -> Flags:
    fonts, of_object = np.unique(fonts_of(objects), return_inverse=True)
    names = map(_name, fonts.tolist())
    return np.array([b"bold" in name or b"black" in name for name in names], np.bool_)[of_object]


def is_blank(codes: Codes) -> Flags:
    return _BLANK.take(codes, mode="clip")


def is_combining(codes: Codes) -> Flags:
    return (codes >= 0x300) & (codes < 0x370)


def text_of(codes: Codes) -> str:
    return codes.astype("<u4").tobytes().decode("utf-32-le", "replace")


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def _name(font: int) -> bytes:
    name = ctypes.create_string_buffer(_LONGEST_NAME)
    returned(raw.FPDFFont_GetBaseFontName, always(font), [name], [ctypes.c_size_t(len(name))])
    return name.value.lower()


def _paired(codes: Codes) -> Codes:
    """PDFium gives a letter past U+FFFF as two halves. The second becomes a mark that takes no room."""
    codes = codes.copy()
    halves = codes >> 10
    first = np.flatnonzero((halves[:-1] == 0xD800 >> 10) & (halves[1:] == 0xDC00 >> 10))
    codes[first] = 0x10000 + ((codes[first] & 0x3FF) << 10) + (codes[first + 1] & 0x3FF)
    codes[first + 1] = ord("\u200b")
    return codes
