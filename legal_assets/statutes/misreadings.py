"""Labels that the sequence of provisions shows to be misread or misprinted."""

import re
from dataclasses import replace

from legal_assets.statutes.labels import Label
from legal_assets.statutes.paragraph import Paragraph

# What OCR makes of the ordinal sign.
_FALSE_DIGITS = "0289"
_BARE_NUMERAL = re.compile(r"[IVXL]{1,7}(?= [a-zà-ú])")


def mend_ordinals(paragraphs: list[Paragraph]) -> None:
    """In a scan, an "Artigo 12" that opens the act is its "Artigo 1º". The text stays as it was read."""
    last: dict[str, Label | None] = {"caput": None, "paragrafo": None}
    for at, paragraph in enumerate(paragraphs):
        label = paragraph.label
        if not (label and paragraph.lines[0].engine and label.kind in last) or paragraph.opens_quote:
            continue
        if (
            len(label.number) == 2
            and label.number[1] in _FALSE_DIGITS
            and not label.follows(last[label.kind])
        ):
            ordinal = replace(label, number=label.number[0])
            after = next((p.label for p in paragraphs[at + 1 : at + 60] if p.kind == label.kind), None)
            if ordinal.follows(last[label.kind]) and not (after and after.follows(label)):
                paragraph.label = label = ordinal
        last[label.kind] = label
        if label.kind == "caput":
            last["paragrafo"] = None


def mend_incisos(paragraphs: list[Paragraph]) -> None:
    """ "III perda de membro" has lost its dash, and is an inciso where it follows "II -"."""
    last = None
    for paragraph in paragraphs:
        if paragraph.label is None and (bare := _BARE_NUMERAL.match(paragraph.text)):
            label = Label("inciso", bare[0], end=bare.end())
            if label.follows(last):
                paragraph.label = label
        if paragraph.kind in ("caput", "paragrafo", "inciso"):
            last = paragraph.label if paragraph.kind == "inciso" else None
