"""The queue of uploads in the home folder, and the server's thread that hands each to a child process."""

import logging
import re
import shutil
import subprocess
import sys
import threading
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO, Literal, Self

from filelock import Timeout
from pydantic import BaseModel

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.core.labels import Labels
from legal_assets.query.access import Access, ForbiddenError
from legal_assets.storage.files import replacing
from legal_assets.storage.home import Home

_TASK_ID = re.compile(r"[0-9a-f]{32}")
_MAX_NAME_BYTES = 255


class Task(BaseModel):
    task_id: str
    received_at: str
    access: Access
    labels: Labels
    name: str
    status: Literal["queued", "running", "done", "failed"] = "queued"
    attempts: int = 0
    documents: list[dict[str, Any]] = []

    @property
    def is_finished(self) -> bool:
        return self.status in ("done", "failed")

    def describe(self) -> dict[str, Any]:
        """An archive gives many documents: `success` and `error` speak for them all."""
        about = {"task_id": self.task_id, "status": self.status}
        if not self.is_finished:
            return about
        error = next((entry["error"] for entry in self.documents if not entry["success"]), None)
        outcome = {"success": self.status == "done", "error": error, "documents": self.documents}
        return about | self.documents[0] | outcome


class Tasks:
    def __init__(self, home: Home) -> None:
        self._finished = home.folder("uploads")
        self._waiting = home.folder("uploads", "waiting")

    def add(self, access: Access, labels: Labels, file_name: str, content: BinaryIO) -> Task:
        _check_labels(access, labels)
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        task = Task(
            task_id=uuid.uuid4().hex, received_at=now, access=access, labels=labels, name=_plain(file_name)
        )
        with replacing(self.content(task)) as partial, partial.open("wb") as kept:
            shutil.copyfileobj(content, kept)
        self.save(task)
        return task

    def content(self, task: Task) -> Path:
        """The sender's name for the file is never part of a path."""
        return self._waiting / task.task_id / "content"

    def get(self, task_id: str) -> Task | None:
        if _TASK_ID.fullmatch(task_id):
            # In this order, a task that ends between the two reads is still found.
            for path in (self._waiting / task_id / "task.json", self._finished / f"{task_id}.json"):
                with suppress(FileNotFoundError):
                    return Task.model_validate_json(path.read_bytes())
        return None

    def of_caller(self, access: Access, task_id: str) -> Task:
        access.require("ingest")
        task = self.get(task_id)
        if task is None or task.access.caller != access.caller:
            raise NotFoundError("task_id: no such task")
        return task

    def oldest_waiting(self) -> Task | None:
        found = (self.get(path.parent.name) for path in self._waiting.glob("*/task.json"))
        return min((task for task in found if task), key=lambda task: task.received_at, default=None)

    def save(self, task: Task) -> None:
        _write(self._waiting / task.task_id / "task.json", task)

    def fail(self, task: Task, cause: str) -> None:
        nothing = {"document_id": None, "total_chunks": 0, "origin_stats": None}
        self.finish(
            task, [{"success": False, "source": task.name, "error": f"{task.name}: {cause}"} | nothing]
        )

    def finish(self, task: Task, documents: list[dict[str, Any]]) -> None:
        status = "done" if all(entry["success"] for entry in documents) else "failed"
        ended = task.model_copy(update={"status": status, "documents": documents})
        _write(self._finished / f"{task.task_id}.json", ended)
        shutil.rmtree(self._waiting / task.task_id)


def _check_labels(access: Access, labels: Labels) -> None:
    """A caller writes only where it reads."""
    access.require("ingest")
    if not access.reaches((labels.project,), access.setor):
        raise ForbiddenError("project: this token is limited to other projects")
    if not access.reaches((labels.project,), labels.setor):
        raise ForbiddenError("setor: this token is limited to another setor")
    if not access.sees_clearly(labels):
        raise ForbiddenError(f"sensitivity: this token lacks the scope {labels.sensitivity.lower()!r}")


def _plain(file_name: str) -> str:
    """Without the folders that some clients send."""
    name = re.split(r"[/\\]", file_name)[-1].strip()
    if not (name.strip(".") and name.isprintable() and len(name.encode()) <= _MAX_NAME_BYTES):
        raise UsageError(f"file: its name must be 1 to {_MAX_NAME_BYTES} bytes of printable text")
    return name


def _write(path: Path, task: Task) -> None:
    with replacing(path) as partial:
        partial.write_text(task.model_dump_json(), encoding="utf-8")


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
        self.is_busy = False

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
                        self.is_busy = True
                        self._attempt(task)
            except OSError:
                log.exception("cannot work on the uploads")
            self.is_busy = False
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
