"""Page geometry on plain lines with regions, so that a text layer and OCR share it."""

from legal_assets.core.located import Line
from legal_assets.readers.layout.columns import arrange
from legal_assets.readers.layout.paragraphs import mark_paragraphs

__all__ = ["reading_order"]


def reading_order(lines: list[Line]) -> list[Line]:
    """One page's boxes as printed lines, column by column, with `starts_paragraph` and `set_off` filled in.

    Every line needs a region, on an upright page. Boxes that share a row of a column are joined, and keep
    their struck ranges, flags and lowest confidence.
    """
    columns = arrange(lines)
    mark_paragraphs(columns)
    return [line for column in columns for line in column]
