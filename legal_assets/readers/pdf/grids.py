"""Ruled tables: the fragments between two rules become one line, cell after cell."""

from collections import defaultdict

from legal_assets.core.located import Line
from legal_assets.readers.cues import ARTICLE, LABEL
from legal_assets.readers.layout.rows import box, join_cell, placed
from legal_assets.readers.pdf.rules import Rules
from legal_assets.readers.runs import table_row

_MOST_LINES_IN_A_CELL = 40


def with_table_rows(fragments: list[Line], rules: Rules) -> list[Line]:
    """The fragments in their order, with those in each row of a table replaced by one line."""
    ruled: dict[int, dict[float, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for fragment in fragments:
        if cell := rules.cell(box(fragment)):
            ruled[cell[0]][cell[1]].append(fragment)

    rows = [(min(row), _cells(row)) for row in ruled.values()]
    # A gazette's framed columns are ruled too, but they hold whole articles.
    rows = [(left, cells) for left, cells in rows if all(map(_is_cell_sized, cells))]
    edges = [left for left, cells in rows if len(cells) > 1]
    # Provisions in a ruled box, each with its note beside it, are still provisions.
    provisions = sum(bool(LABEL.match(cells[0][0].text)) and len(cells) < 3 for _, cells in rows)
    if len(edges) < 2 or provisions > len(rows) / 2:
        return fragments

    row_of: dict[int, Line] = {}
    for left, cells in rows:
        if left >= min(edges):
            parts = [fragment for cell in cells for fragment in cell]
            row_of |= dict.fromkeys(map(id, parts), placed(table_row([join_cell(c)] for c in cells), parts))
    lines = (row_of.get(id(fragment), fragment) for fragment in fragments)
    return list({id(line): line for line in lines}.values())


def _cells(row: dict[float, list[Line]]) -> list[list[Line]]:
    """By the rules between them or, where a row has none, by the white that runs down it."""
    if len(row) > 1:
        return [row[left] for left in sorted(row)]
    cells: list[list[Line]] = []
    reach = float("-inf")
    for fragment in sorted(row[min(row)], key=box):
        if box(fragment)[0] > reach:
            cells.append([])
        cells[-1].append(fragment)
        reach = max(reach, box(fragment)[2])
    return cells


def _is_cell_sized(lines: list[Line]) -> bool:
    return len(lines) <= _MOST_LINES_IN_A_CELL and sum(bool(ARTICLE.match(x.text)) for x in lines) < 2
