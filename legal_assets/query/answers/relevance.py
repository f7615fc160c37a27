"""How likely each hit is to answer the question, and which are good enough to cite.

The weights were set on the questions in benchmarks/answers_questions.tsv.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from legal_assets.caselaw.document import QUOTES_OTHERS
from legal_assets.core.held import Held
from legal_assets.portuguese.folding import fold
from legal_assets.portuguese.numbers import quantities
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.extracts import Extract, complete, excerpt, is_live, on_one_line, source_type
from legal_assets.query.answers.question import Question, has_term, with_legal_words
from legal_assets.query.reader import Reader
from legal_assets.query.search import Hit
from legal_assets.statutes.structure.labels import read_label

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


def reading(question: Question, passage: Extract) -> str:
    """Its words as one text, without the labels and notes that would only distract a model."""
    return " ".join(
        _unlabelled(held, question) for held in passage.units if held.chunk.device_type != "rubrica"
    )


def coverage(question: Question, passage: Extract, text: str) -> float:
    """The share of the question's subject that the passage, or its context, speaks of."""
    words = set(terms(f"{passage.anchor.chunk.context} {text}"))
    total = sum(concept.weight for concept in question.subject.values())
    found = sum(concept.weight for concept in question.subject.values() if concept.is_in(words))
    expected = min(total, _PLAIN_QUESTION + _STORY_SHARE * (total - _PLAIN_QUESTION))
    return min(found / expected, 1)


def lacks_answer(question: Question, passage: Extract, text: str) -> bool:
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


# The log-odds that a passage answers the question.
_BIAS, _PER_LOGIT, _COVERAGE, _LACKS_ANSWER = -2.85, 0.6, 5.0, -3.0
_TITLED, _OF_THE_ACT_NAMED = 1.0, 1.5
# Where nothing answers, the best hits are all alike. An answer stands out from the fifth best.
_PER_LEAD, _USUAL_LEAD, _WIDEST_LEAD, _ALSO_RAN = 0.3, 1.7, 4.0, 4
# Once the question is answered, what is nearly as likely as the answer is cited with it.
_NEARLY = 1.0
# With no reranker, this leaves a passage needing seven tenths of the question's subject.
_UNREAD_LOGIT = -1.0
# What orders the passages besides. The search's score carries the weight of external and void text.
_SEARCH_SCORE = 4.0
# The rule comes before its exceptions, and a court's own summary before what it or others transcribe.
_CAPUT, _REASONING, _BORROWED = 0.5, -1.0, -1.5
_SUMMARIES = ("ementa", "tese")
# "Furto" is art. 155 itself, though each of its paragraphs says the word and it does not.
_TITLED_FIRST = 2.0
# A passage this far behind the best of its type would only pad the answer.
_FURTHEST_BEHIND = 2.5
# About as much of a list as the reranker can read.
_LIST_READ = 1500


@dataclass(slots=True)
class Evidence:
    held: Held
    # Orders the evidence of one question, on the scale of log-odds.
    relevance: float
    # The question cites it, so it is given whatever its status.
    named: bool = False
    # It comes through the graph, from a hit, and need not answer the question itself.
    related: bool = False


def weigh(reader: Reader, question: Question, hits: list[Hit]) -> list[Evidence]:
    """The hits that are good enough to cite, the best first."""
    hits = [hit for hit in hits if hit.score > 0]
    judged = _likely(hits, log_odds(reader, question, hits), reader.settings.answers.min_confidence)
    # A repeal is worth a line only where no text in force answers better.
    best_live = max((odds for hit, odds in judged if is_live(hit.held)), default=-math.inf)
    evidence = [
        Evidence(hit.held, odds + _preference(hit) + _TITLED_FIRST * is_titled(question, hit.held))
        for hit, odds in judged
        if is_live(hit.held) or odds >= best_live
    ]
    evidence.sort(key=lambda one: -one.relevance)
    best = {source_type(one.held): one.relevance for one in reversed(evidence) if is_live(one.held)}
    return [
        one
        for one in evidence
        if not is_live(one.held) or one.relevance >= best[source_type(one.held)] - _FURTHEST_BEHIND
    ]


def log_odds(reader: Reader, question: Question, hits: list[Hit]) -> list[float]:
    """The reranker reads each provision whole, with its list and penalty, as the search could not."""
    passages = [complete(reader.library, hit.held, _LIST_READ) for hit in hits]
    texts = [reading(question, passage) for passage in passages]
    asked = with_legal_words(question.prose)
    headed = (filter(None, (hit.held.chunk.heading, text)) for hit, text in zip(hits, texts, strict=True))
    logits = reader.retriever.reranker.score([(asked, ". ".join(parts)) for parts in headed])
    return [
        _BIAS
        + _PER_LOGIT * (_logit(logits[at], hits[at]) if logits else _UNREAD_LOGIT)
        + _COVERAGE * coverage(question, passage, text)
        + _LACKS_ANSWER * lacks_answer(question, passage, text)
        + _TITLED * is_titled(question, passage.anchor)
        + _OF_THE_ACT_NAMED * (passage.anchor.chunk.document_id in question.acts)
        for at, (passage, text) in enumerate(zip(passages, texts, strict=True))
    ]


def _likely(hits: list[Hit], odds: list[float], least_confidence: float) -> list[tuple[Hit, float]]:
    ranked = sorted(odds, reverse=True)
    lead = min(ranked[0] - ranked[_ALSO_RAN], _WIDEST_LEAD) if len(ranked) > _ALSO_RAN else _USUAL_LEAD

    def is_enough(one: float) -> bool:
        return 1 / (1 + math.exp(-one - _PER_LEAD * (lead - _USUAL_LEAD))) >= least_confidence

    if not (ranked and is_enough(ranked[0])):
        return []
    judged = zip(hits, odds, strict=True)
    return [(hit, one) for hit, one in judged if is_enough(one) or one >= ranked[0] - _NEARLY]


def _preference(hit: Hit) -> float:
    chunk = hit.held.chunk
    if chunk.decision is None:
        return _SEARCH_SCORE * hit.score + _CAPUT * (chunk.device_type == "caput")
    is_borrowed = chunk.decision.second_hand or QUOTES_OTHERS in chunk.flags
    return (
        _SEARCH_SCORE * hit.score
        + _BORROWED * is_borrowed
        + _REASONING * (chunk.device_type not in _SUMMARIES)
    )


def _logit(whole: float, hit: Hit) -> float:
    """Two readings err less than one. Of a revoked provision there may be only the name left to read."""
    mean = whole if hit.rerank is None else (whole + hit.rerank) / 2
    return mean if is_live(hit.held) else max(mean, _UNREAD_LOGIT)
