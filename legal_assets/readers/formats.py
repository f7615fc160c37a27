"""What kind of file this is, and which reader takes it. The content decides; the name only breaks ties."""

import csv
import json
import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import IO

from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile, Line, Reading
from legal_assets.readers.encoding import decode, read_head
from legal_assets.readers.html import read_html
from legal_assets.readers.inlabs import read_inlabs
from legal_assets.readers.layout.furniture import without_furniture
from legal_assets.readers.lexml import read_lexml
from legal_assets.readers.mime import HEADER_BYTES, mime_kind, read_email, read_mhtml
from legal_assets.readers.rtf import read_rtf
from legal_assets.readers.text import looks_like_markdown, read_jsonl, read_text
from legal_assets.settings.ingesting import ReadingSettings


class Format(StrEnum):
    pdf = "pdf"
    docx = "docx"
    doc = "doc"
    odt = "odt"
    rtf = "rtf"
    mhtml = "mhtml"
    email = "email"
    inlabs = "inlabs"
    html = "html"
    lexml = "lexml"
    text = "text"
    jsonl = "jsonl"
    json = "json"
    csv = "csv"
    image = "image"
    recording = "recording"


_LONGEST_RECORD = 16 << 20
_MARKDOWN_NAMES = (".md", ".markdown")

_PDF = re.compile(rb"(?:\A|[\r\n]|\A\xef\xbb\xbf)\s{0,64}%PDF-\d")
_IMAGE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|II[*+]\x00|MM\x00[*+]")
_RECORDING = re.compile(
    rb"(?:RIFF|RF64)....WAVE|ID3[\x02-\x04]|OggS\x00|fLaC|....ftyp(?!hei|mif1|avif)"
    rb"|\xff[\xe2\xe3\xf1\xf2\xf3\xf9\xfa\xfb]|\x1aE\xdf\xa3",
    re.DOTALL,
)
_OLE = b"\xd0\xcf\x11\xe0"
_UNSUPPORTED = (
    (rb"GIF8[79]a|RIFF....WEBP|BM....\x00\x00\x00\x00|....ftyp", "an image of another kind", "PNG or JPG"),
    (rb"Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY", "a RAR, 7z, xz or bzip2 archive", "ZIP or .tar.gz"),
    (rb"RIFF....AVI |0&\xb2u|#!AMR", "an AVI, WMA or AMR recording", "MP3, MP4 or WAV"),
    (rb"%!PS", "a PostScript file", "PDF"),
)
# The stream that tells which program wrote an old Office file.
_OLE_STREAMS = {
    "Workbook": ("an old Excel workbook (.xls)", "CSV or PDF"),
    "PowerPoint Document": ("an old PowerPoint presentation (.ppt)", "PDF"),
    "__properties_version1.0": ("an Outlook message (.msg)", ".eml or PDF"),
}
# A member that marks a ZIP as an office document, and what to tell of those that are not read.
_OFFICE_MEMBERS = {
    "xl/workbook.xml": ("an Excel workbook", "CSV or PDF"),
    "ppt/presentation.xml": ("a PowerPoint presentation", "PDF"),
    "META-INF/manifest.xml": ("an OpenDocument spreadsheet, presentation or drawing", "CSV or PDF"),
    "META-INF/container.xml": ("an EPUB book", "PDF"),
}
_WORD_MEMBER = re.compile(r"word/document\d*\.xml")

_HEADER_FIELD = re.compile(rb"[\s\xef\xbb\xbf\xfe\xff]*(?:From |[A-Za-z][\w-]*:)")
_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19]")
_INLABS = re.compile(r"<article\b[^>]*\b(?:pubName|artType|idMateria)=|<Identifica[\s/>]")
_LEXML = re.compile(r"<(?:\w+:)?LexML[\s>]|xmlns(?::\w+)?=.http://www\.lexml\.gov\.br")
_HTML_PAGE = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_HTML_TAG = re.compile(r"</?(?:p|div|br|font|span|table|h[1-6]|meta|title|pre|script|style)[\s>/]", re.I)


def sniff(file: InputFile) -> Format:
    """Raises InputError for an empty or unsupported file, saying what to save it as."""
    head = read_head(file.path)
    if not head:
        raise InputError("the file is empty")
    if binary := _binary_format(file.path, head):
        return binary
    suffix = PurePosixPath(file.name.lower().removesuffix(".gz")).suffix
    text = _as_text(head)
    if text.startswith("{\\rtf"):
        return Format.rtf
    return mime_format(file.path, head) or _text_format(file.path, text, suffix)


