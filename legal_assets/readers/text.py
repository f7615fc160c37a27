"""Plain text and Markdown, alone or as the records of a JSONL collection."""

import json
import re
from itertools import pairwise

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line, Reading
from legal_assets.portuguese.sentences import ends_sentence
from legal_assets.readers.cues import LABEL, runs_on
from legal_assets.readers.runs import Run, aligned_row, line_of, plain_line

_HEADING = re.compile(r"(#{1,6})\s+(?=\S)")
_RULE = re.compile(r"[-=*]{3,}|\|[-:| ]+\||```\w*")
# A bullet before a label is only how Markdown nests. An editor's "- Artigo 2º revogado" keeps it.
_BULLET = (
    rf"(?:[-*+]|\d{{1,3}}\.) +(?={LABEL.pattern}|Parágrafo |\d\d?\.\d)"
    r"(?!(?:Art\S*|§|Parágrafo) ?\S+ +[a-z])"
)
_LISTED = re.compile(_BULLET)
_ANCHOR = re.compile(r"</?(?:a|span|b|strong|i|em|u|sup|p|div)(?: [^<>]{0,300})?>|\{:? ?#[^{}\s]{1,80} ?\}")
_STRIKE_TAG = re.compile(r"</?(?:s|del|strike)>")
_MARKDOWN = re.compile(
    rf"^#{{1,6}} \S|\*\*\w[^*\n]{{0,200}}\*\*|~~[^~\n]{{1,2000}}~~|^ *(?=[-*+]){_BULLET}|<a (?:name|id)=",
    re.MULTILINE,
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_]{1,2000})(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"!?\[([^\[\]]{0,500})\]\([^()\s]{1,2000}(?: \"[^\"]{0,200}\")?\)")
_ESCAPE = re.compile(r"\\([.()*_#\[\]-])")
_WIDEST_WRAP = 160


def looks_like_markdown(text: str) -> bool:
    return bool(_MARKDOWN.search(text))


def read_text(text: str, *, markdown: bool) -> list[Line]:
    lines: list[Line] = []
    rows: list[str] = []
    after_blank: list[bool] = []
    blank = True
    for row in text.splitlines():
        content = row.strip()
        line = None if _RULE.fullmatch(content) else _markdown_line(content) if markdown else plain_line(row)
        if line:
            lines.append(line)
            rows.append(row.rstrip())
            after_blank.append(blank)
        blank = line is None
    _mark_wrapped(lines, rows, after_blank)
    return lines


def _markdown_line(row: str) -> Line | None:
    quoted = row.startswith(">")
    row = _ANCHOR.sub("", _STRIKE_TAG.sub("~~", row.lstrip("> "))).strip()
    heading = _HEADING.match(row)
    if heading:
        line = _inline(row[heading.end() :].rstrip("# "))
    elif row.startswith("|") and row.endswith("|"):
        line = aligned_row([list(filter(None, [_inline(cell)])) for cell in row[1:].split("|")])
    else:
        line = _inline(row)
    if line:
        line.set_off = quoted
        line.heading_level = len(heading[1]) if heading else None
    return line


def _inline(text: str) -> Line | None:
    text = _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text)))
    if bullet := _LISTED.match(text.replace("~~", "")):
        text = text.replace(bullet[0], "", 1)
    pieces = text.split("~~")
    if len(pieces) % 2 == 0:
        pieces[-2:] = ["~~".join(pieces[-2:])]
    return line_of([Run(piece, struck=index % 2 == 1) for index, piece in enumerate(pieces)])


def _mark_wrapped(lines: list[Line], rows: list[str], after_blank: list[bool]) -> None:
    """In a hard-wrapped file, a line continues the one before when its first word did not fit there."""
    broken = [index for index, (a, b) in enumerate(pairwise(lines), start=1) if runs_on(a.text, b.text)]
    widths = sorted(len(rows[index - 1]) for index in broken)
    if not broken or len(broken) < 0.1 * len(lines) or widths[len(widths) * 9 // 10] > _WIDEST_WRAP:
        for index in broken:
            lines[index].starts_paragraph = after_blank[index] or None
        return

    width = widths[len(widths) // 2]
    double_spaced = sum(after_blank[index] for index in broken) > len(broken) / 2
    for index, (before, line) in enumerate(pairwise(lines), start=1):
        if (after_blank[index] and not double_spaced) or before.heading_level or line.heading_level:
            continue
        if line.in_table or before.in_table:
            continue
        full = len(rows[index - 1]) + 1 + len(line.text.partition(" ")[0]) > 0.9 * width
        if runs_on(before.text, line.text):
            line.starts_paragraph = False if full else None
        elif full:
            doubtful = ends_sentence(before.text) or LABEL.match(line.text) or before.text.isupper()
            line.starts_paragraph = None if doubtful else False


_WARNINGS_SHOWN = 20


def read_jsonl(text: str) -> list[Reading]:
    """One reading a record. The lines that could not be read are named in the first one's warnings."""
    readings: list[Reading] = []
    problems: list[str] = []
    first_seen: dict[str | None, int] = {}
    # Not splitlines(): a JSON string may hold U+2028.
    for number, row in enumerate(text.split("\n"), start=1):
        if not row.strip():
            continue
        try:
            reading = _read_record(row)
        except InputError as error:
            problems.append(f"line {number}: {error}")
            continue
        first = first_seen.setdefault(reading.record_id, number)
        if first == number:
            readings.append(reading)
        else:
            problems.append(f"line {number}: _id {reading.record_id!r} repeats that of line {first}")

    if len(problems) > _WARNINGS_SHOWN:
        problems[_WARNINGS_SHOWN:] = [f"{len(problems) - _WARNINGS_SHOWN} more lines could not be read"]
    if not readings:
        raise InputError(f"no line is a record of {{_id, title, text}}: {'; '.join(problems[:3])}")
    readings[0].warnings += problems
    return readings


def _read_record(row: str) -> Reading:
    try:
        record = json.loads(row, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError("not valid JSON") from error
    if not isinstance(record, dict):
        raise InputError("not a JSON object")
    record_id, title, text = record.get("_id"), record.get("title") or "", record.get("text") or ""
    if type(record_id) not in (str, int, float) or not (name := plain_line(str(record_id))):
        raise InputError("no _id")
    if not isinstance(title, str) or not isinstance(text, str):
        raise InputError("title and text must be strings")
    heading = plain_line(title)
    lines = read_text(text, markdown=False) or read_text(title, markdown=False)
    if not lines:
        raise InputError("no text")
    return Reading(lines, title=heading.text if heading else None, record_id=name.text)
