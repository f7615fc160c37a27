"""The files taken in, the batch each belongs to, the quarantine, and what was removed."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Engine, Row, Select, delete, insert, select, true, tuple_, update

from legal_assets.core.chunk import Sensitivity
from legal_assets.core.document import plain_id
from legal_assets.core.held import Copy, Source
from legal_assets.core.labels import Labels
from legal_assets.core.text import digest
from legal_assets.core.work import batched
from legal_assets.storage.database import upsert
from legal_assets.storage.tables import batch_members, labels_from_json, problems, removals, sources

_later = sources.alias()
_READ_AGAIN = (
    select(_later)
    .where(_later.c.project == sources.c.project, _later.c.location == sources.c.location)
    .where(_later.c.read_at > sources.c.read_at)
    .exists()
)


@dataclass(frozen=True, slots=True)
class Problem:
    """`retry` is for causes outside the file, such as a model that could not be loaded."""

    source_id: str
    stage: str
    cause: str
    document_id: str | None = None
    retry: bool = False


class SourceLog:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def register(self, batch: str, arrived: Iterable[Source], recipe: str) -> None:
        """Puts these files in a batch that is yet to be published."""
        read_at = datetime.now(UTC).isoformat(timespec="microseconds")
        shared = {"batch": batch, "recipe": recipe, "done": False, "read_at": read_at}
        rows = [{**asdict(source), "id": source.id, "project": source.labels.project} for source in arrived]
        with self._engine.begin() as connection:
            upsert(connection, sources, [row | shared for row in rows])
            upsert(connection, batch_members, [{"batch": batch, "source_id": row["id"]} for row in rows])

    def unchanged(self, arrived: Collection[Source], recipe: str) -> set[str]:
        """Ids of those that were fully handled by this recipe, and are the last read of their location."""
        to_retry = select(problems).where(problems.c.source_id == sources.c.id, problems.c.retry).exists()
        latest: dict[tuple[str, str], Row[Any]] = {}
        with self._engine.connect() as connection:
            for some in batched(arrived):
                query = select(sources, to_retry.label("retry")).where(
                    sources.c.project.in_({source.labels.project for source in some}),
                    sources.c.location.in_({source.location for source in some}),
                )
                for row in connection.execute(query.order_by(sources.c.read_at)):
                    latest[row.project, row.location] = row
        return {row.id for row in latest.values() if row.done and row.recipe == recipe and not row.retry}

    def levels(self, locations: Collection[str]) -> dict[tuple[str, str], Sensitivity]:
        """The level at which each project last read each of these."""
        query = select(sources).order_by(sources.c.read_at)
        with self._engine.connect() as connection:
            return {
                (row.project, row.location): row.labels["sensitivity"]
                for some in batched(locations)
                for row in connection.execute(query.where(sources.c.location.in_(some)))
            }

    def last_labels(self, hashes: Collection[str]) -> dict[tuple[str, str, str], Labels]:
        """By project, location and content."""
        query = select(sources).order_by(sources.c.read_at)
        with self._engine.connect() as connection:
            return {
                (row.project, row.location, row.sha256): labels_from_json(row.labels)
                for some in batched(hashes)
                for row in connection.execute(query.where(sources.c.sha256.in_(some)))
            }

    def in_batch(self, batch: str) -> list[Source]:
        return self._sources(sources.c.id.in_(_members(batch)))

    def by_ids(self, ids: Iterable[str]) -> list[Source]:
        return [source for some in batched(ids) for source in self._sources(sources.c.id.in_(some))]

    def under(self, project: str, location: str) -> list[Source]:
        """The files read from there: one file, or all those of a folder or archive."""
        inside = sources.c.location.startswith(f"{location}/", autoescape=True)
        found = self._sources((sources.c.project == project) & ((sources.c.location == location) | inside))
        # SQLite's LIKE ignores case.
        return [source for source in found if source.location.startswith(location)]

    def all(self) -> list[Source]:
        return self._sources(true())

    def superseded(self, batch: str) -> set[str]:
        """The ids of those of its files whose place was read again since."""
        return {one.id for one in self._sources(sources.c.id.in_(_members(batch)) & _READ_AGAIN)}

    def quarantined(self) -> list[tuple[Source, Problem]]:
        """Of each place's latest read, so that a file that was mended is not among them."""
        found = self._sources(sources.c.id.in_(select(problems.c.source_id)) & ~_READ_AGAIN)
        by_id = {source.id: source for source in found}
        return [(by_id[problem.source_id], problem) for problem in self.problems(by_id)]

    def leave(self, batch: str, ids: Iterable[str]) -> None:
        """They are no longer part of that batch, and no work is left for them."""
        with self._engine.begin() as connection:
            for some in batched(ids):
                member = batch_members.c.batch == batch, batch_members.c.source_id.in_(some)
                connection.execute(delete(batch_members).where(*member))
                connection.execute(update(sources).where(sources.c.id.in_(some)).values(done=True))

    def forget(self, ids: Iterable[str]) -> None:
        with self._engine.begin() as connection:
            for some in batched(ids):
                connection.execute(delete(sources).where(sources.c.id.in_(some)))

    def mark_changed(self, ids: Iterable[str]) -> None:
        """Ingesting these again will not be skipped."""
        with self._engine.begin() as connection:
            for some in batched(ids):
                connection.execute(update(sources).where(sources.c.id.in_(some)).values(recipe=""))

    def is_changed(self, source_id: str) -> bool:
        with self._engine.connect() as connection:
            return not connection.scalar(select(sources.c.recipe).where(sources.c.id == source_id))

    def _sources(self, condition: ColumnElement[bool]) -> list[Source]:
        with self._engine.connect() as connection:
            return [
                Source(
                    row.location,
                    row.name,
                    row.sha256,
                    row.size,
                    labels_from_json(row.labels),
                    row.speakers,
                    row.vouched,
                )
                for row in connection.execute(select(sources).where(condition).order_by(sources.c.location))
            ]

    def unfinished_batches(self) -> list[str]:
        query = select(sources.c.batch).where(~sources.c.done).distinct().order_by(sources.c.batch)
        with self._engine.connect() as connection:
            return list(connection.scalars(query))

    def unfinished(self) -> set[str]:
        """The ids of the files in those batches."""
        with self._engine.connect() as connection:
            return set(connection.scalars(select(sources.c.id).where(~sources.c.done)))

    def finish(self, batch: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(update(sources).where(sources.c.id.in_(_members(batch))).values(done=True))

    def set_problems(self, batch: str, stage: str, found: Collection[Problem]) -> None:
        """Replaces what an earlier run of this stage found."""
        with self._engine.begin() as connection:
            connection.execute(
                delete(problems).where(problems.c.stage == stage, problems.c.source_id.in_(_members(batch)))
            )
            if found:
                connection.execute(insert(problems), [asdict(problem) for problem in found])

    def problems(self, source_ids: Iterable[str]) -> list[Problem]:
        with self._engine.connect() as connection:
            return [
                Problem(row.source_id, row.stage, row.cause, row.document_id, row.retry)
                for ids in batched(source_ids)
                for row in connection.execute(
                    select(problems).where(problems.c.source_id.in_(ids)).order_by(problems.c.id)
                )
            ]


def _members(batch: str) -> Select[Any]:
    return select(batch_members.c.source_id).where(batch_members.c.batch == batch)


class Removals:
    """As they stood when it was made."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        with engine.connect() as connection:
            rows = connection.execute(select(removals).order_by(removals.c.removed_at)).all()
        self._files = {row.location_hash: row.removed_at for row in rows if not row.document_hash}
        self._documents = {(row.location_hash, row.project, row.document_hash) for row in rows}
        self._places = {key[:2] for key in self._documents}
        self._acts = {key[1:] for key in self._documents}

    def removed_since(self, asked_at: datetime, location: str) -> bool:
        """From any project: a rerun may have lost its labels."""
        when = self._files.get(digest(location))
        return when is not None and asked_at < datetime.fromisoformat(when)

    def took_from(self, location: str, project: str) -> bool:
        return (digest(location), project) in self._places

    def took_act(self, project: str, document_id: str) -> bool:
        """From whichever file."""
        return (project, digest(document_id)) in self._acts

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
