"""Decoding a recording's sound a piece at a time, on the clock that a player shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer

from legal_assets.core.errors import InputError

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
