"""Labels that a typist or a scanner spoilt. One is believed only where the numbering expects it."""

import re
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import OSA

from legal_assets.core.document import Finding
from legal_assets.portuguese.folding import fold
from legal_assets.portuguese.numbers import LOOKALIKES
from legal_assets.statutes.structure.labels import PROVISIONS, Label, read_label
from legal_assets.statutes.structure.paragraph import Paragraph

_LOOSE_LABEL = re.compile(r"(?P<inciso>[IVXL]{1,7})(?= [^\W\d])|(?P<alinea>[a-z])(?:\.| ?[-–])(?= )")
_WORD_AND_NUMBER = re.compile(
    r"(?P<word>[^\W\d]{2,10}|A rt|[$S])[.,:;]{0,2} ?"
    r"(?P<number>[OlI]?\d[\dOlI]{0,3}|[ÚUúu]\w{4})(?![a-np-z\d])"
)
_SPELLINGS = {"art": "Art.", "artigo": "Art.", "paragrafo": "§"}
_FOR_SECTION_SIGN = ("$", "s")
_STARTS_WORDING = re.compile(r"\.? ?(?:[-–—:] ?)?[A-ZÀ-Ú(]")


def mend_labels(paragraphs: list[Paragraph]) -> list[Finding]:
    """Right after "II -", "III perda de membro" is an inciso that has lost its dash."""
    findings = []
    last: dict[str, Label] = {}
    for before, paragraph in pairwise(paragraphs):
        if paragraph.label is None and (loose := _LOOSE_LABEL.match(paragraph.text)):
            kind = str(loose.lastgroup)
            label = Label(kind, loose[kind], end=loose.end())
            if label.follows(last.get(kind)) and (kind in last or before.leads_in):
                paragraph.label = label
        is_odd = paragraph.label is None or (
            paragraph.kind == "caput" and paragraph.label.suffix in ("O", "I")
        )
        if is_odd and (mended := _respelled(paragraph.text)) and _is_expected(mended, paragraph.label, last):
            paragraph.label = mended
            printed = paragraph.text[: mended.end]
            findings.append(Finding("doubt", f"the label “{printed}” was read as a misprint of {mended.key}"))
        if paragraph.label and paragraph.kind in PROVISIONS:
            above = PROVISIONS[: PROVISIONS.index(paragraph.kind)]
            last = {kind: label for kind, label in last.items() if kind in above}
            last[paragraph.label.kind] = paragraph.label
    return findings


def _is_expected(mended: Label, printed: Label | None, last: dict[str, Label]) -> bool:
    before = last.get(mended.kind)
    return mended.follows(before) and mended != printed and (mended.kind == "caput" or "caput" in last)


def _respelled(text: str) -> Label | None:
    """ "Ar. 3º", "Atr. 3º", "Art. 1O", "Paragráfo único", "$ 1º"."""
    found = _WORD_AND_NUMBER.match(text)
    if not found:
        return None
    word, number = fold(found["word"]), found["number"]
    near = (right for wrong, right in _SPELLINGS.items() if OSA.distance(word, wrong) <= 1 + (len(word) > 6))
    opening = "§" if word in _FOR_SECTION_SIGN else next(near, None)
    # "Até 3", "Ata 3" and "Arte 3" are words, and no ordinal sign follows them.
    if opening is None or (
        word in ("ar", "at", "arte") and found[0][len(word)] == " " and "º" not in text[:9]
    ):
        return None
    number = "único" if number.isalpha() and OSA.distance(fold(number), "unico") <= 1 else number
    mended = f"{opening} {number.translate(LOOKALIKES) if number != 'único' else number}"
    label = read_label(mended + text[found.end() :])
    if label is None:
        return None
    end = label.end - len(mended) + found.end()
    return replace(label, end=end) if _STARTS_WORDING.match(text, end) else None
