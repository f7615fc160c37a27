"""The unit that is indexed and cited. docs/chunks.md describes each field."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from legal_assets.core.ids import SpanId
from legal_assets.core.located import CharRange, Region

Status = Literal["in_force", "superseded", "revoked", "vetoed", "unknown", "not_yet"]
Sensitivity = Literal["Publico", "Interno", "Confidencial"]
Confidence = Literal["high", "medium", "low"]
Media = Literal["document", "image", "av"]
NoteKind = Literal["wording", "included", "revoked", "vetoed", "see", "other"]


@dataclass(slots=True)
class Note:
    """An editor's note inside a chunk's text, such as "(Redação dada pela Lei nº ...)"."""

    kind: NoteKind
    text: str
    act: str | None = None
    struck: bool = False


@dataclass(slots=True)
class Structure:
    """What the parser saw of whose text a chunk is. The origin classifier turns it into a verdict."""

    quoted: bool = False
    rule: str = "own_text"
    confidence: Confidence = "high"
    # For quoted text: its block's id, the `chunk_id` of the amending clause, and the act it goes into.
    block: str | None = None
    clause_id: str | None = None
    target: str | None = None
    target_name: str | None = None
    target_provision: str | None = None


@dataclass(slots=True)
class Decision:
    """Who decided a case, and how. What cannot be told is None."""

    tribunal: str | None = None
    classe: str | None = None
    numero: str | None = None
    uf: str | None = None
    orgao: str | None = None
    relator: str | None = None
    date: str | None = None
    outcome: str | None = None
    merits: bool | None = None
    winner: str | None = None
    second_hand: bool = False


@dataclass(slots=True)
class Chunk:
    """One provision, heading, passage or transcript segment: `text` is `document.text[start:end]`."""

    document_id: str
    span_id: SpanId
    text: str
    start: int
    end: int
    device_type: str
    parent_id: str | None = None
    article: str | None = None
    urn: str | None = None
    status: Status = "in_force"
    # Helps retrieval (act, headings, the parent's lead-in) and is never quoted.
    context: str = ""
    section: str | None = None
    heading: str | None = None
    notes: list[Note] = field(default_factory=list)
    # Struck stretches of a live chunk, as offsets in `text`.
    struck: list[CharRange] = field(default_factory=list)
    mentions: list[str] = field(default_factory=list)
    lang: str = "pt"
    sensitivity: Sensitivity = "Publico"

    media: Media = "document"
    regions: list[Region] = field(default_factory=list)
    start_s: float | None = None
    end_s: float | None = None
    speaker_label: str | None = None
    engine: str | None = None
    confidence: float | None = None
    flags: list[str] = field(default_factory=list)

    structure: Structure = field(default_factory=Structure)
    origin_type: Literal["self", "external"] = "self"
    origin_reference: str | None = None
    origin_reference_name: str | None = None
    origin_confidence: Confidence = "high"
    origin_reason: str = "rule:own_text"
    origin_provision: str | None = None

    decision: Decision | None = None

    def __post_init__(self) -> None:
        self.span_id = SpanId(self.span_id)

    @property
    def place(self) -> SpanId:
        """In the act that the text belongs to."""
        return SpanId(self.origin_provision or self.span_id)

    @property
    def chunk_id(self) -> str:
        return f"{self.document_id}#{self.span_id}"

    @property
    def node_id(self) -> str:
        return f"{'passage' if self.decision else 'provision'}:{self.chunk_id}"

    @property
    def is_external_material(self) -> bool:
        return self.origin_type == "external"

    @property
    def time_range(self) -> str | None:
        if self.start_s is None or self.end_s is None:
            return None
        # Rounded outwards, so that the cited stretch holds every word.
        return f"{_clock(int(self.start_s))}-{_clock(-int(-self.end_s // 1))}"

    @property
    def live_text(self) -> str:
        """The text without its struck stretches."""
        kept, position = [], 0
        for start, end in self.struck:
            kept.append(self.text[position:start].strip())
            position = end
        kept.append(self.text[position:].strip())
        return " ".join(part for part in kept if part)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, with the derived fields spelled out."""
        fields = _CHUNK.dump_python(self, mode="json")
        first = fields["regions"][0] if self.regions else {}
        return {
            "chunk_id": self.chunk_id,
            "node_id": self.node_id,
            **fields,
            "is_external_material": self.is_external_material,
            "page": first.get("page"),
            "bbox": first.get("bbox"),
            "page_size": first.get("page_size"),
            "time_range": self.time_range,
        }

    def to_json(self) -> str:
        """The compact stored form."""
        return _CHUNK.dump_json(self, exclude_defaults=True).decode()

    @staticmethod
    def from_json(stored: str) -> "Chunk":
        return _CHUNK.validate_json(stored)


_CHUNK = TypeAdapter(Chunk)


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
