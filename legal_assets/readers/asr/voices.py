"""Voice embeddings: the two convolutions that open Whisper's encoder, averaged over a phrase.

They do best on clean recordings, at almost no cost. docs/recordings.md compares the other layers.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.lib.stride_tricks import sliding_window_view
from safetensors import SafetensorError, safe_open
from scipy.special import erf

from legal_assets.core.errors import UsageError
from legal_assets.readers.asr.audio import RATE
from legal_assets.readers.asr.speech import without_rumble

Span = tuple[float, float]
# Samples to one row of features for each frame.
Encoder = Callable[[np.ndarray], np.ndarray]

_LEVEL = 0.05
_SHORTEST_SAMPLES = RATE // 5
_LEAST_SHRINKAGE = 0.3


class WhisperStem:
    """Needs no torch, and costs under a hundredth of the transcription."""

    def __init__(self, checkpoint: Path) -> None:
        try:
            with safe_open(checkpoint, "numpy") as tensors:
                self._layers = [
                    [
                        tensors.get_tensor(f"model.encoder.{layer}.{part}").astype(np.float32)
                        for part in ("weight", "bias")
                    ]
                    for layer in ("conv1", "conv2")
                ]
        except SafetensorError as error:
            raise UsageError(
                f"asr.speaker_model: {checkpoint} is not a Whisper checkpoint ({error})"
            ) from error
        self._spectrogram = FeatureExtractor(feature_size=self._layers[0][0].shape[1])

    def __call__(self, samples: np.ndarray) -> np.ndarray:
        frames = self._spectrogram(samples).T
        for stride, (weight, bias) in enumerate(self._layers, start=1):
            patches = sliding_window_view(np.pad(frames, ((1, 1), (0, 0))), 3, axis=0)[::stride]
            frames = patches.reshape(len(patches), -1) @ weight.reshape(len(weight), -1).T + bias
            frames = frames * (1 + erf(frames * 0.5**0.5)) / 2
        return frames


def embed_voices(sounds: Iterable[np.ndarray], encoder: Encoder) -> np.ndarray:
    """One row for each sound, such that the squared distance between two rows measures their voices.

    What varies within a phrase is what is said, not who says it. So the rows are whitened by that variation,
    taken from this same recording, which leaves what stays constant in each phrase and differs between them.
    """
    means, scatter, count = [], np.zeros(()), 0
    for sound in sounds:
        sound = without_rumble(np.resize(sound, max(len(sound), _SHORTEST_SAMPLES)))
        frames = encoder(sound * (_LEVEL / max(float(sound.std()), 1e-5)))
        means.append(frames.mean(axis=0))
        scatter = scatter + (frames - means[-1]).T @ (frames - means[-1])
        count += len(frames)
    spread = np.sqrt(np.diag(scatter) / count) + 1e-6
    variances, axes = np.linalg.eigh(scatter / count / np.outer(spread, spread))
    # A short recording has too few frames to trust its correlations.
    shrinkage = max(_LEAST_SHRINKAGE, min(1, len(spread) / count))
    return np.array(means) / spread @ axes / np.sqrt(((1 - shrinkage) * variances + shrinkage) * len(spread))


def cut_spans(pieces: Iterator[np.ndarray], spans: Sequence[Span]) -> Iterator[np.ndarray]:
    """The sound of each span, in one pass over a stream. The spans are in order of their start."""
    held, offset = np.zeros(0, np.float32), 0
    for start_s, end_s in spans:
        start, end = round(start_s * RATE), round(end_s * RATE)
        parts, reached = [held], offset + len(held)
        while reached < end and (piece := next(pieces, None)) is not None:
            if reached <= start:
                parts, offset = [], reached
            parts.append(piece)
            reached += len(piece)
        held = np.concatenate(parts)
        yield held[max(0, start - offset) : max(0, end - offset)]
        held, offset = held[max(0, start - offset) :], min(max(start, offset), reached)
