"""Sixteen clients against `legal-assets serve`, beside one, and then again while uploads are ingested.

Each sends a question or a search as soon as it has its last reply. One more looks provisions up meanwhile.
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
from itertools import cycle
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
SECONDS = 30
SHOW, LOOKUP_PAUSE = "/v1/provisions", 0.25


@dataclass
class Round:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    megabytes: Counter[str] = field(default_factory=Counter)
    replies_a_second: float = 0


async def send(client: httpx.AsyncClient, request: httpx.Request, result: Round) -> None:
    started = time.perf_counter()
    try:
        (await client.send(request)).raise_for_status()
        result.seconds[request.url.path].append(time.perf_counter() - started)
    except httpx.HTTPError as error:
        result.errors[f"{request.url.path}: {error!r}"] += 1


async def keep_asking(client: httpx.AsyncClient, rng: random.Random, until: float, result: Round) -> None:
    asked = [row["question"] for row in labelled_questions()]
    for path, name in cycle([("/v1/query", "question"), ("/v1/search", "query")]):
        if time.monotonic() >= until:
            return
        await send(client, client.build_request("POST", path, json={name: rng.choice(asked)}), result)


async def keep_looking_up(client: httpx.AsyncClient, until: float, result: Round) -> None:
    rng = random.Random(0)
    while time.monotonic() < until:
        reference = {"reference": f"art. {rng.randint(1, 190)} da Lei 14.133"}
        await send(client, client.build_request("GET", SHOW, params=reference), result)
        await asyncio.sleep(LOOKUP_PAUSE)


async def watch_memory(server: psutil.Process, until: float, result: Round) -> None:
    while time.monotonic() < until:
        now: Counter[str] = Counter()
        for process in [server, *server.children(recursive=True)]:
            with suppress(psutil.Error):
                is_ingesting = "uploads.child" in " ".join(process.cmdline())
                role = "server" if process == server else "ingestion" if is_ingesting else "other"
                now[role] += process.memory_info().rss // 2**20
        result.megabytes |= now + Counter(total=now.total())
        await asyncio.sleep(0.5)


async def run_round(url: str, server: psutil.Process, clients: int, seconds: float) -> Round:
    result, until = Round(), time.monotonic() + seconds
    async with httpx.AsyncClient(base_url=url, timeout=120) as client:
        asking = (keep_asking(client, random.Random(clients + n), until, result) for n in range(clients))
        await asyncio.gather(
            watch_memory(server, until, result), keep_looking_up(client, until, result), *asking
        )
    replies = sum(len(times) for path, times in result.seconds.items() if path != SHOW)
    result.replies_a_second = replies / (time.monotonic() - until + seconds)
    return result


def report(title: str, result: Round) -> None:
    print(f"\n{title}: {result.errors.total()} errors (target 0); load average {os.getloadavg()[0]:.1f}")
    print(f"  {result.replies_a_second:.1f} replies a second")
    for path, seconds in sorted(result.seconds.items()):
        p50, p95 = np.percentile(seconds, [50, 95])
        print(f"  {path:16} {len(seconds):5} replies  p50 {p50:6.3f} s  p95 {p95:6.3f} s")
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
        idle, one, many = (asyncio.run(run_round(url, server, n, SECONDS)) for n in (0, 1, CLIENTS))
        for title, result in (("Idle", idle), ("One client", one), (f"{CLIENTS} clients", many)):
            report(title, result)
        gained = many.replies_a_second / one.replies_a_second
        print(f"Replies a second, over one client's: {gained:.2f}× (target ≥ 1)")
        slowed = np.median(many.seconds[SHOW]) / np.median(idle.seconds[SHOW])
        print(f"A look-up meanwhile, over its idle time: {slowed:.2f}× (target ≤ 3)")
        tasks = [
            editor.post("/ingest", files={"file": (name, (LAWS / name).read_bytes())}).headers["Location"]
            for name in UPLOADED
        ]
        report(
            f"{CLIENTS} clients, during ingestion", asyncio.run(run_round(url, server, CLIENTS, 2 * SECONDS))
        )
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
