"""Putting back the curly quotes that docling-parse flattens: which way one faces tells whose text follows."""

import re
from collections.abc import Iterable
from pathlib import Path

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line
from legal_assets.readers.ocr.pages import open_pdf

_FLATTEN = str.maketrans("“”„‘’", '"""\'\'')
_QUOTE = re.compile("[\"'“”„‘’]")
_CONTEXT = 6


def restore_quotes(path: Path, pages: dict[int, list[Line]]) -> None:
    """Only the few pages that have quotes are read again, with PDFium."""
    quoting = {number: lines for number, lines in pages.items() if any(_QUOTE.search(x.text) for x in lines)}
    if not quoting:
        return
    try:
        with open_pdf(path) as pdf:
            printed = {n: pdf[n - 1].get_textpage().get_text_range() for n in quoting if n <= len(pdf)}
    except (InputError, RuntimeError):
        return  # Straight quotes are still quotes.
    for number, text in printed.items():
        _restore(quoting[number], "".join(text.split()))


def _restore(lines: Iterable[Line], printed: str) -> None:
    """A quote takes the shape of those printed between the same neighbours, when they all agree."""
    flat = printed.translate(_FLATTEN)
    places = [quote.start() for quote in _QUOTE.finditer(printed)]
    for line in lines:
        letters = list(line.text)
        text = line.text.translate(_FLATTEN)
        for quote in _QUOTE.finditer(text):
            before = text[: quote.start()].replace(" ", "")[-_CONTEXT:]
            after = text[quote.start() :].replace(" ", "")[:_CONTEXT]
            shapes = {
                printed[at] for at in places if flat.endswith(before, 0, at) and flat.startswith(after, at)
            }
            if len(shapes) == 1:
                letters[quote.start()] = shapes.pop()
        line.text = "".join(letters)
