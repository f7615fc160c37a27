"""How likely a hit is to answer the question, on a scale that does not depend on the corpus."""

from dataclasses import dataclass

from legal_assets.query.answers.question import Question
from legal_assets.query.reader import Reader
from legal_assets.query.search import Hit
from legal_assets.storage.indexes.terms import terms
from legal_assets.storage.records import Held


@dataclass(slots=True)
class Evidence:
    held: Held
    # Orders the evidence of one question.
    relevance: float
    named: bool = False


def weigh(reader: Reader, question: Question, hits: list[Hit]) -> list[Evidence]:
    """The hits that are good enough to cite, the best first."""
    shares = [
        len(question.subject.intersection(terms(hit.held.search_text))) / len(question.subject)
        for hit in hits
    ]
    return [Evidence(hit.held, hit.score) for hit, share in zip(hits, shares, strict=True) if share > 0.5]
