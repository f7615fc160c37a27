"""The `local` and `global` modes: evidence that comes through the case-law graph."""

from legal_assets.query.answers.passages import is_live
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.relevance import Evidence, log_odds
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning import global_evidence, local_neighbours
from legal_assets.query.search import Hit
from legal_assets.query.standing import standing
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters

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
        communities = {
            name: allowed
            for name, members in global_evidence(reader, question.text)
            if (allowed := [held for held in members if is_live(held) and filters.allows(held)])
        }
        ranked = sorted(
            ((rank, held) for members in communities.values() for rank, held in enumerate(members)),
            key=lambda pair: pair[0],
        )
        stage.community_ids = list(communities)
        stage.count, stage.unit_ids = len(ranked), [held.chunk.chunk_id for _, held in ranked]
    return [Evidence(held, -_STEP * place) for place, (_, held) in enumerate(ranked)]
