"""A backup is a home folder without its indexes, whose catalogue is SQLite whatever the original's is."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, delete, func, insert, select

from legal_assets.core.errors import UsageError
from legal_assets.ingestion.reindexing import reindex
from legal_assets.settings import CONFIG_FILE, Settings, resolve_home
from legal_assets.storage.home import Home
from legal_assets.storage.schema import metadata
from legal_assets.storage.source_log import SourceLog

_FOLDERS = ("originals", "stages", "work", "queries")
_WHOLE = "COMPLETE"


def backup(home: Home, folder: Path) -> None:
    """Queries go on meanwhile. Ingestions wait before publishing."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder} is not an empty folder")
    copy = _open_backup(folder)
    with home.lock("writer"):
        # The catalogue first: an original is always on disk before the row that names it.
        _copy_tables(home.engine, copy.engine)
        _copy_files(home.path, copy.path)
    copy.engine.dispose()
    (copy.path / _WHOLE).touch()


def restore(
    folder: Path, home_path: Path | None, progress: Callable[[str, int, int], None]
) -> dict[str, Any]:
    """Into a home that holds nothing. A config.toml already there is kept, and chooses the database."""
    if not (folder / _WHOLE).is_file():
        raise UsageError(f"{folder} is not a finished backup")
    target = resolve_home(home_path)
    target.mkdir(parents=True, exist_ok=True)
    _copy_config(folder, target)
    home = Home(target)
    with home.lock("writer"):
        if SourceLog(home.engine).all():
            raise UsageError(
                f"the catalogue of {home.path} already holds documents: restore into an empty one"
            )
        _copy_files(folder, home.path)
        saved = _open_backup(folder)
        _copy_tables(saved.engine, home.engine)
        saved.engine.dispose()
        return reindex(home, progress)


def _open_backup(folder: Path) -> Home:
    # Neither its config.toml nor the environment may point it at a live database.
    return Home(folder, Settings.model_construct())


def _copy_files(source: Path, target: Path) -> None:
    _copy_config(source, target)
    for name in _FOLDERS:
        if (source / name).is_dir():
            shutil.copytree(
                source / name, target / name, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*")
            )


def _copy_config(source: Path, target: Path) -> None:
    if (source / CONFIG_FILE).exists() and not (target / CONFIG_FILE).exists():
        shutil.copy(source / CONFIG_FILE, target)


def _copy_tables(source: Engine, target: Engine) -> None:
    """From one snapshot, in one transaction."""
    with source.connect() as reading, target.begin() as writing:
        if source.dialect.name == "sqlite":
            reading.exec_driver_sql("BEGIN")
        else:
            reading.execution_options(isolation_level="REPEATABLE READ")
        for table in reversed(metadata.sorted_tables):
            writing.execute(delete(table))
        for table in metadata.sorted_tables:
            for rows in (
                reading.execute(select(table).execution_options(yield_per=2000)).mappings().partitions()
            ):
                writing.execute(insert(table), [dict(row) for row in rows])
            if target.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, serial.name)
                writing.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))
