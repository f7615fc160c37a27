"""Claims and awards as they are read, and a back-test of the outlook against the base rate and the median.

The reader was developed on the even-numbered labelled rulings; the odd-numbered ones are held out. In the
back-test each ruling's facts are put to the outlook with the ruling excluded, or all from its period on.
"""

import argparse
import random
import sys
from collections.abc import Collection
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from benchmarks import SHARED
from benchmarks.outcomes import documents_in, rows_of
from benchmarks.reasoning import open_corpus
from legal_assets.caselaw import Analysis
from legal_assets.caselaw.claims import Claim, read_claims
from legal_assets.core.document import Document
from legal_assets.portuguese.numbers import digits
from legal_assets.query.corpus import Corpus
from legal_assets.query.reasoning.bench import Bench, open_graph
from legal_assets.query.reasoning.outlook import outlook_of, rulings_like
from legal_assets.query.reasoning.survey import survey_of

LABELS = SHARED / "gold/claims/tjsp_voo_model_labelled.jsonl"
FLIGHTS, LISTINGS = "extra/tjsp_sentencas_voo_2024.*", "more/tj/tjsp_sentencas_negativacao_2021.*"
PERGUNTA = "Cabe indenização por dano moral?"
TARGET = 0.95
TESTED = 120


class Trial(NamedTuple):
    """One claim for dano moral, and the rulings that may not be used to foresee it."""

    fatos: str
    granted: bool
    award: float | None
    unseen: Collection[str]


def claims_of(document: Document) -> dict[str, Claim]:
    decision = document.chunks[0].decision
    claims = read_claims(document.text, decision.outcome) if decision.merits else ()
    return {claim.pedido: claim for claim in claims}


def fate(claim: Claim | None) -> str:
    return "not_claimed" if claim is None else "granted" if claim.granted else "denied"


def report_reading(labelled: list[tuple[dict, Document]]) -> bool:
    checks: dict[str, list[bool | None]] = {"dano moral": [], "dano material": [], "award": []}
    for label, document in labelled:
        claims = claims_of(document)
        checks["dano moral"].append(fate(claims.get("dano_moral")) == label["dano_moral"])
        checks["dano material"].append(fate(claims.get("dano_material")) == label["dano_material"])
        award = claims["dano_moral"].award if "dano_moral" in claims else None
        checks["award"].append(
            award == label["valor_dano_moral"] if award or label["valor_dano_moral"] else None
        )
    checks["all"] = [one for results in checks.values() for one in results]
    for name, results in checks.items():
        whole, held_out = ([one for one in some if one is not None] for some in (results, results[1::2]))
        print(f"{name:14} {sum(whole)} of {len(whole)}; held out {sum(held_out)} of {len(held_out)}")
    return fmean(held_out) >= TARGET


def by_time(documents: list[Document]) -> tuple[list[Trial], list[Claim]]:
    """Some of the last third of the rulings, told by their own reports, and the claims of those before."""
    first_day = sorted(one.info.date or "" for one in documents)[2 * len(documents) // 3]
    later = {one.info.document_id for one in documents if (one.info.date or "") >= first_day}
    trials, earlier = [], []
    for document in documents:
        claim, facts = (
            claims_of(document).get("dano_moral"),
            Analysis.model_validate(document.info.details).facts,
        )
        if claim and document.info.document_id not in later:
            earlier.append(claim)
        elif claim and len(facts) > 1:
            fatos = " ".join(document.text[slice(*span)] for span in facts[:2])[:600]
            trials.append(Trial(fatos, claim.granted, claim.award, later))
    return random.Random(0).sample(trials, min(TESTED, len(trials))), earlier


def back_test(corpus: Corpus, name: str, trials: list[Trial], known: list[Claim]) -> bool:
    """Where the outlook gives no figure it is scored with the baseline's, and that is counted."""
    base_rate, usual = fmean(one.granted for one in known), median(one.award for one in known if one.award)
    rates, awards, silent = [], [], 0
    for trial in trials:
        graph = open_graph(corpus.reader, trial.unseen)
        hits = rulings_like(corpus.reader, graph, trial.fatos, Bench())
        found = survey_of(graph, Bench(), (f"{PERGUNTA} {trial.fatos}", hits))
        moral = next((one for one in outlook_of(found, "autor") if one.pedido == "dano_moral"), None)
        rate, award = (moral.success_rate, moral.award.median) if moral else (None, None)
        silent += rate is None
        rates.append((base_rate if rate is None else rate, trial.granted))
        awards += [(award or usual, trial.award)] if trial.award else []
    brier, plain_brier = (
        fmean((rate - won) ** 2 for rate, won in rates),
        fmean((base_rate - won) ** 2 for _, won in rates),
    )
    error, plain_error = fmean(abs(a - b) for a, b in awards), fmean(abs(usual - b) for _, b in awards)
    halves = (
        sorted(rates, key=lambda pair: pair[0])[: len(rates) // 2],
        sorted(rates, key=lambda pair: pair[0])[len(rates) // 2 :],
    )
    calibration = "; ".join(
        f"said {fmean(r for r, _ in half):.2f}, won {fmean(w for _, w in half):.2f}" for half in halves
    )
    print(f"{name}: n = {len(trials)}, no rate for {silent}")
    print(f"  Brier {brier:.3f}, base rate {plain_brier:.3f}. By halves: {calibration}")
    print(f"  Award off by R$ {error:,.0f}, the median by R$ {plain_error:,.0f} (n = {len(awards)})")
    return brier <= plain_brier and error <= plain_error


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--home", type=Path, help="For the back-test. Without it, only the reading is scored."
    )
    home = parser.parse_args().home
    flights = list(documents_in(FLIGHTS))
    by_number = {one.chunks[0].decision.numero: one for one in flights if one.chunks[0].decision.merits}
    labelled = [(label, by_number[digits(label["numeroProcesso"])]) for label in rows_of(LABELS)]
    met = [report_reading(labelled)]
    if home:
        corpus = open_corpus(home)
        told = [
            Trial(
                label["fatos"],
                label["dano_moral"] == "granted",
                label["valor_dano_moral"],
                [one.info.document_id],
            )
            for label, one in labelled
        ]
        known = [claim for one in flights if (claim := claims_of(one).get("dano_moral"))]
        met.append(back_test(corpus, "Flights, each left out", told, known))
        met.append(back_test(corpus, "Flights, by time", *by_time(flights)))
        met.append(back_test(corpus, "Credit listings, by time", *by_time(list(documents_in(LISTINGS)))))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
