"""The reasoning chain on the whole case-law corpus: the worked example, 20 more questions, and latency.

A home with no decisions is filled first, which takes half an hour on two cores.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks import SHARED
from legal_assets.core.errors import NotFoundError
from legal_assets.defs.launch import ingest
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning import ReasoningChain, compose_legal_argument, get_node
from legal_assets.storage.home import Home
from legal_assets.storage.library import Library
from legal_assets.storage.tables import copies

KEYS = Path(__file__).parent / "keys"
FATOS = "Passageiro teve voo cancelado sem aviso previo, ficou 18h no aeroporto sem assistencia"
PERGUNTA = "Cabe indenizacao por dano moral por cancelamento de voo?"
HEALTH_PLAN = "Plano de saúde negou cobertura de tratamento prescrito", "É abusiva a recusa de cobertura?"
TARGET_P95_S = 1.0


def worked_example(reader: Reader) -> dict[str, bool]:
    chain = compose_legal_argument(reader, FATOS, PERGUNTA)
    verified = {step.supporting_decisions[0].quote for step in chain.argument_steps if step.verified}
    provisions = {provision.node_id for step in chain.argument_steps for provision in step.provisions}
    against = [decision for counter in chain.counter_arguments for decision in counter.decisions]
    thin = compose_legal_argument(reader, FATOS, PERGUNTA, "NANCY ANDRIGHI", "3a Turma")
    held = compose_legal_argument(reader, *HEALTH_PLAN, "NANCY ANDRIGHI", "3a Turma")
    return {
        f"3 or more distinct verified steps ({len(verified)})": len(verified) >= 3,
        "CDC art. 14 among the provisions": "provision:LEI-8078-1990#ART-14" in provisions,
        "the STJ's 'not presumed' as a counter-argument": any(
            decision.tribunal == "STJ" and "presumido" in decision.quote for decision in against
        ),
        f"one judge, second-hand ementas marked ({len(thin.second_hand_decisions)})": bool(
            thin.second_hand_decisions and not any(one.verified for one in thin.second_hand_decisions)
        ),
        "one judge, too thin for a rate": any("insuficiente" in note for note in thin.coverage.notes),
        f"one judge, a subject held: verified steps and minister_delta ({held.minister_delta})": bool(
            held.minister_delta and any(step.verified for step in held.argument_steps)
        ),
    }


def traces(reader: Reader, chain: ReasoningChain) -> list[bool]:
    """For each claim: its node opens, and its quote is in the source's chunks as the catalogue holds them."""
    found = []
    for claim in chain.provenance:
        try:
            get_node(reader, claim.graph_node_id)
        except NotFoundError:
            found.append(False)
            continue
        held = reader.library.chunks(copies.c.document_id == claim.source_node_id.removeprefix("decision:"))
        found.append(bool(claim.quote) and claim.quote in " ".join(one.chunk.text for one in held))
    return found


def report_on_point(chains: list[ReasoningChain]) -> None:
    """A label holds for one question, criterion and leading decision. Other steps count as unlabelled."""
    rows = map(json.loads, (KEYS / "steps_model_labelled.jsonl").read_text().splitlines())
    labels = {(row["question"], row["criterion_id"], row["document_id"]): row["label"] for row in rows}
    given = [
        [labels.get((number, step.criterion_id, step.supporting_decisions[0].document_id)) for step in steps]
        for number, steps in enumerate(chain.argument_steps for chain in chains)
    ]
    counts = Counter(label or "unlabelled" for steps in given for label in steps)
    print(f"{counts.total()} steps (model-labelled): {dict(counts)}")
    print(f"arguments with a step on point: {sum('on_point' in steps for steps in given)} of {len(given)}")


def p95(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True)
    home = Home(parser.parse_args().home)
    if not Library(home.engine).copies(copies.c.kind == "decision"):
        ingest(home, [SHARED / "corpus/caselaw"])
    reader = Reader(home)

    checks = worked_example(reader)
    chains, wall, cpu = [], [], []
    for line in (KEYS / "reasoning_questions.jsonl").read_text(encoding="utf-8").splitlines():
        started = time.perf_counter(), time.process_time()
        chains.append(compose_legal_argument(reader, **json.loads(line)))
        wall.append(time.perf_counter() - started[0])
        cpu.append(time.process_time() - started[1])
    traced = [ok for chain in chains for ok in traces(reader, chain)]
    checks[f"claims with a node and a verbatim quote ({sum(traced)} of {len(traced)})"] = all(traced)
    checks[f"warm p95 {p95(wall):.2f} s (CPU {p95(cpu):.2f} s), target {TARGET_P95_S} s"] = (
        p95(wall) <= TARGET_P95_S
    )
    for name, met in checks.items():
        print("met   " if met else "MISSED", name)
    report_on_point(chains)
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
