"""What a page's style sheets declare for each element. Later rules win, whatever their selectors."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

_COMMENT_MARKS = re.compile(r"<!--|-->|&lt;!--|--&gt;|/\*[^*]{0,2000}\*/")
_RELEVANT = ("line-through", "super", "list-style", "counter")
_BEFORE = re.compile("::?(?:before|marker)")


class Declared(NamedTuple):
    """By `mem_id`: for the element, and for the marker that is drawn before it."""

    own: dict[int, str]
    before: dict[int, str]


def _is_relevant(css: str) -> bool:
    return any(map(css.lower().__contains__, _RELEVANT))


def declared_styles(tree: LexborHTMLParser, linked: Sequence[str]) -> Declared:
    """Only the rules that strike, raise or number."""
    declared = Declared(defaultdict(str), defaultdict(str))
    for css in filter(_is_relevant, [*linked, *(sheet.text() for sheet in tree.css("style"))]):
        for rule in _COMMENT_MARKS.sub("", css).split("}"):
            before, _, declarations = rule.rpartition("{")
            selector = re.split("[{;]", before)[-1].strip()
            if not selector or not _is_relevant(declarations):
                continue
            try:
                matches = tree.css(_BEFORE.sub("", selector))
            except SelectolaxError:
                continue  # A browser skips a rule that it cannot parse, too.
            target = declared.before if _BEFORE.search(selector) else declared.own
            for node in matches:
                target[node.mem_id] += f"{declarations};"
    return declared
