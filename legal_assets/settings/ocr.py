"""The `[ocr]` table."""

from legal_assets.settings.section import Section


class OcrSettings(Section):
    """Reading scanned pages."""
