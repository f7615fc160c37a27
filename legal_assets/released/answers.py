"""The released steps of an answer, over the lexicon and the measure that took their place."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from legal_assets.models.lexicon import shipped_lexicon
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.candidates import find_evidence
from legal_assets.query.answers.extracts import Extract, excerpt, is_live, on_one_line
from legal_assets.query.answers.figures import figure_asked
from legal_assets.query.answers.model import AskRequest
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.relevance import Evidence, scored, shipped_measure
from legal_assets.query.answers.signals import spoken_share
from legal_assets.query.answers.weighing import pool
from legal_assets.query.reader import Reader
from legal_assets.query.search import Hit
from legal_assets.query.trace import Trace

Phrase = tuple[str, ...]


def has_term(words: Collection[str], term: str) -> bool:
    return term in words or (len(term) > 4 and any(word.startswith(term[:6]) for word in words))


@dataclass(frozen=True, slots=True)
class Concept:
    wordings: tuple[Phrase, ...]
    is_specific: bool

    @property
    def weight(self) -> float:
        return 1 if self.is_specific else 0.3

    def is_in(self, words: Collection[str]) -> bool:
        return any(all(has_term(words, term) for term in wording) for wording in self.wordings)


def concepts(prose: str) -> dict[str, Concept]:
    question = Question(prose, prose)
    return {
        term: Concept(tuple((one,) for one in (term, *_related(term))), term in question.specific_terms)
        for term in terms(prose)
        if term in question.terms
    }


def with_legal_words(question: str) -> str:
    added = [term for term in _related(question) if term not in terms(question)]
    return f"{question} ({', '.join(added)})" if added else question


def _related(text: str) -> list[str]:
    return list(shipped_lexicon().related(terms(text), 3))


def reading(question: Question, passage: Extract) -> str:
    return " ".join(on_one_line(excerpt(held, question.terms)) for held in passage.units)


def coverage(question: Question, passage: Extract, text: str) -> float:
    return spoken_share(question.prose, passage.units, shipped_lexicon())


def lacks_answer(question: Question, passage: Extract, text: str) -> bool:
    figure = figure_asked(question.prose)
    return bool(figure and is_live(passage.anchor) and not any(map(figure.may_be_in, passage.units)))


def shortlist(reader: Reader, question: Question, request: AskRequest, trace: Trace) -> list[Hit]:
    hits = pool(reader, question, request.search_filters(), (), shipped_measure(), trace)
    return scored(question, hits, shipped_measure(), reader.settings.ranking.external_weight)[:10]


def log_odds(reader: Reader, question: Question, hits: list[Hit]) -> list[float]:
    odds = {hit.held.key: math.log(hit.score) for hit in scored(question, hits, shipped_measure(), 1)}
    return [odds[hit.held.key] for hit in hits]


def weigh(reader: Reader, question: Question, hits: list[Hit]) -> list[Evidence]:
    least = reader.settings.answers.min_confidence
    likely = (
        hit for hit in scored(question, hits, shipped_measure(), 1) if hit.score / (1 + hit.score) >= least
    )
    return [Evidence(hit.held, math.log(hit.score)) for hit in likely]


def gather(reader: Reader, question: Question, request: AskRequest, trace: Trace) -> list[Evidence]:
    return find_evidence(reader, question, request, shipped_measure(), trace).evidence
