"""Pictures and sound of a cited place, so that a lawyer can check it against the original."""

import io
import wave
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from legal_assets.core.errors import InputError
from legal_assets.core.located import Box, Region
from legal_assets.readers.ocr import pages
from legal_assets.readers.ocr.pages import Size

if TYPE_CHECKING:
    import numpy as np
    from PIL.Image import Image

_THUMBNAIL_SIZE = (720, 480)
_PAGE_SIZE = (1400, 2000)
_WAVEFORM_SIZE = (720, 96)
_BAR_WIDTH = 3
# The surroundings shown in a thumbnail, and the narrowest thumbnail, as shares of the page's width.
_SURROUNDINGS = 0.04
_NARROWEST = 0.5
_MARKER, _MARKER_EDGE, _INK = (255, 240, 150), (217, 119, 6), (30, 64, 120)
_CLIP_RATE = 22_050
_LONGEST_CLIP_S = 600


def thumbnail(path: Path, region: Region) -> bytes:
    """A JPEG of the region and a little around it, highlighted."""
    width, height = region.page_size
    x0, y0, x1, y1 = region.bbox
    down = _SURROUNDINGS * width
    across = max(down, (_NARROWEST * width - (x1 - x0)) / 2)
    left, right = max(0, x0 - across) / width, min(width, x1 + across) / width
    top, bottom = max(0, y0 - down) / height, min(height, y1 + down) / height
    if left >= right or top >= bottom:
        raise InputError(f"the box lies outside page {region.page}")
    return _picture(path, region.page, (left, top, right, bottom), _THUMBNAIL_SIZE, [region])


def page_image(path: Path, page: int, highlights: Sequence[Region]) -> bytes:
    """A JPEG of the whole page, with those of the highlights that are on it."""
    return _picture(
        path, page, (0, 0, 1, 1), _PAGE_SIZE, [region for region in highlights if region.page == page]
    )


def waveform(path: Path, start_s: float, end_s: float) -> bytes:
    """A PNG of the loudness of that stretch."""
    import numpy as np
    from PIL import Image, ImageDraw

    width, height = _WAVEFORM_SIZE
    samples = _sound(path, start_s, end_s, 8000)
    # The deviation, since cheap microphones add a constant offset that would flatten the picture.
    levels = np.array(
        [part.std() if len(part) else 0 for part in np.array_split(samples, width // _BAR_WIDTH)]
    )
    picture = Image.new("RGB", _WAVEFORM_SIZE, "white")
    pen = ImageDraw.Draw(picture)
    for bar, reach in enumerate(levels / max(levels.max(), 0.003) * (height / 2 - 4)):
        left = bar * _BAR_WIDTH
        pen.rectangle((left, height / 2 - reach, left + _BAR_WIDTH - 2, height / 2 + reach), _INK)
    return _encoded(picture, "PNG")


def audio_clip(path: Path, start_s: float, end_s: float) -> bytes:
    """That stretch as a mono WAV, ten minutes at most."""
    samples = _sound(path, start_s, end_s, _CLIP_RATE)
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as clip:
        clip.setparams((1, 2, _CLIP_RATE, 0, "NONE", ""))
        clip.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return buffer.getvalue()


def _sound(path: Path, start_s: float, end_s: float, rate: int) -> "np.ndarray":
    from legal_assets.readers.asr.audio import read_samples

    start_s = max(0.0, start_s)
    samples = read_samples(path, start_s, min(end_s, start_s + _LONGEST_CLIP_S), rate)
    if not len(samples):
        raise InputError(f"the recording has no sound from {start_s:g} s to {end_s:g} s")
    return samples


def _picture(path: Path, page: int, view: Box, limit: Size, highlights: Sequence[Region]) -> bytes:
    """`view` is the part of the page to show, in shares of its width and height."""
    from PIL import Image, ImageChops, ImageDraw

    picture = (_pdf_view if pages.is_pdf(path) else _image_view)(path, page, view, limit)
    # Multiplied in, as by a marker pen: the print stays black, and overlapping boxes look like one.
    marker = Image.new("RGB", picture.size, "white")
    pen = ImageDraw.Draw(marker)
    boxes = [_placed(region, view, picture.size) for region in highlights]
    for x0, y0, x1, y1 in boxes:
        pen.rectangle((x0 - 3, y0 - 3, x1 + 3, y1 + 3), _MARKER_EDGE)
    for x0, y0, x1, y1 in boxes:
        pen.rectangle((x0 - 1, y0 - 1, x1 + 1, y1 + 1), _MARKER)
    return _encoded(ImageChops.multiply(picture, marker), "JPEG")


def _pdf_view(path: Path, number: int, view: Box, limit: Size) -> "Image":
    with pages.open_pdf(path) as pdf:
        page = pages.pdf_page(pdf, number)
        box = _scaled(view, page.get_size())
        return pages.render(page, _scale_to_fit(box, limit), box)


def _image_view(path: Path, number: int, view: Box, limit: Size) -> "Image":
    from PIL import Image

    with pages.open_image(path, number) as stored:
        # A JPEG can be decoded at a half or a quarter of its size, which is that much faster.
        side = min(stored.size)
        needed = round(side * _scale_to_fit(_scaled(view, (side, side)), limit))
        stored.draft(None, (needed, needed))
        image = pages.decode(stored)
    x0, y0, x1, y1 = box = _scaled(view, image.size)
    scale = _scale_to_fit(box, limit)
    size = max(1, round((x1 - x0) * scale)), max(1, round((y1 - y0) * scale))
    return image.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=2).convert("RGB")


def _scaled(view: Box, size: Size) -> Box:
    return view[0] * size[0], view[1] * size[1], view[2] * size[0], view[3] * size[1]


def _scale_to_fit(box: Box, limit: Size) -> float:
    return min(limit[0] / (box[2] - box[0]), limit[1] / (box[3] - box[1]))


def _placed(region: Region, view: Box, size: Size) -> Box:
    x0, y0, x1, y1 = _scaled(region.bbox, (1 / region.page_size[0], 1 / region.page_size[1]))
    left, top, right, bottom = view
    return _scaled(
        (x0 - left, y0 - top, x1 - left, y1 - top), (size[0] / (right - left), size[1] / (bottom - top))
    )


def _encoded(picture: "Image", kind: str) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, kind, quality=80)
    return buffer.getvalue()
