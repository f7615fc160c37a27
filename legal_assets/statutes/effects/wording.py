"""A provision's place and its bare words, so that two printings of it can be compared."""

import re

from legal_assets.core.chunk import Chunk
from legal_assets.core.ids import SpanId
from legal_assets.core.text import digest
from legal_assets.portuguese.folding import fold
from legal_assets.statutes.notes.editors import ONLY_A_VERDICT, without_notes

_LABEL = re.compile(
    r"""[\s"“”'‘’.…]*+"""
    r"(?:(?:(?i:art(?:igo)?)\b[. ]*+|§ *+)\d+(?:\.\d{3})?(?:\.? ?[º°]|\.?o\b)?(?: ?-[A-Z]\b)*"
    r"|(?i:(?:par[áa]grafo|artigo) [úu]nico)|[IVXLC]+(?:-[A-Z])? ?(?=[-–—])|[a-z] ?\)|\d\d?[.)](?!\d))?"
    r"[\s.:–—-]*"
)
_NOT_WORDING = re.compile(r"\((?:nr|ac)\)|(?<=\d)o\b|[^a-z0-9]")


def quoted_place(chunk: Chunk) -> SpanId | None:
    """The span id that quoted text has in its own act. A rubric shares its article's `origin_provision`."""
    if not (chunk.structure.quoted and chunk.origin_provision):
        return None
    place, own = chunk.place.base, chunk.span_id.base
    return place if own.leaf.level == place.leaf.level else SpanId.of(place, own.keys[-1])


def bare_text(chunk: Chunk) -> str:
    """The live text without its label and its editors' notes."""
    text = chunk.live_text
    for note in chunk.notes:
        text = text.replace(note.text, "")
    return without_label(text)


def without_label(text: str) -> str:
    return _LABEL.sub("", text, count=1).strip()


def wording_digest(chunk: Chunk) -> str | None:
    """None when there is only a label and dots, which is how an amending act skips what it leaves alone."""
    return _digest(bare_text(chunk))


def printed_digest(chunk: Chunk) -> str | None:
    """The same for a wording that is struck whole. None, too, for a bare "Revogado"."""
    if chunk.status == "in_force" and not chunk.notes:
        return wording_digest(chunk)
    live = chunk.status in ("in_force", "unknown")
    words = without_label(without_notes(chunk.live_text if live else chunk.text))
    return None if ONLY_A_VERDICT.match(words) else _digest(words)


def _digest(words: str) -> str | None:
    letters = _NOT_WORDING.sub("", fold(words.replace("º", "o").replace("°", "o")))
    return digest(letters) if letters else None