# Each step asks what the file is.
@lru_cache(maxsize=1)
def _as_text(head: bytes) -> str:
    if _is_binary(head):
        raise InputError("unsupported format: binary data that is no document, image or recording")
    return decode(head).lstrip()


def mime_format(path: Path, head: bytes) -> Format | None:
    if not _HEADER_FIELD.match(head[:400].replace(b"\0", b"")):
        return None
    kind = mime_kind(decode(read_head(path, HEADER_BYTES)))
    return Format(kind) if kind else None


def check_expansion(package: Path | IO[bytes], settings: ReadingSettings) -> None:
    with zipfile.ZipFile(package) as opened:
        if sum(entry.file_size for entry in opened.infolist()) > settings.max_file_mb << 20:
            raise InputError(
                f"the document expands past the limit of {settings.max_file_mb} MB (reading.max_file_mb)"
            )


def is_recording(head: bytes) -> bool:
    return bool(_RECORDING.match(head))


def is_office_package(members: list[str]) -> bool:
    """Whether a ZIP with these members is one document, and so no archive."""
    return any(name in _OFFICE_MEMBERS or _WORD_MEMBER.fullmatch(name) for name in members)


def _is_binary(head: bytes) -> bool:
    """UTF-16 and UTF-32 pad each letter with zeros."""
    letters = re.sub(rb"(?<=[^\0])\0{1,3}(?!\0)", b"", head.rstrip(b"\0") or head)
    return len(_CONTROL_BYTES.findall(letters)) > len(head) / 50


def _binary_format(path: Path, head: bytes) -> Format | None:
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _office_format(path)
    if _IMAGE.match(head):
        return Format.image
    if is_recording(head):
        return Format.recording
    if _PDF.search(head[:1024]):
        return Format.pdf
    if head.startswith(_OLE):
        return _ole_format(path)
    for signature, kind, remedy in _UNSUPPORTED:
        if re.match(signature, head, re.DOTALL):
            raise _unsupported(kind, remedy)
    return None


def _ole_format(path: Path) -> Format:
    import olefile

    try:
        with olefile.OleFileIO(str(path)) as storage:
            streams = {names[0] for names in storage.listdir()}
    except (OSError, ValueError, IndexError, struct.error):
        streams = set()
    if "WordDocument" in streams:
        return Format.doc
    if "EncryptedPackage".encode("utf-16-le") in read_head(path, 1 << 20):
        raise InputError("the document is encrypted: save a copy without the password")
    damaged = ("an old Office file (.doc, .xls or .ppt) that is damaged or of another program", "DOCX or PDF")
    raise _unsupported(*next((_OLE_STREAMS[name] for name in _OLE_STREAMS if name in streams), damaged))


def _office_format(path: Path) -> Format:
    try:
        with zipfile.ZipFile(path) as package:
            members = package.namelist()
            declared = package.open("mimetype").read(100) if "mimetype" in members else b""
    except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, OSError) as error:
        raise InputError("the DOCX or ZIP file is truncated or damaged") from error
    if any(map(_WORD_MEMBER.fullmatch, members)):
        return Format.docx
    if b"opendocument.text" in declared:
        return Format.odt
    for member, (kind, remedy) in _OFFICE_MEMBERS.items():
        if member in members:
            raise _unsupported(kind, remedy)
    raise InputError("this is a ZIP archive, not one document: unpack it first")


def _text_format(path: Path, head: str, suffix: str) -> Format:
    if suffix in _MARKDOWN_NAMES and not _HTML_PAGE.search(head[:1024]):
        return Format.text
    if head.startswith("<"):
        if _INLABS.search(head):
            return Format.inlabs
        if _LEXML.search(head) and not _HTML_PAGE.search(head):
            return Format.lexml
        if _HTML_PAGE.search(head) or (_HTML_TAG.search(head) and not head.startswith(("<?xml", "<xml"))):
            return Format.html
        if head.startswith(("<?xml", "<xml")) or suffix == ".xml":
            raise _unsupported("XML that is not LexML or INLABS", "LexML, HTML or text")
    if re.match(r'\{\s*["}]|\[\s*[{\]]', head):
        return _json_format(path, suffix)
    if suffix in (".jsonl", ".ndjson") and '\n{"' in head:
        return Format.jsonl
    if _HTML_PAGE.search(head[:1024]) or len(_HTML_TAG.findall(head)) >= (1 if ".htm" in suffix else 8):
        return Format.html
    return Format.csv if _is_table(head, named_so=suffix in (".csv", ".tsv")) else Format.text


