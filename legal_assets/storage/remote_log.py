"""What has been fetched from the public services, and when."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Engine, select

from legal_assets.storage.database import upsert
from legal_assets.storage.tables import remote_items


@dataclass(frozen=True, slots=True)
class RemoteItem:
    checked_at: datetime
    facts: dict[str, Any]


class RemoteLog:
    def __init__(self, engine: Engine, project: str) -> None:
        self._engine = engine
        self._project = project

    def items(self) -> dict[str, RemoteItem]:
        query = select(remote_items).where(remote_items.c.project == self._project)
        with self._engine.connect() as connection:
            rows = connection.execute(query)
            return {row.key: RemoteItem(datetime.fromisoformat(row.checked_at), row.facts) for row in rows}

    def record(self, facts_by_key: dict[str, dict[str, Any]]) -> None:
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        rows = [
            {"project": self._project, "key": key, "checked_at": now, "facts": facts}
            for key, facts in facts_by_key.items()
        ]
        with self._engine.begin() as connection:
            upsert(connection, remote_items, rows)
