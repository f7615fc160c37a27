"""Which quotation in a brief goes with which reference."""

import re
from bisect import bisect_left
from typing import NamedTuple

from legal_assets.core.text import fold
from legal_assets.references import Reference

_QUOTED = re.compile(
    r"“([^“”]{20,6000})”|(?<!\w)\"(?=\w|[(\[.§])([^\"]{20,6000})(?<=\S)\"(?!\w)|«([^«»]{20,6000})»"
    # A law is often set off as a block of its own, with no marks.
    r"|(?<=:)\s*\n\s*((?:Art\.|§|Parágrafo único)[^\n]{20,3000})"
)
_INTRODUCES = re.compile(
    r"^[^:]{0,25}:\s*$|\b(?:verbis|dispoe|dispondo|preve|estabelece|determina|diz|reza|preceitua|prescreve"
    r"|estatui|enuncia|assegura|garante|segundo [ao] qual|teor|redacao|tese)\b[^.;]{0,40}$"
)
_SENTENCE_END = re.compile(r"(?:^\)?|[a-zà-ú)]{2})[.!?]\s+(?:[A-ZÀ-Ú]|$)|[\"“”]")
_SOURCE_FOLLOWS = re.compile(
    r"[\s.,]*(?:\(|[-–—]|conforme|nos termos d[ao]|cf\.)\s*(?:[ao] )?(?:[A-Z]{3,5}, )?"
)
_REACH = 160


class Quotation(NamedTuple):
    text: str
    # The words round it say that it is the reference's text. Otherwise only resemblance tells.
    announced: bool


def quotations_of(text: str, references: list[Reference]) -> dict[int, Quotation]:
    """By the start of the reference that each is given as coming from."""
    starts = [reference.start for reference in references]
    found: dict[int, Quotation] = {}
    for quoted in _QUOTED.finditer(text):
        inside = quoted[quoted.lastindex or 0]
        after = bisect_left(starts, quoted.end())
        before = bisect_left(starts, quoted.start()) - 1
        sourced = after < len(starts) and _SOURCE_FOLLOWS.fullmatch(text, quoted.end(), starts[after])
        if sourced:
            found.setdefault(starts[after], Quotation(inside, announced=False))
        if before >= 0 and quoted.start() - references[before].end <= _REACH:
            gap = text[references[before].end : quoted.start()]
            if not _SENTENCE_END.search(gap):
                announced = not sourced and bool(_INTRODUCES.search(fold(gap)))
                found.setdefault(starts[before], Quotation(inside, announced))
    return found
