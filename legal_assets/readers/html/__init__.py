"""Web pages. Lexbor builds the tree as browsers do, so broken markup reads as it is shown."""

import re

from legal_assets.core.located import Reading
from legal_assets.readers.cues import mark_set_off
from legal_assets.readers.html.blocks import read_blocks
from legal_assets.readers.html.nesting import parse_html
from legal_assets.readers.html.site import without_site
from legal_assets.readers.runs import plain_line

# Pages saved as XHTML write empty elements so. To an HTML parser they would stay open to the end.
_SELF_CLOSED = re.compile(
    r"<(strike|s|del|sup|a|title|script|style|textarea|iframe)(\s[^<>]{0,500})?(?<!=)/>", re.I
)


def read_html(markup: str) -> Reading:
    tree = parse_html(_SELF_CLOSED.sub(r"<\1\2></\1>", markup))
    blocks = without_site(read_blocks(tree))
    lines = [block.line for block in blocks]
    mark_set_off(lines, [block.indent for block in blocks])
    title = plain_line(node.text()) if (node := tree.css_first("title")) else None
    return Reading(lines, title=title.text if title else None)
