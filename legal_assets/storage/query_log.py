"""Every answered query, as a JSON file and as a row in SQL.

The file is written first, into `queries/pending/`, and moves to its day's folder once the row is in.
SQLite has one writer, so this is what keeps a query from waiting for an ingestion's transaction.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from filelock import Timeout
from pydantic import BaseModel
from sqlalchemy import JSON, Column, Connection, ForeignKey, String, Table, Text, delete, select, tuple_
from sqlalchemy.exc import OperationalError

from legal_assets.core.held import DocumentKey
from legal_assets.core.work import batched
from legal_assets.storage.database import upsert
from legal_assets.storage.files import replacing
from legal_assets.storage.home import Home
from legal_assets.storage.tables import metadata

QueryKind = Literal["ask", "argue"]

queries = Table(
    "queries",
    metadata,
    Column("query_id", String(32), primary_key=True),
    Column("asked_at", String(32), nullable=False, index=True),
    Column("kind", String(16), nullable=False),
    Column("caller", Text, nullable=False),
    Column("access", JSON, nullable=False),
    Column("index_version", String(32)),
    Column("request", JSON, nullable=False),
    Column("response", JSON(none_as_null=True)),
    Column("documents", JSON, nullable=False),
)

# The documents that each stored response draws on, so that removing one finds its quotes.
query_documents = Table(
    "query_documents",
    metadata,
    Column("document_id", Text, primary_key=True),
    Column("project", Text, primary_key=True),
    Column("query_id", ForeignKey("queries.query_id", ondelete="CASCADE"), primary_key=True, index=True),
)


class QuotedDocument(BaseModel):
    project: str
    document_id: str
    masked: bool
    version: str | None = None


class QueryRecord(BaseModel):
    query_id: str
    asked_at: str
    kind: QueryKind
    caller: str
    access: dict[str, Any]
    index_version: str | None
    request: dict[str, Any]
    # None once a document that it quoted has been removed.
    response: dict[str, Any] | None
    documents: list[QuotedDocument]


class QueryLog:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._pending = home.folder("queries", "pending")

    def add(self, record: QueryRecord) -> None:
        _write(self._pending / f"{record.query_id}.json", record)
        # If another writer is busy, the file waits for the next query or the next read of the log.
        with suppress(Timeout, OperationalError), self._home.lock("queries").acquire(blocking=False):
            self._file_pending(wait=False)

    def get(self, query_id: str) -> QueryRecord | None:
        """`query_id` must be hexadecimal."""
        with suppress(FileNotFoundError):
            return QueryRecord.model_validate_json((self._pending / f"{query_id}.json").read_bytes())
        with self._home.engine.connect() as connection:
            row = connection.execute(select(queries).where(queries.c.query_id == query_id)).first()
        return QueryRecord(**row._mapping) if row else None

    def since(self, day: str = "") -> Iterator[QueryRecord]:
        """The oldest first."""
        with self._home.lock("queries"):
            self._file_pending()
        query = select(queries).where(queries.c.asked_at >= day).order_by(queries.c.asked_at)
        with self._home.engine.connect() as connection:
            for row in connection.execute(query.execution_options(yield_per=500)):
                yield QueryRecord(**row._mapping)

    def forget(self, keys: Collection[DocumentKey]) -> int:
        quoted = tuple_(query_documents.c.project, query_documents.c.document_id)
        with self._home.lock("queries"):
            self._file_pending()
            with self._home.engine.begin() as connection:
                records = {
                    row.query_id: QueryRecord(**{**row._mapping, "response": None, "documents": []})
                    for some in batched(keys, 400)
                    for row in connection.execute(
                        select(queries).join(query_documents).where(quoted.in_(some))
                    )
                }
                for record in records.values():
                    _write(self._path(record), record)
                    _store(connection, record)
        return len(records)

    def _file_pending(self, *, wait: bool = True) -> None:
        paths = sorted(self._pending.glob("*.json"))
        records = [QueryRecord.model_validate_json(path.read_bytes()) for path in paths]
        with self._home.engine.begin() if wait else self._begin_at_once() as connection:
            for record in records:
                _store(connection, record)
        for path, record in zip(paths, records, strict=True):
            path.replace(self._path(record))

    @contextmanager
    def _begin_at_once(self) -> Iterator[Connection]:
        """A transaction that fails where SQLite would wait for another writer."""
        with self._home.engine.begin() as connection:
            if connection.dialect.name != "sqlite":
                yield connection
                return
            usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar()
            connection.exec_driver_sql("PRAGMA busy_timeout = 0")
            try:
                yield connection
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")

    def _path(self, record: QueryRecord) -> Path:
        return self._home.folder("queries", record.asked_at[:10]) / f"{record.query_id}.json"


def forget_documents(home: Home, keys: Collection[DocumentKey]) -> int:
    """Erases every stored response that quotes one of these documents, and gives how many there were."""
    return QueryLog(home).forget(keys)


def _write(path: Path, record: QueryRecord) -> None:
    with replacing(path) as partial:
        partial.write_text(record.model_dump_json(), encoding="utf-8")


def _store(connection: Connection, record: QueryRecord) -> None:
    upsert(connection, queries, [record.model_dump()])
    connection.execute(delete(query_documents).where(query_documents.c.query_id == record.query_id))
    if record.documents:
        rows = [
            {"query_id": record.query_id, **quoted.model_dump(include={"project", "document_id"})}
            for quoted in record.documents
        ]
        connection.execute(query_documents.insert(), rows)
