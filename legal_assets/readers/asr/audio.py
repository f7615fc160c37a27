"""Decoding a recording a piece at a time, on a player's clock. One that was cut short is refused at once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer

from legal_assets.core.errors import InputError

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


RATE = 16_000

# FFmpeg also opens playlists, which can name other files and addresses.
_CONTAINERS = {"format_whitelist": "wav,mp3,aac,mov,ogg,flac,matroska"}
# Timestamps jitter by less than this. More is a hole in the track.
_SHORTEST_HOLE_S = 0.25
_LONGEST_HOLE_S = 3600
# Decoders need a run-up after a seek.
_RUN_UP_S = 1.0
# Stray tags and glitches are common in MP3s. More than these would lose words.
_MOST_BAD_PACKETS = 20


@contextmanager
def open_sound(path: Path) -> Iterator[tuple[InputContainer, av.AudioStream]]:
    try:
        with av.open(
            str(path.resolve()), container_options=_CONTAINERS, metadata_errors="replace"
        ) as container:
            if not container.streams:
                raise InputError("the recording is truncated or damaged: it has no tracks")
            stream = container.streams.best("audio")
            if not isinstance(stream, av.AudioStream):
                raise InputError("the video has no sound track, so there is nothing to transcribe")
            if stream.codec_context is None:
                raise InputError(
                    "the sound track is in a format that cannot be decoded: save it as MP3 or WAV"
                )
            yield container, stream
    except av.FFmpegError as error:
        raise InputError(f"the recording is truncated or damaged: {error.strerror}") from error


def stream_samples(path: Path, start_s: float = 0.0, rate: int = RATE) -> Iterator[np.ndarray]:
    """Mono float32 pieces, from `start_s` to the end."""
    with open_sound(path) as (container, stream):
        origin = (container.start_time or 0) / av.time_base
        if start_s > _RUN_UP_S:
            container.seek(int((origin + start_s - _RUN_UP_S) * av.time_base))
        wanted, position = round(start_s * rate), None
        for time, samples in _resampled(_frames(container, stream), rate):
            stated = round((time - origin) * rate)
            if position is None:
                position = min(stated, wanted)
            if _SHORTEST_HOLE_S * rate < stated - position < _LONGEST_HOLE_S * rate:
                for second in range(max(position, wanted), stated, rate):
                    yield np.zeros(min(rate, stated - second), np.float32)
                position = stated
            if position + len(samples) > wanted:
                yield samples[max(0, wanted - position) :]
            position += len(samples)


def read_samples(path: Path, start_s: float, end_s: float, rate: int = RATE) -> np.ndarray:
    length = round((end_s - start_s) * rate)
    pieces, held = [np.zeros(0, np.float32)], 0
    for piece in stream_samples(path, start_s, rate):
        pieces.append(piece)
        held += len(piece)
        if held >= length:
            break
    return np.concatenate(pieces)[: max(0, length)]


def _frames(container: InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    bad = 0
    for packet in container.demux(stream):
        try:
            yield from stream.decode(packet)
        except av.InvalidDataError:
            bad += 1
            if bad > _MOST_BAD_PACKETS:
                raise


def _resampled(frames: Iterator[av.AudioFrame], rate: int) -> Iterator[tuple[float, np.ndarray]]:
    resampler, source = None, None
    for frame in frames:
        # Files joined end to end change their rate or channels midway.
        if resampler is None or source != (frame.format.name, frame.layout.name, frame.rate):
            source = (frame.format.name, frame.layout.name, frame.rate)
            resampler = av.AudioResampler("flt", "mono", rate)
        for piece in resampler.resample(frame):
            yield piece.time or 0.0, np.nan_to_num(piece.to_ndarray()[0])
