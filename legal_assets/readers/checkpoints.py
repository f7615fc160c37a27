"""Finished pages and stretches of a recording, kept on disk so that an interrupted job resumes."""

import uuid
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")


class Checkpoints(Generic[T]):
    """Numbered results of one `job`, named for all that they depend on. With no folder, none are kept."""

    def __init__(self, folder: Path | None, job: str, kind: type[T]) -> None:
        self._folder = folder / job if folder else None
        self._adapter = TypeAdapter(kind)

    def load(self, number: int) -> T | None:
        if self._folder is None:
            return None
        try:
            return self._adapter.validate_json((self._folder / f"{number}.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def save(self, number: int, result: T) -> None:
        if self._folder is None:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = self._folder / f"{uuid.uuid4().hex}.tmp"
        draft.write_bytes(self._adapter.dump_json(result))
        draft.replace(self._folder / f"{number}.json")
