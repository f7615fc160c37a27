"""Every reference in a text."""

from legal_assets.references.acts import find_acts
from legal_assets.references.model import Reference


def find_references(text: str, within: str | None = None, year: int | None = None) -> list[Reference]:
    """In order. `within` is the id of the act that the text belongs to; `year` is when it was written."""
    return [Reference("act", a.start, a.end, text[a.start : a.end], a) for a in find_acts(text, year)]
