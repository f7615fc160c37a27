"""Accents that are set as glyphs of their own."""

import re
import unicodedata

import numpy as np

from legal_assets.readers.pdf.decoding import DecodedPage
from legal_assets.readers.pdf.fonts import ACCENTS

_ACCENT = re.compile(f"[{re.escape(''.join(ACCENTS))}]")


def join_accents(page: DecodedPage) -> None:
    """As TeX sets them. An accent belongs to the letter that it stands over, whichever is drawn first."""
    if not _ACCENT.search(page.texts):
        return
    x0, y0, x1, y1 = page.corners.T
    x, y, widths, heights = (x0 + x1) / 2, (y0 + y1) / 2, np.abs(x1 - x0), np.abs(y1 - y0)
    letters, after_space = list(page.texts), page.cells["after_space"]
    kept = np.ones(len(letters), np.bool_)
    for accent in _ACCENT.finditer(page.texts):
        at = accent.start()
        under = np.flatnonzero((np.abs(x - x[at]) <= widths / 2) & (np.abs(y - y[at]) < 0.6 * heights))
        for letter in sorted(under.tolist(), key=lambda other: abs(other - at)):
            whole = unicodedata.normalize("NFC", letters[letter].replace("ı", "i") + ACCENTS[accent[0]])
            if len(whole) == 1 and whole.isalpha():
                letters[letter], letters[at], kept[at] = whole, "", False
                after_space[at + 1 : at + 2] |= after_space[at]
                break
    page.texts, page.corners, page.cells = "".join(letters), page.corners[kept], page.cells[kept]
