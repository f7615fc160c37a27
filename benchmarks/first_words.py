"""How long until an office's corpus can be searched by its words, over `parse` alone on the same files."""

import signal
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.answer_sets import OFFICE
from benchmarks.processes import COMMAND, measured
from legal_assets.query.reader import Reader
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import SourceLog

TARGET = 2


def is_published(home: Home) -> bool:
    batches = SourceLog(home.engine).unfinished_batches()
    return bool(batches) and all(home.stage_output("published_documents", one).exists() for one in batches)


def seconds_to_publish(home: Home) -> float:
    """The command is interrupted once its last batch is published."""
    command, started = [*COMMAND, "ingest", "--home", home.path, *OFFICE], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while not is_published(home):
            if process.poll() is not None:
                raise subprocess.CalledProcessError(process.returncode, command)
            time.sleep(0.5)
        seconds = time.perf_counter() - started
        process.send_signal(signal.SIGINT)
    return seconds


def main() -> None:
    with TemporaryDirectory() as scratch:
        home = Home(Path(scratch))
        parsing = measured(home.path, "parse", *OFFICE)
        print(f"parse: {parsing}", flush=True)
        seconds, reader = seconds_to_publish(home), Reader(home)
        documents = sum(reader.library.count_by_kind().values())
        hits = len(reader.search("responsabilidade civil", rerank=False))
    print(f"ingest: {documents:,} documents after {seconds:.1f} s, when a search gives {hits} hits")
    print(f"{seconds / parsing.seconds:.2f}× (target ≤ {TARGET})")


if __name__ == "__main__":
    main()
