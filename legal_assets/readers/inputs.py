"""From the paths a user gives to the single files in them: folders, archives and the limits on size."""

import gzip
import lzma
import os
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO

from legal_assets.core.errors import InputError
from legal_assets.core.located import ATTACHMENTS, InputFile
from legal_assets.readers.encoding import decode, read_head
from legal_assets.readers.formats import Format, is_office_package, is_recording, mime_format
from legal_assets.readers.mime import attachments
from legal_assets.settings.ingesting import ReadingSettings

MEGABYTE = 1 << 20
# Small archives of repetitive text compress very well, so the ratio counts only past this size.
_RATIO_FLOOR = 100 * MEGABYTE
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile, tarfile.TarError)
_TAR_BLOCK = 512
_ZIP_ENCRYPTED, _ZIP_UTF8_NAME = 0x1, 0x800


@dataclass(frozen=True, slots=True)
class Member:
    """An extracted file, or why there is none. The content of a plain gzip file has an empty name."""

    name: str
    path: Path | None = None
    problem: str = ""


class Extraction:
    """Where one given archive, and the archives inside it, expand to, and how much more they may."""

    def __init__(self, archive_size: int, scratch: Path, settings: ReadingSettings) -> None:
        scratch.mkdir(parents=True, exist_ok=True)
        self._folder = Path(tempfile.mkdtemp(dir=scratch))
        self._settings = settings
        by_ratio = max(archive_size * settings.max_archive_ratio, _RATIO_FLOOR)
        self._allowed = min(by_ratio, settings.max_archive_mb * MEGABYTE)
        self._limit = "max_archive_ratio" if self._allowed == by_ratio else "max_archive_mb"
        self._bytes = self._members = 0

    def check(self, more_bytes: int, more_members: int) -> None:
        if self._bytes + more_bytes > self._allowed:
            raise InputError(
                f"the archive expands past its {self._allowed // MEGABYTE} MB limit (reading.{self._limit})"
            )
        if self._members + more_members > (most := self._settings.max_archive_members):
            raise InputError(f"the archive has over the limit of {most} files (reading.max_archive_members)")

    def count(self, size: int) -> None:
        self.check(size, 1)
        self._members += 1

    def save(self, stream: IO[bytes] | gzip.GzipFile) -> Path:
        path = self._folder / f"{self._members:06}"
        try:
            with path.open("wb") as target:
                while block := stream.read(MEGABYTE):
                    self.check(len(block), 0)
                    self._bytes += target.write(block)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        return path


Extractor = Callable[[Path, Extraction], Iterator[Member]]


def extractor_for(path: Path, head: bytes) -> Extractor | None:
    """None for a file that is no archive. An extractor raises InputError where it has to stop."""
    if head.startswith(b"\x1f\x8b"):
        return _gzip_members
    if _is_tar(head):
        return _tar_members
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with _open_zip(path) as archive:
            return None if is_office_package(archive.namelist()) else _zip_members
    return None


def _attachments(path: Path, extraction: Extraction) -> Iterator[Member]:
    for name, content in attachments(path.read_bytes()):
        extraction.count(len(content))
        yield Member(f"{ATTACHMENTS}/{name}", extraction.save(BytesIO(content)))


def _is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ")


def _gzip_members(path: Path, extraction: Extraction) -> Iterator[Member]:
    try:
        with gzip.open(path) as stream:
            holds_tar = _is_tar(stream.read(_TAR_BLOCK))
            stream.seek(0)
            if holds_tar:
                yield from _tar_stream_members(stream, extraction)
            else:
                extraction.count(0)
                yield Member("", extraction.save(stream))
    except _DAMAGE as error:
        raise InputError("the gzip file is truncated or damaged") from error


def _tar_members(path: Path, extraction: Extraction) -> Iterator[Member]:
    with path.open("rb") as stream:
        yield from _tar_stream_members(stream, extraction)


def _tar_stream_members(stream: IO[bytes] | gzip.GzipFile, extraction: Extraction) -> Iterator[Member]:
    name = None
    try:
        with tarfile.open(fileobj=stream, mode="r:") as archive:
            for entry in archive:
                extraction.count(entry.size)
                if entry.isfile() and (content := archive.extractfile(entry)):
                    yield Member(entry.name, extraction.save(content))
                    name = entry.name
                elif not entry.isdir():
                    yield Member(entry.name, problem="a link or device, not a file")
            # tarfile takes a cut or garbled header for the end. A whole archive ends in zeros.
            if stream.tell() < archive.offset + _TAR_BLOCK or stream.read(MEGABYTE).strip(b"\0"):
                raise tarfile.ReadError
    except _DAMAGE as error:
        where = f": nothing after {name} could be read" if name else ""
        raise InputError(f"the archive is truncated or damaged{where}") from error


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except (*_DAMAGE, ValueError, NotImplementedError) as error:
        raise InputError("the ZIP or DOCX file is truncated or damaged") from error


def _zip_members(path: Path, extraction: Extraction) -> Iterator[Member]:
    with _open_zip(path) as archive:
        entries = sorted((e for e in archive.infolist() if not e.filename.endswith("/")), key=_zip_name)
        extraction.check(sum(entry.file_size for entry in entries), len(entries))
        for entry in entries:
            extraction.count(entry.file_size)
            yield _zip_member(archive, entry, extraction)


def _zip_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, extraction: Extraction) -> Member:
    name = _zip_name(entry)
    if entry.flag_bits & _ZIP_ENCRYPTED:
        return Member(name, problem="encrypted: extract it with its password first")
    try:
        with archive.open(entry) as content:
            return Member(name, extraction.save(content))
    except NotImplementedError:
        return Member(name, problem="compressed by an unsupported method: extract it first")
    except (*_DAMAGE, ValueError):
        return Member(name, problem="damaged inside the archive")


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """Unflagged names are UTF-8 from macOS and Linux, and code page 850 from a Brazilian Windows."""
    name = entry.filename
    if not entry.flag_bits & _ZIP_UTF8_NAME:
        raw = entry.orig_filename.encode("cp437")
        try:
            name = raw.decode("utf-8")
        except UnicodeDecodeError:
            name = raw.decode("cp850")
    return name.replace("\\", "/")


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
                if mime_format(file.path, head) is not Format.email:
                    return
                extractor = _attachments
            if depth >= (deepest := self.settings.max_archive_depth):
                raise InputError(f"archives nested past the limit of {deepest} (reading.max_archive_depth)")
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
        if failure or not (wanted or extractor is _attachments):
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
