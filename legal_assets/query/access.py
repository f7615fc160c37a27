"""Who is asking, and so what they may see."""

from dataclasses import dataclass

from legal_assets.core.chunk import Sensitivity
from legal_assets.settings.policy import PolicySettings
from legal_assets.storage.library import View

SCOPES = frozenset({"interno", "confidencial", "ingest", "audit"})


@dataclass(frozen=True, slots=True)
class Access:
    """The default is the owner of the home folder, who sees everything."""

    scopes: frozenset[str] = SCOPES
    signed_in: bool = True
    projects: tuple[str, ...] | None = None
    setor: str | None = None

    def masked(self, policy: PolicySettings) -> tuple[Sensitivity, ...]:
        """The levels shown with personal data masked."""
        return tuple(
            level
            for level, treatment in _treatments(policy)
            if self.signed_in and level.lower() not in self.scopes and treatment == "mask"
        )

    def view(self, policy: PolicySettings) -> View:
        granted = [level for level, _ in _treatments(policy) if level.lower() in self.scopes]
        return View(("Publico", *granted, *self.masked(policy)), self.projects, self.setor)


def _treatments(policy: PolicySettings) -> list[tuple[Sensitivity, str]]:
    return [("Interno", policy.interno), ("Confidencial", policy.confidencial)]
