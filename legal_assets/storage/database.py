"""Opening the SQL database and bringing its schema up to date."""

import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, inspect, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from legal_assets.core.errors import UnavailableError, UsageError

# For the layers above, which know no SQL.
Database = Engine
DatabaseDownError = OperationalError

# Dagster may share the database, and has an `alembic_version` table of its own.
VERSION_TABLE = "catalogue_version"
_WAIT_FOR_WRITER_S = 300


def open_database(where: str | Path) -> Engine:
    """`where` is a PostgreSQL URL, or the path of an SQLite file."""
    try:
        engine = _sqlite(where) if isinstance(where, Path) else _server(where)
    except (ArgumentError, ImportError) as error:
        raise UsageError(f"storage.database_url cannot be used: {error}") from error
    try:
        with engine.begin() as connection:
            if not _is_up_to_date(connection):
                _migrate(connection)
    except DatabaseError as error:
        raise UnavailableError(
            f"cannot open the catalogue at {engine.url}: {explained(error.orig)}"
        ) from error
    return engine


def _is_up_to_date(connection: Connection) -> bool:
    """Alembic would take a tenth of a command's time to say so. A revision's file begins with its id."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return False
    latest = max(path.name for path in Path(__file__).with_name("migrations").glob("versions/*.py"))
    revision = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    return latest.startswith(f"{revision}_")


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "legal_assets.storage:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise UsageError(f"the catalogue was written by a later release ({error}): upgrade") from error


def explained(cause: object) -> str:
    """SQLite has only these words for a full disk when it is its write-ahead index that cannot grow."""
    return str(cause).replace("disk I/O error", "disk I/O error, most often because the disk is full")


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Inserts rows, or updates the given columns of those whose primary key is taken."""
    if not rows:
        return
    statement = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)
    changes = {name: statement.excluded[name] for name in rows[0] if not table.c[name].primary_key}
    if changes:
        connection.execute(
            statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes), rows
        )
    else:
        connection.execute(statement.on_conflict_do_nothing(), rows)


def compact_log(engine: Engine) -> None:
    """SQLite's write-ahead log keeps old pages, and so deleted text, until it is emptied."""
    if engine.dialect.name == "sqlite":
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _server(where: str) -> Engine:
    url = make_url(where)
    # The driver that Dagster's PostgreSQL storage installs.
    driver = "postgresql+psycopg2" if url.drivername in ("postgres", "postgresql") else url.drivername
    if not driver.startswith("postgresql"):
        raise ArgumentError("it must be a PostgreSQL URL")
    return create_engine(url.set(drivername=driver), pool_pre_ping=True, max_overflow=30)


def _sqlite(path: Path) -> Engine:
    if not path.exists():
        # SQLite would make it writable by its owner alone, whatever the umask.
        path.touch()
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _WAIT_FOR_WRITER_S},
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        # WAL lets queries run during an ingestion; secure_delete makes `remove` erase the text.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine
