"""The evidence for a question: what it names, what the search finds and what the graph adds."""

from dataclasses import replace

from legal_assets.query.answers.graph_modes import central_members, neighbours
from legal_assets.query.answers.hits import shortlist
from legal_assets.query.answers.model import AskRequest
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.relevance import Evidence, weigh
from legal_assets.query.reader import Reader
from legal_assets.query.standing import standing
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held
from legal_assets.storage.tables import chunks, copies

# Above the relevance of any hit.
_NAMED = 100.0


def gather(reader: Reader, question: Question, request: AskRequest, trace: Trace) -> list[Evidence]:
    """The best first. With no community on the subject, `global` answers as `vector` does."""
    library, filters = reader.library, request.search_filters()
    only_names_acts = not (question.named or question.subject or question.notices)
    named = _overview(library, question.acts, filters) if only_names_acts else question.named
    evidence = [Evidence(held, _NAMED, named=True) for held in standing(library, named)]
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
    held = evidence.held
    links = [link for link in held.links if link.relation == "amended_by" and link.span_id]
    if held.chunk.status != "superseded" or not links:
        return evidence
    newer = library.chunks(
        copies.c.document_id == links[-1].document_id, chunks.c.span_id == links[-1].span_id
    )
    return replace(evidence, held=next(filter(filters.allows, standing(library, newer)), held))
