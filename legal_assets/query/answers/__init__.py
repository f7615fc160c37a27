"""Answers built from verbatim evidence, with a citation for every claim. docs/answers.md describes them."""

from legal_assets.query.answers.answering import answer
from legal_assets.query.answers.model import MAX_QUESTION_LENGTH, Answer, AskRequest, Claim

__all__ = ["MAX_QUESTION_LENGTH", "Answer", "AskRequest", "Claim", "answer"]
