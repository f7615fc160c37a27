"""A ranked chunk, with the evidence for its place."""

from dataclasses import dataclass

from legal_assets.storage.records import Held


@dataclass(slots=True)
class Hit:
    """`score` orders the hits of one query. The other figures can be compared between queries."""

    held: Held
    score: float
    # Between the query's vector and the chunk's. None when dense search is off.
    cosine: float | None = None
    # The cross-encoder's raw logit. None for a chunk that it did not read.
    rerank: float | None = None
    # The share of the query's terms that the chunk and its context have, each weighted by its rarity.
    coverage: float = 0.0
    # The query cites this provision or decision.
    named: bool = False


def best_first(hits: list[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: (-hit.score, hit.held.chunk.chunk_id, hit.held.copy.project))
