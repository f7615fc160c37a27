"""Sixteen clients for a minute against `legal-assets serve`, while uploads are being ingested.

The baseline is one client on the same server with no ingestion. The target is no errors.
"""

import argparse
import asyncio
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import numpy as np
import psutil

from benchmarks import SHARED
from benchmarks.answer_sets import labelled_questions
from benchmarks.processes import COMMAND
from legal_assets.query.access import create_token
from legal_assets.storage.home import Home

LAWS = SHARED / "corpus/laws/html"
HELD = [
    "lei_14133_2021_planalto.html",
    "lei_13709_2018_lgpd_planalto.html",
    "lei_8078_1990_cdc_reformatted.html",
]
UPLOADED = [
    "lei_12513_2011_planalto.html",
    "lei_8666_1993_site_copy.html",
    "lei_10406_2002_codigo_civil_planalto.html",
]
CLIENTS = 16
SECONDS = 60


@dataclass
class Round:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    megabytes: Counter[str] = field(default_factory=Counter)


async def keep_asking(client: httpx.AsyncClient, rng: random.Random, until: float, result: Round) -> None:
    asked = [row["question"] for row in labelled_questions()]
    while time.monotonic() < until:
        reference = f"art. {rng.randint(1, 190)} da Lei 14.133"
        request = rng.choice(
            [
                client.build_request("POST", "/v1/query", json={"question": rng.choice(asked)}),
                client.build_request("POST", "/v1/search", json={"query": rng.choice(asked)}),
                client.build_request("GET", "/v1/provisions", params={"reference": reference}),
            ]
        )
        started = time.perf_counter()
        try:
            (await client.send(request)).raise_for_status()
            result.seconds[request.url.path].append(time.perf_counter() - started)
        except httpx.HTTPError as error:
            result.errors[f"{request.url.path}: {error!r}"] += 1


async def watch_memory(server: psutil.Process, until: float, result: Round) -> None:
    while time.monotonic() < until:
        now: Counter[str] = Counter()
        for process in [server, *server.children(recursive=True)]:
            with suppress(psutil.Error):
                is_ingesting = "uploads.child" in " ".join(process.cmdline())
                role = "server" if process == server else "ingestion" if is_ingesting else "Milvus Lite"
                now[role] += process.memory_info().rss // 2**20
        result.megabytes |= now + Counter(total=now.total())
        await asyncio.sleep(0.5)


async def run_round(url: str, server: psutil.Process, clients: int, seconds: float) -> Round:
    result, until = Round(), time.monotonic() + seconds
    async with httpx.AsyncClient(base_url=url, timeout=120) as client:
        asking = (keep_asking(client, random.Random(clients + n), until, result) for n in range(clients))
        await asyncio.gather(watch_memory(server, until, result), *asking)
    return result


def report(title: str, result: Round) -> None:
    print(f"\n{title}: {result.errors.total()} errors (target 0); load average {os.getloadavg()[0]:.1f}")
    for path, seconds in sorted(result.seconds.items()):
        p50, p95 = np.percentile(seconds, [50, 95])
        print(f"  {path:16} {len(seconds):5} replies  p50 {p50:6.2f} s  p95 {p95:6.2f} s")
    print("  peak resident MB:", ", ".join(f"{role} {size}" for role, size in result.megabytes.items()))
    for error, count in result.errors.items():
        print(f"  {count} x {error}")


@contextmanager
def serving(home: Path) -> Iterator[tuple[str, psutil.Process]]:
    with tempfile.NamedTemporaryFile("r") as log, Path(log.name).open("w") as errors:
        server = subprocess.Popen([*COMMAND, "serve", "--port", "0", "--home", home], stderr=errors)
        try:
            while not (url := re.search(r"http://[\d.:]+", Path(log.name).read_text())):
                if server.poll() is not None:
                    sys.exit(log.read())
                time.sleep(0.2)
            yield url[0], psutil.Process(server.pid)
        finally:
            server.terminate()
            server.wait()


def measure(home: Path) -> None:
    subprocess.run([*COMMAND, "ingest", *(LAWS / name for name in HELD), "--home", home], check=True)
    # A new name makes new sources, so a home folder that is used again still has work to do.
    token = create_token(Home(home), f"load-{time.time_ns()}", ["editor"])
    headers = {"Authorization": f"Bearer {token}"}
    with serving(home) as (url, server), httpx.Client(base_url=url, headers=headers, timeout=600) as editor:
        editor.post("/v1/query", json={"question": "Qual é o prazo do contrato?"}).raise_for_status()
        report("One client, no ingestion", asyncio.run(run_round(url, server, 1, SECONDS / 3)))
        tasks = [
            editor.post("/ingest", files={"file": (name, (LAWS / name).read_bytes())}).headers["Location"]
            for name in UPLOADED
        ]
        report(f"{CLIENTS} clients, during ingestion", asyncio.run(run_round(url, server, CLIENTS, SECONDS)))
        print("  uploads at the end:", ", ".join(editor.get(task).json()["status"] for task in tasks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--home", type=Path, help="A scratch home folder to keep. It gets tokens and uploads."
    )
    kept = parser.parse_args().home
    with tempfile.TemporaryDirectory() as scratch:
        measure(kept or Path(scratch))


if __name__ == "__main__":
    main()
