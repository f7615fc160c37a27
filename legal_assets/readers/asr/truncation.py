"""Refusing a recording that was cut short, before hours are spent on what is left of it.

Decoders play such a file without complaint, and its transcript would look complete.
"""

import re
from pathlib import Path

from legal_assets.core.errors import InputError
from legal_assets.readers.asr.audio import open_sound

# Recorders that write to a pipe leave a size from here up in a WAV's header.
_UNKNOWN_WAV_SIZE = 0x7FFF0000
# The header of an MP3 that states its frames and then its bytes.
_XING = re.compile(rb"(?:Xing|Info)\x00\x00\x00[\x03\x07\x0b\x0f]....(....)", re.DOTALL)
_OGG_PAGE = b"OggS\x00"
_LONGEST_OGG_PAGE = 65_307


def check_complete(path: Path) -> None:
    with open_sound(path) as (container, stream):
        kind = container.format.name
        if kind in _CUT_SHORT:
            if _CUT_SHORT[kind](path):
                raise InputError("the recording is truncated: the file is shorter than its header says")
            return
        # Raw AAC states no length; FFmpeg only estimates one.
        if kind == "aac" or not stream.duration or not stream.time_base:
            return
        ends = (
            packet.pts + (packet.duration or 0)
            for packet in container.demux(stream)
            if packet.pts is not None
        )
        held = float((max(ends, default=0) - (stream.start_time or 0)) * stream.time_base)
        stated = float(stream.duration * stream.time_base)
        if held < stated - 0.5:
            raise InputError(
                f"the recording is truncated: it holds {held:.0f} s of the {stated:.0f} s it states"
            )


def _wav_cut_short(path: Path) -> bool:
    head = _read(path, 0, 8)
    stated = int.from_bytes(head[4:], "little")
    return head.startswith(b"RIFF") and path.stat().st_size + 1024 < stated < _UNKNOWN_WAV_SIZE


def _mp3_cut_short(path: Path) -> bool:
    head = _read(path, 0, 10)
    # An ID3 tag's size has seven bits a byte.
    tag = 10 + sum(byte << 7 * i for i, byte in enumerate(head[:5:-1])) if head.startswith(b"ID3") else 0
    xing = _XING.search(_read(path, tag, 256))
    return xing is not None and path.stat().st_size + 1024 < int.from_bytes(xing[1])


def _ogg_cut_short(path: Path) -> bool:
    """Whether the last page is incomplete. Voice notes often lack the end mark, so that proves nothing."""
    tail = _read(path, max(0, path.stat().st_size - _LONGEST_OGG_PAGE), _LONGEST_OGG_PAGE)
    page = tail[max(0, tail.rfind(_OGG_PAGE)) :]
    if len(page) < 27:
        return True
    stated = 27 + page[26] + sum(page[27:][: page[26]])
    return 0 < len(page) - stated < len(_OGG_PAGE) or (page.startswith(_OGG_PAGE) and len(page) < stated)


def _read(path: Path, offset: int, size: int) -> bytes:
    with path.open("rb") as stream:
        stream.seek(offset)
        return stream.read(size)


# For these FFmpeg derives the length from what is there, so it cannot tell.
_CUT_SHORT = {"wav": _wav_cut_short, "mp3": _mp3_cut_short, "ogg": _ogg_cut_short}
