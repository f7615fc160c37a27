"""Running headers, footers, page numbers and stamps: what is printed on the page but is not the text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.fuzz import ratio

from legal_assets.core.located import Line
from legal_assets.readers.cues import EPIGRAPH, LABEL
from legal_assets.readers.layout.rows import box, enclosing, group_rows, height, region_of

# As shares of the page's height.
_MARGIN = 0.2
_BROWSER_MARGIN = 0.05
_DEEPEST_ROW = 6
_NEARBY_PAGES = 6

_NUMBER = re.compile(r"\d{1,30}")
_PAGE_NUMBER = re.compile(
    r"[-–—(\[]? ?(?:(?:p[áa]g(?:ina|\.)?|p\.|fls?\.|folha|page):? ?)?"
    r"\d{1,4}(?: ?(?:/|de|of) ?\d{1,4})? ?[-–—)\]]?",
    re.IGNORECASE,
)
_BROWSER_STAMP = re.compile(
    r"\d{1,4}[/.-]\d\d?[/.-]\d{2,4}(?:,? \d\d?:\d\d|$)|(?:https?|file)://|www\.|about:|\S+/\S+\.html?"
)
_SIGNING_STAMP = re.compile(
    r"(?:este )?documento (?:foi )?(?:assinado (?:digital|eletronica)mente|pode ser verificado)",
    re.IGNORECASE,
)
_LETTERHEAD = re.compile(
    r"(?:governo|estado|prefeitura|munic[íi]pio|câmara|assembl[eé]ia|minist[ée]rio)\b", re.I
)


@dataclass(slots=True)
class _Row:
    """A row near the top or the bottom of a page."""

    lines: list[Line]
    page: int
    # From the page's edge to the row's middle, and from the row to the next one inwards.
    depth: float
    clearance: float
    repeats: bool = False


def without_furniture(pages: Mapping[int, list[Line]]) -> dict[int, list[Line]]:
    """Each page's boxes, in their order, less its headers and footers."""
    rows = {number: group_rows(lines) for number, lines in pages.items()}
    dropped: set[int] = set()
    for top in (True, False):
        edges = {number: _edge_rows(page, number, top=top) for number, page in rows.items()}
        for row in (row for page in edges.values() for row in page):
            row.repeats = any(_same(row, other) for other in _level_with(row, edges, reach=2))
        for page in edges.values():
            for index, row in enumerate(page):
                if not (_is_stamp(row, outermost=index == 0) or _is_running(row, edges, top=top)):
                    break
                dropped.update(map(id, row.lines))
    return {number: [line for line in lines if id(line) not in dropped] for number, lines in pages.items()}


def without_margin_stamps(sideways: Mapping[int, list[Line]]) -> dict[int, list[Line]]:
    """The text that runs up or down each page, less what is in a side margin or on nearby pages too."""

    def is_stamp(line: Line, number: int) -> bool:
        left, _, right, _ = box(line)
        width = region_of(line).page_size[0]
        neighbours = (other for step in (-2, -1, 1, 2) for other in sideways.get(number + step, []))
        repeated = any(_shape(other.text) == _shape(line.text) for other in neighbours)
        return repeated or right < 0.08 * width or left > 0.92 * width

    return {number: [x for x in lines if not is_stamp(x, number)] for number, lines in sideways.items()}


def _edge_rows(rows: list[list[Line]], page: int, *, top: bool) -> list[_Row]:
    inwards = (rows if top else rows[::-1])[: _DEEPEST_ROW + 1]
    spans = []
    for row in inwards:
        _, y0, _, y1 = enclosing(row)
        page_height = region_of(row[0]).page_size[1]
        near, far = (y0, y1) if top else (page_height - y1, page_height - y0)
        spans.append((near / page_height, far / page_height))
    edge = []
    for index, (row, (near, far)) in enumerate(zip(inwards[:_DEEPEST_ROW], spans, strict=False)):
        if near > _MARGIN or row[0].in_table:
            break
        clearance = spans[index + 1][0] - far if index + 1 < len(spans) else 1.0
        edge.append(_Row(row, page, (near + far) / 2, clearance))
    return edge


def _level_with(row: _Row, edges: Mapping[int, list[_Row]], reach: int) -> list[_Row]:
    """The rows at the same place on the pages around. Scanned pages shift more than typeset ones."""
    slack = _relative_height(row) * (2.0 if row.lines[0].engine else 0.6)
    pages = (row.page + step for step in range(-reach, reach + 1) if step)
    return [other for page in pages for other in edges.get(page, []) if abs(other.depth - row.depth) < slack]


def _same(row: _Row, other: _Row) -> bool:
    """Alike but for the page number. Facing pages may mirror the parts of the row."""
    text, other_text = (" ".join(sorted((x.text for x in r.lines), key=_shape)) for r in (row, other))
    if text == other_text:
        return True
    if EPIGRAPH.match(row.lines[0].text) and len(row.lines) == 1:
        return False  # One act a page, numbered in sequence.
    if row.lines[0].engine or other.lines[0].engine:
        return ratio(_shape(text), _shape(other_text)) >= 85
    numbers = zip(_NUMBER.findall(text), _NUMBER.findall(other_text), strict=False)
    steps = {int(theirs) - int(ours) for ours, theirs in numbers}
    return _shape(text) == _shape(other_text) and steps <= {0, other.page - row.page}


def _is_running(row: _Row, edges: Mapping[int, list[_Row]], *, top: bool) -> bool:
    text = row.lines[0].text
    if not row.repeats or text.startswith("(") or (LABEL.match(text) and len(row.lines) == 1):
        return False
    if top and row.page == min(edges) and (EPIGRAPH.match(text) or _LETTERHEAD.match(text)):
        return False  # Once, it says which act this is and whose.
    # The text's own first and last lines may repeat by chance, but on most pages they do not.
    level = _level_with(row, edges, _NEARBY_PAGES)
    repeating = {other.page for other in level if other.repeats}
    return len(repeating) + 1 >= 0.6 * (len({other.page for other in level}) + 1)


def _is_stamp(row: _Row, *, outermost: bool) -> bool:
    """What is known for furniture from one page alone."""
    texts = [line.text for line in row.lines]
    if row.depth < _BROWSER_MARGIN and outermost and any(map(_BROWSER_STAMP.match, (texts[0], texts[-1]))):
        return len(texts) > 1 or row.clearance > 0.5 * _relative_height(row)
    if row.depth < _MARGIN / 2 and _SIGNING_STAMP.match(texts[0]):
        return True
    return bool(_PAGE_NUMBER.fullmatch(" ".join(texts))) and row.clearance > 0.7 * _relative_height(row)


def _relative_height(row: _Row) -> float:
    return height(row.lines[0]) / region_of(row.lines[0]).page_size[1]


@lru_cache(maxsize=1024)
def _shape(text: str) -> str:
    return _NUMBER.sub("#", text).replace(" ", "")
