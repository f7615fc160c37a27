"""What one act does to another, as parsed (`Effect`) and as shown beside a provision (`Link`)."""

import datetime
from dataclasses import dataclass
from typing import Literal

EffectKind = Literal[
    "inserts", "rewrites", "repeals", "renumbers", "vetoes", "updates", "converts", "entitles", "unread"
]
# These change a provision's words or its force, and are shown as links.
AMENDING: tuple[EffectKind, ...] = ("inserts", "rewrites", "repeals")
Relation = Literal["inserts", "amends", "repeals", "amended_by", "repealed_by", "see"]


@dataclass(frozen=True, slots=True)
class Effect:
    """`span_id` is the provision that does it. With no `target_provision`, it reaches the whole act."""

    kind: EffectKind
    span_id: str
    target_document: str
    target_provision: str | None = None
    # The act's own words on when, or how far, it applies.
    condition: str | None = None
    # The ISO date from which it holds, where the act tells.
    effective_on: str | None = None
    # False when it hangs on an event, or reaches only part of the text: then it changes no status.
    certain: bool = True
    # The last provision of a range.
    through: str | None = None
    # The provision's own text alone, without what hangs from it.
    caput_only: bool = False
    excepted: tuple[str, ...] = ()
    # The quoted chunk that prints the new text, and a digest of its words.
    quoted_span: str | None = None
    wording: str | None = None
    # The clause names this very provision as one to be reworded, so it must exist.
    named: bool = False
    # An article that is printed with no dotted line, which may mean that its other parts are gone.
    whole: bool = False
    # For a renumbering, the provision's new id. None moves it and its later siblings down by `shift`.
    becomes: str | None = None
    shift: int = 0
    # For an update, the sum as the decree prints it.
    amount: str | None = None

    def holds_on(self, day: datetime.date) -> bool:
        return self.certain and (self.effective_on or "") <= day.isoformat()


@dataclass(frozen=True, slots=True)
class Link:
    """`document_id` and `span_id` are of the other end, which need not be held."""

    relation: Relation
    document_id: str | None
    span_id: str | None
    label: str
    condition: str | None = None
