"""Headings by their type: clearly larger than the text, or short and wholly bold."""

from itertools import pairwise

from legal_assets.core.located import Line
from legal_assets.readers.layout.rows import height, usual_height

_LONGEST_HEADING = 200


def mark_headings(lines: list[Line]) -> None:
    """Wholly bold lines arrive with a level. This keeps it only on paragraphs that look like headings."""
    if not lines:
        return
    unit = usual_height([line for line in lines if len(line.text) > 40] or lines)
    bold_is_rare = sum(line.heading_level is not None for line in lines) <= 0.6 * len(lines)
    starts = [index for index, line in enumerate(lines) if not index or line.starts_paragraph is not False]
    for start, end in pairwise([*starts, len(lines)]):
        paragraph = lines[start:end]
        scale = min(map(height, paragraph)) / unit
        bold = bold_is_rare and all(line.heading_level for line in paragraph)
        level = 1 if scale >= 1.6 else 2 if scale >= 1.22 else paragraph[0].heading_level if bold else None
        text = " ".join(line.text for line in paragraph)
        if len(text) > _LONGEST_HEADING or text.endswith((";", ",")) or paragraph[0].in_table:
            level = None
        for line in paragraph:
            line.heading_level = level
