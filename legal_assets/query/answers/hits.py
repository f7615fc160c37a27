"""The search's hits, as the few provisions and passages that are worth reading in full."""

from dataclasses import replace
from typing import get_args

from legal_assets.core.document import DocumentKind
from legal_assets.query.answers.model import AskRequest
from legal_assets.query.answers.passages import LISTED, source_type
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.signals import is_titled
from legal_assets.query.answers.vocabulary import with_legal_words
from legal_assets.query.reader import Reader
from legal_assets.query.search import Hit
from legal_assets.query.standing import standing
from legal_assets.query.trace import Trace
from legal_assets.statutes.labels import DIVISIONS
from legal_assets.storage.filters import Filters
from legal_assets.storage.indexes.terms import terms
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held

_DEPTH = 40
# Beyond the best few, some of each type of source are still read: the commonest would crowd the others out.
_BEST, _OF_EACH_TYPE = 10, 3
_NOT_CASE_LAW = tuple(kind for kind in get_args(DocumentKind) if kind != "decision")
_STATES_NOTHING = (*DIVISIONS, "heading", "epigrafe", "preambulo", "omissis", "legislacao", "precedentes")
_WITH_THEIR_CAPUT = 3


def shortlist(reader: Reader, question: Question, request: AskRequest, trace: Trace) -> list[Hit]:
    hits = sorted(_search(reader, question, request, trace), key=lambda hit: -hit.score)
    hits = _distinct(_at_provisions(reader.library, question, hits))
    wanted = max(_BEST, min(request.params.max_citations_per_media, request.params.max_citations_total))
    types = [source_type(hit.held) for hit in hits]
    titled = [place for place, hit in enumerate(hits) if is_titled(question, hit.held)][:_OF_EACH_TYPE]
    kept = [
        hit
        for place, hit in enumerate(hits)
        if place < wanted or types[:place].count(types[place]) < _OF_EACH_TYPE or place in titled
    ]
    return _distinct([*kept, *_caputs(reader.library, kept[:_WITH_THEIR_CAPUT])])


def _search(reader: Reader, question: Question, request: AskRequest, trace: Trace) -> list[Hit]:
    def search(text: str, filters: Filters) -> list[Hit]:
        weight = request.params.external_weight
        hits = reader.search(with_legal_words(text), _DEPTH, filters, external_weight=weight, trace=trace)
        return [hit for hit in hits if _is_usable(hit, question)]

    filters = request.search_filters()
    hits = search(question.text, filters)
    if reader.library.documents(question.acts):
        # Inside the act, its own name would only draw the provisions that repeat it.
        hits += search(question.prose, replace(filters, documents=tuple(question.acts)))
    elif sum(hit.held.chunk.decision is not None for hit in hits) > _DEPTH / 2:
        # Many decisions repeat the words of the one provision that they apply.
        hits += search(question.text, replace(filters, kinds=_NOT_CASE_LAW))
    return hits


def _is_usable(hit: Hit, question: Question) -> bool:
    """Asked about one act, another act's rule is no answer, unless it quotes or mentions the first."""
    chunk = hit.held.chunk
    if hit.named or chunk.device_type in _STATES_NOTHING:
        return False
    concerns = {chunk.document_id, chunk.origin_reference, *chunk.mentions}
    return not question.acts or hit.held.copy.kind != "act" or not concerns.isdisjoint(question.acts)


def _at_provisions(library: Library, question: Question, hits: list[Hit]) -> list[Hit]:
    """Twice, since an alínea may stand for its inciso, and that for the caput."""
    for _ in range(2):
        parents = _parents(library, [hit.held for hit in hits if _stands_for_parent(hit.held, question)])
        hits = [replace(hit, held=parents.get(hit.held.key, hit.held)) for hit in hits]
    return hits


def _stands_for_parent(held: Held, question: Question) -> bool:
    """A crime's name or penalty stands for the crime; an item found by its lead-in alone, for the list."""
    chunk = held.chunk
    if chunk.device_type not in LISTED:
        return chunk.device_type in ("rubrica", "pena")
    own, context = set(terms(held.search_text.removeprefix(chunk.context))), set(terms(chunk.context))
    specific = (concept for concept in question.subject.values() if concept.is_specific)
    return not any(concept.is_in(own) and not concept.is_in(context) for concept in specific)


def _caputs(library: Library, hits: list[Hit]) -> list[Hit]:
    """A parágrafo makes an exception to its caput, which may be the rule asked for."""
    caputs = _parents(library, [hit.held for hit in hits if hit.held.chunk.device_type == "paragrafo"])
    return [replace(hit, held=caputs[hit.held.key]) for hit in hits if hit.held.key in caputs]


def _parents(library: Library, children: list[Held]) -> dict[str, Held]:
    parents = library.parents(children)
    standing(library, list(parents.values()))
    return {
        child.key: parent
        for child in children
        if (parent := parents.get(child.key))
        and parent.chunk.structure.block == child.chunk.structure.block
        and parent.chunk.status == child.chunk.status
        and parent.chunk.device_type not in _STATES_NOTHING
    }


def _distinct(hits: list[Hit]) -> list[Hit]:
    """One act may be held in several projects."""
    first: dict[str, Hit] = {}
    for hit in hits:
        first.setdefault(hit.held.chunk.chunk_id, hit)
    return list(first.values())
