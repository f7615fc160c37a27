"""Telling which files in the inbox have arrived whole."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from legal_assets.storage.home import Home

# What browsers and copying tools call a file while they write it.
_IN_PROGRESS = {".part", ".partial", ".crdownload", ".download", ".tmp", ".filepart"}


class Sighting(NamedTuple):
    size: int
    modified_ns: int
    since: float
    taken: bool


def inbox_folder(home: Home) -> Path:
    return home.folder(str(Path(home.settings.inbox.folder).expanduser()))


def dropped_at(path: Path) -> datetime:
    """Copying tools can keep a file's date, but not the time at which its entry changed."""
    return datetime.fromtimestamp(path.stat().st_ctime, UTC)


def settled_files(
    home: Home, before: Mapping[str, Sighting], now: float
) -> tuple[list[Path], dict[str, Sighting]]:
    """The files that have stopped changing and were not taken yet, and the sightings to pass next time.

    A file must be seen twice: its date says nothing, since copying tools keep the original's.
    """
    folder = inbox_folder(home)
    settled, sightings = [], {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.suffix.lower() in _IN_PROGRESS or any(part.startswith((".", "~$")) for part in name.parts):
            continue
        try:
            status = path.stat()
        except FileNotFoundError:
            continue
        if path.is_dir():
            continue
        seen = before.get(str(name))
        if seen is None or (seen.size, seen.modified_ns) != (status.st_size, status.st_mtime_ns):
            seen = Sighting(status.st_size, status.st_mtime_ns, now, taken=False)
        elif not seen.taken and now - seen.since >= home.settings.inbox.settle_s:
            settled.append(path)
            seen = seen._replace(taken=True)
        sightings[str(name)] = seen
    return settled, sightings
