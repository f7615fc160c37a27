"""A recording's segments, and the document that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document, DocumentInfo


@dataclass(slots=True)
class Segment:
    """A sentence or so by one speaker. `flags` says what a person should check."""

    text: str
    start_s: float
    end_s: float
    speaker_label: str
    confidence: float
    engine: str
    lang: str
    flags: list[str] = field(default_factory=list)


def transcript_document(segments: Sequence[Segment], document_id: str, title: str) -> Document:
    """One chunk and one line of the text for each segment."""
    chunks, start = [], 0
    for number, segment in enumerate(segments, start=1):
        chunks.append(
            Chunk(
                document_id=document_id,
                span_id=f"SEG-{number}",
                text=segment.text,
                start=start,
                end=start + len(segment.text),
                device_type="segment",
                # Speech is not law, so it is neither in force nor revoked.
                status="unknown",
                context=title,
                lang=segment.lang,
                media="av",
                start_s=segment.start_s,
                end_s=segment.end_s,
                speaker_label=segment.speaker_label,
                engine=segment.engine,
                confidence=segment.confidence,
                flags=list(segment.flags),
            )
        )
        start += len(segment.text) + 1
    text = "\n".join(segment.text for segment in segments)
    return Document(DocumentInfo(document_id, "recording", title), text, chunks)
