"""Grouping phrases by voice."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist, squareform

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
