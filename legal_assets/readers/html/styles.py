"""The few CSS properties that change what a page says: strikes, superscripts, margins and hiding."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

_POINTS = {"pt": 1.0, "px": 0.75, "cm": 28.35, "mm": 2.835, "in": 72.0, "em": 12.0, "rem": 12.0, "%": 5.0}
_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,6})(pt|px|cm|mm|in|r?em|%)")
_COMMENT_MARKS = re.compile(r"<!--|-->|&lt;!--|--&gt;|/\*[^*]{0,2000}\*/")
_RELEVANT = re.compile("line-through|super", re.IGNORECASE)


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


def sheet_declarations(tree: LexborHTMLParser) -> dict[int, str]:
    """What the page's own style sheets declare for each element that they strike or raise, by `mem_id`."""
    declared: dict[int, str] = defaultdict(str)
    for sheet in tree.css("style"):
        css = sheet.text()
        if not _RELEVANT.search(css):
            continue
        for rule in _COMMENT_MARKS.sub("", css).split("}"):
            before, _, declarations = rule.rpartition("{")
            selector = re.split("[{;]", before)[-1].strip()
            if not selector or not _RELEVANT.search(declarations):
                continue
            try:
                matches = tree.css(selector)
            except SelectolaxError:
                continue  # A browser skips a rule that it cannot parse, too.
            for node in matches:
                declared[node.mem_id] += f"{declarations};"
    return dict(declared)


def _points(length: str) -> float:
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _POINTS[match[2]] if match else 0.0
