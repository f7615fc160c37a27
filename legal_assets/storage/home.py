"""The layout of the home folder, and its format version."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import Engine

from legal_assets.core.errors import UsageError
from legal_assets.core.text import digest, slug
from legal_assets.settings import CONFIG_FILE, Settings, load_settings, resolve_home
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.database import open_database
from legal_assets.storage.files import exposure, file_sha256, replacing

FORMAT_VERSION = 3


def make_private(folder: Path) -> None:
    """Creates it, or closes one that was made for the purpose."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if {path.name for path in folder.iterdir()} <= {CONFIG_FILE, "inbox"}:
        # It may be another user's, and then `doctor` says so.
        with suppress(PermissionError):
            folder.chmod(folder.stat().st_mode & ~exposure(folder))


class Home:
    """An open home folder. It is created on first use."""

    def __init__(self, path: str | Path | None = None, settings: Settings | None = None) -> None:
        self.path = resolve_home(path)
        self.settings = settings or load_settings(self.path)
        self._check_format()

    def _check_format(self) -> None:
        marker = self.path / "FORMAT"
        if self.path.is_file():
            raise UsageError(f"the home folder {self.path} is a file")
        if not marker.exists():
            make_private(self.path)
            self._write("FORMAT", FORMAT_VERSION)
        found = marker.read_text().strip()
        if not found.isdecimal() or int(found) > FORMAT_VERSION:
            raise UsageError(
                f"{self.path} has format {found!r} and this release reads up to {FORMAT_VERSION}: "
                "upgrade legal-assets"
            )

    @cached_property
    def engine(self) -> Engine:
        url = self.settings.storage.database_url
        with self.lock("migration"):
            engine = open_database(url.get_secret_value() if url else self.path / "catalogue.db")
            if int((self.path / "FORMAT").read_text()) < FORMAT_VERSION:
                # Format 1 served one copy of a document, whoever had brought it, and had no timelines.
                Catalogue(engine).settle()
                Catalogue(engine).date()
                self._write("FORMAT", FORMAT_VERSION)
        return engine

    @cached_property
    def identity(self) -> str:
        """Marks what this home owns on a shared server. A backup leaves it out."""
        with self.lock("identity"):
            if not (self.path / "ID").exists():
                self._write("ID", uuid.uuid4().hex)
        return (self.path / "ID").read_text().strip()

    def _write(self, name: str, value: object) -> None:
        with replacing(self.path / name) as partial:
            partial.write_text(f"{value}\n")

    def folder(self, *parts: str) -> Path:
        folder = self.path.joinpath(*parts)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A temporary folder on the home's own disk. Those that killed processes left are cleared first."""
        root = self.folder("run", "scratch")
        with self.lock("scratch"):
            for left in root.iterdir():
                # In a shared home, it may be another user's.
                with suppress(Timeout, PermissionError), FileLock(left / "lock", blocking=False):
                    shutil.rmtree(left, ignore_errors=True)
            folder = Path(mkdtemp(dir=root))
            in_use = FileLock(folder / "lock").acquire()
        with in_use:
            try:
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)

    def lock(self, name: str) -> BaseFileLock:
        """Held across processes, re-entrant in a thread, and freed by the system if its holder dies."""
        return FileLock(self.folder("run") / f"{name}.lock", is_singleton=True)

    def original(self, sha256: str) -> Path:
        return self.path / "originals" / sha256[:2] / sha256

    def keep_original(self, path: Path) -> str:
        """Stores a file under its content hash, and gives that hash. It mends a damaged one too."""
        sha256 = file_sha256(path)
        kept = self.original(sha256)
        if not kept.exists() or file_sha256(kept) != sha256:
            with replacing(kept) as partial:
                shutil.copyfile(path, partial)
        return sha256

    def work_cache(self, sha256: str) -> Path:
        """Finished OCR pages and transcripts of one original."""
        return self.path / "work" / sha256

    def stage_output(self, stage: str, batch: str) -> Path:
        # A key typed into the Dagster UI can hold any character.
        name = batch if batch == slug(batch, limit=120) else f"{slug(batch)}-{digest(batch, length=8)}"
        return self.path / "stages" / stage / f"{name}.parquet"
