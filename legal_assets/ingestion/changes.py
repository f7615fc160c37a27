"""What differs between two copies of a document, provision by provision."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from legal_assets.core.held import Copy
from legal_assets.core.ids import SpanId
from legal_assets.storage.catalogue import Catalogue

# An amendment moves a few quoted provisions. A parser that lost a closing quote moves dozens.
_SHARP_SHARE = 0.5
_SHARP_COUNT = 5

_Provisions = Mapping[SpanId, tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Changes:
    document_id: str
    added: list[str]
    changed: list[str]
    removed: list[str]
    external_before: int
    external_after: int
    # By provision, with its status where that is not `in_force`.
    wording_before: dict[str, str] = field(default_factory=dict)
    wording_after: dict[str, str] = field(default_factory=dict)

    @property
    def external_changed_sharply(self) -> bool:
        difference = abs(self.external_after - self.external_before)
        return difference >= max(_SHARP_COUNT, _SHARP_SHARE * self.external_before)


def compare(catalogue: Catalogue, old: Copy, new: Copy) -> Changes:
    before, after = ([held.chunk for held in catalogue.held(copy)] for copy in (old, new))
    was, now = (
        {chunk.span_id: (chunk.live_text, chunk.status) for chunk in chunks if chunk.status != "superseded"}
        for chunks in (before, after)
    )
    return Changes(
        new.document_id,
        added=[span for span in now if span not in was],
        changed=[span for span in now if span in was and was[span] != now[span]],
        removed=[span for span in was if span not in now],
        external_before=sum(chunk.is_external_material for chunk in before),
        external_after=sum(chunk.is_external_material for chunk in after),
        wording_before=_wordings(was, now),
        wording_after=_wordings(now, was),
    )


def _wordings(these: _Provisions, others: _Provisions) -> dict[str, str]:
    return {
        span: text if status == "in_force" else f"[{status}] {text}"
        for span, (text, status) in these.items()
        if others.get(span) != (text, status)
    }


def history(catalogue: Catalogue, project: str, document_id: str, span_id: str) -> list[dict[str, Any]]:
    """The provision's wording in every copy kept, in the order they were read."""
    copies = sorted(catalogue.copies_of([(project, document_id)]), key=lambda copy: copy.read_at)
    return [
        {"version": copy.version, "source": copy.location, "read_at": copy.read_at, "text": held.chunk.text}
        for copy in copies
        for held in catalogue.held(copy)
        if held.chunk.span_id == span_id
    ]
