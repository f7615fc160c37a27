"""The evidence for a question: what it names, and what the search finds."""

from dataclasses import replace

from legal_assets.query.answers.model import AskRequest
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.relevance import Evidence, weigh
from legal_assets.query.reader import Reader
from legal_assets.query.search import Hit
from legal_assets.query.standing import standing
from legal_assets.query.trace import Trace
from legal_assets.statutes.labels import DIVISIONS
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held
from legal_assets.storage.tables import chunks, copies

_DEPTH = 30
# Above any score of the search.
_NAMED = 2.0
_STATES_NOTHING = (*DIVISIONS, "heading", "epigrafe", "preambulo", "omissis", "legislacao", "precedentes")
_READ_AS_THEIR_PARENT = ("rubrica", "pena")


def gather(reader: Reader, question: Question, request: AskRequest, trace: Trace) -> list[Evidence]:
    library, filters = reader.library, request.search_filters()
    only_names_acts = not (question.named or question.subject or question.notices)
    named = _overview(library, question.acts, filters) if only_names_acts else question.named
    evidence = [Evidence(held, _NAMED, named=True) for held in standing(library, named)]
    if question.subject:
        weight = request.params.external_weight
        hits = reader.search(question.text, _DEPTH, filters, external_weight=weight, trace=trace)
        hits = [hit for hit in hits if _is_usable(hit, question)]
        with trace.stage("evidence") as stage:
            found = _at_provisions(library, weigh(reader, question, hits), filters)
            stage.count, stage.unit_ids = len(found), [one.held.chunk.chunk_id for one in found]
        evidence += found
    return _with_newer_wordings(library, evidence, filters)


def _overview(library: Library, acts: list[str], filters: Filters) -> list[Held]:
    """What an act is about: Lei Complementar 95/1998, arts. 5º and 7º, put it in the ementa and art. 1º."""
    spans = ((copy.version, span) for copy in library.documents(acts) for span in ("EMENTA", "ART-1"))
    found = {held.chunk.chunk_id: held for held in library.by_spans(spans) if filters.allows(held)}
    return list(found.values())


def _is_usable(hit: Hit, question: Question) -> bool:
    """Asked about one act, another act's rule is no answer, unless it quotes or mentions the first."""
    chunk = hit.held.chunk
    if hit.named or chunk.device_type in _STATES_NOTHING:
        return False
    concerns = {chunk.document_id, chunk.origin_reference, *chunk.mentions}
    return not question.acts or hit.held.copy.kind != "act" or not concerns.isdisjoint(question.acts)


def _at_provisions(library: Library, evidence: list[Evidence], filters: Filters) -> list[Evidence]:
    """A crime's name or penalty stands for the crime."""
    parents = library.parents(
        one.held for one in evidence if one.held.chunk.device_type in _READ_AS_THEIR_PARENT
    )
    standing(library, list(parents.values()))
    moved: dict[str, Evidence] = {}
    for one in evidence:
        held = parents.get(one.held.key, one.held)
        moved.setdefault(held.key, replace(one, held=held))
    return list(moved.values())


def _with_newer_wordings(library: Library, evidence: list[Evidence], filters: Filters) -> list[Evidence]:
    """Where a later held act rewrote a provision, that act's wording takes its place."""
    current = []
    for one in evidence:
        links = [link for link in one.held.links if link.relation == "amended_by" and link.span_id]
        if one.held.chunk.status == "superseded" and links:
            newer = library.chunks(
                copies.c.document_id == links[-1].document_id, chunks.c.span_id == links[-1].span_id
            )
            one = replace(one, held=next(filter(filters.allows, standing(library, newer)), one.held))
        current.append(one)
    return current
