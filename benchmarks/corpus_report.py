"""What refreshing `corpus_report` adds to ingesting all federal law, and how the UI answers meanwhile.

The ingestion stops before embedding, which is most of it and refreshes nothing. The share is an upper bound.
"""

import shutil
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any
from unittest.mock import patch

from playwright.sync_api import sync_playwright

from benchmarks.ingest_scale import BULK
from benchmarks.processes import COMMAND
from legal_assets.defs.assets import catalogued
from legal_assets.defs.assets.report import refresh_report
from legal_assets.defs.launch import ingest
from legal_assets.storage.home import Home
from legal_assets_tests.servers import free_port, running, stop_lite

BETWEEN_VISITS_S = 90


def main() -> None:
    refreshes: list[float] = []

    def timed(*arguments: Any) -> None:
        started = time.perf_counter()
        refresh_report(*arguments)
        refreshes.append(time.perf_counter() - started)

    def stop_before_vectors(phase: str, *_: int) -> None:
        if phase == "vectors":
            raise InterruptedError

    port, ended = free_port(), Event()
    with TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        home = Home(Path(scratch))
        with running(
            *COMMAND, "ui", "--port", port, "--home", home.path, port=port, stdout=subprocess.DEVNULL
        ) as ui:
            visits = pool.submit(visit, f"http://127.0.0.1:{port}/assets/corpus_report", ended)
            started, cpu = time.perf_counter(), time.process_time()
            try:
                with patch.object(catalogued, "refresh_report", timed), suppress(InterruptedError):
                    ingest(home, [BULK], progress=stop_before_vectors)
            finally:
                ended.set()
            seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
            waits = visits.result()
            ui.terminate()
            ui.wait()
        stop_lite(home)
    print(f"{len(refreshes)} refreshes: {sum(refreshes):.1f} s in all, the longest {max(refreshes):.2f} s")
    print(f"{sum(refreshes) / seconds:.2%} of {seconds:.0f} s ({cpu:.0f} s of CPU); target ≤ 2%")
    print(f"{len(waits)} visits: median {statistics.median(waits):.1f} s, the longest {max(waits):.1f} s")


def visit(url: str, ended: Event) -> list[float]:
    """The seconds until the report's tables are on the page, each time."""
    waits = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        while not ended.wait(BETWEEN_VISITS_S):
            started = time.perf_counter()
            page.goto(url, timeout=300_000)
            page.get_by_text("most_wanted_acts").first.wait_for(timeout=300_000)
            waits.append(time.perf_counter() - started)
            page.goto("about:blank")
    return waits


if __name__ == "__main__":
    main()
