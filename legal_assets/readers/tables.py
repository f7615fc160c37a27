"""Tables in any markup: telling data from mere layout, and keeping each cell under its column."""

from collections.abc import Sequence
from typing import NamedTuple

from legal_assets.core.located import Line
from legal_assets.readers.cues import ARTICLE, EPIGRAPH
from legal_assets.readers.runs import aligned_row, table_row

Cell = Sequence[Line]

_ARTICLE_LENGTH = 60
_WIDEST_SPAN = 64
# A longer cell is a text that happens to stand beside several rows, and is given once.
_LONGEST_REPEAT = 300


class GridCell(NamedTuple):
    """With the number of rows and of columns that it spans."""

    lines: Cell
    down: int = 1
    across: int = 1


def table_lines(rows: Sequence[Sequence[GridCell]]) -> list[Line]:
    return list(filter(None, grid_rows(rows))) or [
        line for row in rows for cell in row for line in cell.lines
    ]


def grid_rows(rows: Sequence[Sequence[GridCell]]) -> list[Line | None]:
    """A line for each row, and none for a table that is layout. A cell is in every row that it spans."""
    placed: list[dict[int, Cell]] = []
    hanging: dict[int, tuple[GridCell, int]] = {}
    for at, row in enumerate(rows):
        hanging = {column: pair for column, pair in hanging.items() if pair[1] > at}
        cells = {column: _repeated(cell.lines) for column, (cell, _) in hanging.items()}
        column = 0
        for cell in row:
            while column in hanging:
                column += min(hanging[column][0].across, _WIDEST_SPAN)
            cells[column] = cell.lines
            if cell.down > 1:
                hanging[column] = (cell, at + cell.down)
            column += min(cell.across, _WIDEST_SPAN)
        placed.append(cells if any(cell.lines for cell in row) else {})
    if not is_data_table([[cells[column] for column in sorted(cells)] for cells in placed]):
        return []
    columns = sorted({column for cells in placed for column in cells if cells[column]})
    # Word processors split a column in two where borders miss by a hair. Then no row has them all.
    if not any(cells.keys() >= set(columns) for cells in placed):
        return [table_row(cells[column] for column in sorted(cells)) for cells in placed]
    return [aligned_row([cells.get(column, ()) for column in columns]) for cells in placed]


def _repeated(lines: Cell) -> Cell:
    return lines if sum(len(line.text) for line in lines) <= _LONGEST_REPEAT else ()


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
