"""The evidence for a question: what it names, what the search finds and what the graph adds."""

from dataclasses import replace
from itertools import zip_longest
from typing import get_args

from legal_assets.core.document import DocumentKind
from legal_assets.core.held import Held
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.extracts import LISTED, is_live, source_type
from legal_assets.query.answers.model import MAX_LINES, AskRequest
from legal_assets.query.answers.question import Question, with_legal_words
from legal_assets.query.answers.relevance import Evidence, is_titled, log_odds, weigh
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning import global_evidence, local_neighbours
from legal_assets.query.reasoning.bench import open_graph
from legal_assets.query.search import Hit
from legal_assets.query.standing import newer_wordings, with_standing
from legal_assets.query.trace import Trace
from legal_assets.statutes.structure.labels import DIVISIONS
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library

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
    found = library.parents(children)
    parents = dict(zip(found, with_standing(library, found.values()), strict=True))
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


_SEEDS = 3
_MOST_READ = 10
# How far the best neighbour stands behind the best hit, and each of the others behind the one before.
_STEP = 0.5


def neighbours(
    reader: Reader, question: Question, found: list[Evidence], filters: Filters, trace: Trace
) -> list[Evidence]:
    """What the best hits cite, what amended them, and the decisions that apply them."""
    with trace.stage("local") as stage:
        around = with_standing(reader.library, local_neighbours(reader, [one.held for one in found[:_SEEDS]]))
        known = {one.held.key for one in found}
        around = [held for held in around if held.key not in known and is_live(held) and filters.allows(held)]
        around = around[:_MOST_READ]
        if question.subject:
            odds = log_odds(reader, question, [Hit(held, 0) for held in around])
            around = [held for _, held in sorted(zip(odds, around, strict=True), key=lambda pair: -pair[0])]
        stage.count, stage.unit_ids = len(around), [held.chunk.chunk_id for held in around]
    return [
        Evidence(held, found[0].relevance - _STEP * place, related=True)
        for place, held in enumerate(around, start=1)
    ]


def central_members(reader: Reader, question: Question, filters: Filters, trace: Trace) -> list[Evidence]:
    """Each community's most central decision comes before any community's second."""
    with trace.stage("global") as stage:
        if question.is_specific or question.acts:
            found = global_evidence(reader, question.text)
        else:
            found = [] if question.named else _largest_communities(reader)
        communities = {
            name: kept
            for name, members in found
            if (kept := [held for held in members if filters.allows(held) and _bears_on(question, held)])
        }
        in_turn = [held for rank in zip_longest(*communities.values()) for held in rank if held]
        stage.community_ids = list(communities)
        stage.count, stage.unit_ids = len(in_turn), [held.chunk.chunk_id for held in in_turn]
    return [Evidence(held, -_STEP * place) for place, held in enumerate(in_turn)]


def _bears_on(question: Question, held: Held) -> bool:
    """No one passage answers a broad question, but each must speak of most of its subject."""
    words = set(terms(held.search_text))
    found = [concept.is_in(words) for concept in question.subject.values() if concept.is_specific]
    return is_live(held) and (not found or sum(found) > len(found) / 2)


def _largest_communities(reader: Reader) -> list[tuple[str, list[Held]]]:
    """For a question about the corpus as a whole: the most cited first-hand decision of each."""
    leaders = open_graph(reader).community_leaders(MAX_LINES)
    return [(name, reader.library.openings([version])) for name, version in leaders.items()]


# Above the relevance of any hit.
_NAMED = 100.0


def gather(reader: Reader, question: Question, request: AskRequest, trace: Trace) -> list[Evidence]:
    """The best first. With no community on the subject, `global` answers as `vector` does."""
    library, filters = reader.library, request.search_filters()
    only_names_acts = not (question.named or question.subject or question.notices)
    named = _overview(library, question.acts, filters) if only_names_acts else question.named
    evidence = [Evidence(held, _NAMED, named=True) for held in with_standing(library, named)]
    if request.mode == "global" and (members := central_members(reader, question, filters, trace)):
        evidence += members
    elif question.needs_search:
        hits = shortlist(reader, question, request, trace)
        with trace.stage("evidence") as stage:
            found = weigh(reader, question, hits)
            stage.count, stage.unit_ids = len(found), [one.held.chunk.chunk_id for one in found]
        evidence += found
    evidence = [_in_newer_wording(library, one, filters) for one in evidence]
    if request.mode == "local":
        evidence += neighbours(reader, question, evidence, filters, trace)
    return evidence


def _overview(library: Library, acts: list[str], filters: Filters) -> list[Held]:
    """What an act is about: Lei Complementar 95/1998, arts. 5º and 7º, put it in the ementa and art. 1º."""
    spans = ((copy.version, span) for copy in library.documents(acts) for span in ("EMENTA", "ART-1"))
    found = {held.chunk.chunk_id: held for held in library.by_spans(spans) if filters.allows(held)}
    return list(found.values())


def _in_newer_wording(library: Library, evidence: Evidence, filters: Filters) -> Evidence:
    """Where a later held act rewrote a provision, that act's wording takes its place."""
    newer = with_standing(library, newer_wordings(library, [evidence.held]))
    return replace(evidence, held=next(filter(filters.allows, newer), evidence.held))
