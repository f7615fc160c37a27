"""What is laid over a page: strike-outs, and the fields, stamps and notes that show as part of it."""

import ctypes
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
from pypdfium2 import PdfDocument, PdfPage, raw

from legal_assets.core.located import Box
from legal_assets.readers.pdf.drawing import as_shown, moved
from legal_assets.readers.pdf.native import always, pointers, returned


def strike_outs(page: PdfPage) -> list[Box]:
    """As the rules that a viewer draws for them."""
    rules = []
    for annotation in _shown(page):
        if raw.FPDFAnnot_GetSubtype(annotation) != raw.FPDF_ANNOT_STRIKEOUT:
            continue
        for left, bottom, right, top in _areas(annotation):
            x, y = (left + right) / 2, (bottom + top) / 2
            sideways = top - bottom > right - left and page.get_rotation() % 180
            ends = [(x, top), (x, bottom)] if sideways else [(left, y), (right, y)]
            xs, ys = moved(np.array(ends), as_shown(page)).T.tolist()
            rules.append((min(xs), min(ys), max(xs), max(ys)))
    return rules


@contextmanager
def appearances(pdf: PdfDocument, number: int, page: PdfPage) -> Iterator[PdfPage | None]:
    """A page with nothing on it but what this one's annotations draw. It spoils the page, in memory."""
    if not _flatten(page):
        yield None
        return
    with closing(pdf[number - 1]) as flat:
        # The page's own objects are not read here, since flattening loses the fonts that it inherits.
        own = returned(raw.FPDFPage_GetObject, always(flat.raw), range(raw.FPDFPage_CountObjects(flat) - 1))
        removed = returned(raw.FPDFPage_RemoveObject, always(flat.raw), pointers(own))
        for address in own[removed != 0].tolist():
            raw.FPDFPageObj_Destroy(ctypes.cast(address, raw.FPDF_PAGEOBJECT))
        last = raw.FPDFPage_GetObject(flat, 0)
        yield flat if raw.FPDFPageObj_GetType(last) == raw.FPDF_PAGEOBJ_FORM else None


def _flatten(page: PdfPage) -> bool:
    """Gather their appearances in a form that the page draws last, from its next loading."""
    normal = raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL
    # The length of an empty one is that of its terminator.
    if not any(raw.FPDFAnnot_GetAP(annotation, normal, None, 0) > 2 for annotation in _shown(page)):
        return False
    # Flattening would replace a box that the page inherits with a default one.
    box = page.get_bbox()
    page.set_mediabox(*box)
    page.set_cropbox(*box)
    return bool(raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS)


def _shown(page: PdfPage) -> Iterator[Any]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            if annotation and not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
                yield annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _areas(annotation: Any) -> Iterator[Box]:
    """One for each line that it strikes."""
    quad, whole = raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    count = raw.FPDFAnnot_CountAttachmentPoints(annotation)
    for index in range(count):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        yield min(xs), min(ys), max(xs), max(ys)
    if not count and raw.FPDFAnnot_GetRect(annotation, whole):
        yield whole.left, whole.bottom, whole.right, whole.top
