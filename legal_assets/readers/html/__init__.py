"""Web pages. Lexbor builds the tree as browsers do, so broken markup reads as it is shown."""

import re
from collections.abc import Sequence
from itertools import takewhile

from selectolax.lexbor import LexborHTMLParser

from legal_assets.core.located import Line, Reading
from legal_assets.readers.cues import mark_set_off
from legal_assets.readers.html.blocks import read_blocks
from legal_assets.readers.html.nesting import parse_html
from legal_assets.readers.html.site import without_site
from legal_assets.readers.runs import plain_line

# Pages saved as XHTML write empty elements so. To an HTML parser they would stay open to the end.
_SELF_CLOSED = re.compile(
    r"<(strike|s|del|sup|a|title|script|style|textarea|iframe)(\s[^<>]{0,500})?(?<!=)/>", re.I
)
_ATTACHED = re.compile(r"\.(?:pdf|docx?|xlsx?|od[ts])(?![a-z])", re.I)
_LETTERHEAD_LINES = 12


def read_html(markup: str, linked_sheets: Sequence[str] = (), *, whole: bool = False) -> Reading:
    """`whole` is for markup that no site is around."""
    tree = parse_html(_SELF_CLOSED.sub(r"<\1\2></\1>", markup))
    every = read_blocks(tree, linked_sheets)
    blocks = every if whole else without_site(every)
    lines = [block.line for block in blocks]
    mark_set_off(lines, [block.indent for block in blocks])
    title = plain_line(node.text()) if (node := tree.css_first("title")) else None
    above = takewhile(lambda block: block is not blocks[0], every)
    banner = [block.line.text for block in above if not block.only_links][:_LETTERHEAD_LINES]
    return Reading(
        lines, title=title.text if title else None, letterhead="\n".join(banner), skipped=_unread(tree, lines)
    )


def _unread(tree: LexborHTMLParser, lines: list[Line]) -> list[str]:
    """Most frames hold a video or a menu, so they count only if they name a document or are all there is."""
    frames = (node.attributes for node in tree.css("iframe, frame, embed, object"))
    sources = [source for one in frames if (source := one.get("src") or one.get("data"))]
    unread = [
        f"the embedded {one[:200]} was not read" for one in sources if not lines or _ATTACHED.search(one)
    ]
    if lines or unread or not tree.css_first("script, img"):
        return unread
    return ["the page holds no text, only scripts or pictures: print it as PDF from the browser"]
