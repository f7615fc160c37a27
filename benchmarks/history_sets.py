"""The files behind the answer keys on time, the acts that are set aside, and a catalogue that holds some."""

import hashlib
import json
import logging
import tarfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from legal_assets.core.document import Document
from legal_assets.core.errors import InputError
from legal_assets.core.held import Source
from legal_assets.core.labels import Labels
from legal_assets.core.located import InputFile
from legal_assets.ingestion.intake import take_in
from legal_assets.ingestion.staging import stage_documents
from legal_assets.parsing import parse_file
from legal_assets.query.corpus import Corpus
from legal_assets.query.reader import Reader
from legal_assets.settings import Settings
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.home import Home

SHARED = Path(__file__).parents[2] / "shared"


def is_held_out(act: str) -> bool:
    """A third of all acts, by a hash of the id."""
    return int(hashlib.sha256(act.encode()).hexdigest(), 16) % 3 == 0


def key(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (SHARED / "gold" / name).read_text(encoding="utf-8").splitlines()]


def located(scratch: Path, name: str) -> Path:
    """`name` starts at shared/, and may go on inside an archive after a "!"."""
    archive, _, member = name.partition("!")
    return _unpacked(scratch, archive) / member if member else SHARED / archive


@cache
def _unpacked(scratch: Path, archive: str) -> Path:
    folder = scratch / Path(archive).name
    if not folder.exists():
        with tarfile.open(SHARED / archive) as files:
            files.extractall(folder, filter="data")
    return folder


@cache
def parsed(path: Path) -> list[Document]:
    try:
        return parse_file(InputFile(str(path), path), Settings())
    except InputError as error:
        logging.getLogger(__name__).warning("skipped %s: %s", path.name, error)
        return []


def holding(folder: Path, paths: Iterable[Path]) -> Corpus:
    """A catalogue with no index, which is all that looking up needs."""
    home = Home(folder)
    catalogue = Catalogue(home.engine)
    sources: list[Source] = take_in(home, list(dict.fromkeys(paths)), Labels()).sources
    versions = stage_documents(
        home, [(one, document) for one in sources for document in parsed(Path(one.location))]
    )
    arriving = catalogue.by_versions(versions)
    catalogue.activate(catalogue.winners({copy.key for copy in arriving}, arriving), arriving)
    return Corpus(Reader(home))
