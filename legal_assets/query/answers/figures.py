"""The penalty, period or amount that a question asks for, and the provision's own words that give it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from legal_assets.core.held import Held
from legal_assets.core.text import one_line
from legal_assets.portuguese.folding import fold
from legal_assets.portuguese.numbers import quantities
from legal_assets.query.answers.model import Excerpt
from legal_assets.statutes.structure.labels import read_label

_PERIODS = {"hora", "dia", "mes", "ano"}
_DATE = re.compile(
    r"\d{1,2}[ºo]? de (?!\w+ de \d)\w{4,9}\b|\bdia \d|\bdia util|decenal|quinquenal|anual|imediat"
)
_AMOUNT = re.compile(r"metade|dobro|triplo|gratuit|isent|\b\d{1,2}/\d{1,2}\b|salarios?.minimos?|\bvezes\b")
_PENALTY = re.compile(
    r"\b(?:penas? ?[-–:]|nas penas|mesma pena|reclusao|detencao|prisao|multa|sanc|advertencia)"
)


class Figure(NamedTuple):
    asked_by: re.Pattern[str]
    # Of folded text.
    is_in: Callable[[str], object]

    def may_be_in(self, held: Held) -> bool:
        """A lead-in's figure is in its list or its penalty, and a listed item's may be in its lead-in."""
        chunk = held.chunk
        is_whole = chunk.live_text and chunk.device_type not in ("rubrica", "inciso", "alinea", "item")
        return ":" in chunk.live_text or bool(
            self.is_in(fold(chunk.live_text if is_whole else held.search_text))
        )


def _has_period(text: str) -> bool:
    return any(one.unit in _PERIODS for one in quantities(text)) or bool(_DATE.search(text))


def _has_amount(text: str) -> bool:
    return any(one.unit for one in quantities(text)) or bool(_AMOUNT.search(text))


# The first to match counts.
_WHICH = r"\b(?:qual|quais|que)(?: e| sao| era)?(?: hoje)?(?: [oa]s?)?"
_FIGURES = [
    Figure(re.compile(rf"{_WHICH} (?:penas?|punicao)\b"), _PENALTY.search),
    Figure(
        re.compile(rf"{_WHICH} (?:prazo|tempo|idade)|quant[oa]s? (?:tempo|dias|meses|anos|horas)|ate quando"),
        _has_period,
    ),
    Figure(re.compile(rf"{_WHICH} (?:valor|percentual|limite|aliquota)\b|\bquanto\b(?! a)"), _has_amount),
]


def figure_asked(question: str) -> Figure | None:
    asked = fold(question)
    return next((figure for figure in _FIGURES if figure.asked_by.search(asked)), None)


# A comma before a number is a decimal's, and "de" after one goes on with a penalty or a law's date.
_CLAUSE_END = re.compile(r"(?<=[,;:]) (?!de )")
_QUALIFIES = re.compile(r"\b(?:salvo|exceto|ressalvad|desde que|se|quando|caso|nao|nem|vedad|somente|so)\b")
# Without its subject, a shorter clause reads as a scrap.
_SHORTEST_LEAD = 40


def lead_of(figure: Figure, excerpts: list[Excerpt]) -> tuple[Excerpt, str] | None:
    """From the figure's clause to the end of its unit, so that what qualifies it is never cut off.

    Where several units have a figure, choosing one would be reasoning, and there is no lead.
    """
    having = [one for one in excerpts if any(figure.is_in(fold(passage)) for passage in one.passages)]
    if len(having) != 1 or len(having[0].passages) != 1:
        return None
    text = one_line(having[0].passages[0])
    label = read_label(text)
    clauses = _CLAUSE_END.split(text[label.end :].lstrip(" .:-–") if label else text)
    first = next((at for at, clause in enumerate(clauses) if figure.is_in(fold(clause))), 0)
    lead = " ".join(clauses[first:])
    if len(lead) < _SHORTEST_LEAD or _QUALIFIES.search(fold(" ".join(clauses[:first]))):
        lead = " ".join(clauses)
    return None if lead.endswith(":") else (having[0], lead.rstrip(".;"))
