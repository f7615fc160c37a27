"""What the user says of a document when ingesting it."""

from dataclasses import dataclass
from typing import get_args

from legal_assets.core.chunk import Sensitivity
from legal_assets.core.errors import UsageError
from legal_assets.portuguese.folding import fold

DEFAULT_PROJECT = "default"
MAX_LABEL_BYTES = 128
MAX_TAGS = 32
SENSITIVITIES: tuple[Sensitivity, ...] = get_args(Sensitivity)


@dataclass(frozen=True, slots=True)
class Labels:
    project: str = DEFAULT_PROJECT
    sensitivity: Sensitivity = "Publico"
    tags: tuple[str, ...] = ()
    setor: str | None = None
    tema: str | None = None
    # Whose acts these are, for those that do not say or say it wrongly.
    jurisdiction: str | None = None
    issuer: str | None = None

    def __post_init__(self) -> None:
        if len(self.tags) > MAX_TAGS:
            raise UsageError(f"tag: a document takes at most {MAX_TAGS} tags")
        named = [("project", self.project), ("setor", self.setor), ("tema", self.tema)]
        named += [("jurisdiction", self.jurisdiction), ("issuer", self.issuer)]
        for name, value in [*named, *(("tag", tag) for tag in self.tags)]:
            if value is None:
                continue
            if not (value.strip() and value.isprintable() and len(value.encode()) <= MAX_LABEL_BYTES):
                raise UsageError(f"{name}: must be 1 to {MAX_LABEL_BYTES} bytes of printable text")

    @property
    def stored_form(self) -> str:
        """Hashed into every source's key and copy's version, so it must never change."""
        whose = f" of {self.jurisdiction!r}, {self.issuer!r}" if self.jurisdiction or self.issuer else ""
        return (
            f"Labels(project={self.project!r}, sensitivity={self.sensitivity!r}, tags={self.tags!r}, "
            f"setor={self.setor!r}, tema={self.tema!r}){whose}"
        )


def parse_sensitivity(typed: str) -> Sensitivity:
    """Accepts any case, with or without the accent of "Público"."""
    level = fold(typed.strip()).capitalize()
    if level not in SENSITIVITIES:
        raise UsageError(f"sensitivity: {typed!r} is not one of {', '.join(SENSITIVITIES)}")
    return level
