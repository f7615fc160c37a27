"""Grouping phrases by voice, as the two convolutions that open Whisper's encoder hear it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.lib.stride_tricks import sliding_window_view
from safetensors import SafetensorError, safe_open
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist, squareform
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


# Two phrases by one person differ by chance: each adds about this much, over the square of its seconds.
_CHANCE = 0.07
# Two groups are also one person when they are not this many times further apart than each is within itself.
_LEAST_CONTRAST = 1.8
# A shorter phrase is too noisy to found a speaker. It joins the nearest.
_SHORTEST_ANCHOR_S = 1.2
# Keeps the table of distances, and so memory, the same for a hearing of any length.
_MOST_ANCHORS = 1500
# In a long recording, a voice heard this little is more likely a cough, a shout or two people at once.
_LEAST_SHARE, _LEAST_SECONDS = 0.005, 5.0

Group = list[int]


def group_voices(
    voices: np.ndarray, seconds: np.ndarray, distance: float, count: int | None = None
) -> list[int]:
    """Each phrase's speaker, numbered from 1 as they first speak. `count` is how many, if known."""
    wanted = max(int((seconds >= _SHORTEST_ANCHOR_S).sum()), count or 1)
    anchors = np.argsort(-seconds, kind="stable")[: min(wanted, _MOST_ANCHORS)]
    if len(anchors) < 2:
        return [1] * len(voices)
    weights = np.maximum(seconds[anchors], 0.5)
    groups = _speakers(voices[anchors], weights, distance, count)
    centres = [np.average(voices[anchors[group]], axis=0, weights=weights[group]) for group in groups]
    nearest = cdist(voices, centres, "sqeuclidean").argmin(axis=1)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(centre, len(numbers) + 1) for centre in nearest.tolist()]


def _speakers(voices: np.ndarray, seconds: np.ndarray, distance: float, count: int | None) -> list[Group]:
    distances = cdist(voices, voices, "sqeuclidean")
    chance = _CHANCE / seconds**2
    excess = squareform(distances - chance - chance[:, np.newaxis], checks=False)
    # Linkage takes no negative distance, and average linkage is indifferent to a shift.
    tree = linkage(excess - excess.min(), "average")

    def heard_enough(groups: list[Group]) -> list[Group]:
        least = min(_LEAST_SECONDS, _LEAST_SHARE * seconds.sum())
        groups = sorted(groups, key=lambda group: -seconds[group].sum())
        return [group for group in groups if seconds[group].sum() >= least] or groups[:1]

    speakers = heard_enough(_join(tree, distances, distance - excess.min()))
    for parts in range(len(speakers) + 1, len(voices) + 1):
        if len(speakers) >= (count or 0):
            break
        labels = fcluster(tree, parts, "maxclust")
        speakers = heard_enough([np.flatnonzero(labels == label).tolist() for label in np.unique(labels)])
    return speakers[:count]


def _join(tree: np.ndarray, distances: np.ndarray, height: float) -> list[Group]:
    """Follows the tree upwards, joining two groups for as long as they are one voice."""
    groups = {index: [index] for index in range(len(distances))}
    for node, (left, right, apart, _) in enumerate(tree.tolist(), start=len(distances)):
        a, b = groups.get(int(left)), groups.get(int(right))
        if a and b and (apart <= height or _blend(a, b, distances)):
            groups[node] = groups.pop(int(left)) + groups.pop(int(right))
    return list(groups.values())


def _blend(a: Group, b: Group, distances: np.ndarray) -> bool:
    """A voice varies more in free speech than in reading, so its own spread is the better yardstick."""
    pairs = sum(len(group) * (len(group) - 1) for group in (a, b))
    if pairs < 6:
        return False
    within = sum(distances[np.ix_(group, group)].sum() for group in (a, b)) / pairs
    return distances[np.ix_(a, b)].mean() < _LEAST_CONTRAST * within
