"""The catalogue's record of each build of the indexes, and of which copies each index holds."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Engine, delete, insert, select, update

from legal_assets.core.held import Copy
from legal_assets.core.work import batched
from legal_assets.settings import Settings
from legal_assets.storage.catalogue import SERVED
from legal_assets.storage.database import upsert
from legal_assets.storage.tables import copies, generations, index_entries


@dataclass(frozen=True, slots=True)
class Generation:
    number: int
    collection: str
    embedding_model: str
    max_tokens: int
    active: bool
    revision: int
    query_prefix: str | None = None
    document_prefix: str | None = None

    @property
    def index_version(self) -> str:
        """Changes whenever what a reader can find changes."""
        return f"{self.number}.{self.revision}"


def next_generation(built: list[Generation], settings: Settings) -> Generation:
    """The first is active at once and has the collection's plain name."""
    number = max((generation.number for generation in built), default=0) + 1
    name = settings.storage.collection + (f"_{number}" if built else "")
    embedding = settings.embedding
    prefixes = embedding.query_prefix, embedding.document_prefix
    return Generation(number, name, embedding.model, embedding.max_tokens, not built, 0, *prefixes)


class Ledger:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def generations(self) -> list[Generation]:
        with self._engine.connect() as connection:
            return [Generation(*row) for row in connection.execute(select(generations))]

    def active_generation(self) -> Generation | None:
        """None until something is ingested."""
        return next((generation for generation in self.generations() if generation.active), None)

    def add_generation(self, settings: Settings) -> Generation:
        generation = next_generation(self.generations(), settings)
        with self._engine.begin() as connection:
            connection.execute(insert(generations), asdict(generation))
        return generation

    def switch_to(self, generation: Generation) -> None:
        with self._engine.begin() as connection:
            connection.execute(update(generations).values(active=generations.c.number == generation.number))

    def forget_generation(self, generation: Generation) -> None:
        with self._engine.begin() as connection:
            connection.execute(delete(index_entries).where(index_entries.c.generation == generation.number))
            connection.execute(delete(generations).where(generations.c.number == generation.number))

    def missing(self, generation: Generation, index: str, wanted: Collection[Copy]) -> list[Copy]:
        query = select(index_entries.c.version).where(*_of(generation, index), index_entries.c.complete)
        with self._engine.connect() as connection:
            present = {
                version
                for some in batched(copy.version for copy in wanted)
                for version in connection.scalars(query.where(index_entries.c.version.in_(some)))
            }
        return [copy for copy in wanted if copy.version not in present]

    def sample_version(self, generation: Generation, index: str) -> str | None:
        """Any active version that the index ought to hold."""
        query = select(index_entries.c.version).join(copies, copies.c.version == index_entries.c.version)
        query = query.where(SERVED)
        with self._engine.connect() as connection:
            return connection.scalar(query.where(*_of(generation, index), index_entries.c.complete).limit(1))

    def rows_written(self, index: str) -> dict[str, int]:
        """Row counts by version, in any generation."""
        query = select(index_entries).where(index_entries.c.index_name == index)
        with self._engine.connect() as connection:
            return {row.version: row.row_count for row in connection.execute(query)}

    def note(self, generation: Generation, index: str, row_counts: dict[str, int], *, complete: bool) -> None:
        shared = {"generation": generation.number, "index_name": index, "complete": complete}
        rows = [{"version": version, "row_count": count, **shared} for version, count in row_counts.items()]
        with self._engine.begin() as connection:
            upsert(connection, index_entries, rows)

    def obsolete(self, generation: Generation, index: str) -> dict[str, int]:
        """Row counts of the versions that are neither active nor waiting to be published."""
        version = index_entries.c.version
        # Asked apart, neither has to fetch a copy's row for each entry.
        only_kept = version.in_(select(copies.c.version).where(~SERVED, copies.c.ready))
        deleted = ~select(copies.c.version).where(copies.c.version == version).exists()
        query = select(version, index_entries.c.row_count).where(*_of(generation, index), only_kept | deleted)
        with self._engine.connect() as connection:
            return {row.version: row.row_count for row in connection.execute(query)}

    def forget(self, generation: Generation, index: str, versions: Iterable[str]) -> None:
        with self._engine.begin() as connection:
            for some in batched(versions):
                connection.execute(
                    delete(index_entries).where(*_of(generation, index), index_entries.c.version.in_(some))
                )


def _of(generation: Generation, index: str) -> list[ColumnElement[bool]]:
    return [index_entries.c.generation == generation.number, index_entries.c.index_name == index]
