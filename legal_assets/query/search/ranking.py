"""Candidates to ordered hits: by their match, and by what the law makes of it."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from statistics import fmean

import numpy as np

from legal_assets.core.chunk import Status
from legal_assets.core.held import Held
from legal_assets.models.reranker import Reranker
from legal_assets.query.search.candidates import Candidates
from legal_assets.query.search.matching import (
    ParsedQuery,
    Words,
    from_logits,
    fuse,
    reranker_share,
    signals,
)
from legal_assets.query.standing import with_standing
from legal_assets.statutes.effects import wording_digest
from legal_assets.statutes.structure.labels import DIVISIONS
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library
from legal_assets.timeline.facts import provision_of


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


_BY_STATUS: dict[Status, float] = {"superseded": 0.7, "revoked": 0.7, "not_yet": 0.7, "vetoed": 0.5}
# A heading's words are in the context of each provision under it, which is what a lawyer can cite.
_BY_DEVICE = {
    **dict.fromkeys((*DIVISIONS, "heading", "rubrica"), 0.55),
    **dict.fromkeys(("preambulo", "fecho", "omissis"), 0.4),
    "epigrafe": 0.85,
}


def origin_weight(held: Held, external_weight: float) -> float:
    return external_weight if held.chunk.is_external_material else 1


def authority(held: Held, external_weight: float) -> float:
    """The factor on its score. Until it is judged, the most that it can be."""
    by_status = _BY_STATUS.get(held.chunk.status, 1) if held.judged else 1
    return origin_weight(held, external_weight) * by_status * _BY_DEVICE.get(held.chunk.device_type, 1)


def introduced(library: Library, held: list[Held]) -> list[Held]:
    """The provisions that the rubrics among these name."""
    return list(library.parents(one for one in held if _is_rubric(one)).values())


def with_rubrics(held: list[Held], matches: list[float]) -> list[float]:
    """Each provision matches at least as well as its rubric."""
    pairs = list(zip(held, matches, strict=True))
    by_name = {(one.copy.version, one.chunk.parent_id): match for one, match in pairs if _is_rubric(one)}
    return [max(match, by_name.get((one.copy.version, one.chunk.chunk_id), 0)) for one, match in pairs]


def _is_rubric(held: Held) -> bool:
    return held.chunk.device_type == "rubrica"


_SAME_WORDING = 0.85


def own_copies(library: Library, held: list[Held]) -> list[Held]:
    """For those that are quoted from a held act, the same provisions in that act's own copy."""
    places = {place for one in held if one.chunk.structure.quoted and (place := provision_of(one))}
    return [one for one in library.by_places(places) if provision_of(one) in places]


def merge_twins(hits: list[Hit]) -> list[Hit]:
    """The own copy takes the better score. A quoted wording that the own copy lacks stays a hit."""
    own = {
        provision_of(hit.held): hit
        for hit in sorted(hits, key=lambda hit: hit.held.chunk.status == "in_force")
        if not hit.held.chunk.structure.quoted
    }
    kept = []
    for hit in hits:
        twin = own.get(provision_of(hit.held)) if hit.held.chunk.structure.quoted else None
        if twin and _same_provision(hit.held, twin.held):
            twin.score = max(twin.score, hit.score)
            twin.named |= hit.named
        else:
            kept.append(hit)
    return kept


def _same_provision(quoted: Held, own: Held) -> bool:
    """Two publishers' copies of one wording differ by a misprint or two."""
    if wording_digest(quoted.chunk) in (None, wording_digest(own.chunk)):
        return True
    alike = SequenceMatcher(None, Words.of(quoted).own, Words.of(own).own, autojunk=False)
    return quoted.chunk.status == own.chunk.status and alike.ratio() >= _SAME_WORDING


# The fewest hits are reranked when at most half of their text is read, and the most from four fifths.
_FEWEST_RERANKED, RERANK_DEPTH, _PARTS_READ = 8, 20, (0.5, 0.8)
_TOKENS_READ = 72
# What those tokens hold beside a query, and how much of it may go to the end of the context.
_CHARACTERS_READ, _CONTEXT_READ = 250, 100


def score(parsed: ParsedQuery, candidates: Candidates, external_weight: float) -> list[Hit]:
    """Each candidate gets both scores, whichever index found it."""
    found = list(candidates.found.values())
    if not found:
        return []
    cosines = candidates.cosines()
    fused = fuse(parsed, signals(parsed, list(map(Words.of, found)), cosines))
    matches = with_rubrics(found, fused.tolist())
    return [
        Hit(one, match * authority(one, external_weight), cosine)
        for one, match, cosine in zip(found, matches, cosines, strict=True)
    ]


def leading(library: Library, hits: list[Hit], count: int, filters: Filters, named: list[str]) -> list[Hit]:
    """At least the best `count`, judged. That is slow, and can only lower a score, so the rest are spared."""
    kept: list[Hit] = []
    waiting = best_first(hits)
    while waiting:
        quoted = {provision_of(hit.held) for hit in waiting[:count] if hit.held.chunk.structure.quoted}
        quoted |= {provision_of(hit.held) for hit in waiting if hit.held.key in named}
        due = {hit.held.key for hit in waiting if provision_of(hit.held) in quoted - {None}}
        due.update(named, (hit.held.key for hit in waiting[:count]))
        judged = _judged(library, [hit for hit in waiting if hit.held.key in due])
        kept = best_first(merge_twins(kept + [hit for hit in judged if filters.allows(hit.held)]))
        waiting = [hit for hit in waiting if hit.held.key not in due]
        if waiting and len(kept) >= count and kept[count - 1].score > waiting[0].score:
            break
    return kept


def _judged(library: Library, hits: list[Hit]) -> list[Hit]:
    return [
        hit if hit.held.judged else Hit(held, hit.score * _BY_STATUS.get(held.chunk.status, 1), hit.cosine)
        for hit, held in zip(hits, with_standing(library, (hit.held for hit in hits)), strict=True)
    ]


def rerank(parsed: ParsedQuery, hits: list[Hit], reranker: Reranker, external_weight: float) -> int:
    """Rescores the leading hits in place, and gives their number."""
    share, leaders = reranker_share(parsed), best_first(hits)[:RERANK_DEPTH]
    if not share or not leaders:
        return 0
    texts = [hit.held.search_text[max(len(hit.held.chunk.context) - _CONTEXT_READ, 0) :] for hit in leaders]
    # It has as much say as it will have read. With little say it lifts no hit far, and so is given fewer.
    part_read = fmean(_CHARACTERS_READ / max(len(text), _CHARACTERS_READ) for text in texts)
    share *= part_read
    depth = np.interp(part_read, _PARTS_READ, (_FEWEST_RERANKED, RERANK_DEPTH))
    # An odd pair would leave a core idle.
    read = leaders[: 2 * round(depth / 2)]
    logits = reranker.score([(parsed.text, text) for text in texts[: len(read)]], _TOKENS_READ)
    if not logits:
        return 0
    for hit in hits:
        hit.score *= 1 - share
    for hit, logit, match in zip(read, logits, from_logits(logits).tolist(), strict=True):
        hit.rerank = logit
        hit.score += share * match * authority(hit.held, external_weight)
    return len(read)


def named_first(hits: list[Hit], named: list[str]) -> list[Hit]:
    """Matches score at most 1, and what the query cites scores above that, in the order cited."""
    for hit in hits:
        if hit.held.key in named:
            hit.named, hit.score = True, 1 + 1 / (1 + named.index(hit.held.key))
    return best_first(hits)