def _json_format(path: Path, suffix: str) -> Format:
    """JSONL when the first line is an object by itself, and is a passage or has more lines after it."""
    head = read_head(path, 1 << 16)
    rows = decode(head if head.count(b"\n") > 1 else read_head(path, _LONGEST_RECORD)).strip().split("\n", 2)
    if rows[0].startswith("["):
        return Format.json
    named_so = suffix in (".jsonl", ".ndjson")
    try:
        record = json.loads(rows[0], strict=False)
    except (ValueError, RecursionError):
        return Format.jsonl if named_so and len(rows[0]) > 1 else Format.json
    return Format.jsonl if named_so or len(rows) > 1 or "_id" in record else Format.json


def _is_table(head: str, *, named_so: bool) -> bool:
    """A header of short names, then rows with as many fields. Prose has commas too, but not evenly."""
    for delimiter in ",;\t|":
        try:
            header, *rows = csv.reader(head.splitlines(keepends=True) or [""], delimiter=delimiter)
        except csv.Error:
            continue
        if named_so and any(len(row) > 1 for row in (header, *rows)) and not _is_prose(header, rows):
            return True
        whole_rows = [row for row in rows[:-1] or rows if row]
        names = len(header) > 2 and all(re.fullmatch(r"[\w./-][\w ./-]{0,40}", name) for name in header)
        if names and whole_rows and all(len(row) == len(header) for row in whole_rows):
            return True
    return False


def _is_prose(header: list[str], rows: list[list[str]]) -> bool:
    return sum(bool(row) and row[0].lstrip().startswith("Art") for row in (header, *rows)) > 1


def _unsupported(kind: str, remedy: str) -> InputError:
    return InputError(f"unsupported format: this is {kind}; save it as {remedy}")


_AS_JSONL = "save other texts as JSONL, one {_id, title, text} a line"
_NOT_TEXT = {
    Format.json: f"this JSON holds no court decisions; {_AS_JSONL}",
    Format.csv: f"this table holds no court decisions; {_AS_JSONL}",
    Format.recording: "a recording has no text to read: it must be transcribed",
}
_MARKUP_READERS: dict[Format, Callable[[str], Reading]] = {
    Format.html: read_html,
    Format.lexml: read_lexml,
    Format.inlabs: read_inlabs,
    Format.rtf: read_rtf,
}


def read(
    file: InputFile, settings: ReadingSettings, scanned: Mapping[int, list[Line]] | None = None
) -> list[Reading]:
    """The file's text in reading order: one reading, or one a record for JSONL.

    `scanned` holds OCR lines by page number, in reading order. They replace the text layer of those PDF
    pages, and are all there is to read in an image. Raises InputError when nothing can be read.
    """
    kind = sniff(file)
    if kind in _NOT_TEXT:
        raise InputError(_NOT_TEXT[kind])
    if kind is Format.jsonl:
        return read_jsonl(_text_of(file))
    reading = _read_one(file, kind, settings, scanned or {})
    if not reading.lines:
        raise InputError("; ".join(reading.warnings + reading.skipped) or "the file holds no text")
    return [reading]


def _read_one(
    file: InputFile, kind: Format, settings: ReadingSettings, scanned: Mapping[int, list[Line]]
) -> Reading:
    match kind:
        case Format.pdf:
            from legal_assets.readers.pdf import read_pdf

            return read_pdf(file.path, settings, scanned)
        case Format.docx:
            from legal_assets.readers.word import read_docx

            return read_docx(file.path, settings)
        case Format.doc:
            from legal_assets.readers.word.legacy import read_doc

            return read_doc(file.path, settings)
        case Format.odt:
            from legal_assets.readers.odt import read_odt

            check_expansion(file.path, settings)
            return read_odt(file.path)
        case Format.image:
            return _read_image(scanned)
        case Format.email | Format.mhtml:
            return (read_email if kind is Format.email else read_mhtml)(read_head(file.path, -1))
    text = _text_of(file)
    if kind in _MARKUP_READERS:
        return _MARKUP_READERS[kind](text)
    markdown = file.name.lower().endswith(_MARKDOWN_NAMES) or looks_like_markdown(text)
    return Reading(read_text(text, markdown=markdown))


def _read_image(scanned: Mapping[int, list[Line]]) -> Reading:
    if not scanned:
        raise InputError("the image has no text layer, and OCR did not read it")
    pages = without_furniture(scanned)
    return Reading([line for number in sorted(pages) for line in pages[number]])


def _text_of(file: InputFile) -> str:
    return decode(read_head(file.path, -1))
