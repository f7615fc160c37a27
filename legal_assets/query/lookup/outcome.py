"""What looking one thing up comes to."""

from dataclasses import dataclass, field
from typing import Literal

from legal_assets.core.held import Held

LookupStatus = Literal["found", "not_found", "mismatch", "ambiguous", "not_covered"]


@dataclass(slots=True)
class Outcome:
    status: LookupStatus
    # The id of what was cited, held or not, and its name as it should be cited.
    target: str | None = None
    label: str | None = None
    # What was asked for, and what hangs from it.
    asked: list[Held] = field(default_factory=list)
    parts: list[Held] = field(default_factory=list)
    # The rest of the article, and its other wordings.
    around: list[Held] = field(default_factory=list)
    # The opening of each other decision that the citation fits as well.
    alike: list[Held] = field(default_factory=list)
    # What is held is another decision of the cited case.
    substitute: bool = False
    warnings: list[str] = field(default_factory=list)
