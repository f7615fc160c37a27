"""Counting who won under a criterion."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from legal_assets.caselaw.polarity import ground_of
from legal_assets.caselaw.prose import flat
from legal_assets.caselaw.winner import CLAIMANTS
from legal_assets.core.errors import NotFoundError
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench, find_bench
from legal_assets.query.reasoning.presenting import open_graph, refer_to
from legal_assets.query.reasoning.results import CountedDecisions, Rate
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Finding, Ground
from legal_assets.storage.graph.tables import graph_criteria, graph_decisions
from legal_assets.storage.tables import copies

SMALLEST_SAMPLE = 5
_Z_95 = 1.959964
_COUNTED = graph_decisions.c.merits & graph_decisions.c.winner.is_not(None) & ~graph_decisions.c.second_hand


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    n: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.n + other.n)

    @staticmethod
    def of(cases: Iterable[Case]) -> "Tally":
        results = [bool(case.claimant_won) for case in cases if case.is_counted]
        return Tally(sum(results), len(results))

    @property
    def share(self) -> float | None:
        return self.wins / self.n if self.n >= SMALLEST_SAMPLE else None

    @property
    def rate(self) -> Rate:
        if self.share is None:
            return Rate(success_rate=None, wins=self.wins, n=self.n, interval=None)
        return Rate(
            success_rate=round(self.share, 4), wins=self.wins, n=self.n, interval=wilson(self.wins, self.n)
        )


def wilson(wins: int, n: int) -> tuple[float, float]:
    centre = (wins + _Z_95**2 / 2) / (n + _Z_95**2)
    margin = _Z_95 * math.sqrt(wins * (n - wins) / n + _Z_95**2 / 4) / (n + _Z_95**2)
    return round(max(0.0, centre - margin), 4), round(min(1.0, centre + margin), 4)


def tally_grounds(graph: CaseGraph, concepts: Collection[str], bench: Bench) -> defaultdict[Ground, Tally]:
    """Over all the visible decisions of the bench, each once, for both polarities of each concept."""
    columns = (
        graph_criteria.c.concept,
        graph_criteria.c.denied,
        graph_decisions.c.winner,
        copies.c.document_id,
    )
    query = graph.select(graph_criteria, *columns).where(graph_criteria.c.concept.in_(concepts), _COUNTED)
    tallies: defaultdict[Ground, Tally] = defaultdict(Tally)
    for concept, denied, winner, _ in graph.rows(query.where(*bench.conditions).distinct()):
        tallies[Ground(concept, denied)] += Tally(winner in CLAIMANTS, 1)
    return tallies


def name_of(findings: Iterable[Finding]) -> str:
    """The commonest wording, a header's before the reasoning's."""
    wordings = Counter((finding.kind == "header", finding.label) for finding in findings)
    return max(wordings, key=lambda wording: (wording[0], wordings[wording], -len(wording[1]), wording[1]))[1]


def findings_of(graph: CaseGraph, criterion: str) -> list[Finding]:
    """Every edge to the criterion with this node id, or these words. Raises NotFoundError."""
    if criterion.startswith("criterion:"):
        ground = Ground.from_node_id(criterion)
    else:
        key, denied = ground_of(flat(criterion))
        worded = graph.findings(graph_criteria.c.key == key)
        ground = Ground(worded[0].ground.concept if worded else "", denied)
    found = graph.findings(
        graph_criteria.c.concept == ground.concept, graph_criteria.c.denied == ground.denied
    )
    if not found:
        raise NotFoundError(
            f"criterion: não encontrei {criterion[:100]!r} no acervo; use o criterion_id de um argumento"
        )
    return found


def counted_decisions(
    reader: Reader, criterion: str, ministro: str | None = None, turma: str | None = None
) -> CountedDecisions:
    """List the decisions behind a success rate, each with its winner and its passage on the criterion.

    `criterion` is a `criterion_id` from another reply, or the criterion in words ("dano moral não
    configurado"). Give the same `ministro` and `turma` as when the rate was asked for.
    """
    graph = open_graph(reader)
    bench = find_bench(graph, ministro, turma)
    findings = findings_of(graph, criterion)
    proofs = {finding.proof.version: finding.proof for finding in findings}
    cases = [case for case in graph.cases_at(proofs).values() if case.is_counted and bench.decided(case)]
    return CountedDecisions(
        criterion=name_of(findings),
        criterion_id=findings[0].ground.node_id,
        decisions=[refer_to(graph, case, proofs[case.version]) for case in cases],
        **dict(Tally.of(cases).rate),
    )
