"""What speaks for a passage as the answer to a question. None of it depends on what else the corpus holds."""

import re
from collections.abc import Callable

from legal_assets.core.text import fold
from legal_assets.query.answers.excerpts import excerpt, on_one_line
from legal_assets.query.answers.passages import Passage, is_live
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.vocabulary import has_term
from legal_assets.query.quantities import quantities
from legal_assets.statutes.labels import read_label
from legal_assets.storage.indexes.terms import terms
from legal_assets.storage.records import Held

# Past this many terms a question is mostly story, and no answer repeats it all.
_PLAIN_QUESTION = 6
_STORY_SHARE = 0.35
_PERIODS = {"hora", "dia", "mes", "ano"}
_DATE = re.compile(r"\d{1,2}[ºo]? de \w{4,9}|\d/\d|\b(?:19|20)\d\d\b|decenal|quinquenal|anual|imediat")
_PENALTY = re.compile(
    r"\b(?:penas? ?[-–:]|nas penas|mesma pena|reclusao|detencao|prisao|multa|sanc|advertencia)"
)
_ASKS_MEANING = re.compile(r"\b(?:o que|quem) (?:e|sao|significa|caracteriza|se entende)\b|conceito|definic")
# "VI - controlador: pessoa natural ...", "Considera-se reincidente quem ...", "Consumidor é toda pessoa ...".
_DEFINES = re.compile(
    r"(?:consideram?-se|entende-se por) ((?:\S+ ){1,4}?)(?:[oa]s?|aquel\w+|quem|tod[oa])\b"
    r"|^((?:[^\s:,.]+ ){0,4}?[^\s:,.]+)(?::| - | e (?:[oa]|tod[oa]|aquel\w+|qualquer)) ?\w"
)


def _has_period(text: str) -> bool:
    return any(one.unit in _PERIODS for one in quantities(text)) or bool(_DATE.search(text))


def _has_amount(text: str) -> bool:
    return bool(quantities(text)) or bool(re.search(r"metade|dobro|triplo|gratuit|isent", text))


# How a question asks for one kind of answer, and how a text shows that it has one. The first to match counts.
_WHICH = r"\b(?:qual|quais|que)(?: e| sao)?(?: [oa]s?)?"
_KINDS: list[tuple[re.Pattern[str], Callable[[str], object]]] = [
    (re.compile(rf"{_WHICH} (?:penas?|punicao)\b|cadeia"), _PENALTY.search),
    (re.compile(rf"{_WHICH} (?:prazo|tempo|idade)|quant[oa]s? (?:tempo|dias|meses|anos|horas)"), _has_period),
    (re.compile(rf"{_WHICH} (?:valor|percentual|limite|aliquota)\b|\bquant[oa]s?\b(?! aos?\b)"), _has_amount),
]


def reading(question: Question, passage: Passage) -> str:
    """Its words as one text, without the labels and notes that would only distract a model."""
    return " ".join(
        _unlabelled(held, question) for held in passage.units if held.chunk.device_type != "rubrica"
    )


def coverage(question: Question, passage: Passage, text: str) -> float:
    """The share of the question's subject that the passage, or its context, speaks of."""
    words = set(terms(f"{passage.anchor.chunk.context} {text}"))
    total = sum(concept.weight for concept in question.subject.values())
    found = sum(concept.weight for concept in question.subject.values() if concept.is_in(words))
    expected = min(total, _PLAIN_QUESTION + _STORY_SHARE * (total - _PLAIN_QUESTION))
    return min(found / expected, 1)


def lacks_answer(question: Question, passage: Passage, text: str) -> bool:
    """Asked for a penalty, a period or an amount, it states none. Revoked text often has no words left."""
    asked = fold(question.prose)
    has_answer = next((has for asks, has in _KINDS if asks.search(asked)), None)
    return has_answer is not None and is_live(passage.anchor) and not has_answer(fold(text))


def is_titled(question: Question, held: Held) -> bool:
    """Whether the question names the provision: by the crime or section it opens, or the term it defines."""
    chunk = held.chunk
    titles = [chunk.heading] if chunk.device_type == "caput" else []
    if _ASKS_MEANING.search(fold(question.prose)) and held.copy.kind == "act":
        defined = _DEFINES.search(fold(_unlabelled(held, question)))
        titles.append(defined and (defined[1] or defined[2]))
    asked = question.terms
    return any(
        (words := terms(title or "")) and all(has_term(asked, word) for word in words) for title in titles
    )


def _unlabelled(held: Held, question: Question) -> str:
    text = (
        on_one_line(excerpt(held, question.terms)) if is_live(held) else held.search_text.rpartition("\n")[2]
    )
    label = read_label(text) if held.copy.kind == "act" else None
    return text[label.end :].lstrip(" .:-–") if label and label.kind != "pena" else text
