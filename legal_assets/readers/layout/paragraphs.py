"""Where paragraphs start, and which are set off, from gaps, indents and the length of the line before."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from legal_assets.core.located import Line
from legal_assets.portuguese.sentences import ends_sentence
from legal_assets.readers.cues import LABEL, runs_on
from legal_assets.readers.layout.columns import Column
from legal_assets.readers.layout.rows import box, height, region_of, usual_height

# In line heights.
_INDENT = 0.7
_SET_OFF = 1.8
_PARAGRAPH_GAP = 0.4
# In characters. The longest of a few short lines fills its column, and still continues nothing.
_SHORTEST_FULL_LINE = 24


@dataclass(slots=True)
class _Placed:
    """A line measured against its column."""

    line: Line
    indent: float
    # The room left at its end, against the column or the narrower block that it is in.
    room: float
    centred: bool
    # How much further it is from the line above than lines of a paragraph are. None atop a column.
    extra_gap: float | None


def mark_paragraphs(columns: Sequence[Column]) -> None:
    """Fill in `starts_paragraph` and `set_off`. Given a whole document, it sees across pages."""
    lines = [line for column in columns for line in column]
    if not lines:
        return
    unit = usual_height(lines)
    usual_pitch = _pitch(columns)
    placed: list[_Placed] = []
    for column, margins in zip(columns, _margins(columns), strict=True):
        above = placed[-1].line if placed else None
        placed += _measure(column, above, margins, _pitch([column]) or usual_pitch, unit)
    # Does this document show its paragraphs by a gap, or by an indent? Those after a short line tell.
    sure = [b for a, b in pairwise(placed) if a.room > 6 and LABEL.match(b.line.text) and not b.centred]
    spaced = _mostly([entry.extra_gap > _PARAGRAPH_GAP for entry in sure if entry.extra_gap is not None])
    indented = _mostly([entry.indent > _INDENT for entry in sure])

    lines[0].starts_paragraph = None
    for before, entry in pairwise(placed):
        entry.line.starts_paragraph = _starts(before, entry, spaced=spaced, indented=indented)
    _mark_set_off(placed, median(entry.indent for entry in sure) if sure else 4.0)


def _starts(before: _Placed, entry: _Placed, *, spaced: bool, indented: bool) -> bool | None:
    above, line = before.line, entry.line
    if above.in_table or line.in_table:
        return True
    apart = entry.extra_gap is not None and entry.extra_gap > _PARAGRAPH_GAP
    first_word = len(line.text.partition(" ")[0]) + 1
    word_width = first_word * (box(line)[2] - box(line)[0]) / len(line.text) / max(height(line), 1e-3)
    stopped_short = before.room > 1.3 * word_width + 1.5
    if runs_on(above.text, line.text):
        return None if apart and stopped_short else False
    if (
        line.engine
        and not (ends_sentence(above.text) or LABEL.match(line.text))
        and (entry.extra_gap or 0) < 1
    ):
        # OCR's boxes are too rough to overrule the punctuation.
        return (
            None
            if apart or stopped_short
            else _after_full_line(before, entry, spaced=spaced, indented=indented)
        )
    if apart:
        return True
    if stopped_short:
        # Right-aligned or ragged blocks, such as an ementa, leave room that means nothing.
        unsure = spaced and entry.extra_gap is not None and not (entry.centred or LABEL.match(line.text))
        return None if unsure else True
    return _after_full_line(before, entry, spaced=spaced, indented=indented)


def _after_full_line(before: _Placed, entry: _Placed, *, spaced: bool, indented: bool) -> bool | None:
    ended, labelled = ends_sentence(before.line.text), bool(LABEL.match(entry.line.text))
    if entry.indent > before.indent + _INDENT:
        return True if labelled or (ended and indented) else None
    shown_to_continue = (spaced and entry.extra_gap is not None) or (indented and entry.indent < _INDENT)
    if labelled:
        # "§ 1º" may start a line in the middle of a cross-reference.
        return False if shown_to_continue and not ended and not before.line.text.endswith(")") else None
    if entry.centred or before.centred or len(before.line.text) < _SHORTEST_FULL_LINE:
        return None
    return False if shown_to_continue or not ended else None


def _margins(columns: Sequence[Column]) -> list[tuple[float, float]]:
    """A page of short or quoted lines does not show its margins, so it borrows those of pages like it."""
    own = [_own_margins(column) for column in columns]
    regions = [region_of(column[0]) for column in columns]
    columns_on = Counter(region.page for region in regions)
    kinds = [(r.page_size, r.page % 2) if columns_on[r.page] == 1 else None for r in regions]
    seen: dict[object, Counter[tuple[int, int]]] = defaultdict(Counter)
    for kind, (left, right) in zip(kinds, own, strict=True):
        if kind:
            seen[kind][round(left), round(right)] += 1
    margins = []
    for kind, (left, right) in zip(kinds, own, strict=True):
        usual_left, usual_right = seen[kind].most_common(1)[0][0] if kind else (left, right)
        margins.append((min(left, usual_left), max(right, usual_right)))
    return margins


def _own_margins(column: Column) -> tuple[float, float]:
    prose = [line for line in column if not line.in_table] or column
    lefts, rights = sorted(box(line)[0] for line in prose), sorted(box(line)[2] for line in prose)
    strays = len(prose) // 20
    return lefts[strays], rights[-1 - strays]


def _pitch(columns: Sequence[Column]) -> float | None:
    """The distance between the lines of a paragraph, where enough sentences run on to show it."""
    steps = [
        box(below)[3] - box(above)[3]
        for column in columns
        for above, below in pairwise(column)
        if runs_on(above.text, below.text) and not (above.in_table or below.in_table)
    ]
    return median(steps) if len(steps) >= (3 if len(columns) == 1 else 1) else None


def _measure(
    column: Column, above: Line | None, margins: tuple[float, float], pitch: float | None, unit: float
) -> Iterator[_Placed]:
    left, right = margins
    boxes = [box(line) for line in column]
    steps: list[float | None] = [_step_down(above, column[0])]
    steps += [lower[3] - upper[3] for upper, lower in pairwise(boxes)]
    pitch = pitch or min(max(min(filter(None, steps), default=0.0), unit), 1.6 * unit)
    for index, (line, (x0, _, x1, _)) in enumerate(zip(column, boxes, strict=True)):
        indent, room = (x0 - left) / unit, (right - x1) / unit
        flush = sum(abs(other[2] - x1) < 0.1 * unit for other in boxes[max(index - 5, 0) : index + 6])
        justified = flush >= 3 and len(line.text) > 30 and not ends_sentence(line.text)
        centred = min(indent, room) > 1 and abs(indent - room) < 2 + 0.2 * room and not justified
        if line.engine and index and abs(boxes[index - 1][0] - x0) < 0.2 * unit:
            centred = False  # It only happens to end where a centred line would.
        step = steps[index]
        extra_gap = None if step is None else (step - pitch * max(height(line) / unit / 1.15, 1)) / unit
        yield _Placed(line, indent, 0.0 if justified else room, centred, extra_gap)


def _step_down(above: Line | None, line: Line) -> float | None:
    """From the last line of one column to the first of the next, when that one stands below it."""
    if above and region_of(above).page == region_of(line).page and box(line)[3] > box(above)[3]:
        return box(line)[3] - box(above)[3]
    return None


def _mark_set_off(placed: list[_Placed], first_line_indent: float) -> None:
    starts = [i for i, entry in enumerate(placed) if entry.line.starts_paragraph is not False]
    for start, end in pairwise([*starts, len(placed)]):
        first, *rest = paragraph = placed[start:end]
        if rest:
            set_off = min(entry.indent for entry in paragraph) > _SET_OFF
        else:
            set_off = first.indent > first_line_indent + _SET_OFF and not first.centred
        for entry in paragraph:
            entry.line.set_off = set_off and not entry.line.in_table


def _mostly(votes: list[bool]) -> bool:
    return len(votes) >= 3 and sum(votes) >= 0.8 * len(votes)
