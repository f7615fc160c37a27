"""Taking in what is dropped in the inbox folder, once it has arrived whole."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from legal_assets.core.labels import Labels
from legal_assets.ingestion.intake import REMOVED, Intake, printable, take_in
from legal_assets.storage.home import Home
from legal_assets.storage.inbox_log import InboxLog, Sighting

# What browsers and copying tools call a file while they write it.
_IN_PROGRESS = {".part", ".partial", ".crdownload", ".download", ".tmp", ".filepart"}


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


def take_from_inbox(home: Home, before: Mapping[str, Sighting], now: float) -> Intake:
    """A file's refusal stays with its sighting, and so lasts until the file changes or goes."""
    settled, sightings = settled_files(home, before, now)
    labels = Labels(home.settings.inbox.project, home.settings.inbox.sensitivity)
    intake = take_in(home, settled, labels, keep_levels=True, asked_at=dropped_at)
    refused = [one for one in intake.rejected if one.cause != REMOVED]
    for path in settled if refused else ():
        own, name = printable(str(path)), str(path.relative_to(inbox_folder(home)))
        causes = [
            f"{one.name.removeprefix(own).lstrip('/')}: {one.cause}".removeprefix(": ")
            for one in refused
            if one.name == own or one.name.startswith(f"{own}/")
        ]
        sightings[name] = sightings[name]._replace(refusal="; ".join(causes) or None)
    InboxLog(home.engine).record(sightings)
    return intake
