"""How each claim fared in first-instance rulings with like facts."""

from collections import defaultdict
from statistics import quantiles

from legal_assets.caselaw.claims import Claim, Pedido, read_claims
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench
from legal_assets.query.reasoning.rates import SMALLEST_SAMPLE, Tally
from legal_assets.query.reasoning.results import Award, CountedRuling, Lado, Outlook
from legal_assets.query.reasoning.survey import Survey, search_among
from legal_assets.query.search import Hit
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Passage

_MOST_RULINGS = 60
# One or two rulings match almost any facts by chance.
_FEWEST_RULINGS = 3


def rulings_like(reader: Reader, graph: CaseGraph, fatos: str, bench: Bench) -> list[Hit]:
    """A ruling has several passages, so more are asked for than are counted."""
    return search_among(reader, graph, fatos, 2 * _MOST_RULINGS, form="sentenca", **bench.where)


def like_rulings(found: Survey) -> list[Case]:
    """The most alike first. A settlement or a closure is neither a win nor a loss."""
    return [case for case in found.of_the_bench if case.form == "sentenca" and case.is_counted][
        :_MOST_RULINGS
    ]


def outlook_of(found: Survey, lado: Lado) -> list[Outlook]:
    """The claim that most of them decide comes first."""
    decided: dict[Pedido, list[CountedRuling]] = defaultdict(list)
    for case in like_rulings(found):
        for claim in read_claims(found.graph.text(case.version), case.outcome or ""):
            decided[claim.pedido].append(_counted(found, case, claim))
    outlooks = [
        _outlook(pedido, rulings, lado)
        for pedido, rulings in decided.items()
        if len(rulings) >= _FEWEST_RULINGS
    ]
    return sorted(outlooks, key=lambda one: (-one.n, one.pedido))


def _counted(found: Survey, case: Case, claim: Claim) -> CountedRuling:
    return CountedRuling(
        document_id=case.document_id,
        citation=case.title,
        granted=claim.granted,
        award=claim.award,
        quote=found.graph.quote(Passage(case.version, *claim.proof)),
    )


def _outlook(pedido: Pedido, rulings: list[CountedRuling], lado: Lado) -> Outlook:
    granted, n = sum(ruling.granted for ruling in rulings), len(rulings)
    awards = [ruling.award for ruling in rulings if ruling.award is not None]
    enough = len(awards) >= SMALLEST_SAMPLE
    p25, median, p75 = (
        (round(cut, 2) for cut in quantiles(awards, method="inclusive")) if enough else [None] * 3
    )
    note = f"Pedido acolhido em {granted} de {n} sentença(s) com fatos parecidos."
    return Outlook(
        pedido=pedido,
        award=Award(median=median, p25=p25, p75=p75, n=len(awards)),
        rulings=rulings,
        note=note
        if n >= SMALLEST_SAMPLE
        else f"{note} São poucas para uma taxa: o mínimo é {SMALLEST_SAMPLE}.",
        **dict(Tally(granted if lado == "autor" else n - granted, n).rate),
    )
