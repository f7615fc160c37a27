"""What the law makes of a match: a text counts for less when it no longer holds or states no rule."""

from legal_assets.core.chunk import Status
from legal_assets.statutes.labels import DIVISIONS
from legal_assets.storage.records import Held

_BY_STATUS: dict[Status, float] = {"superseded": 0.7, "revoked": 0.7, "vetoed": 0.5}
# A heading's words are in the context of each provision under it, which is what a lawyer can cite.
_BY_DEVICE = {
    **dict.fromkeys((*DIVISIONS, "heading", "rubrica"), 0.55),
    **dict.fromkeys(("preambulo", "fecho", "omissis"), 0.4),
    "epigrafe": 0.85,
}


def authority(held: Held, external_weight: float) -> float:
    """The factor on its score."""
    chunk = held.chunk
    origin = external_weight if chunk.is_external_material else 1
    return origin * _BY_STATUS.get(chunk.status, 1) * _BY_DEVICE.get(chunk.device_type, 1)
