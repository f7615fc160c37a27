"""Grouping phrases by voice."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist, pdist

# Two phrases by one person differ by chance, by about this much over the seconds of each.
_CHANCE = 0.02
# A shorter phrase is too noisy to found a speaker. It joins the nearest.
_SHORTEST_ANCHOR_S = 1.2
# Keeps the table of distances, and so memory, the same for a hearing of any length.
_MOST_ANCHORS = 1500
# In a long recording, a voice heard this little is more likely a cough, a shout or two people at once.
_LEAST_SHARE, _LEAST_SECONDS = 0.005, 5.0


def group_voices(
    voices: np.ndarray, seconds: np.ndarray, distance: float, count: int | None = None
) -> list[int]:
    """Each phrase's speaker, numbered from 1 as they first speak. `count` is how many, if known."""
    longest = np.argsort(-seconds, kind="stable")
    anchors = longest[: min(_MOST_ANCHORS, max(int((seconds >= _SHORTEST_ANCHOR_S).sum()), count or 1))]
    if len(anchors) < 2:
        return [1] * len(voices)
    chance = _CHANCE / np.maximum(seconds[anchors], 0.2)
    first, second = np.triu_indices(len(anchors), 1)
    excess = pdist(voices[anchors], "sqeuclidean") - chance[first] - chance[second]
    # Linkage wants no negative distance, and average linkage is indifferent to a shift.
    shift = min(0, excess.min())
    tree = linkage(excess - shift, "average")
    groups = fcluster(tree, distance - shift, "distance")
    least = min(_LEAST_SECONDS, _LEAST_SHARE * seconds[anchors].sum())
    while count and len(_speakers(groups, seconds[anchors], least)) < count and groups.max() < len(anchors):
        finer = fcluster(tree, groups.max() + 1, "maxclust")
        if finer.max() == groups.max():
            break
        groups = finer

    kept = _speakers(groups, seconds[anchors], least)[:count] or [groups[0]]
    members = [anchors[groups == group] for group in kept]
    centres = [np.average(voices[rows], axis=0, weights=seconds[rows] + 1e-3) for rows in members]
    nearest = (
        cdist(voices, centres, "sqeuclidean") - [_CHANCE / max(seconds[rows].sum(), 0.2) for rows in members]
    ).argmin(axis=1)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(centre, len(numbers) + 1) for centre in nearest.tolist()]


def _speakers(groups: np.ndarray, seconds: np.ndarray, least: float) -> list[int]:
    """The groups that speak for long enough, those that speak most first."""
    spoken = np.bincount(groups, seconds)
    return [
        group for group in np.argsort(-spoken, kind="stable").tolist() if group and spoken[group] >= least
    ]
