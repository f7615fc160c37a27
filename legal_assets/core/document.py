"""One act, text, recording or decision, as parsed from one file."""

from dataclasses import dataclass, field
from typing import Any, Literal

from legal_assets.core.chunk import Chunk

DocumentKind = Literal["act", "text", "passage", "recording", "decision"]
Edition = Literal["compiled", "original", "fragment", "erratum"]
FindingKind = Literal["clause_without_block", "block_without_target", "article_gap", "unread"]


@dataclass(frozen=True, slots=True)
class Finding:
    """Something a person should look at. It is reported, and the document still goes on."""

    kind: FindingKind
    detail: str
    span_id: str | None = None


@dataclass(slots=True)
class DocumentInfo:
    """What is known of a document as a whole."""

    document_id: str
    kind: DocumentKind
    # As it is cited: "Lei nº 14.133/2021".
    title: str
    urn: str | None = None
    ementa: str | None = None
    date: str | None = None
    # These two rank copies of one act. The second is the ISO date, or year, of the latest amendment shown.
    edition: Edition = "original"
    amended_through: str | None = None
    findings: list[Finding] = field(default_factory=list)
    # JSON that only this kind of document has, such as a decision's criteria.
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class Document:
    """Its chunks tile the canonical `text`: in order, with only white space between them."""

    info: DocumentInfo
    text: str
    chunks: list[Chunk]

    def integrity_problem(self) -> str | None:
        """Why this document must not be indexed: lost text or a repeated id."""
        seen: set[str] = set()
        position = 0
        for chunk in self.chunks:
            if chunk.span_id in seen:
                return f"duplicate id {chunk.chunk_id}"
            seen.add(chunk.span_id)
            if chunk.start < position or self.text[chunk.start : chunk.end] != chunk.text:
                return f"{chunk.chunk_id} does not match the text at its offsets"
            if self.text[position : chunk.start].strip():
                return f"text lost before {chunk.chunk_id}"
            position = chunk.end
        return "text lost at the end" if self.text[position:].strip() else None
