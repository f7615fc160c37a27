"""What the parser hands to the next stage: the canonical text and the spans that tile it."""

from dataclasses import dataclass, field

from legal_assets.core.chunk import Note, Status, Structure
from legal_assets.core.document import DocumentInfo
from legal_assets.core.located import CharRange, Region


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
