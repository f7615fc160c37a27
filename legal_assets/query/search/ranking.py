"""Candidates to ordered hits."""

from legal_assets.query.search import fusion
from legal_assets.query.search.authority import authority
from legal_assets.query.search.candidates import Candidates
from legal_assets.query.search.hit import Hit, best_first
from legal_assets.query.search.matching import coverage
from legal_assets.query.search.rubrics import with_rubrics
from legal_assets.query.search.wording import Wording
from legal_assets.storage.models.reranker import Reranker

_RERANK_DEPTH = 20


def score(wording: Wording, candidates: Candidates, external_weight: float) -> list[Hit]:
    """Each candidate gets both scores, whichever index found it."""
    found = list(candidates.found.values())
    if not found:
        return []
    cosines = candidates.cosines()
    fused = fusion.fuse(wording, fusion.signals(wording, [one.words for one in found], cosines))
    matches = with_rubrics([one.held for one in found], fused.tolist())
    return [
        Hit(
            one.held,
            match * authority(one.held, external_weight),
            cosine,
            coverage=coverage(wording, one.words, context_share=1),
        )
        for one, match, cosine in zip(found, matches, cosines, strict=True)
    ]


def rerank(wording: Wording, hits: list[Hit], reranker: Reranker, external_weight: float) -> int:
    """Rescores the leading hits in place, and gives their number."""
    share = fusion.reranker_share(wording)
    leading = best_first(hits)[:_RERANK_DEPTH] if share else []
    logits = reranker.score([(wording.text, hit.held.search_text) for hit in leading])
    if not logits:
        return 0
    for hit in hits:
        hit.score *= 1 - share
    for hit, logit, match in zip(leading, logits, fusion.from_logits(logits).tolist(), strict=True):
        hit.rerank = logit
        hit.score += share * match * authority(hit.held, external_weight)
    return len(leading)


def named_first(hits: list[Hit], named: list[str]) -> list[Hit]:
    """Matches score at most 1, and what the query cites scores above that, in the order cited."""
    for hit in hits:
        if hit.held.key in named:
            hit.named, hit.score = True, 1 + 1 / (1 + named.index(hit.held.key))
    return best_first(hits)
