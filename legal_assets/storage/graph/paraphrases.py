"""Merging wordings of one ground. Inflection and word order are already gone from a key."""

from collections import defaultdict
from collections.abc import Mapping

_SHORTEST_BASE = 3
_SHORTEST_THESIS = 8
_THESIS_OVERLAP = 0.8
_NEGATIONS = frozenset({"nao", "sem"})


def merge_keys(counts: Mapping[str, int]) -> dict[str, str]:
    """Each key that is a paraphrase, with the commoner key it goes into. Merges never chain."""
    order = sorted(counts, key=lambda key: (-counts[key], len(key), key))
    frequency: dict[str, int] = defaultdict(int)
    for key in order:
        for stem in key.split():
            frequency[stem] += 1

    merged: dict[str, str] = {}
    kept: dict[frozenset[str], str] = {}
    theses_by_stem: dict[str, list[frozenset[str]]] = defaultdict(list)
    for key in order:
        stems = frozenset(key.split())
        if len(stems) < _SHORTEST_THESIS:
            # "Falha na prestação do serviço aéreo" is "falha na prestação do serviço" and one word more.
            shorter = (stems - {stem} for stem in sorted(stems - _NEGATIONS) if len(stems) > _SHORTEST_BASE)
            rivals = [base for base in shorter if base in kept and counts[kept[base]] >= 2 * counts[key]]
        else:
            # Two sets that overlap this much share one of their rarest stems.
            by_rarity = sorted(stems, key=lambda stem: (frequency[stem], stem))
            rarest = by_rarity[: int(len(stems) * (1 - _THESIS_OVERLAP)) + 1]
            rivals = [
                other for stem in rarest for other in theses_by_stem[stem] if _same_thesis(stems, other)
            ]
            for stem in () if rivals else rarest:
                theses_by_stem[stem].append(stems)
        if rivals:
            merged[key] = max((kept[rival] for rival in rivals), key=lambda rival: (counts[rival], rival))
        else:
            kept[stems] = key
    return merged


def _same_thesis(one: frozenset[str], other: frozenset[str]) -> bool:
    return not (one ^ other) & _NEGATIONS and len(one & other) >= _THESIS_OVERLAP * len(one | other)
