"""The `[ocr]` table."""

from typing import Literal

from pydantic import Field

from legal_assets.settings.section import Section


class OcrSettings(Section):
    """Reading scanned pages."""

    # `auto` is EasyOCR where there is a GPU or its Portuguese weights, and RapidOCR otherwise.
    engine: Literal["auto", "easyocr", "rapidocr"] = "auto"
    min_confidence: float = Field(0.8, ge=0, le=1)
    # The default admits A3 at 600 dpi. Pillow itself refuses anything past the upper bound.
    max_pixels: int = Field(80_000_000, gt=0, le=175_000_000)
    # 0 uses every core.
    threads: int = Field(0, ge=0)
