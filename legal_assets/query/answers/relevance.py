"""The probability that a passage answers a question.

`python -m benchmarks.relevance_training` fits weights.json, on statutes and on a client's papers.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, get_args

import numpy as np

from legal_assets.core.document import DocumentKind
from legal_assets.core.held import Held
from legal_assets.models.lexicon import Lexicon, shipped_lexicon
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.signals import Signals, act_of, signals
from legal_assets.query.reader import Reader
from legal_assets.query.search import Hit
from legal_assets.query.search.ranking import origin_weight

WEIGHTS = Path(__file__).with_name("weights.json")
_TOKENS_OF_LAW = 128
# Each is searched apart, or thousands of decisions would crowd out the one provision that they apply.
STATUTES, DECISIONS = ("act",), ("decision",)
PAPERS = tuple(kind for kind in get_args(DocumentKind) if kind not in (*STATUTES, *DECISIONS))


class Measure(NamedTuple):
    lexicon: Lexicon
    # By signal: for `words` alone, with `vectors`, and for what the reranker has `read`. Each again with
    # `_of_papers`, for what is neither a statute nor a decision.
    weights: Mapping[str, Mapping[str, float]]

    def weights_for(self, stage: str, held: Held) -> Mapping[str, float]:
        return self.weights[f"{stage}_of_papers" if held.copy.kind in PAPERS else stage]


@cache
def shipped_measure() -> Measure:
    return Measure(shipped_lexicon(), json.loads(WEIGHTS.read_text(encoding="utf-8")))


@dataclass(slots=True)
class Evidence:
    held: Held
    # Orders the evidence of one question, on the scale of log-odds.
    relevance: float
    # The question cites it, so it is given whatever its status.
    named: bool = False
    # It comes through the graph, from a hit, and need not answer the question itself.
    related: bool = False
    # 0 for what was looked up, or came through the graph.
    probability: float = 0.0
    # Without it the answer would not be sure enough, or would leave a part of the question open.
    needed: bool = False
    # Other parts of its article that bear on the question nearly as much.
    beside: list[Held] = field(default_factory=list)


def weighted(columns: Signals, weights: Mapping[str, float]) -> np.ndarray:
    return np.sum([weight * columns[name] for name, weight in weights.items()], axis=0)


def scored(
    question: Question,
    hits: Sequence[Hit],
    measure: Measure,
    external_weight: float,
    rivals: Sequence[Hit] = (),
) -> list[Hit]:
    """Hits of one kind, each with its odds as its score, the best first."""
    if not hits:
        return []
    stage = "vectors" if any(hit.cosine is not None for hit in hits) else "words"
    weights = measure.weights_for(stage, hits[0].held)
    odds = np.exp(weighted(signals(question, hits, measure.lexicon, rivals), weights))
    found = (
        replace(hit, score=one * origin_weight(hit.held, external_weight))
        for hit, one in zip(hits, odds.tolist(), strict=True)
    )
    return sorted((hit for hit in found if hit.score), key=lambda hit: (-hit.score, hit.held.chunk.chunk_id))


def source_of(held: Held) -> tuple[str, str]:
    """What a lawyer would cite: an article, whichever act prints it, a decision or a passage."""
    if held.copy.kind == "act":
        return act_of(held), held.place.article
    return held.chunk.document_id, "" if held.chunk.decision else held.chunk.span_id


def by_source(hits: Iterable[Hit]) -> list[list[Hit]]:
    """The likeliest source first, each with its hits in the order given."""
    groups = defaultdict(list)
    for hit in hits:
        groups[source_of(hit.held)].append(hit)
    return sorted(groups.values(), key=lambda group: -source_odds(group))


def source_odds(source: Sequence[Hit]) -> float:
    """An article answers if any of its parts does. A decision only says the same thing again."""
    scores = [hit.score for hit in source]
    return math.log(sum(scores) if source[0].held.copy.kind == "act" else max(scores))


def read_signals(odds: Sequence[float], logits: Sequence[float], taught: Sequence[bool]) -> Signals:
    found = {"base": np.ones(len(odds)), "odds": np.array(odds), "logit": np.array(logits)}
    return found | {f"taught_{name}": np.array(taught) * column for name, column in found.items()}


def logits_of(reader: Reader, prose: str, passages: Sequence[Held]) -> list[float] | None:
    """A provision is nearly always short, and a decision begins with its subject. A paper is read whole."""
    asked, found = reader.retriever.respelled(prose), dict[str, float]()
    for kinds, most_tokens in ((STATUTES + DECISIONS, _TOKENS_OF_LAW), (PAPERS, None)):
        some = [held for held in passages if held.copy.kind in kinds]
        pairs = [(asked, held.search_text) for held in some]
        if (logits := reader.retriever.reranker.score(pairs, most_tokens)) is None:
            return None
        found |= {held.key: logit for held, logit in zip(some, logits, strict=True)}
    return [found[held.key] for held in passages]


def reread(reader: Reader, question: Question, sources: list[list[Hit]], measure: Measure) -> list[float]:
    """The log-odds of each, once the reranker has read its best passage with the question."""
    odds, best = [source_odds(source) for source in sources], [source[0].held for source in sources]
    if not (logits := logits_of(reader, question.prose, best)):
        return odds
    table = read_signals(odds, logits, [act_of(held) in measure.lexicon.taught for held in best])
    return [float(weighted(table, measure.weights_for("read", held))[at]) for at, held in enumerate(best)]
