"""What the graph adds to the evidence, in the `local` and `global` modes."""

from itertools import zip_longest

from legal_assets.core.held import Held
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.extracts import is_live
from legal_assets.query.answers.model import MAX_LINES
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.relevance import Evidence, Measure, scored
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning import global_evidence, local_neighbours
from legal_assets.query.reasoning.bench import open_graph
from legal_assets.query.search import Hit
from legal_assets.query.standing import with_standing
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters

_SEEDS = 3
_MOST_READ = 10
# How far the best neighbour stands behind the best hit, and each of the others behind the one before.
_STEP = 0.5


def neighbours(
    reader: Reader,
    question: Question,
    found: list[Evidence],
    filters: Filters,
    measure: Measure,
    trace: Trace,
) -> list[Evidence]:
    """What the best hits cite, what amended them, and the decisions that apply them."""
    with trace.stage("local") as stage:
        around = with_standing(reader.library, local_neighbours(reader, [one.held for one in found[:_SEEDS]]))
        known = {one.held.key for one in found}
        around = [held for held in around if held.key not in known and is_live(held) and filters.allows(held)]
        around = around[:_MOST_READ]
        if question.terms:
            hits = scored(question, [Hit(held, 0) for held in around], measure, 1)
            around = [hit.held for hit in hits]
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
    found = [term in words for term in question.specific_terms]
    return is_live(held) and (not found or sum(found) > len(found) / 2)


def _largest_communities(reader: Reader) -> list[tuple[str, list[Held]]]:
    """For a question about the corpus as a whole: the most cited first-hand decision of each."""
    leaders = open_graph(reader).community_leaders(MAX_LINES)
    return [(name, reader.library.openings([version])) for name, version in leaders.items()]
