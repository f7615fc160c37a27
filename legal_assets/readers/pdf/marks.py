"""What is drawn over the letters: accents set as glyphs of their own, and strike-out annotations."""

import ctypes
import mmap
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from legal_assets.core.errors import InputError
from legal_assets.core.located import Box
from legal_assets.readers.ocr.pages import open_pdf
from legal_assets.readers.pdf.decoding import DecodedPage

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

_COMBINING = {
    **dict.fromkeys("´ˊ\u0301", "\u0301"),
    **dict.fromkeys("`ˋ\u0300", "\u0300"),
    **dict.fromkeys("ˆ^\u0302", "\u0302"),
    **dict.fromkeys("˜~\u0303", "\u0303"),
    **dict.fromkeys("¨\u0308", "\u0308"),
    **dict.fromkeys("¸\u0327", "\u0327"),
}
# PDFium places a point on whole pixels, so the page is drawn this many times its size.
_ZOOM = 20


def join_accents(page: DecodedPage) -> None:
    """As TeX sets them. An accent belongs to the letter that it stands over, whichever is drawn first."""
    if _COMBINING.keys().isdisjoint(page.texts):
        return
    x0, y0, x1, y1 = page.corners.T
    x, y, widths, heights = (x0 + x1) / 2, (y0 + y1) / 2, np.abs(x1 - x0), np.abs(y1 - y0)
    kept = np.ones(len(page.texts), np.bool_)
    for at, accent in enumerate(page.texts):
        if accent not in _COMBINING:
            continue
        under = np.flatnonzero((np.abs(x - x[at]) <= widths / 2) & (np.abs(y - y[at]) < 1.2 * heights))
        # The next line's letter may be as near as its own, which is drawn beside it.
        for letter in sorted(under.tolist(), key=lambda other: abs(other - at)):
            whole = unicodedata.normalize("NFC", page.texts[letter].replace("ı", "i") + _COMBINING[accent])
            if len(whole) == 1 and whole.isalpha():
                page.texts[letter], kept[at] = whole, False
                break
    page.corners = page.corners[kept]
    page.texts, page.cells = ([one[at] for at in np.flatnonzero(kept)] for one in (page.texts, page.cells))


def strike_outs(path: Path) -> dict[int, list[Box]]:
    """By page, as the rules that a viewer draws for them."""
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        # An object stream is compressed, and may hide them.
        if data.find(b"/StrikeOut") < 0 and data.find(b"/ObjStm") < 0:
            return {}
    try:
        with open_pdf(path) as pdf:
            return {number: list(_strikes(page)) for number, page in enumerate(pdf, 1)}
    except InputError:
        return {}  # The reader of the glyphs says what is wrong with it.


def _strikes(page: "PdfPage") -> Iterator[Box]:
    from pypdfium2 import raw

    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT and not is_hidden:
            for left, bottom, right, top in _areas(annotation):
                (xa, ya), (xb, yb) = (_as_shown(page, x, (top + bottom) / 2) for x in (left, right))
                if top - bottom > right - left and page.get_rotation() % 180:
                    (xa, ya), (xb, yb) = (_as_shown(page, (left + right) / 2, y) for y in (top, bottom))
                yield min(xa, xb), min(ya, yb), max(xa, xb), max(ya, yb)
        raw.FPDFPage_CloseAnnot(annotation)
    page.close()


def _areas(annotation: Any) -> Iterator[Box]:
    """One for each line that it strikes."""
    from pypdfium2 import raw

    quad, whole = raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    count = raw.FPDFAnnot_CountAttachmentPoints(annotation)
    for index in range(count):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        yield min(xs), min(ys), max(xs), max(ys)
    if not count and raw.FPDFAnnot_GetRect(annotation, whole):
        yield whole.left, whole.bottom, whole.right, whole.top


def _as_shown(page: "PdfPage", x: float, y: float) -> tuple[float, float]:
    from pypdfium2 import raw

    width, height = (round(side * _ZOOM) for side in page.get_size())
    across, down = ctypes.c_int(), ctypes.c_int()
    raw.FPDF_PageToDevice(page, 0, 0, width, height, 0, x, y, across, down)
    return across.value / _ZOOM, down.value / _ZOOM
