"""RTF, through striprtf. It gives bare text, so how it looks is first marked in the text."""

import re
from itertools import groupby

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line, Reading
from legal_assets.readers.runs import line_of, styled_run
from legal_assets.readers.tables import GridCell, table_lines

# Private-use characters: one for each mix of the looks, then the ends of a table's parts.
_STYLES, _CELL_PARAGRAPH, _CELL, _ROW = 0xF700, "\uf710", "\uf711", "\uf712"
_PIECE = re.compile("([\uf700-\uf70f])")
_TOKEN = re.compile(r"\\([a-z]+)(-?\d+)? ?|\\.|[{}]", re.DOTALL)
# Each look's control words, in the order of its bit.
_LOOKS = {
    "struck": ("strike", "striked", "deleted"),
    "superscript": ("super",),
    "lifted": ("up",),
    "capitals": ("caps",),
}
_BITS = {word: 1 << at for at, words in enumerate(_LOOKS.values()) for word in words}
# striprtf drops a list's automatic label and adds a link's address, unless these words are taken away.
_REWRITTEN = {
    "listtext": "",
    "pntext": "",
    "field": "",
    "cell": _CELL,
    "row": f"{_ROW}\\par ",
    "page": "\\par ",
}
_UNREAD = {"pict": "picture(s)", "object": "embedded object(s)"}
_HEADER = re.compile(r"\{\\header[lrf]?(?![a-z])")
# striprtf passes over footnotes and text boxes. They come last, as a DOCX's notes do.
_ASIDE = re.compile(r"\{(?:\\\*)?\\(?:footnote|shptxt)(?![a-z])")
_LONGEST_ASIDE = 50_000


def read_rtf(markup: str) -> Reading:
    counts = {what: len(re.findall(rf"\\{word}(?![a-z])", markup)) for word, what in _UNREAD.items()}
    try:
        marked, depth = _marked(remove_pict_groups(markup))
        text, asides = rtf_to_text(marked, errors="replace"), _groups(_ASIDE, marked)
        headers = _groups(_HEADER, marked)
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise InputError("the RTF file is damaged: save it again") from error
    return Reading(
        [line for part in (text, *asides) for line in _lines(part)],
        letterhead="\n".join(line.text for header in headers for line in _lines(header)),
        warnings=["the RTF file is cut short, so its end is missing"] if depth > 0 else [],
        skipped=[f"{count} {what} in the text were not read" for what, count in counts.items() if count],
    )


def _groups(opening: re.Pattern[str], markup: str) -> list[str]:
    """The text of each. striprtf stops where the first group that it is given ends."""
    starts = (found.end() for found in opening.finditer(markup))
    return [rtf_to_text("{" + markup[at : at + _LONGEST_ASIDE], errors="replace") for at in starts]


def _marked(markup: str) -> tuple[str, int]:
    """With a character before the text of each new style; and how many groups are left open."""
    groups: list[frozenset[str]] = [frozenset()]
    in_table = False

    def rewritten(token: re.Match[str]) -> str:
        nonlocal in_table
        word, before = token[1], groups[-1]
        in_table = word in ("trowd", "intbl") or (in_table and word not in ("pard", "row"))
        if in_table and word in ("par", "line"):
            return _CELL_PARAGRAPH
        if token[0] == "{":
            groups.append(before)
        elif token[0] == "}" and len(groups) > 1:
            groups.pop()
        elif word in _BITS:
            groups[-1] = before - {word} if token[2] == "0" else before | {word}
        elif word in ("plain", "nosupersub"):
            groups[-1] = frozenset() if word == "plain" else before - {"super"}
        style = chr(_STYLES + sum({_BITS[one] for one in groups[-1]}))
        return _REWRITTEN.get(word, token[0]) + (style if groups[-1] != before else "")

    return _TOKEN.sub(rewritten, markup), len(groups) - 1


def _lines(text: str) -> list[Line]:
    style = 0

    def line(words: str) -> Line | None:
        nonlocal style
        runs = []
        for at, piece in enumerate(_PIECE.split(words)):
            if at % 2:
                style = ord(piece) - _STYLES
            else:
                runs.append(
                    styled_run(piece, **{look: bool(style >> bit & 1) for bit, look in enumerate(_LOOKS)})
                )
        return line_of(runs)

    def paragraphs(words: str) -> list[Line]:
        return list(filter(None, map(line, re.split(f"[{_CELL_PARAGRAPH}{_CELL}]", words))))

    lines: list[Line] = []
    for is_table, group in groupby(text.split("\n"), key=lambda row: _ROW in row):
        if is_table:
            cells = (row.replace(_ROW, "").split(_CELL) for row in group)
            lines += table_lines([[GridCell(paragraphs(cell)) for cell in row] for row in cells])
        else:
            lines += [one for row in group for one in paragraphs(row)]
    return lines
