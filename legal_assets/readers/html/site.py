"""Telling the act from the site around it. In doubt, text stays."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import dropwhile

from legal_assets.core.located import Line
from legal_assets.readers.cues import ARTICLE, EPIGRAPH, LABEL

_SITE_TAGS = {"nav", "aside", "dialog"}
_SITE_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "complementary", "dialog"}
_SITE_NAME = re.compile(
    r"(?<![a-z])(?:menu|nav|navbar|breadcrumbs?|sidebar|cookies?|share|social|skip|scroll_to|sr-only)(?![a-z])"
)
_FRAME_NAME = re.compile(r"(?<!\S)(?:(?:site|page|portal)[-_])?(?:header|footer|topo|rodape)(?!\S)")
_PROSE_LENGTH = 80


@dataclass(slots=True)
class Block:
    """A line, with what the markup says of its place in the page."""

    line: Line
    indent: float = 0.0
    # Identifies the innermost enclosing element that looks like part of the site.
    site_part: int | None = None
    in_main: bool = False
    only_links: bool = False
    in_list: bool = False


def is_site_part(tag: str, attributes: Mapping[str, str | None], *, in_content: bool) -> bool:
    names = f"{attributes.get('id') or ''} {attributes.get('class') or ''}".lower()
    if tag in _SITE_TAGS or attributes.get("role") in _SITE_ROLES or _SITE_NAME.search(names):
        return True
    # Inside the content, a header holds the epigraph and a footer the signatures.
    return not in_content and (tag in ("header", "footer") or bool(_FRAME_NAME.search(names)))


def without_site(blocks: list[Block]) -> list[Block]:
    parts: dict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        if block.site_part is not None:
            parts[block.site_part].append(block)
    total = _length(blocks)
    furniture = {part for part, held in parts.items() if not _holds_content(held, total)}
    kept = [block for block in blocks if block.site_part not in furniture]

    inside = [index for index, block in enumerate(kept) if block.in_main]
    if inside:
        before, after = kept[: inside[0]], kept[inside[-1] + 1 :]
        start = 0 if _holds_content(before, total) else inside[0]
        kept = kept[start : len(kept) if _holds_content(after, total) else inside[-1] + 1]
    return _without_edge_links(kept) or blocks


def _holds_content(blocks: list[Block], page_length: int) -> bool:
    own_text = [block for block in blocks if not block.only_links]
    return _length(own_text) > page_length / 3 or any(
        ARTICLE.match(block.line.text) or EPIGRAPH.match(block.line.text) for block in own_text
    )


def _without_edge_links(blocks: list[Block]) -> list[Block]:
    """Menus with no telling markup are the bare links before the text begins and after it ends."""
    start = next((index for index, block in enumerate(blocks) if _begins_text(block)), 0)
    kept = [block for block in blocks[:start] if not block.only_links] + blocks[start:]
    return list(dropwhile(_is_bare_link, reversed(kept)))[::-1]


def _begins_text(block: Block) -> bool:
    text = block.line.text
    if block.only_links:
        # Planalto's epigraph is a link. So are the entries of a list of other laws.
        return not block.in_list and bool(EPIGRAPH.match(text))
    return len(text) >= _PROSE_LENGTH or bool(EPIGRAPH.match(text) or ARTICLE.match(text))


def _is_bare_link(block: Block) -> bool:
    text = block.line.text
    return block.only_links and not (LABEL.match(text) or text.startswith(("(", "ANEXO")))


def _length(blocks: list[Block]) -> int:
    return sum(len(block.line.text) for block in blocks)
