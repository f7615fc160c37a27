"""The server's thread that hands uploads to a child process.

Parsing holds the interpreter's lock and can exhaust memory or crash. None of that may reach a query.
"""

import logging
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Self

from filelock import Timeout

from legal_assets.interfaces.api.uploads.tasks import Task, Tasks
from legal_assets.storage.home import Home

log = logging.getLogger(__name__)

_CHILD = "legal_assets.interfaces.api.uploads.child"
_ATTEMPTS = 2
_LOOK_AGAIN_S = 5


class Worker:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._tasks = Tasks(home)
        self._thread = threading.Thread(target=self._work, name="uploads", daemon=True)
        self._woken = threading.Event()
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._stopping.set()
        self.wake()
        self._thread.join()

    def wake(self) -> None:
        self._woken.set()

    def _work(self) -> None:
        while not self._stopping.is_set():
            self._woken.clear()
            try:
                # Two servers may share a home folder.
                with suppress(Timeout), self._home.lock("uploads").acquire(blocking=False):
                    while not self._stopping.is_set() and (task := self._tasks.oldest_waiting()):
                        self._attempt(task)
            except OSError:
                log.exception("cannot work on the uploads")
            self._woken.wait(_LOOK_AGAIN_S)

    def _attempt(self, task: Task) -> None:
        if task.attempts >= _ATTEMPTS:
            cause = "its ingestion was interrupted twice; the server's log may say why. Upload it again"
            self._tasks.fail(task, cause)
            return
        self._tasks.save(task.model_copy(update={"status": "running", "attempts": task.attempts + 1}))
        command = [sys.executable, "-P", "-m", _CHILD, str(self._home.path), task.task_id]
        # The child ends when its standard input closes, and so also when this process is killed.
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as child:
            while child.poll() is None and not self._stopping.wait(0.1):
                pass
        if self._stopping.is_set() and self._tasks.content(task).exists():
            # A shutdown is not the file's fault.
            self._tasks.save(task.model_copy(update={"status": "queued"}))
