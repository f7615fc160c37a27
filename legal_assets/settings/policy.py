"""The `[policy]` table."""

from typing import Literal

from legal_assets.core.labels import DEFAULT_PROJECT
from legal_assets.settings.section import Section

Scope = Literal["interno", "confidencial", "ingest", "audit"]

BUILT_IN_ROLES: dict[str, tuple[Scope, ...]] = {
    "leitor": (),
    "interno": ("interno",),
    "confidencial": ("interno", "confidencial"),
    "editor": ("ingest",),
    "auditor": ("audit",),
    "admin": ("interno", "confidencial", "ingest", "audit"),
}


class PolicySettings(Section):
    """What a signed-in caller gets of each sensitivity level when it lacks that level's scope."""

    interno: Literal["mask", "block"] = "mask"
    confidencial: Literal["mask", "block"] = "block"
    # The projects whose acts may amend or repeal the acts held in other projects.
    law_projects: tuple[str, ...] = (DEFAULT_PROJECT,)
    # More roles, or other scopes for a built-in one.
    roles: dict[str, tuple[Scope, ...]] = {}  # noqa: RUF012

    @property
    def all_roles(self) -> dict[str, tuple[Scope, ...]]:
        return BUILT_IN_ROLES | self.roles
