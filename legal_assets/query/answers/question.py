"""What a question is about, and which acts, provisions and decisions it names."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from legal_assets.core.errors import UsageError
from legal_assets.core.held import Held
from legal_assets.core.ids import split_chunk_id
from legal_assets.portuguese.dates import date_in, times_named
from legal_assets.portuguese.dates import day as written
from legal_assets.portuguese.folding import fold
from legal_assets.portuguese.stems import terms
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.lookup.resolve import Resolver
from legal_assets.query.standing import repeals_of_act
from legal_assets.references import Reference, find_references, read_typed
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library

Phrase = tuple[str, ...]

# They frame a question and say nothing of its subject, so an answer need not repeat them.
_FRAMING = frozenset(
    terms(
        "quanto quanta quantos quantas onde porque pra pro posso pode podem podemos devo deve devem preciso "
        "precisa tenho temos existe existem houve alguém algum alguma algo não sim diz dizem disse dito "
        "fala falou dispõe prevê estabelece trata sobre sob segundo conforme lei artigo texto teor "
        "significa explique favor gostaria quero saber ficou fica ficar sendo sido fui estou vai dá cabe "
        "caso casos fazer faz feito acontece funciona considerado considera caracteriza possível outro "
        "outra nosso nossa meus minhas mim você dar dei haver ir vir conceito definição"
    )
)
# They tell what kind of answer is wanted, and every field of law has them.
_GENERAL = frozenset(
    terms(
        "prazo tempo dias meses anos horas durar valor percentual porcentagem parcela máximo mínimo limite "
        "requisito condição hipótese motivo causa regra tipo forma direito obrigado obrigatório necessário "
        "exigir permitido proibido pena punição crime cometer pega pessoa empresa público Brasil conta "
        "antes depois fim perante sujeito aplica "
        "jurisprudência entendimento tribunal tribunais decidir decisão posição tese principais tema assunto "
        "acervo panorama resumo geral"
    )
)
_GENERAL_WEIGHT = 0.3
_LONGEST_PHRASE = 4
# The stemmer leaves "transferir" and "transferência" apart, so terms that begin alike count as one.
_ROOT, _SHORTEST_ROOT = 6, 5


class _Entry(NamedTuple):
    wordings: list[Phrase]
    legal_wording: str | None


@dataclass(frozen=True, slots=True)
class Concept:
    """One term of a question. A text covers it by having every term of any one of its `wordings`."""

    wordings: tuple[Phrase, ...]
    is_specific: bool

    @property
    def weight(self) -> float:
        return 1 if self.is_specific else _GENERAL_WEIGHT

    def is_in(self, words: Collection[str]) -> bool:
        return any(all(has_term(words, term) for term in wording) for wording in self.wordings)


def concepts(prose: str) -> dict[str, Concept]:
    """By index term."""
    wordings: dict[str, list[tuple[str, ...]]]
    wordings = {term: [(term,)] for term in terms(prose) if term not in _FRAMING}
    for phrase, entry in _entries_in(prose):
        for term in wordings.keys() & phrase:
            wordings[term] += entry.wordings
    return {term: Concept(tuple(found), term not in _GENERAL) for term, found in wordings.items()}


def with_legal_words(question: str) -> str:
    """ "Quem pede propina comete crime? (vantagem indevida)"."""
    asked = set(terms(question))
    legal = [entry.legal_wording for _, entry in _entries_in(question) if entry.legal_wording]
    added = [wording for wording in dict.fromkeys(legal) if not asked.issuperset(terms(wording))]
    return f"{question} ({', '.join(added)})" if added else question


def has_term(words: Collection[str], term: str) -> bool:
    if term in words or len(term) < _SHORTEST_ROOT or not term.isalpha():
        return term in words
    root = term[:_ROOT]
    return any(word.startswith(root) or word == term[:_SHORTEST_ROOT] for word in words)


def _entries_in(text: str) -> Iterator[tuple[Phrase, _Entry]]:
    words, table = _words(text), _table()
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            yield from ((words[start:end], entry) for entry in table.get(words[start:end], ()))


def _words(text: str) -> Phrase:
    """Index terms, but with the stop words kept: "sem licitação" is not "licitação"."""
    return tuple(term for word in text.split() for term in terms(word) or [fold(word)])


@cache
def _table() -> dict[Phrase, list[_Entry]]:
    table = defaultdict(list)
    for line in (files(__package__) / "vocabulary.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            everyday, _, legal = line.partition(" > ")
            wordings = (legal or everyday).split(", ")
            entry = _Entry([tuple(terms(wording)) for wording in wordings], wordings[0] if legal else None)
            for phrase in everyday.split(", "):
                table[_words(phrase)].append(entry)
    return dict(table)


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


class Time(NamedTuple):
    """The day that a question names, what to say of it, and the question without those words."""

    day: date | None
    notice: str | None
    rest: str


def read_time(text: str, today: date) -> Time:
    cited = find_references(text)
    named = [
        one for one in times_named(text) if not any(r.start < one.end and one.start < r.end for r in cited)
    ]
    if not named:
        return Time(None, None, text)
    first, words = named[0], text[named[0].start : named[0].end]
    if first.day is None:
        raise UsageError(f"question: {words!r} is not a day of the calendar")
    if len({one.day for one in named}) > 1:
        return Time(
            None, "A pergunta cita mais de uma data: considerei a lei de hoje. Informe uma em as_of.", text
        )
    day = today if first.day.year == today.year and first.day > today and not date_in(words) else first.day
    notice = f"A pergunta diz “{words}”: considerei a lei como estava em {written(day.isoformat())}."
    return Time(day, notice, f"{text[: first.start]} {text[first.end :]}")


def read_question(library: Library, text: str, filters: Filters, timeless: str | None = None) -> Question:
    """`timeless` is the text without the words that set its day, which are no part of its subject."""
    references = _references(text)[:_MOST_REFERENCES]
    prose = timeless or text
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
    act, span_id = split_chunk_id(outcome.target or "")
    if reference.act and act:
        question.acts.append(act)
    if reference.kind != "act":
        question.named += filter(filters.allows, outcome.asked)
    if not filters.include_external and any(one.chunk.is_external_material for one in outcome.asked):
        question.notices += outcome.warnings
    if outcome.status != "found":
        is_absent = outcome.status == "not_covered" and not outcome.asked
        absent = [f"Não consta do acervo: {outcome.label}."] if is_absent else []
        repeals = repeals_of_act(library, act, span_id or None) if act and not outcome.asked else []
        question.notices.append(" ".join(dict.fromkeys([*absent, *outcome.warnings, *repeals])))
