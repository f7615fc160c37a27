"""Refusing a page that nests too deeply, before it is parsed.

An HTML5 parser searches the open elements at each tag, and reopens unclosed formatting in each new block,
so both cost the square of the page's size. This follows its rules just far enough to count them.
"""

import re
from collections import Counter

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from legal_assets.core.errors import InputError

MAX_DEPTH = 4096
MAX_REOPENED_PER_TAG = 10
_ALWAYS_REOPENED = 100_000

BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog",
    "dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4",
    "h5", "h6", "header", "hr", "li", "main", "menu", "nav", "ol", "p", "pre", "section", "summary", "table",
    "td", "th", "tr", "ul",
})  # fmt: skip
_NEVER_NEST = {
    "area", "base", "body", "br", "col", "embed", "head", "hr", "html", "img", "input", "link", "meta",
    "param", "source", "track", "wbr",
}  # fmt: skip
_FORMATTING = {
    "a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u",
}  # fmt: skip
_END_THEIR_LIKE = {"a", "dd", "li", "option", "td", "tr"}
_ALIKE = {"th": "td", "dt": "dd"}
_TABLE_PARTS = {"table", "tbody", "thead", "tfoot", "tr", "td"}
_SCOPES = frozenset({"table", "td", "object", "template"})
# An element stays open while one of these is open inside it.
_KEPT_OPEN_BY = {
    **dict.fromkeys(BLOCKS | _FORMATTING, _SCOPES),
    **dict.fromkeys(_TABLE_PARTS, frozenset({"table"})),
    **dict.fromkeys(("li", "dd"), _SCOPES | {"ul", "ol", "dl", "dir", "menu"}),
}
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea|title)\b.*?(?:</\1|\Z)"
    r"""|<(?P<end>/?)(?P<name>[a-z][^\s/>]*+)(?:[^>=]++|="[^"]*+"|='[^']*+'|=)*+>?""",
    re.IGNORECASE | re.DOTALL,
)


def parse_html(markup: str) -> LexborHTMLParser:
    """Raises InputError past the limits."""
    elements, reopened = _OpenElements(), 0
    for count, tag in enumerate(_TAG.finditer(markup)):
        name = (tag["name"] or "br").lower()
        name = _ALIKE.get(name, name)
        if name in _NEVER_NEST:
            continue
        if tag["end"]:
            elements.close(name)
        else:
            elements.open(name, tag[0])
        reopened += len(elements.unclosed) if name in BLOCKS else 0
        if len(elements.names) + len(elements.unclosed) > MAX_DEPTH:
            raise InputError(f"its HTML nests more than {MAX_DEPTH} elements deep: save it as text or PDF")
        if reopened > _ALWAYS_REOPENED + MAX_REOPENED_PER_TAG * count:
            raise InputError("its HTML leaves too many formatting tags unclosed: save it as text or PDF")
    # With events, each <option> visits all those before it.
    return LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)


class _OpenElements:
    def __init__(self) -> None:
        # Innermost first, with the start tags as written beside the names.
        self.names: list[str] = []
        self._tags: list[str] = []
        # Formatting that outlived its block. Each table cell starts afresh.
        self.unclosed: list[tuple[str, str]] = []
        self._outside_cells: list[list[tuple[str, str]]] = []

    def open(self, name: str, tag: str) -> None:
        if name in BLOCKS:
            self.close("p")
        if name in _END_THEIR_LIKE:
            self.close(name)
        if name == "td":
            self._outside_cells.append(self.unclosed)
            self.unclosed = []
        if not (tag.endswith("/>") and "svg" in self.names):
            self.names.insert(0, name)
            self._tags.insert(0, tag)

    def close(self, name: str) -> None:
        at = self.names.index(name) if name in self.names else None
        if at == 0 and name != "td":
            del self.names[0], self._tags[0]
            return
        if at is None and not self.unclosed:
            return
        inside = self.names[:at]
        if at is None or not _KEPT_OPEN_BY.get(name, BLOCKS).isdisjoint(inside):
            if latest := next((one for one in reversed(self.unclosed) if one[0] == name), None):
                self.unclosed.remove(latest)
            return
        start = at if name in _FORMATTING and not BLOCKS.isdisjoint(inside) else 0
        closed = zip(inside[start:], self._tags[start:at], strict=True)
        if left_open := [one for one in closed if one[0] in _FORMATTING]:
            # The parser keeps at most three that are alike.
            counts = Counter(self.unclosed + left_open)
            self.unclosed = [one for one, count in counts.items() for _ in range(min(count, 3))]
        for _ in range(self.names[start : at + 1].count("td")):
            self.unclosed = self._outside_cells.pop()
        del self.names[start : at + 1], self._tags[start : at + 1]
