"""What was last seen of each file in the inbox folder."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Engine, delete, select

from legal_assets.core.work import batched
from legal_assets.storage.database import upsert
from legal_assets.storage.tables import inbox_files


class Sighting(NamedTuple):
    size: int
    modified_ns: int
    since: float
    taken: bool
    # Why it, or something inside it, could not even be taken in.
    refusal: str | None = None


class InboxLog:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def sightings(self) -> dict[str, Sighting]:
        with self._engine.connect() as connection:
            rows = connection.execute(select(inbox_files))
            return {os.fsdecode(name): Sighting(*seen) for name, *seen in rows}

    def record(self, now: Mapping[str, Sighting]) -> None:
        """Writes only what differs."""
        before = self.sightings()
        changed = [
            {"name": os.fsencode(name), **seen._asdict()}
            for name, seen in now.items()
            if before.get(name) != seen
        ]
        with self._engine.begin() as connection:
            upsert(connection, inbox_files, changed)
            for gone in batched(map(os.fsencode, before.keys() - now.keys())):
                connection.execute(delete(inbox_files).where(inbox_files.c.name.in_(gone)))
