"""Keeping the originals, once they have arrived whole, and grouping the changed ones into batches."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from pathlib import Path, PurePath

from legal_assets.core.held import Source
from legal_assets.core.labels import SENSITIVITIES, Labels
from legal_assets.core.located import InputFile
from legal_assets.core.text import digest, slug
from legal_assets.readers import Rejected, unpack
from legal_assets.settings import Settings
from legal_assets.statutes.identity.jurisdiction import stated_jurisdiction
from legal_assets.storage.home import Home
from legal_assets.storage.source_log import Removals, SourceLog

# How the key of a batch ends, unless a person named it.
BATCH_HASH = re.compile(r"-[0-9a-f]{8}$")
REMOVED = "it was removed. To bring it back, use `legal-assets ingest`, or a new partition with `paths`"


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
    vouched: bool = True,
    keep_levels: bool = False,
    asked_at: Callable[[Path], datetime] = lambda _: datetime.now(UTC),
) -> Intake:
    """`locations` says where temporary files really came from: a URL, an upload.

    The batches are called after `name`, or else the first path. With `batch`, there is one, with that key.
    With `keep_levels`, no file drops below the level it has. `asked_at` tells when a person asked for a
    path: what was removed since then stays away.
    """
    if labels.jurisdiction:
        stated_jurisdiction(labels.jurisdiction)
    intake, removals = Intake(), Removals(home.engine)
    template = Source("", "", "", 0, labels, speakers, vouched)
    for path in paths:
        location = (locations or {}).get(path)
        name = name or PurePath(location or _absolute(str(path))).name
        asked, taken = asked_at(path), len(intake.sources)
        _keep(home, path, location, template, partial(removals.removed_since, asked), intake)
        removals.lift(intake.sources[taken:], asked)
    intake.sources = list({source.id: source for source in intake.sources}.values())

    log, how = SourceLog(home.engine), recipe(home.settings)
    if not (labels.jurisdiction or labels.issuer):
        intake.sources = _as_last_stated(log, intake.sources)
    if keep_levels:
        intake.sources = _at_their_levels(log, intake.sources)
    if not force:
        whole = [one for one in intake.sources if not removals.took_from(one.location, one.labels.project)]
        intake.unchanged = log.unchanged(whole, how)
    changed = [source for source in intake.sources if source.id not in intake.unchanged]
    for group in [changed] if batch else _groups(changed, home.settings):
        key = batch or f"{slug(name or '') or 'batch'}-{digest(*(source.id for source in group), length=8)}"
        log.register(key, group, how)
        intake.batches.append(key)
    return intake


def _keep(
    home: Home,
    path: Path,
    location: str | None,
    template: Source,
    is_removed: Callable[[str], bool],
    intake: Intake,
) -> None:
    with home.scratch() as scratch:
        for file in unpack([path], scratch, home.settings.reading):
            name = printable(location + file.name.removeprefix(str(path)) if location else file.name)
            place = name if location else _absolute(name)
            if not isinstance(file, InputFile):
                intake.rejected.append(Rejected(name, file.cause))
            elif is_removed(place):
                intake.rejected.append(Rejected(name, REMOVED))
            else:
                sha256, size = home.keep_original(file.path), file.path.stat().st_size
                intake.sources.append(replace(template, location=place, name=name, sha256=sha256, size=size))


def _as_last_stated(log: SourceLog, sources: list[Source]) -> list[Source]:
    """Reading a folder again must not turn a town's law back into a federal one."""
    before = log.last_labels({source.sha256 for source in sources})

    def stated(source: Source) -> Source:
        last = before.get((source.labels.project, source.location, source.sha256), source.labels)
        return replace(
            source, labels=replace(source.labels, jurisdiction=last.jurisdiction, issuer=last.issuer)
        )

    return list(map(stated, sources))


def _at_their_levels(log: SourceLog, sources: list[Source]) -> list[Source]:
    """A file that its own project has not read takes the highest level that another project gave it."""
    held = log.levels([source.location for source in sources])
    elsewhere = {
        at: level for (_, at), level in sorted(held.items(), key=lambda one: SENSITIVITIES.index(one[1]))
    }

    def raised(source: Source) -> Source:
        labels = source.labels
        before = held.get((labels.project, source.location)) or elsewhere.get(source.location, "Publico")
        level = max(labels.sensitivity, before, key=SENSITIVITIES.index)
        return replace(source, labels=replace(labels, sensitivity=level))

    return list(map(raised, sources))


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


def printable(name: str) -> str:
    """A name that is not UTF-8 on disk most often came from Windows."""
    try:
        return os.fsencode(name).decode()
    except UnicodeDecodeError:
        return os.fsencode(name).decode("cp1252", errors="replace")
