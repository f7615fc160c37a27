"""What one act does to another, as parsed (`Effect`) and as shown beside a provision (`Link`)."""

from dataclasses import dataclass
from typing import Literal

EffectKind = Literal["inserts", "rewrites", "repeals"]


@dataclass(frozen=True, slots=True)
class Effect:
    """`span_id` is the provision that does it. With no `target_provision`, it reaches the whole act."""

    kind: EffectKind
    span_id: str
    target_document: str
    target_provision: str | None = None
    condition: str | None = None


@dataclass(frozen=True, slots=True)
class Link:
    relation: str
    document_id: str | None
    span_id: str | None
    label: str
    condition: str | None = None
