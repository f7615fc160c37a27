"""The `local` and `global` modes: evidence that comes through the case-law graph."""

from itertools import zip_longest

from sqlalchemy import func

from legal_assets.query.answers.model import MAX_LINES
from legal_assets.query.answers.passages import is_live
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.relevance import Evidence, log_odds
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning import global_evidence, local_neighbours
from legal_assets.query.reasoning.presenting import open_graph
from legal_assets.query.search import Hit
from legal_assets.query.standing import standing
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters
from legal_assets.storage.graph.tables import graph_decisions
from legal_assets.storage.indexes.terms import terms
from legal_assets.storage.records import Held
from legal_assets.storage.tables import chunks

_SEEDS = 3
_MOST_READ = 10
# How far the best neighbour stands behind the best hit, and each of the others behind the one before.
_STEP = 0.5


def neighbours(
    reader: Reader, question: Question, found: list[Evidence], filters: Filters, trace: Trace
) -> list[Evidence]:
    """What the best hits cite, what amended them, and the decisions that apply them."""
    with trace.stage("local") as stage:
        around = standing(reader.library, local_neighbours(reader, [one.held for one in found[:_SEEDS]]))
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
    graph, decisions = open_graph(reader), graph_decisions.c
    sizes = graph.select(graph_decisions, decisions.community).where(decisions.community.is_not(None))
    largest = sizes.group_by(decisions.community).order_by(func.count().desc(), decisions.community)
    found = []
    for (name,) in graph.rows(largest.limit(MAX_LINES)):
        members = graph.select(graph_decisions, decisions.version).where(decisions.community == name)
        central = members.order_by(decisions.second_hand, decisions.authority.desc(), decisions.case_key)
        versions = [version for (version,) in graph.rows(central.limit(1))]
        found.append((name, reader.library.chunks(chunks.c.version.in_(versions), chunks.c.ordinal == 0)))
    return found
