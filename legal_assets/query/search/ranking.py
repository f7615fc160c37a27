"""Candidates to ordered hits."""

import numpy as np

from legal_assets.query.search import fusion
from legal_assets.query.search.authority import authority
from legal_assets.query.search.candidates import Candidates
from legal_assets.query.search.hit import Hit, best_first
from legal_assets.query.search.matching import coverage, lexical_scores
from legal_assets.query.search.wording import Wording
from legal_assets.storage.models.reranker import Reranker

_RERANK_DEPTH = 20


def score(wording: Wording, candidates: Candidates, external_weight: float) -> list[Hit]:
    """Each candidate gets both scores, whichever index found it."""
    found = list(candidates.found.values())
    if not found:
        return []
    query = candidates.query_vector
    cosines = [None if query is None or one.vector is None else float(one.vector @ query) for one in found]
    known = [cosine for cosine in cosines if cosine is not None]
    dense = np.array([np.median(known) if c is None else c for c in cosines]) if known else None
    fused = fusion.fuse(wording, lexical_scores(wording, [one.terms for one in found]), dense)
    return [
        Hit(
            one.held, match * authority(one.held, external_weight), cosine, None, coverage(wording, one.terms)
        )
        for one, match, cosine in zip(found, fused.tolist(), cosines, strict=True)
    ]


def rerank(wording: Wording, hits: list[Hit], reranker: Reranker, external_weight: float) -> int:
    """Rescores the leading hits in place, and gives their number."""
    share = fusion.rerank_share(wording)
    leading = best_first(hits)[:_RERANK_DEPTH] if share else []
    logits = reranker.score([(wording.text, hit.held.search_text) for hit in leading])
    if not logits:
        return 0
    for hit in hits:
        hit.score *= 1 - share
    for hit, logit in zip(leading, logits, strict=True):
        hit.rerank = logit
        hit.score += fusion.with_logit(0, logit, share) * authority(hit.held, external_weight)
    return len(leading)


def named_first(hits: list[Hit], named: list[str]) -> list[Hit]:
    """Matches score at most 1, and what the query cites scores above that, in the order cited."""
    for hit in hits:
        if hit.held.key in named:
            hit.named, hit.score = True, 1 + 1 / (1 + named.index(hit.held.key))
    return best_first(hits)
