"""A backup is a home folder without its indexes, whose catalogue is SQLite whatever the original's is."""

import shutil
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, delete, func, insert, select

from legal_assets.core.errors import InputError, UsageError
from legal_assets.ingestion.reindexing import drop_generations, reindex, require_own_collections
from legal_assets.settings import CONFIG_FILE, Settings, resolve_home
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.database import open_database
from legal_assets.storage.files import file_sha256
from legal_assets.storage.home import Home, make_private
from legal_assets.storage.indexes.ledger import Ledger
from legal_assets.storage.source_log import SourceLog
from legal_assets.storage.tables import index_entries, metadata

_FOLDERS = ("originals", "stages", "work", "queries")
_CATALOGUE, _MANIFEST, _WHOLE = "catalogue.db", "MANIFEST", "COMPLETE"


def backup(home: Home, folder: Path) -> None:
    """Queries go on meanwhile. Ingestions wait before publishing."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise UsageError(f"{folder} is not an empty folder")
    # Neither a config.toml nor the environment may point it at a live database.
    copy = Home(folder, Settings.model_construct())
    # Without the second lock, a query's record could move to its day's folder while they are copied.
    with home.lock("writer"), home.lock("queries"):
        # The catalogue first: an original is always on disk before the row that names it.
        _copy_tables(home.engine, copy.engine)
        _copy_files(home.path, copy.path, _files_in(home.path))
    copy.engine.dispose()
    names = ["FORMAT", _CATALOGUE, *_files_in(copy.path)]
    # As `sha256sum --check` reads it.
    (copy.path / _MANIFEST).write_text("".join(f"{file_sha256(copy.path / n)}  {n}\n" for n in names))
    (copy.path / _WHOLE).write_text(file_sha256(copy.path / _MANIFEST))


def restore(
    folder: Path, home_path: Path | None, progress: Callable[[str, int, int], None]
) -> dict[str, Any]:
    """Into a home that holds nothing. A config.toml already there is kept, and chooses the database."""
    names, target = _checked_files(folder), resolve_home(home_path)
    make_private(target)
    _copy_files(folder, target, [name for name in names if name == CONFIG_FILE])
    home = Home(target)
    with home.lock("writer"), home.scratch() as scratch:
        if SourceLog(home.engine).all():
            raise UsageError(
                f"the catalogue of {home.path} already holds documents: restore into an empty one"
            )
        # Opening it may migrate it, and a backup is never changed.
        saved = open_database(Path(shutil.copyfile(folder / _CATALOGUE, scratch / _CATALOGUE)))
        try:
            require_own_collections(home, Ledger(saved).generations())
            # Whatever this home had built, and emptied, is about to be forgotten.
            drop_generations(home, Ledger(home.engine).generations())
            with saved.begin() as connection:
                connection.execute(delete(index_entries))
            _copy_files(folder, home.path, [name for name in names if name.startswith(_FOLDERS)])
            _copy_tables(saved, home.engine)
        finally:
            saved.dispose()
        Catalogue(home.engine).settle()
        Catalogue(home.engine).date()
        return reindex(home, progress)


def _checked_files(folder: Path) -> list[str]:
    if not (folder / _WHOLE).is_file():
        raise UsageError(f"{folder} is not a finished backup")
    seal = (folder / _WHOLE).read_text(errors="replace")
    if seal or (folder / _MANIFEST).exists():
        _require_hashes(folder, {_MANIFEST: seal})
        lines = (line.split("  ", 1) for line in (folder / _MANIFEST).read_text().splitlines())
        listed = {name: sha256 for sha256, name in lines}
        _require_hashes(folder, listed)
        return list(listed)
    # Format 1 wrote no manifest, but its catalogue has the hash of every original.
    _require_hashes(folder, {f"originals/{sha[:2]}/{sha}": sha for sha in _originals_named(folder)})
    return _files_in(folder)


def _originals_named(folder: Path) -> list[str]:
    try:
        with closing(
            sqlite3.connect(f"{(folder / _CATALOGUE).resolve().as_uri()}?immutable=1", uri=True)
        ) as saved:
            if (verdict := saved.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            return [sha256 for (sha256,) in saved.execute("SELECT DISTINCT sha256 FROM sources")]
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"the backup {folder} is damaged: {_CATALOGUE}: {error}. Nothing was restored"
        ) from error


def _require_hashes(folder: Path, hashes: dict[str, str]) -> None:
    faults = [
        f"{name} {'was altered' if (folder / name).is_file() else 'is missing'}"
        for name, sha256 in hashes.items()
        if not (folder / name).is_file() or file_sha256(folder / name) != sha256
    ]
    if faults:
        more = f", and {len(faults) - 5} more" if len(faults) > 5 else ""
        raise InputError(
            f"the backup {folder} is damaged: {'; '.join(faults[:5])}{more}. Nothing was restored"
        )


def _files_in(folder: Path) -> list[str]:
    paths = [
        folder / CONFIG_FILE,
        *(path for name in _FOLDERS for path in sorted((folder / name).rglob("*"))),
    ]
    return [p.relative_to(folder).as_posix() for p in paths if p.is_file() and not p.name.startswith(".")]


def _copy_files(source: Path, target: Path, names: Iterable[str]) -> None:
    for name in names:
        if name != CONFIG_FILE or not (target / name).exists():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / name, target / name)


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
