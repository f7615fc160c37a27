"""One pass over the tree, gathering inline text into a block at each paragraph, cell and line break."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from legal_assets.core.located import Line
from legal_assets.portuguese.sentences import ends_sentence
from legal_assets.readers.html.lists import markers
from legal_assets.readers.html.nesting import BLOCKS
from legal_assets.readers.html.site import Block, is_site_part
from legal_assets.readers.html.styles import declared_styles
from legal_assets.readers.runs import Run, line_of
from legal_assets.readers.tables import GridCell, grid_rows
from legal_assets.readers.text import read_text

_POINTS = {"pt": 1.0, "px": 0.75, "cm": 28.35, "mm": 2.835, "in": 72.0, "em": 12.0, "rem": 12.0, "%": 5.0}
_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,6})(pt|px|cm|mm|in|r?em|%)")


class Style(NamedTuple):
    struck: bool = False
    raised: bool = False
    hidden: bool = False
    indent: float = 0.0


@lru_cache(maxsize=4096)
def parse_style(declarations: str) -> Style:
    pairs = (declaration.partition(":") for declaration in declarations.lower().split(";"))
    values = {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs}
    margins = values.get("margin", "").split()
    shorthand = margins[{1: 0, 2: 1, 3: 1}.get(len(margins), 3)] if margins else ""
    return Style(
        struck="line-through" in values.get("text-decoration-line", values.get("text-decoration", "")),
        raised=values.get("vertical-align") == "super",
        hidden=values.get("display") == "none",
        indent=_points(values.get("margin-left", shorthand)) + _points(values.get("padding-left", "")),
    )


def _points(length: str) -> float:
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _POINTS[match[2]] if match else 0.0


_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_UNSHOWN = {
    "-comment", "audio", "button", "canvas", "head", "iframe", "noframes", "noscript", "object", "script",
    "select", "style", "svg", "template", "textarea", "title", "video", "xml",
}  # fmt: skip
_STRIKES = {"strike", "s", "del"}
_BLOCKQUOTE_INDENT = 30.0
_MOST_TABLES_IN_A_CELL = 8
_Attributes = dict[str, str | None]


@dataclass(slots=True)
class _Context:
    """What an element passes down to its content."""

    struck: bool = False
    raised: bool = False
    link: bool = False
    heading_level: int | None = None
    indent: float = 0.0
    site_part: int | None = None
    in_main: bool = False
    in_article: bool = False
    in_list: bool = False
    preformatted: bool = False


@dataclass
class _Table:
    """Each row is a list of cells, and each cell the range of its blocks, then its row and column spans."""

    start: int
    rows: list[list[tuple[int, int, int, int]]] = field(default_factory=list)
    # How many levels of tables it holds.
    height: int = 0


def read_blocks(tree: LexborHTMLParser, linked_sheets: Sequence[str]) -> list[Block]:
    declared = declared_styles(tree, linked_sheets)
    return _Walk(declared.own, markers(tree, declared)).over(tree.body) if tree.body else []


class _Walk:
    """Iterative, because unclosed `<font>` tags nest thousands deep."""

    def __init__(self, declared: dict[int, str], markers: dict[int, str]) -> None:
        self._declared, self._markers = declared, markers
        self._pending: list[tuple[LexborNode, _Context] | Callable[[], None]] = []
        self._blocks: list[Block] = []
        self._tables: list[_Table] = []
        self._marker = ""
        self._runs: list[Run] = []
        self._first: _Context | None = None
        self._only_links = True
        self._after_break = False

    def over(self, root: LexborNode) -> list[Block]:
        self._pending.append((root, _Context()))
        while self._pending:
            step = self._pending.pop()
            if not isinstance(step, tuple):
                step()
                continue
            node, context = step
            if sibling := node.next:
                self._pending.append((sibling, context))
            tag = node.tag or ""
            if tag == "-text":
                self._text(node.text_content or "", context)
            elif tag == "br":
                self._line_break(context)
            elif tag not in _UNSHOWN:
                self._element(node, tag, context)
        return self._blocks

    def _element(self, node: LexborNode, tag: str, outer: _Context) -> None:
        attributes = node.attributes
        style = parse_style(self._declared.get(node.mem_id, "") + (attributes.get("style") or ""))
        hidden = style.hidden or "hidden" in attributes
        context = outer
        if style.struck or tag in _STRIKES:
            context = replace(context, struck=True)
        if tag in BLOCKS:
            context = _block_context(node, attributes, style, context, hidden=hidden)
            self._open_block(node, tag, attributes)
        elif hidden:
            return
        elif style.raised or tag == "sup":
            context = replace(context, raised=True)
        elif tag == "a" and "href" in attributes:
            context = replace(context, link=True)
        if child := node.child:
            self._pending.append((child, context))

    def _open_block(self, node: LexborNode, tag: str, attributes: _Attributes) -> None:
        self._flush()
        if tag == "table":
            self._tables.append(_Table(len(self._blocks)))
            self._pending.append(self._close_table)
        elif tag == "tr" and self._tables:
            self._tables[-1].rows.append([])
        elif tag in ("td", "th") and self._tables and self._tables[-1].rows:
            spans = _span(attributes.get("rowspan")), _span(attributes.get("colspan"))
            self._pending.append(partial(self._close_cell, len(self._blocks), *spans))
        self._marker = self._markers.get(node.mem_id, self._marker)
        self._pending.append(self._flush)

    def _close_cell(self, start: int, down: int, across: int) -> None:
        self._tables[-1].rows[-1].append((start, len(self._blocks), down, across))

    def _close_table(self) -> None:
        table = self._tables.pop()
        if self._tables:
            self._tables[-1].height = max(self._tables[-1].height, table.height + 1)
        # Such a table is layout, and reading the same lines at every level would take quadratic time.
        if table.height > _MOST_TABLES_IN_A_CELL:
            return
        rows = [
            [GridCell([block.line for block in self._blocks[a:b]], *spans) for a, b, *spans in row]
            for row in table.rows
        ]
        # Last row first, so that the places of the rows before it still hold.
        for line, places in zip(reversed(grid_rows(rows)), reversed(table.rows), strict=False):
            if line:
                start, end = places[0][0], places[-1][1]
                self._blocks[start:end] = [replace(self._blocks[start], line=line, only_links=False)]

    def _text(self, text: str, context: _Context) -> None:
        if not text.isspace():
            if self._first is None:
                self._first = context
                text, self._marker = self._marker + text, ""
            if self._only_links and not context.link and any(map(str.isalnum, text)):
                self._only_links = False
        self._runs.append(Run(text, context.struck, context.raised))

    def _line_break(self, context: _Context) -> None:
        if context.preformatted:
            self._runs.append(Run("\n"))
        else:
            had_text = self._first is not None
            self._flush()
            self._after_break = had_text

    def _flush(self) -> None:
        context, runs, only_links, after_break = self._first, self._runs, self._only_links, self._after_break
        self._first, self._runs, self._only_links, self._after_break = None, [], True, False
        if context is None:
            return
        for line in _preformatted_lines(runs) if context.preformatted else filter(None, [line_of(runs)]):
            line.heading_level = context.heading_level
            if after_break and self._blocks and not ends_sentence(self._blocks[-1].line.text):
                line.starts_paragraph = None if line.text[0].islower() else True
            links = only_links and context.link
            self._blocks.append(
                Block(line, context.indent, context.site_part, context.in_main, links, context.in_list)
            )


def _span(stated: str | None) -> int:
    return max(int(stated.strip()[:4]), 1) if stated and stated.strip().isdecimal() else 1


def _block_context(
    node: LexborNode, attributes: _Attributes, style: Style, outer: _Context, *, hidden: bool
) -> _Context:
    tag = node.tag or ""
    in_content = outer.in_main or outer.in_article
    site = tag != "body" and (hidden or is_site_part(tag, attributes, in_content=in_content))
    return _Context(
        struck=outer.struck,
        link=outer.link,
        heading_level=_HEADINGS.get(tag, outer.heading_level),
        indent=outer.indent + (style.indent or (_BLOCKQUOTE_INDENT if tag == "blockquote" else 0)),
        site_part=node.mem_id if site else outer.site_part,
        in_main=outer.in_main or tag == "main" or attributes.get("role") == "main",
        in_article=outer.in_article or tag == "article",
        in_list=outer.in_list or tag == "li",
        preformatted=outer.preformatted or tag == "pre",
    )


def _preformatted_lines(runs: list[Run]) -> list[Line]:
    if not any(run.struck or run.raised for run in runs):
        return read_text("".join(run.text for run in runs), markdown=False)
    rows: list[list[Run]] = [[]]
    for run in runs:
        first, *rest = run.text.split("\n")
        rows[-1].append(run._replace(text=first))
        rows += [[run._replace(text=text)] for text in rest]
    return [replace(line, starts_paragraph=None) for line in map(line_of, rows) if line]
