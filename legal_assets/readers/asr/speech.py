"""Finding the speech in a stream of sound, so that Whisper never hears silence or music."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from faster_whisper.vad import VadOptions, get_speech_timestamps
from scipy import signal

from legal_assets.readers.asr.audio import RATE

# Whisper hears 30 s at a time.
WINDOW_S = 29.0
# The sound kept on either side of speech.
PAD_S = 0.2

_BUFFER_S = 120
_GREATEST_GAIN = 30
_HIGH_PASS = signal.butter(2, 50, "highpass", fs=RATE, output="sos").astype(np.float32)
_DETECTOR = VadOptions(
    min_speech_duration_ms=120,
    min_silence_duration_ms=160,
    speech_pad_ms=round(PAD_S * 1000),
    max_speech_duration_s=WINDOW_S - 1,
)


@dataclass(frozen=True, slots=True)
class Stretch:
    """Speech with no pause in it."""

    start_s: float
    samples: np.ndarray

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    @property
    def end_s(self) -> float:
        return self.start_s + self.seconds


def find_speech(pieces: Iterable[np.ndarray]) -> Iterator[Stretch]:
    """Holds two minutes of sound at most."""
    held: list[np.ndarray] = []
    length, start_s = 0, 0.0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if length < _BUFFER_S * RATE:
            continue
        sound = without_rumble(np.concatenate(held))
        found = _detect(sound)
        # Speech that reaches the buffer's last second may go on, so it waits for the next buffer.
        settled = min([length - RATE, *(start for start, end in found if end > length - RATE)])
        yield from _stretches(sound, [span for span in found if span[1] <= settled], start_s)
        held, length, start_s = [sound[settled:]], length - settled, start_s + settled / RATE
    if length:
        sound = without_rumble(np.concatenate(held))
        yield from _stretches(sound, _detect(sound), start_s)


def windows(stretches: Iterable[Stretch]) -> Iterator[list[Stretch]]:
    """As many whole stretches at a time as Whisper can hear, the pauses between them left out."""
    window: list[Stretch] = []
    for stretch in stretches:
        if window and sum(held.seconds for held in window) + stretch.seconds > WINDOW_S:
            yield window
            window = []
        window.append(stretch)
    if window:
        yield window


def without_rumble(sound: np.ndarray) -> np.ndarray:
    """Cheap microphones add an offset that can be several times as large as the voice."""
    return signal.sosfilt(_HIGH_PASS, sound - sound[:1])


def _detect(sound: np.ndarray) -> list[tuple[int, int]]:
    # The detector misses a distant voice unless it is brought up to a usual level.
    gain = min(_GREATEST_GAIN, 0.5 / max(float(np.quantile(np.abs(sound[::7]), 0.999)), 1e-6))
    return [(span["start"], span["end"]) for span in get_speech_timestamps(sound * max(1, gain), _DETECTOR)]


def _stretches(sound: np.ndarray, spans: list[tuple[int, int]], start_s: float) -> Iterator[Stretch]:
    for start, end in spans:
        yield Stretch(start_s + start / RATE, sound[start:end].copy())
