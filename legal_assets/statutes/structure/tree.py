"""The tree of a text while it is being built, and the spans over its canonical text that it becomes."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from legal_assets.core.chunk import Note, Status, Structure
from legal_assets.core.document import DocumentInfo
from legal_assets.core.located import CharRange, Region
from legal_assets.statutes.structure.paragraph import Paragraph


@dataclass(slots=True)
class Span:
    """One provision, heading or passage: `text[start:end]` of its `ParsedText`."""

    span_id: str
    device_type: str
    start: int
    end: int
    # The parent's `span_id`.
    parent: str | None = None
    article: str | None = None
    status: Status = "in_force"
    notes: list[Note] = field(default_factory=list)
    # Offsets from `start`.
    struck: list[CharRange] = field(default_factory=list)
    # One for each page and column that it occupies.
    regions: list[Region] = field(default_factory=list)
    structure: Structure = field(default_factory=Structure)
    engine: str | None = None
    confidence: float | None = None
    flags: list[str] = field(default_factory=list)


@dataclass(slots=True)
class ParsedText:
    """One act or other text. Its canonical `text` has one paragraph a line."""

    info: DocumentInfo
    text: str
    spans: list[Span]


@dataclass(eq=False)
class Node:
    """Its id is its `key` after those of the nodes above. One with no paragraphs only lends its key."""

    key: str
    kind: str
    paragraphs: list[Paragraph] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    # An article hangs from its chapter, though the chapter is no part of its id.
    parent: "Node | None" = None
    article: str | None = None
    structure: Structure = field(default_factory=Structure)
    status: Status = "in_force"
    notes: list[Note] = field(default_factory=list)
    span_id: str = ""
    # Known as the tree is built, while `structure` waits for the ids.
    in_quotation: bool = False
    _counts: Counter[str] = field(default_factory=Counter)

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in self.paragraphs)

    @property
    def length(self) -> int:
        return sum(len(paragraph.text) for paragraph in self.paragraphs)

    @property
    def struck(self) -> list[CharRange]:
        ranges, offset = [], 0
        for paragraph in self.paragraphs:
            ranges += [(offset + start, offset + end) for start, end in paragraph.struck]
            offset += len(paragraph.text) + 1
        return ranges

    def next_key(self, prefix: str) -> str:
        """A key for a child that has no label of its own."""
        self._counts[prefix] += 1
        return f"{prefix}-{self._counts[prefix]}"


class Tree:
    def __init__(self) -> None:
        self.root = Node("", "scope")
        # In reading order.
        self.nodes: list[Node] = []

    def add(self, owner: Node, key: str, kind: str, paragraphs: list[Paragraph]) -> Node:
        node = Node(
            key, kind, paragraphs, parent=owner if owner.paragraphs else owner.parent, article=owner.article
        )
        node.in_quotation = owner.in_quotation or key.startswith("CIT-")
        owner.children.append(node)
        if paragraphs:
            self.nodes.append(node)
        return node

    def flatten(self) -> tuple[str, list[Span]]:
        texts, spans, offset = [], [], 0
        for node in self.nodes:
            texts.append(node.text)
            spans.append(_span(node, offset, offset + len(texts[-1])))
            offset = spans[-1].end + 1
        return "\n".join(texts), spans


def _span(node: Node, start: int, end: int) -> Span:
    lines = [line for paragraph in node.paragraphs for line in paragraph.lines]
    return Span(
        span_id=node.span_id,
        device_type=node.kind,
        start=start,
        end=end,
        parent=node.parent.span_id if node.parent else None,
        article=node.article,
        status=node.status,
        notes=node.notes,
        struck=node.struck,
        regions=_merge([line.region for line in lines if line.region]),
        structure=node.structure,
        engine=next((line.engine for line in lines if line.engine), None),
        # One misread line is enough to spoil a quotation.
        confidence=min((line.confidence for line in lines if line.confidence is not None), default=None),
        flags=list(dict.fromkeys(flag for line in lines for flag in line.flags)),
    )


def _merge(regions: list[Region]) -> list[Region]:
    """One box for each page and column."""
    merged = regions[:1]
    for before, region in pairwise(regions):
        left, top, right, bottom = merged[-1].bbox
        x0, y0, x1, y1 = region.bbox
        goes_up = y1 <= before.bbox[1]
        stands_aside = (x0 > right or x1 < left) and abs(y0 - before.bbox[1]) > 3 * (y1 - y0)
        if region.page != before.page or goes_up or stands_aside:
            merged.append(region)
        else:
            box = (min(left, x0), min(top, y0), max(right, x1), max(bottom, y1))
            merged[-1] = Region(region.page, box, region.page_size)
    return merged
