"""What was removed, so that it stays away until someone ingests its file on purpose."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime

from sqlalchemy import Engine, delete, select, tuple_

from legal_assets.core.batching import batched
from legal_assets.core.document import plain_id
from legal_assets.core.text import digest
from legal_assets.storage.database import upsert
from legal_assets.storage.records import Copy, Source
from legal_assets.storage.tables import removals


class Removals:
    """As they stood when it was made."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        with engine.connect() as connection:
            rows = connection.execute(select(removals).order_by(removals.c.removed_at)).all()
        self._files = {row.location_hash: row.removed_at for row in rows if not row.document_hash}
        self._documents = {(row.location_hash, row.project, row.document_hash) for row in rows}
        self._places = {key[:2] for key in self._documents}

    def removed_since(self, asked_at: datetime, location: str) -> bool:
        """From any project: a rerun may have lost its labels."""
        when = self._files.get(digest(location))
        return when is not None and asked_at < datetime.fromisoformat(when)

    def took_from(self, location: str, project: str) -> bool:
        return (digest(location), project) in self._places

    def has_document(self, source: Source, document_id: str) -> bool:
        key = (digest(source.location), source.labels.project, digest(plain_id(document_id)))
        return key in self._documents

    def record(self, files: Iterable[Source], documents: Iterable[Copy]) -> None:
        gone = {(source.location, source.labels.project, "") for source in files}
        gone |= {(copy.location, copy.project, digest(plain_id(copy.document_id))) for copy in documents}
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        rows = [
            {"location_hash": digest(at), "project": project, "document_hash": document, "removed_at": now}
            for at, project, document in gone
        ]
        with self._engine.begin() as connection:
            upsert(connection, removals, rows)

    def lift(self, sources: Collection[Source], asked_at: datetime) -> None:
        """Of what was removed from these files before they were asked for."""
        until = asked_at.isoformat(timespec="microseconds")
        place = tuple_(removals.c.location_hash, removals.c.project)
        places = {(digest(source.location), source.labels.project) for source in sources}
        for some in batched(places & self._places, 400):
            with self._engine.begin() as connection:
                connection.execute(delete(removals).where(place.in_(some), removals.c.removed_at <= until))
