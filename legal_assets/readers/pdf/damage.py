"""Signs of damage in a PDF's bytes. PDFium draws what it can of a damaged file, and says nothing."""

import mmap
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from legal_assets.core.errors import InputError

_STREAM = re.compile(rb">>\s*stream(?:\r\n?|\n)")
_LENGTH = re.compile(rb"/Length\s+(\d{1,12})\s*[/>]")
_DEFLATED = re.compile(rb"/Filter\s*\[?\s*/FlateDecode")
_NO_TEXT = re.compile(rb"/Subtype\s*/(?:Image|XML)|/Type\s*/EmbeddedFile")
# What a page needs to give its text: one reference, or a list or dictionary of them.
_NEEDED = re.compile(
    rb"/(?:Contents|Resources|XObject|Font|DescendantFonts|FontDescriptor|FontFile[23]?|ToUnicode)"
    rb"(\s+\d+\s+\d+\s+R|\s*\[[\d\sR]*\]|\s*<<[^<>]*>>)"
)
_REFERENCE = re.compile(rb"\b([1-9]\d{0,9})\s+\d+\s+R\b")
_OPENING = re.compile(rb"(\d+)\s+\d+\s*$")
_BYTES_AT_ONCE = 1 << 14
_HEADER_BYTES = 2
_FLUSH = b"\0\0\xff\xff"


def check_end(path: Path) -> None:
    with path.open("rb") as stream:
        stream.seek(max(path.stat().st_size - (1 << 16), 0))
        tail = stream.read()
    if b"%%EOF" not in tail or b" obj" in tail.rpartition(b"%%EOF")[2]:
        raise InputError("the PDF is truncated: its end is missing, so download or save it again")


def is_damaged(path: Path) -> bool:
    """Whether a stream fails its checksum or has lost its start, or an object that text needs is gone."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        between, deflated, at = [], [], 0
        while opening := _STREAM.search(data, at):
            between.append(data[at : opening.end()])
            head, start = between[-1].rpartition(b" obj")[2], opening.end()
            end = _end_of_stream(data, head, start)
            if end < 0:
                return True
            if _DEFLATED.search(head) and not _NO_TEXT.search(head):
                deflated.append((start, end))
            at = end + len(b"endstream")
        outline = b"".join([*between, data[at:]])
        if b"/Encrypt" not in outline and not all(_inflates(data, *span) for span in deflated):
            return True
    if b"endstream" in outline:
        return True
    # An object stream hides which objects there are, and has a checksum.
    needed = set(map(int, _REFERENCE.findall(b" ".join(_NEEDED.findall(outline)))))
    return b"/ObjStm" not in outline and not needed <= set(_object_numbers(outline))


def _object_numbers(outline: bytes) -> Iterator[int]:
    for before in outline.split(b"obj"):
        if not before.endswith(b"end") and (opening := _OPENING.search(before[-32:])):
            yield int(opening[1])


def _end_of_stream(data: mmap.mmap, head: bytes, start: int) -> int:
    """By its length where that is right, since an attached PDF has the closing word too."""
    if length := _LENGTH.search(head):
        stated = start + int(length[1])
        if (end := data.find(b"endstream", stated, stated + 16)) >= 0:
            return end
    return data.find(b"endstream", start)


def _inflates(data: mmap.mmap, start: int, end: int) -> bool:
    """Some programs leave out the checksum or the last, empty block, which loses nothing."""
    inflater, checksum = zlib.decompressobj(-zlib.MAX_WBITS), zlib.adler32(b"")
    try:
        for at in range(start + _HEADER_BYTES, end, _BYTES_AT_ONCE):
            checksum = zlib.adler32(inflater.decompress(data[at : min(at + _BYTES_AT_ONCE, end)]), checksum)
    except zlib.error:
        return False
    if not inflater.eof:
        return end - start <= _HEADER_BYTES or data[max(start, end - 8) : end].rstrip().endswith(_FLUSH)
    stated = inflater.unused_data[:4]
    return len(stated) < 4 or int.from_bytes(stated) == checksum
