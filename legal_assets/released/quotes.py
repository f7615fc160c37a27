"""A released step of reading a PDF that has nothing left to do."""

from pathlib import Path

from legal_assets.core.located import Line


def restore_quotes(path: Path, pages: dict[int, list[Line]]) -> None:
    """The lines of a PDF come with their quotes as printed."""
