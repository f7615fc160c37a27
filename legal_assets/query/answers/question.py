"""What a question is about, and which acts, provisions and decisions it names."""

from dataclasses import dataclass, field

from legal_assets.query.answers.vocabulary import Concept, concepts
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.lookup.resolve import Resolver
from legal_assets.query.standing import repeals_of_act
from legal_assets.references import Reference, find_references, read_typed
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held

_MOST_REFERENCES = 8


@dataclass(slots=True)
class Question:
    text: str
    # The text without its references, and what that is about.
    prose: str
    subject: dict[str, Concept]
    # The provisions and decisions that it names and the corpus holds.
    named: list[Held] = field(default_factory=list)
    # The ids of the acts that it names, held or not.
    acts: list[str] = field(default_factory=list)
    # What the corpus says against its references: not held, no such article, another year.
    notices: list[str] = field(default_factory=list)

    @property
    def is_specific(self) -> bool:
        return any(concept.is_specific for concept in self.subject.values())

    @property
    def needs_search(self) -> bool:
        """ "Qual a pena do art. 121?" is answered by that article alone."""
        return self.is_specific or (bool(self.subject) and not self.named)

    @property
    def terms(self) -> frozenset[str]:
        """Those of its subject, in every wording."""
        wordings = (wording for concept in self.subject.values() for wording in concept.wordings)
        return frozenset(term for wording in wordings for term in wording)


def read_question(library: Library, text: str, filters: Filters) -> Question:
    references = _references(text)[:_MOST_REFERENCES]
    prose = text
    for reference in references:
        prose = prose.replace(reference.text, " ")
    question = Question(text, " ".join(prose.split()), concepts(prose))
    resolver = Resolver(library)
    for reference in references:
        for outcome in resolver.resolve(reference):
            _take_in(question, reference, outcome, library, filters)
    question.notices = list(dict.fromkeys(question.notices))
    return question


def _references(text: str) -> list[Reference]:
    """Typed loosely ("cdc art 49"), but in a question a bare "8.000" is an amount, and no act."""
    if not any(map(str.isdecimal, text)):
        return find_references(text)
    return [one for one in read_typed(text) if one.case or one.provisions or (one.act and one.act.kind)]


def _take_in(
    question: Question, reference: Reference, outcome: Outcome, library: Library, filters: Filters
) -> None:
    if not (reference.act or reference.case):
        # "O que diz o art. 5º?" has an answer only where one act has such an article.
        allowed = [held for held in outcome.asked if filters.allows(held)]
        question.named += allowed if len(allowed) == 1 else []
        question.notices += outcome.warnings if len(allowed) != 1 and not question.subject else []
        return
    act, _, span_id = (outcome.target or "").partition("#")
    if reference.act and act:
        question.acts.append(act)
    if reference.kind != "act":
        question.named += filter(filters.allows, outcome.asked)
    if outcome.status != "found":
        is_absent = outcome.status == "not_covered" and not outcome.asked
        absent = [f"Não consta do acervo: {outcome.label}."] if is_absent else []
        repeals = repeals_of_act(library, act, span_id or None) if act and not outcome.asked else []
        question.notices.append(" ".join(dict.fromkeys([*absent, *outcome.warnings, *repeals])))
