"""From the paths a user gives to the single files in them: folders, archives and the limits on size."""

import os
import stat
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile
from legal_assets.readers.archives import MEGABYTE, Extraction, Extractor, Member, extractor_for
from legal_assets.readers.encoding import decode
from legal_assets.readers.formats import is_recording, read_head
from legal_assets.settings.reading import ReadingSettings

_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "$recycle.bin", "system volume information", "icon\r"}
_PAGE_FOLDER_ENDINGS = ("_files", "_arquivos", "_ficheiros")


@dataclass(frozen=True, slots=True)
class Rejected:
    """A file, folder or archive that gives nothing to read, or not all it should."""

    name: str
    cause: str


def unpack(paths: Iterable[Path], scratch: Path, settings: ReadingSettings) -> Iterator[InputFile | Rejected]:
    """Every file under `paths`, in a stable order. Archives are extracted under `scratch`."""
    unpacker = _Unpacker(scratch, settings)
    for path in paths:
        found = False
        for item in unpacker.path(path, frozenset()):
            found = True
            yield item
        if not found:
            yield Rejected(_printable(str(path)), "the folder is empty: it holds no files to read")


@dataclass(frozen=True)
class _Unpacker:
    scratch: Path
    settings: ReadingSettings

    def path(self, path: Path, parents: frozenset[Path]) -> Iterator[InputFile | Rejected]:
        name = _printable(str(path))
        try:
            mode = path.stat().st_mode
            children = sorted(child.name for child in path.iterdir()) if stat.S_ISDIR(mode) else None
        except FileNotFoundError:
            yield Rejected(name, "no such file or folder")
            return
        except OSError as error:
            yield Rejected(name, f"cannot be read: {error.strerror}")
            return

        if children is None and not stat.S_ISREG(mode):
            yield Rejected(name, "a pipe or device, not a file")
        elif children is None:
            yield from self._file(InputFile(name, path), None, depth=0)
        elif (real := path.resolve()) not in parents:  # A link may lead back to a folder above.
            siblings = set(children)
            for child in children:
                if not _is_litter(child, siblings):
                    yield from self.path(path / child, parents | {real})

    def _file(
        self, file: InputFile, extraction: Extraction | None, depth: int
    ) -> Iterator[InputFile | Rejected]:
        try:
            head, size = read_head(file.path, 512), file.path.stat().st_size
            extractor = extractor_for(file.path, head)
            if extractor is None:
                self._check_size(size, head)
                yield file
            elif depth >= (deepest := self.settings.max_archive_depth):
                raise InputError(f"archives nested past the limit of {deepest} (reading.max_archive_depth)")
            else:
                extraction = extraction or Extraction(size, self.scratch, self.settings)
                yield from self._archive(file, extractor, extraction, depth)
        except InputError as error:
            yield Rejected(file.name, str(error))
        except OSError as error:
            yield Rejected(file.name, f"cannot be read: {error.strerror or error}")

    def _archive(
        self, archive: InputFile, extractor: Extractor, extraction: Extraction, depth: int
    ) -> Iterator[InputFile | Rejected]:
        members: list[Member] = []
        failure = None
        try:
            for member in extractor(archive.path, extraction):
                members.append(member)
        except InputError as error:
            failure = str(error)

        names = {"/".join(_parts(member.name)) for member in members}
        wanted = [member for member in members if not _is_litter("/".join(_parts(member.name)), names)]
        for member in wanted:
            name = "/".join([archive.name, *map(_printable, _parts(member.name))])
            if member.path:
                yield from self._file(InputFile(name, member.path), extraction, depth + 1)
            else:
                yield Rejected(name, member.problem)
        if failure or not wanted:
            yield Rejected(archive.name, failure or "the archive is empty: it holds no files to read")

    def _check_size(self, size: int, head: bytes) -> None:
        if size == 0:
            raise InputError("the file is empty")
        setting = "max_recording_mb" if is_recording(head) else "max_file_mb"
        limit = getattr(self.settings, setting)
        if size > limit * MEGABYTE:
            raise InputError(f"{size / MEGABYTE:.0f} MB is over the limit of {limit} MB (reading.{setting})")


def _parts(name: str) -> list[str]:
    return [part for part in name.split("/") if part not in ("", ".", "..")]


def _is_litter(relative: str, neighbours: Collection[str]) -> bool:
    """Hidden and system files, lock files, and the images and scripts saved beside a web page."""
    parts = relative.split("/")
    for index, part in enumerate(parts, start=1):
        if part.startswith((".", "~$")) or part.lower() in _LITTER or part.endswith(":Zone.Identifier"):
            return True
        if part.endswith(_PAGE_FOLDER_ENDINGS):
            # "meus_arquivos" is a folder like any other unless a page "meus.html" lies beside it.
            page = "/".join(parts[:index]).rpartition("_")[0]
            if f"{page}.html" in neighbours or f"{page}.htm" in neighbours:
                return True
    return False


def _printable(name: str) -> str:
    """A name in another encoding reaches Python with escapes that no database or JSON accepts."""
    try:
        name.encode()
    except UnicodeEncodeError:
        return decode(os.fsencode(name))
    return name
