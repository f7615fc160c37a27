"""The pages of a PDF or image as a person sees them: their size and their pixels."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from legal_assets.core.errors import InputError
from legal_assets.core.located import Box
from legal_assets.readers.encoding import read_head

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfDocument, PdfPage

Size = tuple[float, float]

# pdfium is not thread-safe, even across documents.
_PDFIUM = threading.RLock()
_IMAGE_FORMATS = ("PNG", "JPEG", "TIFF")


def is_pdf(path: Path) -> bool:
    head = read_head(path, 1024)
    return b"%PDF-" in head and not head.startswith((b"\x89PNG", b"\xff\xd8", b"II", b"MM"))


@contextmanager
def open_pdf(path: Path) -> Iterator["PdfDocument"]:
    """Holds the pdfium lock until the block ends, so do nothing slow inside it."""
    import pypdfium2

    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(path) as pdf:
                yield pdf
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise InputError("the PDF is encrypted: save a copy without the password") from error
            raise InputError("the PDF is damaged or truncated, and cannot be opened") from error


def pdf_page(pdf: "PdfDocument", number: int) -> "PdfPage":
    if not 1 <= number <= len(pdf):
        raise InputError(f"the file has no page {number}")
    return pdf[number - 1]


def render(page: "PdfPage", scale: float, box: Box | None = None) -> "Image":
    """`box` is the part to draw, in points from the top left. The whole page by default."""
    width, height = page.get_size()
    x0, y0, x1, y1 = box or (0, 0, width, height)
    bitmap = page.render(scale=scale, crop=(x0, height - y1, width - x1, y0))
    try:
        return bitmap.to_pil().convert("RGB")
    finally:
        bitmap.close()


@contextmanager
def open_image(path: Path, number: int = 1) -> Iterator["Image"]:
    """The image at that page, with only its header read."""
    from PIL import Image

    try:
        with warnings.catch_warnings():
            # The caller applies the user's own pixel limit.
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image = Image.open(path, formats=_IMAGE_FORMATS)
        with image:
            if not 1 <= number <= page_count(image):
                raise InputError(f"the file has no page {number}")
            image.seek(number - 1)
            yield image
    except Image.DecompressionBombError as error:
        raise InputError("the image is past the pixel limit: scan it at a lower resolution") from error
    except (OSError, EOFError, SyntaxError, ValueError, TypeError) as error:
        # Pillow's decoders raise all of these for damaged data.
        raise InputError("the image is truncated or damaged") from error


def page_count(image: "Image") -> int:
    # The further frames of a PNG or a phone's JPEG are animation or previews, never pages.
    return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def decode(image: "Image") -> "Image":
    """Upright by its EXIF tag, grey or RGB, and on white paper where it is transparent."""
    from PIL import Image, ImageOps

    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = image.convert("F")
        brightest = image.getextrema()[1]
        image = image.point(lambda value: value * (255 / (brightest or 1)))  # type: ignore[operator]
    elif image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert(
            "RGB"
        )
    return image.convert("L" if image.mode in ("1", "L", "F") else "RGB")


def check_pixels(size: Size, limit: int, page: int) -> None:
    width, height = size
    if width * height > limit:
        raise InputError(
            f"page {page} has {width:.0f} x {height:.0f} pixels, past the pixel limit of {limit:,} "
            "(ocr.max_pixels): scan it at a lower resolution"
        )
