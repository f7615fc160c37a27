"""The decisions on a subject, as the product's retriever finds them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from legal_assets.core.errors import UsageError
from legal_assets.portuguese.stems import content_stems
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench
from legal_assets.query.reasoning.rates import SMALLEST_SAMPLE
from legal_assets.query.search import Hit
from legal_assets.storage.filters import Filters
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Finding, Link, Passage

_HITS = 90
_LEAST_RELEVANCE = 0.42
_LEAST_OF_THE_BEST = 0.55


@dataclass
class Survey:
    """`cases` are on the subject, the most relevant first, whoever decided them. Keys are versions."""

    graph: CaseGraph
    bench: Bench
    cases: dict[str, Case]
    # The share of the query's words that each decision speaks of, rare ones weighing most.
    relevance: dict[str, float]
    # The best passage of each.
    passages: dict[str, Passage]

    @cached_property
    def of_the_bench(self) -> list[Case]:
        return [case for case in self.cases.values() if self.bench.decided(case)]

    @cached_property
    def findings(self) -> list[Finding]:
        return self.graph.findings(version=self.cases)

    @cached_property
    def links(self) -> list[Link]:
        return self.graph.links(version=self.cases)


def search_among(reader: Reader, graph: CaseGraph, query: str, k: int, **where: Any) -> list[Hit]:
    """Only in the decisions that `where` selects, since trial rulings can crowd out the courts above."""
    documents = graph.document_ids(**where)
    return reader.search(query, k, Filters(documents=documents), rerank=False) if documents else []


def survey(reader: Reader, graph: CaseGraph, query: str, bench: Bench) -> Survey:
    if not query.strip():
        raise UsageError("pergunta: it is empty")
    hits = reader.search(query, _HITS, Filters(kinds=("decision",)), rerank=False)
    theirs = search_among(reader, graph, query, _HITS, **bench.where) if bench else []
    return survey_of(graph, bench, (query, [*hits, *theirs]))


def survey_of(graph: CaseGraph, bench: Bench, *searches: tuple[str, list[Hit]]) -> Survey:
    """Keeps the hits of each search whose decisions speak of its words."""
    found = Survey(graph, bench, {}, {}, {})
    for words, hits in searches:
        best = {hit.held.copy.version: hit for hit in reversed(hits)}
        cases, weights = graph.cases_at(best), word_weights(graph, words)
        shares = {v: sum(weights.get(stem, 0.0) for stem in case.terms.split()) for v, case in cases.items()}
        # Facts have details that no decision shares. Once several decisions show that the subject is held,
        # it is enough to be near the best.
        is_held = sum(share >= _LEAST_RELEVANCE for share in shares.values()) >= SMALLEST_SAMPLE
        floor = max(0 if is_held else _LEAST_RELEVANCE, _LEAST_OF_THE_BEST * max(shares.values(), default=0))
        for version in sorted(cases, key=lambda one: (-best[one].score, cases[one].document_id)):
            if shares[version] >= floor and version not in found.cases:
                chunk = best[version].held.chunk
                found.cases[version], found.relevance[version] = cases[version], shares[version]
                found.passages[version] = Passage(version, chunk.start, chunk.end)
    return found


def word_weights(graph: CaseGraph, words: str) -> dict[str, float]:
    """They add up to 1. A word that no decision has weighs most: it is the sign of a subject not held."""
    stems = sorted(set(content_stems(words)))
    rarity = graph.rarity(stems)
    weights = {stem: rarity.get(stem, max(rarity.values(), default=1.0)) for stem in stems}
    total = sum(weights.values())
    return {stem: weight / total for stem, weight in weights.items()}
