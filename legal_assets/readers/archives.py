"""Extracting one ZIP, tar or gzip file, within limits. No name from an archive ever becomes a path."""

import gzip
import lzma
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from legal_assets.core.errors import InputError
from legal_assets.readers.formats import is_office_package
from legal_assets.settings.reading import ReadingSettings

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
