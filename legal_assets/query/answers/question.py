"""What a question is about, and which acts, provisions and decisions it names."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from legal_assets.core.errors import UsageError
from legal_assets.core.held import Held
from legal_assets.core.ids import split_chunk_id
from legal_assets.core.text import one_line
from legal_assets.portuguese.dates import date_in, times_named
from legal_assets.portuguese.dates import day as written
from legal_assets.portuguese.sentences import sentences
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.holdings import how_to_bring
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.lookup.resolve import Resolver
from legal_assets.query.standing import repeals_of_act
from legal_assets.references import Reference, find_references, read_typed
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library

# They frame a question and say nothing of its subject, so an answer need not repeat them.
_FRAMING = frozenset(
    terms(
        "quanto quanta quantos quantas onde porque pra pro posso pode podem podemos devo deve devem preciso "
        "precisa tenho temos existe existem houve alguém algum alguma algo não sim diz dizem disse dito "
        "fala falou dispõe prevê estabelece trata sobre sob segundo conforme lei artigo texto teor "
        "significa explique favor gostaria quero saber ficou fica ficar sendo sido fui estou vai dá cabe "
        "caso casos fazer faz feito acontece funciona considerado considera caracteriza possível outro "
        "outra nosso nossa meus minhas mim você dar dei haver ir vir conceito definição dizia previa"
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
_MOST_REFERENCES = 8
# "Até quando posso impugnar e em quanto tempo respondem?" asks two things.
_AND_ALSO = re.compile(
    r"(?i),? e (?=(?:(?:em|por|a partir de|at[ée]|de|com) )?(?:qual|quais|quant[oa]s?|quando|como|onde)\b)"
)


@dataclass(slots=True)
class Question:
    text: str
    # The text without its references and its day.
    prose: str
    # The provisions and decisions that it names and the corpus holds.
    named: list[Held] = field(default_factory=list)
    # The ids of the acts that it names, held or not.
    acts: list[str] = field(default_factory=list)
    # What the corpus says against its references: not held, no such article, another year.
    notices: list[str] = field(default_factory=list)

    @property
    def is_specific(self) -> bool:
        return bool(self.specific_terms)

    @property
    def needs_search(self) -> bool:
        """ "Qual a pena do art. 121?" is answered by that article alone."""
        return self.is_specific or (bool(self.terms) and not self.named)

    @property
    def terms(self) -> frozenset[str]:
        """Those of its subject."""
        return frozenset(terms(self.prose)) - _FRAMING

    @property
    def specific_terms(self) -> frozenset[str]:
        return self.terms - _GENERAL

    @property
    def story(self) -> str:
        return " ".join(one for one in self._sentences if not one.endswith("?"))

    @property
    def parts(self) -> list[str]:
        """Each thing that it asks."""
        asking = (one for one in self._sentences if one.endswith("?"))
        return [f"{part.rstrip('?')}?" for one in asking for part in _AND_ALSO.split(one) if terms(part)]

    @property
    def _sentences(self) -> list[str]:
        # People go on in lower case after a question mark.
        pieces = re.split(r"(?<=\?)(?!\?)", self.prose)
        return [piece[start:end].strip() for piece in pieces for start, end in sentences(piece)]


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
    question = Question(text, one_line(prose))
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
        question.notices += outcome.warnings if len(allowed) != 1 and not question.terms else []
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
        absent = [f"Não consta do acervo: {outcome.label}.", *how_to_bring(act)] if is_absent else []
        repeals = repeals_of_act(library, act, span_id or None) if act and not outcome.asked else []
        question.notices.append(" ".join(dict.fromkeys([*absent, *outcome.warnings, *repeals])))
