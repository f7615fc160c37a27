"""Counting under a criterion: who won, and how its share of decisions has moved over the years."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from legal_assets.caselaw.polarity import ground_of
from legal_assets.caselaw.winner import CLAIMANTS
from legal_assets.core.errors import NotFoundError
from legal_assets.portuguese.folding import flatten
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench, find_bench, open_graph, refer_to
from legal_assets.query.reasoning.results import CountedDecisions, Evolution, Period, Rate, Trend
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Finding, Ground

SMALLEST_SAMPLE = 5
_Z_95 = 1.959964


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
    tallies: defaultdict[Ground, Tally] = defaultdict(Tally)
    for ground, winner in graph.winners(concept=concepts, **bench.where):
        tallies[ground] += Tally(winner in CLAIMANTS, 1)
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
        key, denied = ground_of(flatten(criterion))
        worded = graph.findings(key=key)
        ground = Ground(worded[0].ground.concept if worded else "", denied)
    found = graph.findings(concept=ground.concept, denied=ground.denied)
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


_FEWEST_PERIODS = 3
_SMALLEST_PERIOD = 10
_FEWEST_OCCURRENCES = 10
_RECENT_YEARS = 2
_SIGNIFICANT_Z = 1.96
_NOTES: dict[Trend, str] = {
    "growing": "A participação do critério cresce nos anos do acervo.",
    "declining": "A participação do critério cai nos anos do acervo.",
    "stable": "Os anos do acervo não mostram alta nem queda significativa.",
    "insufficient_data": (
        f"Uma tendência exige {_FEWEST_PERIODS} anos com ao menos {_SMALLEST_PERIOD} decisões comparáveis, "
        f"e {_FEWEST_OCCURRENCES} decisões com o critério."
    ),
}


def get_temporal_evolution(
    reader: Reader, criterion: str, ministro: str | None = None, turma: str | None = None
) -> Evolution:
    """Show a criterion's share of comparable first-hand decisions, year by year, and whether it is a trend.

    `criterion` is a `criterion_id` from another reply, or the criterion in words ("fortuito interno"). The
    trend is `insufficient_data` when the years held cannot show one.
    """
    graph = open_graph(reader)
    findings = findings_of(graph, criterion)
    bench = find_bench(graph, ministro, turma)
    return evolutions(graph, {findings[0].ground: name_of(findings)}, bench)[0]


def evolutions(graph: CaseGraph, labels: dict[Ground, str], bench: Bench) -> list[Evolution]:
    """Comparable decisions: of the court and form that most use the criterion, in the communities that do."""
    if not labels:
        return []
    population = graph.by_year(**bench.where)
    latest = max((row.latest for row in population), default="0002")
    recent_from = f"{int(latest[:4]) - _RECENT_YEARS:04}{latest[4:]}"

    rows = graph.dated_grounds(concept={ground.concept for ground in labels}, **bench.where)
    found = []
    for ground, label in labels.items():
        own = [row for row in rows if Ground(row.concept, row.denied) == ground]
        # Years held for different courts would show a change of corpus as a change of mind.
        court = Counter(sorted(row[:2] for row in own)).most_common(1)
        compared = [row for row in own if row[:2] == court[0][0]]
        kinds, with_criterion = {row[:3] for row in compared}, Counter(int(row.date[:4]) for row in compared)
        totals: Counter[int] = Counter()
        for row in population:
            totals[int(row.year)] += row.decisions * (row[:3] in kinds)
        periods = [
            Period(
                year=year,
                with_criterion=with_criterion[year],
                decisions=n,
                share=round(with_criterion[year] / n, 4),
            )
            for year, n in sorted(totals.items())
            if n
        ]
        trend = trend_of(periods)
        found.append(
            Evolution(
                criterion=label,
                criterion_id=ground.node_id,
                trend=trend,
                recent_decisions_count=sum(row.date > recent_from for row in own),
                periods=periods,
                note=_NOTES[trend],
            )
        )
    return found


def trend_of(periods: list[Period]) -> Trend:
    """The Cochran-Armitage test, at 5%, over the years that have enough decisions."""
    usable = [period for period in periods if period.decisions >= _SMALLEST_PERIOD]
    total, occurrences = sum(p.decisions for p in usable), sum(p.with_criterion for p in usable)
    if len(usable) < _FEWEST_PERIODS or occurrences < _FEWEST_OCCURRENCES:
        return "insufficient_data"
    share, middle = occurrences / total, sum(p.year * p.decisions for p in usable) / total
    variance = share * (1 - share) * sum(p.decisions * (p.year - middle) ** 2 for p in usable)
    z = sum(p.with_criterion * (p.year - middle) for p in usable) / math.sqrt(variance) if variance else 0.0
    return "growing" if z > _SIGNIFICANT_Z else "declining" if z < -_SIGNIFICANT_Z else "stable"
