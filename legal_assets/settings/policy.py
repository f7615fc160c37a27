"""The `[policy]` table."""

from typing import Literal

from legal_assets.settings.section import Section


class PolicySettings(Section):
    """What a signed-in caller gets of each sensitivity level when it lacks that level's scope."""

    interno: Literal["mask", "block"] = "mask"
    confidencial: Literal["mask", "block"] = "block"
