"""Formatted stretches of text to one `Line`: spacing, ordinals and struck ranges, alike for every format."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from legal_assets.core.located import CharRange, Line
from legal_assets.readers.cues import runs_on
from legal_assets.readers.encoding import repair

CELL_SEPARATOR = " | "

_ORDINALS = {"o": "º", "O": "º", "0": "º", "°": "º", "a": "ª", "os": "ºs", "as": "ªs"}
_ORDINAL_SIGNS = {"º", "°", "ª", "ºs"}
_TAKES_ORDINAL = re.compile(r"(?:\d|\b[nN])\.?$")
RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_STROKE = "\u0336"
_OVERSTRUCK = re.compile(f"((?:[^{_STROKE}]{_STROKE}+)+)")
# A soft hyphen shows only where a line ends. Old pages also type one for the dash after a label.
_SOFT_HYPHEN_AS_DASH = re.compile(r"(?<!\S)\xad(?!\S)|(?<=[\dº])\xad(?=[A-Z]\b)")


class Run(NamedTuple):
    text: str
    struck: bool = False
    raised: bool = False


def styled_run(text: str, *, struck: bool, superscript: bool, lifted: bool, capitals: bool) -> Run:
    """As the page shows it. Converters lift text off its line freely, so a lifted number is no note mark."""
    raised = superscript or (lifted and text.strip() in _ORDINALS and not text.strip().isdecimal())
    return Run(text.upper() if capitals and not raised else text, struck, raised)


def line_of(runs: Sequence[Run]) -> Line | None:
    """None when the runs hold no visible text."""
    runs = [part for run in runs for part in _split_overstruck(run)]
    if not any(run.struck or run.raised for run in runs):
        plain = _tidy("".join(run.text for run in runs)).strip()
        return Line(plain) if plain else None

    text = ""
    struck: list[CharRange] = []
    for is_struck, group in groupby(_with_ordinals(runs), key=lambda run: run.struck):
        piece = _tidy("".join(run.text for run in group))
        text += piece.lstrip() if not text or text.endswith(" ") else piece
        if is_struck and piece.strip():
            start, end = len(text) - len(piece.lstrip()), len(text.rstrip())
            if struck and not text[struck[-1][1] : start].strip():
                start = struck.pop()[0]
            struck.append((start, end))
    return Line(text.rstrip(), struck=struck) if text else None


def plain_line(text: str) -> Line | None:
    return line_of([Run(text)])


def runs_of(line: Line) -> list[Run]:
    runs, position = [], 0
    for start, end in line.struck:
        runs += [Run(line.text[position:start]), Run(line.text[start:end], struck=True)]
        position = end
    return [*runs, Run(line.text[position:])]


def join_lines(lines: Iterable[Line], separator: str = " ") -> Line | None:
    """One line of many, with their struck ranges. A separator between struck lines is struck too."""
    runs: list[Run] = []
    ends_struck = False
    for line in lines:
        if runs:
            starts_struck = not line.text or (bool(line.struck) and line.struck[0][0] == 0)
            runs.append(Run(separator, ends_struck and starts_struck))
        runs += runs_of(line)
        if line.text:
            ends_struck = bool(line.struck) and line.struck[-1][1] == len(line.text)
    return line_of(runs)


def table_row(cells: Iterable[Iterable[Line]]) -> Line | None:
    """A row from the lines of each cell. Empty cells are left out."""
    row = join_lines(filter(None, map(join_lines, cells)), CELL_SEPARATOR)
    if row:
        row.in_table = True
    return row


def aligned_row(cells: Sequence[Sequence[Line]]) -> Line | None:
    """The same, but an empty cell keeps its place, unless it ends the row or only one cell has text."""
    filled = [at for at, cell in enumerate(cells) if cell]
    if len(filled) < 2:
        return table_row(cells)
    row = join_lines((join_lines(cell) or Line("") for cell in cells[: filled[-1] + 1]), CELL_SEPARATOR)
    if row:
        row.in_table = True
    return row


def lines_of(label: str, runs: list[Run]) -> list[Line]:
    """A paragraph's lines, after its automatic `label`."""
    written = [run for run in runs if run.text.strip()]
    if not written:
        return []
    rows = [[Run(f"{label} ", struck=all(run.struck for run in written))]]
    for run in runs:
        first, *rest = run.text.split("\n")
        rows[-1].append(run._replace(text=first))
        rows += [[run._replace(text=text)] for text in rest]
    lines = [line for line in map(line_of, rows) if line]
    for before, line in pairwise(lines):
        line.starts_paragraph = not runs_on(before.text, line.text)
    return lines


def _split_overstruck(run: Run) -> list[Run]:
    """Where there is no formatting, sites strike text by putting a combining stroke on each letter."""
    if _STROKE not in run.text:
        return [run]
    parts = _OVERSTRUCK.split(run.text)
    return [
        Run(part.replace(_STROKE, ""), run.struck or index % 2 == 1, run.raised)
        for index, part in enumerate(parts)
    ]


def _tidy(text: str) -> str:
    """Single-spaced, with a space kept at either end where there was any."""
    text = repair(text).replace("\u2010", "-").replace("\u2011", "-")
    if "\xad" in text:
        text = _SOFT_HYPHEN_AS_DASH.sub("-", text).replace("\xad", "")
    if text.isprintable() and "  " not in text:
        return text
    # What was removed may have parted a letter from its accent.
    return unicodedata.normalize("NFC", " ".join(f".{text}.".split())[1:-1])


def _with_ordinals(runs: Sequence[Run]) -> list[Run]:
    """Spell raised letters as º and ª. Typists strike them for the look, which repeals nothing."""
    result: list[Run] = []
    before, before_struck = "", False
    for text, struck, raised in runs:
        mark = text.strip()
        typeset = raised or (struck and not before_struck and text == "o")
        if typeset and mark in _ORDINALS and _TAKES_ORDINAL.search(before):
            text, struck = text.lstrip().replace(mark, _ORDINALS[mark]), before_struck
            while result and not result[-1].text.strip():
                result.pop()
            result[-1] = result[-1]._replace(text=result[-1].text.rstrip())
        elif mark in _ORDINAL_SIGNS:
            struck = before_struck
        elif raised and mark.isdecimal() and before:
            # Set level with the text, a footnote mark would change the number before it.
            text = text.translate(RAISED_DIGITS)
        result.append(Run(text, struck))
        if mark:
            before, before_struck = (before + text).rstrip()[-4:], struck
    return result
