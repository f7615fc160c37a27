"""Starting, sharing and stopping the home folder's Milvus Lite server. See `lite_keeper`."""

import atexit
import fcntl
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from threading import Lock
from typing import IO

from filelock import FileLock

from legal_assets.core.errors import UnavailableError

_START_TIMEOUT_S = 120


class LiteServer:
    """This process's share in the server."""

    def __init__(self, home: Path) -> None:
        self._data = home / "indexes" / "milvus"
        self._run = home / "run" / "milvus"
        self._lease: IO[str] | None = None
        self._keeper: subprocess.Popen[bytes] | None = None
        self._lock = Lock()

    def start(self) -> None:
        """Returns at once, so that the server loads while the caller does other work."""
        with self._lock:
            self._run.mkdir(parents=True, exist_ok=True)
            if self._lease is None:
                self._lease = (self._run / "users").open("a")
                fcntl.flock(self._lease, fcntl.LOCK_SH)
                atexit.register(self.release)
            with FileLock(self._run / "starting"):
                self._spawn_unless_running()

    def uri(self) -> str:
        """Starts the server if there is none, also when it has died."""
        self.start()
        deadline = time.monotonic() + _START_TIMEOUT_S
        while self._running() and time.monotonic() < deadline:
            if (self._run / "address").exists():
                return f"http://127.0.0.1:{(self._run / 'address').read_text().split()[0]}"
            time.sleep(0.02)
        raise UnavailableError(f"Milvus Lite did not start: see {self._run / 'log'}")

    def release(self) -> None:
        """The last user waits for the server to end, so that no process is left behind."""
        with self._lock:
            if self._lease is None:
                return
            self._lease.close()
            self._lease = None
            while self._run.exists() and self._running() and not _locked(self._run / "users", fcntl.LOCK_EX):
                time.sleep(0.02)
            # The keeper's own lock on `users` is exclusive, which a remaining user's never is.
            while self._run.exists() and self._running() and _locked(self._run / "users", fcntl.LOCK_SH):
                time.sleep(0.02)
            if self._keeper:
                self._keeper.poll()

    def _running(self) -> bool:
        return _locked(self._run / "alive", fcntl.LOCK_SH)

    def _spawn_unless_running(self) -> None:
        if self._running():
            return
        (self._run / "address").unlink(missing_ok=True)
        with (self._run / "alive").open("a") as alive, (self._run / "log").open("w") as log:
            # The keeper inherits this lock, which so says "running" from before it starts to its very end.
            fcntl.flock(alive, fcntl.LOCK_EX)
            self._keeper = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.lite_keeper", self._data, self._run],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[alive.fileno()],
                # Ctrl-C in one terminal must not take the index from the other users.
                start_new_session=True,
            )


@cache
def lite_server(home: Path) -> LiteServer:
    return LiteServer(home)


def _locked(path: Path, wanted: int) -> bool:
    """Whether someone's lock stands in the way of the `wanted` one."""
    with path.open("a") as file:
        try:
            fcntl.flock(file, wanted | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
