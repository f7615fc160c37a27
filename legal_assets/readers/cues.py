"""The little that readers know of legal wording: enough never to mistake an act's text for page furniture."""

import re
from collections.abc import Sequence

from legal_assets.core.located import Line
from legal_assets.portuguese.sentences import ends_sentence

ARTICLE = re.compile(r"(?:Art|ART)(?:igo|IGO|\.)? ?\d")
# The label of any provision or heading, quoted or not.
LABEL = re.compile(
    r"""[“"‘']? ?(?:(?:Art|ART)(?:igo|IGO|\.)? ?\d|§ ?\d|Parágrafo [úÚ]nico|[IVXLC]+(?:-[A-Z])? ?[-–—] """
    r"|[a-z]\) |Pena ?[-–—:]|(?:LIVRO|T[ÍI]TULO|CAP[ÍI]TULO|SE[ÇC][ÃA]O|Seção|Subseção) [IVXLC\dÚú])"
)
EPIGRAPH = re.compile(
    r"(?:lei|decreto|medida provis|emenda const|resolu[çc]|portaria|instru[çc][ãa]o|projeto de|ato)"
    r"[^\d]{0,60}\d[\d.]*.{0,20}\bde\b.{0,30}\d{4}|constitui[çc][ãa]o d[aeo] ",
    re.IGNORECASE,
)

# In points. Less than this is a typist's slip, not a quotation's margin.
_SET_OFF_INDENT = 18


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence plainly carries on from one line into the next."""
    return after[0].islower() and not ends_sentence(before) and not LABEL.match(after)


def mark_set_off(lines: Sequence[Line], indents: Sequence[float]) -> None:
    """Flag the lines whose left margin lies beyond that of the act's first article, which is its own."""
    articles = (indent for line, indent in zip(lines, indents, strict=True) if ARTICLE.match(line.text))
    margin = next(articles, 0.0)
    for line, indent in zip(lines, indents, strict=True):
        line.set_off = line.set_off or indent >= margin + _SET_OFF_INDENT
