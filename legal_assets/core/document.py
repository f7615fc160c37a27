"""One act, text, recording or decision, as parsed from one file."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from legal_assets.core.chunk import Chunk
from legal_assets.core.text import digest

DocumentKind = Literal["act", "text", "passage", "recording", "decision"]
Edition = Literal["compiled", "original", "fragment", "erratum"]
FindingKind = Literal[
    "clause_without_block", "block_without_target", "article_gap", "unread", "namesake", "skipped", "doubt"
]
APART_MARK_LENGTH = 6
_APART_MARK = re.compile(rf"^[0-9A-F]{{{APART_MARK_LENGTH}}}-")


def apart_id(document_id: str, *told_by: str) -> str:
    """For a document whose id another one has. Neither may displace the other."""
    return f"{digest(*told_by, length=APART_MARK_LENGTH).upper()}-{document_id}"


def plain_id(document_id: str) -> str:
    return _APART_MARK.sub("", document_id)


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

    def rename(self, document_id: str) -> None:
        old, self.info.document_id = self.info.document_id, document_id

        def moved(inner_id: str | None) -> str | None:
            return inner_id and inner_id.replace(f"{old}#", f"{document_id}#", 1)

        for chunk in self.chunks:
            chunk.document_id, chunk.parent_id = document_id, moved(chunk.parent_id)
            chunk.structure.clause_id = moved(chunk.structure.clause_id)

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
