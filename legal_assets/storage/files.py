"""Writing files whole, and who else may read them."""

import hashlib
import os
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Gives a path to write to, which becomes `target` once it is whole and on disk."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        yield partial
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_shared(folder: Path) -> bool:
    """With its group, on purpose: it is set-group-id."""
    return bool(folder.stat().st_mode & stat.S_ISGID)


def exposure(folder: Path) -> int:
    """The permission bits that let strangers in."""
    return folder.stat().st_mode & (stat.S_IRWXO | (0 if is_shared(folder) else stat.S_IRWXG))


def open_to_group(folder: Path) -> None:
    """SQLite, Tantivy and Milvus Lite make some files for their owner alone, whatever the umask."""
    if not is_shared(folder):
        return
    for path in folder.rglob("*"):
        # Another member's file, which that member opened, or one that has just gone.
        with suppress(PermissionError, FileNotFoundError):
            path.chmod(path.stat().st_mode | stat.S_IRGRP | stat.S_IWGRP)
