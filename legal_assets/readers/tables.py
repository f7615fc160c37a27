"""Telling a table of data from one that only places text on the page, in HTML and DOCX."""

from collections.abc import Sequence

from legal_assets.core.located import Line
from legal_assets.readers.cues import ARTICLE, EPIGRAPH

Cell = Sequence[Line]

_ARTICLE_LENGTH = 60


def is_data_table(rows: Sequence[Sequence[Cell]]) -> bool:
    """Data has several rows of several cells. A table that frames the act, or another table, is layout."""
    filled = [[cell for cell in row if cell] for row in rows]
    wide_rows = sum(len(row) > 1 for row in filled)
    if wide_rows < 2 and not (len(filled) == 1 and len(filled[0]) > 2):
        return False
    cells = [cell for row in filled for cell in row]
    if any(line.in_table for cell in cells for line in cell):
        return False
    if any(sum(_is_article(line) for line in cell) > 1 for cell in cells):
        return False
    # An act typed into a grid has its articles alone on their rows, or its epigraph on the first.
    alone = [row[0][0] for row in filled if len(row) == 1]
    framed = wide_rows < 4 and any(EPIGRAPH.match(cell[0].text) and cell[0].text.isupper() for cell in cells)
    return not framed and sum(map(_is_article, alone)) < wide_rows


def _is_article(line: Line) -> bool:
    return len(line.text) > _ARTICLE_LENGTH and bool(ARTICLE.match(line.text))
