"""How likely each hit is to answer the question, and which are good enough to cite.

The weights were set on the questions in benchmarks/answers_questions.tsv.
"""

import math
from dataclasses import dataclass

from legal_assets.caselaw.passages import QUOTES_OTHERS
from legal_assets.query.answers.passages import complete, is_live, source_type
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.signals import coverage, is_titled, lacks_answer, reading
from legal_assets.query.answers.vocabulary import with_legal_words
from legal_assets.query.reader import Reader
from legal_assets.query.search import Hit
from legal_assets.storage.records import Held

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
