"""Who is asking, and so what they may see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import get_args

from legal_assets.core.chunk import Sensitivity
from legal_assets.core.errors import LegalAssetsError, UsageError
from legal_assets.core.labels import DEFAULT_PROJECT, Labels
from legal_assets.settings.serving import PolicySettings, Scope
from legal_assets.storage.home import Home
from legal_assets.storage.tokens import Tokens
from legal_assets.storage.view import View

SCOPES: frozenset[str] = frozenset(get_args(Scope))


class NotSignedInError(LegalAssetsError):
    """The token is wrong or revoked, or one is needed and none was sent."""


class ForbiddenError(LegalAssetsError):
    """The caller is known, and may not do this."""


@dataclass(frozen=True, slots=True)
class Access:
    """The default is the owner of the home folder, who sees everything."""

    scopes: frozenset[str] = SCOPES
    signed_in: bool = True
    projects: tuple[str, ...] | None = None
    setor: str | None = None
    # The token's name. None for the owner and for a caller with no token.
    token: str | None = None
    # The day on which they read the law. None is today.
    as_of: date | None = None

    @classmethod
    def with_scopes(cls, scopes: Iterable[str]) -> "Access":
        wanted = frozenset(scope.strip().lower() for scope in scopes) - {""}
        if unknown := wanted - SCOPES:
            raise UsageError(f"scopes: {min(unknown)!r} is not one of {', '.join(sorted(SCOPES))}")
        return cls(wanted)

    @property
    def caller(self) -> str:
        """As the audit trail names it."""
        if self.token:
            return f"token:{self.token}"
        return "owner" if self.signed_in else "anonymous"

    @property
    def is_limited(self) -> bool:
        return self.projects is not None or self.setor is not None

    def masked(self, policy: PolicySettings) -> tuple[Sensitivity, ...]:
        """The levels shown with personal data masked."""
        treatments = {"Interno": policy.interno, "Confidencial": policy.confidencial}
        return tuple(
            level
            for level in _RESTRICTED
            if self.signed_in and level.lower() not in self.scopes and treatments[level] == "mask"
        )

    @property
    def clear_view(self) -> View:
        """What is shown as it is."""
        granted = [level for level in _RESTRICTED if level.lower() in self.scopes]
        return View(("Publico", *granted), self.projects, self.setor, as_of=self.as_of)

    def view(self, policy: PolicySettings) -> View:
        """What is shown at all, masked or not."""
        clear = self.clear_view
        levels = (*clear.sensitivities, *self.masked(policy))
        return replace(clear, sensitivities=levels, law_projects=policy.law_projects)

    def sees_clearly(self, labels: Labels) -> bool:
        return labels.sensitivity in self.clear_view.sensitivities and self.reaches(
            (labels.project,), labels.setor
        )

    def reaches(self, projects: tuple[str, ...] | None, setor: str | None) -> bool:
        """Whether those projects (None is all) and that setor lie inside this caller's limits."""
        inside = self.projects is None or (projects is not None and set(projects) <= set(self.projects))
        return inside and self.setor in (None, setor)

    def require(self, scope: str) -> None:
        if not self.signed_in:
            raise NotSignedInError(
                f"Authorization: send a bearer token with the scope {scope!r} (`legal-assets token create`)"
            )
        if scope not in self.scopes:
            raise ForbiddenError(f"Authorization: this token lacks the scope {scope!r}")


_RESTRICTED: tuple[Sensitivity, ...] = ("Interno", "Confidencial")
ANONYMOUS = Access(frozenset(), signed_in=False)


def sign_in(home: Home, secret: str) -> Access:
    """Roles are looked up now, so that a change in the settings reaches the tokens already made."""
    token = Tokens(home.engine).find(secret)
    if token is None:
        raise NotSignedInError("Authorization: the token is wrong or was revoked")
    roles = home.settings.policy.all_roles
    scopes = frozenset(scope for role in token.roles for scope in roles.get(role, ()))
    return Access(scopes, projects=token.projects, setor=token.setor, token=token.name)


def create_token(
    home: Home, name: str, roles: Sequence[str], projects: Sequence[str] = (), setor: str | None = None
) -> str:
    """Gives the secret, which cannot be had again."""
    known = home.settings.policy.all_roles
    if unknown := set(roles) - set(known):
        raise UsageError(f"role: {min(unknown)!r} is not one of {', '.join(known)}")
    for project in projects or [DEFAULT_PROJECT]:
        # Raises for a limit that no document's labels could meet.
        Labels(project, setor=setor)
    return Tokens(home.engine).create(name, roles, projects, setor)
