"""How a criterion's share of decisions has moved over the years held."""

import math
from collections import Counter

from sqlalchemy import func

from legal_assets.caselaw.record import STATEMENT_FORMS
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench, find_bench
from legal_assets.query.reasoning.presenting import open_graph
from legal_assets.query.reasoning.rates import findings_of, name_of
from legal_assets.query.reasoning.results import Evolution, Period, Trend
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Ground
from legal_assets.storage.graph.tables import graph_criteria, graph_decisions
from legal_assets.storage.tables import copies

_FEWEST_PERIODS = 3
_SMALLEST_PERIOD = 10
_FEWEST_OCCURRENCES = 10
_RECENT_YEARS = 2
_SIGNIFICANT_Z = 1.96
_DATED_FIRST_HAND = (
    ~graph_decisions.c.second_hand
    & copies.c.date.is_not(None)
    & graph_decisions.c.form.not_in(STATEMENT_FORMS)
)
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
    kind = graph_decisions.c["tribunal", "form", "community"]
    year = func.substr(copies.c.date, 1, 4).label("year")
    held = graph.select(
        graph_decisions, *kind, year, func.count(copies.c.document_id.distinct()), func.max(copies.c.date)
    )
    population = graph.rows(held.where(_DATED_FIRST_HAND, *bench.conditions).group_by(*kind, "year"))
    latest = max((row[5] for row in population), default="0002")
    recent_from = f"{int(latest[:4]) - _RECENT_YEARS:04}{latest[4:]}"

    having = graph.select(
        graph_criteria, *kind, *graph_criteria.c["concept", "denied"], *copies.c["date", "document_id"]
    )
    wanted = graph_criteria.c.concept.in_({ground.concept for ground in labels})
    rows = graph.rows(having.where(wanted, _DATED_FIRST_HAND, *bench.conditions).distinct())
    found = []
    for ground, label in labels.items():
        own = [row for row in rows if Ground(row.concept, row.denied) == ground]
        # Years held for different courts would show a change of corpus as a change of mind.
        court = Counter(sorted(row[:2] for row in own)).most_common(1)
        compared = [row for row in own if row[:2] == court[0][0]]
        kinds, with_criterion = {row[:3] for row in compared}, Counter(int(row.date[:4]) for row in compared)
        totals: Counter[int] = Counter()
        for row in population:
            totals[int(row.year)] += row[4] * (row[:3] in kinds)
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
