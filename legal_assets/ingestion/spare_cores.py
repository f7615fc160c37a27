"""Embedding published batches on the cores that an ingestion leaves idle.

Parsing and indexing keep one core busy. This runs beside them at the lowest priority, and only fills the
cache of vectors: if it fails, the `embeddings` asset does the work and reports the cause.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import LifoQueue
from threading import Thread

from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.source_log import SourceLog

_LOWEST_PRIORITY = 19


@contextmanager
def embedding_ahead(home: Home) -> Iterator[Callable[[str], None]]:
    """Gives what to call with each batch, once it is published."""
    # A thread would wait for the parser's hold on the interpreter at every row that it reads.
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:

        def send(message: object) -> None:
            assert process.stdin
            with suppress(BrokenPipeError):
                pickle.dump(message, process.stdin)

        try:
            send((home.path, home.settings))
            yield send
        finally:
            process.kill()


def _embed(home: Home, waiting: LifoQueue[str]) -> None:
    """The last first, since the assets start from the first."""
    catalogue, log, vectors = Catalogue(home.engine), SourceLog(home.engine), IndexSet.current(home).vectors
    while True:
        copies = catalogue.of_sources(source.id for source in log.in_batch(waiting.get()))
        served = set(catalogue.served({copy.key for copy in copies}))
        vectors.of(catalogue.held_in(served.intersection(copies)))


def _main() -> None:
    os.nice(_LOWEST_PRIORITY)
    waiting = LifoQueue[str]()
    try:
        Thread(target=_embed, args=(Home(*pickle.load(sys.stdin.buffer)), waiting)).start()
        while True:
            waiting.put(pickle.load(sys.stdin.buffer))
    finally:
        # The input ends when the ingestion does, even by `kill -9`.
        os._exit(0)


if __name__ == "__main__":
    _main()
