"""Text that has no articles, such as a memo, a manual or an annex: passages under their headings."""

import re

from legal_assets.statutes.structure.formulas import is_title
from legal_assets.statutes.structure.labels import DIVISIONS
from legal_assets.statutes.structure.paragraph import Paragraph
from legal_assets.statutes.structure.tree import Node, Tree

# A passage takes in paragraphs up to about this many characters.
PASSAGE_LENGTH = 1000
_NUMBERED_HEADING = re.compile(
    r"(?P<number>\d{1,2}(?:\.\d{1,2}){0,4}|[IVX]{1,5})(?:\.|\)| ?[-–—])? [A-ZÀ-Ú][^|]{2,90}(?<![.;:,])"
)
_LONGEST_HEADING = 120


def add_passages(tree: Tree, owner: Node, paragraphs: list[Paragraph], length: int = PASSAGE_LENGTH) -> None:
    """With no headings."""
    passage = None
    for paragraph in paragraphs:
        if passage and fits(passage, paragraph, length):
            passage.paragraphs.append(paragraph)
        else:
            passage = tree.add(owner, owner.next_key("TXT"), "passage", [paragraph])


def fits(node: Node, paragraph: Paragraph, length: int = PASSAGE_LENGTH) -> bool:
    """Struck and live paragraphs never share a chunk, since a chunk has one status."""
    return node.length + len(paragraph.text) <= length and node.paragraphs[0].is_struck == paragraph.is_struck


def add_prose(tree: Tree, owner: Node, paragraphs: list[Paragraph]) -> None:
    """Under the headings that the markup gives, or else under those that the text's shape shows."""
    levels = [p.lines[0].heading_level if len(p.text) < 3 * _LONGEST_HEADING else None for p in paragraphs]
    if not any(levels[1:]):
        levels = [levels[at] or _guess_level(paragraphs, at) for at in range(len(paragraphs))]
    above: list[tuple[int, Node]] = [(0, owner)]
    start = 0
    for at, level in enumerate(levels):
        if level is None:
            continue
        add_passages(tree, above[-1][1], paragraphs[start:at])
        above = [(depth, node) for depth, node in above if depth < level] or [(0, owner)]
        heading = tree.add(owner, owner.next_key("HEAD"), "heading", [paragraphs[at]])
        if len(above) > 1:
            heading.parent = above[-1][1]
        above.append((level, heading))
        start = at + 1
    add_passages(tree, above[-1][1], paragraphs[start:])


def _guess_level(paragraphs: list[Paragraph], at: int) -> int | None:
    paragraph = paragraphs[at]
    heads_prose = any(len(p.text) > 60 and not p.text.isupper() for p in paragraphs[at + 1 : at + 3])
    if not heads_prose or paragraph.in_table or len(paragraph.text) > _LONGEST_HEADING:
        return None
    if numbered := _NUMBERED_HEADING.fullmatch(paragraph.text):
        return 2 + numbered["number"].count(".")
    if paragraph.kind in DIVISIONS:
        return 1 + (paragraph.kind in ("secao", "subsecao"))
    if not is_title(paragraph) or ":" in paragraph.text:
        return None
    if paragraph.text.isupper():
        return 1
    stands_alone = at == 0 or not is_title(paragraphs[at - 1]) or paragraphs[at - 1].text.isupper()
    return 7 if stands_alone and len(paragraph.text) < 70 and len(paragraphs[at + 1].text) > 60 else None
