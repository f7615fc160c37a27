"""What each stage of a query did, and how long it took."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel


class Stage(BaseModel):
    stage: str
    ms: float = 0
    count: int = 0
    unit_ids: list[str] = []
    community_ids: list[str] = []


class Trace:
    def __init__(self) -> None:
        self.stages: list[Stage] = []

    @contextmanager
    def stage(self, name: str) -> Iterator[Stage]:
        stage = Stage(stage=name)
        self.stages.append(stage)
        started = time.perf_counter()
        yield stage
        stage.ms = round((time.perf_counter() - started) * 1000, 2)
