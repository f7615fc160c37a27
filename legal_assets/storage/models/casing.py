"""Text as the models read it best."""

import re

_CAPITALS = re.compile(r"\b[A-ZÀ-ÖØ-Þ]+\b(?:[\W\d]{1,20}[A-ZÀ-ÖØ-Þ]+\b)+|\b[A-ZÀ-ÖØ-Þ]{6,}\b")
# No model reads this far, and tokenizing the rest would be wasted.
_LONGEST = 20_000


def for_model(text: str) -> str:
    """Ementas and headings come in capitals, which cased models split into letters. Lone acronyms stay."""
    readable = text[:_LONGEST].encode(errors="replace").decode()
    return _CAPITALS.sub(lambda run: run[0].lower(), readable)
