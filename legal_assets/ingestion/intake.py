"""Keeping the originals and grouping the changed ones into batches. Nothing is parsed here."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path, PurePath

from legal_assets.core.labels import Labels
from legal_assets.core.located import InputFile
from legal_assets.core.text import digest, slug
from legal_assets.readers import Rejected, unpack
from legal_assets.settings import Settings
from legal_assets.storage.home import Home
from legal_assets.storage.records import Source
from legal_assets.storage.source_log import SourceLog


@dataclass(slots=True)
class Intake:
    sources: list[Source] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    # Ids of the sources that need no work, and the partition keys of all the others.
    unchanged: set[str] = field(default_factory=set)
    batches: list[str] = field(default_factory=list)


def take_in(
    home: Home,
    paths: Iterable[Path],
    labels: Labels,
    *,
    speakers: int | None = None,
    force: bool = False,
    locations: dict[Path, str] | None = None,
    name: str | None = None,
    batch: str | None = None,
) -> Intake:
    """`locations` says where temporary files really came from: a URL, an upload.

    The batches are called after `name`, or else the first path. With `batch`, there is one, with that key.
    """
    intake = Intake()
    for path in paths:
        location = (locations or {}).get(path)
        name = name or PurePath(location or _absolute(str(path))).name
        _keep(home, path, location, labels, speakers, intake)
    intake.sources = list({source.id: source for source in intake.sources}.values())

    log, how = SourceLog(home.engine), recipe(home.settings)
    if not force:
        intake.unchanged = log.unchanged(intake.sources, how)
    changed = [source for source in intake.sources if source.id not in intake.unchanged]
    for group in [changed] if batch else _groups(changed, home.settings):
        key = batch or f"{slug(name or '') or 'batch'}-{digest(*(source.id for source in group), length=8)}"
        log.register(key, group, how)
        intake.batches.append(key)
    return intake


def _keep(
    home: Home, path: Path, location: str | None, labels: Labels, speakers: int | None, intake: Intake
) -> None:
    with home.scratch() as scratch:
        for file in unpack([path], scratch, home.settings.reading):
            name = _printable(location + file.name.removeprefix(str(path)) if location else file.name)
            if isinstance(file, InputFile):
                sha256, size = home.keep_original(file.path), file.path.stat().st_size
                intake.sources.append(
                    Source(name if location else _absolute(name), name, sha256, size, labels, speakers)
                )
            else:
                intake.rejected.append(Rejected(name, file.cause))


def recipe(settings: Settings) -> str:
    """Changes with whatever could make the same file give other chunks."""
    tables = settings.model_dump_json(include={"reading", "ocr", "asr", "origin", "caselaw"})
    return digest(version("legal-assets"), tables)


def _groups(sources: list[Source], settings: Settings) -> Iterator[list[Source]]:
    group: list[Source] = []
    size = 0
    for source in sources:
        group.append(source)
        size += source.size
        if len(group) >= settings.storage.batch_files or size >= settings.storage.batch_megabytes * 2**20:
            yield group
            group, size = [], 0
    if group:
        yield group


def _absolute(name: str) -> str:
    # Not `resolve`: a link that is pointed at a new file is still the same place to the user.
    return os.path.abspath(name)  # noqa: PTH100


def _printable(name: str) -> str:
    """A name that is not UTF-8 on disk most often came from Windows."""
    try:
        return os.fsencode(name).decode()
    except UnicodeDecodeError:
        return os.fsencode(name).decode("cp1252", errors="replace")
