"""Searching decisions by subject, and finding those like a given case."""

import math
from collections import Counter, defaultdict

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench, coverage_of, find_bench, open_graph, refer_to
from legal_assets.query.reasoning.results import Jurisprudence, ScoredDecision, SimilarCase, SimilarCases
from legal_assets.query.reasoning.survey import Survey, survey
from legal_assets.query.reasoning.verification import cases_cited

MOST_RESULTS = 100
_SEEDS = 5
_TEXT_SHARE = 0.6
_SHARED_SHOWN = 6


def search_jurisprudence(
    reader: Reader,
    query: str,
    ministro: str | None = None,
    turma: str | None = None,
    tribunal: str | None = None,
    k: int = 10,
) -> Jurisprudence:
    """Search held decisions, súmulas, temas and teses by subject or by citation, in Portuguese.

    Gives up to `k` (1 to 100), each once, with its citation, outcome, winner and a verbatim passage.
    `ministro`, `turma` and `tribunal` ("STJ", "TJSP") narrow it. Second-hand ementas are marked and never
    verified.
    """
    _check_k(k)
    if not query.strip():
        raise UsageError("query: it is empty")
    graph = open_graph(reader)
    found = survey(reader, graph, query, find_bench(graph, ministro, turma, tribunal))
    named = {case.version: case for case in cases_cited(graph, query) if found.bench.decided(case)}
    cases = [*named.values(), *(case for case in found.of_the_bench if case.version not in named)]
    decisions = [
        ScoredDecision(
            **dict(refer_to(graph, case, found.passages.get(case.version))),
            score=1.0 if case.version in named else round(found.relevance[case.version], 4),
        )
        for case in cases[:k]
    ]
    return Jurisprudence(decisions=decisions, coverage=coverage_of(cases))


def find_similar_cases(
    reader: Reader, fatos: str = "", decision: str | None = None, k: int = 5
) -> SimilarCases:
    """Find decisions like a case, by its words and by the criteria, provisions and precedents they share.

    Give either `fatos`, the facts in Portuguese, or `decision`, the citation or id of a held decision.
    """
    _check_k(k)
    if bool(fatos.strip()) == bool(decision):
        raise UsageError("fatos: give either the facts or a decision")
    graph = open_graph(reader)
    if not decision:
        return SimilarCases(similar_cases=similar_in(survey(reader, graph, fatos, Bench()), k))
    cases = cases_cited(graph, decision)
    if not cases:
        raise NotFoundError(f"decision: não encontrei {decision[:100]!r} no acervo")
    grounds = graph.findings(version=cases[0].version)[:8]
    about = ". ".join(finding.label for finding in grounds)[:400] or refer_to(graph, cases[0]).quote
    return SimilarCases(similar_cases=similar_in(survey(reader, graph, about, Bench()), k, cases[0].version))


def similar_in(found: Survey, k: int, like: str | None = None) -> list[SimilarCase]:
    """Neighbours are compared with those of the decision `like`, or else of the best matches by text."""
    neighbours: dict[str, dict[str, str]] = defaultdict(dict)
    for finding in found.findings:
        neighbours[finding.proof.version][finding.ground.node_id] = finding.label
    for link in found.links:
        if link.relation in ("provision", "precedent"):
            neighbours[link.proof.version][link.node_id] = link.label
    cases = [case for case in found.of_the_bench if not case.is_statement and case.version != like]
    seeds = [like] if like else [case.version for case in cases[:_SEEDS]]
    spread = Counter(node for nodes in neighbours.values() for node in nodes)

    shared = {}
    for case in cases:
        # A seed is not similar to the facts for having its own neighbours.
        others = Counter(node for seed in seeds if seed != case.version for node in neighbours[seed])
        weights = {
            n: others[n] * math.log(1 + len(neighbours) / spread[n])
            for n in neighbours[case.version]
            if n in others
        }
        shared[case.version] = Counter(weights)
    most = max((weights.total() for weights in shared.values()), default=0) or 1
    scores = {
        version: _TEXT_SHARE * found.relevance[version] + (1 - _TEXT_SHARE) * weights.total() / most
        for version, weights in shared.items()
    }
    return [
        SimilarCase(
            **dict(refer_to(found.graph, case, found.passages.get(case.version))),
            score=round(scores[case.version], 4),
            shared=[
                neighbours[case.version][node] for node, _ in shared[case.version].most_common(_SHARED_SHOWN)
            ],
        )
        for case in sorted(cases, key=lambda case: -scores[case.version])[:k]
    ]


def _check_k(k: int) -> None:
    if not 1 <= k <= MOST_RESULTS:
        raise UsageError(f"k: must be from 1 to {MOST_RESULTS}")
