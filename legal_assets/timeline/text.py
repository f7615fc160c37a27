"""A provision's words, without what editors and amending acts print around them."""

import re
from dataclasses import replace

from legal_assets.core.chunk import Chunk, Structure
from legal_assets.core.ids import SpanId
from legal_assets.core.text import one_line
from legal_assets.references.spans import written_label
from legal_assets.statutes.effects.wording import printed_digest, quoted_place, without_label
from legal_assets.statutes.notes.editors import without_notes

# The amending act's own marks around what it quotes.
HOST_MARKS = re.compile(
    r"""^["“‘']{1,2}|(?<=[.:;])\s?["”’']{1,2}\s?(?:\((?:NR|AC)\))?\W{0,3}$|\((?:NR|AC)\)\W{0,3}$"""
)
_LABELLED = ("caput", "paragrafo", "inciso", "alinea", "item")


def unquoted(chunk: Chunk) -> Chunk:
    """Still verbatim at its offsets."""
    if not chunk.structure.quoted or chunk.struck:
        return chunk
    blanked = HOST_MARKS.sub(lambda marks: " " * len(marks[0]), chunk.text)
    if "“" not in blanked and blanked.count('"') % 2 == 1:
        blanked = blanked.rstrip().removesuffix('"')
    if "“" not in blanked:
        blanked = blanked.rstrip().removesuffix("”")
    start, end = len(blanked) - len(blanked.lstrip()), len(blanked.rstrip())
    return replace(chunk, text=chunk.text[start:end], start=chunk.start + start, end=chunk.start + end)


def revived(chunk: Chunk) -> Chunk:
    """A wording that the copy prints as dead, on a day when it held: without the strike and the notes."""
    text = chunk.text[: len(without_notes(chunk.text))] if printed_digest(chunk) else chunk.text
    notes = [replace(note, struck=False) for note in chunk.notes if note.text in text]
    return replace(chunk, text=text, end=chunk.start + len(text), struck=[], notes=notes)


def clean_text(chunk: Chunk, place: SpanId) -> str:
    """As a consolidated act prints it, under the label that it had at that place."""
    chunk = unquoted(chunk)
    words = one_line(without_notes(chunk.live_text if chunk.status == "in_force" else chunk.text))
    if not without_label(words).strip(" .;:e"):
        words = one_line(chunk.text)
    printed_at = quoted_place(chunk) or chunk.span_id.base
    if printed_at.leaf == place.leaf or chunk.device_type not in _LABELLED:
        return words
    return f"{written_label(place)} {without_label(words)}"


def as_own_chunk(chunk: Chunk, act: str, place: SpanId) -> Chunk:
    """As the act's own copy would hold it."""
    return replace(
        chunk,
        document_id=act,
        span_id=place,
        parent_id=f"{act}#{place.parent}" if place.parent else None,
        article=place.article.leaf.value,
        text=clean_text(chunk, place),
        status="in_force",
        notes=[],
        struck=[],
        structure=Structure(),
    )
