"""Which rows a search may return. Each index turns this into its own query."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from legal_assets.core.chunk import Status
from legal_assets.core.held import Held
from legal_assets.storage.view import View

CURRENT_STATUSES: tuple[Status, ...] = ("in_force", "unknown", "revoked", "vetoed")
_PRINTED_STATUSES: tuple[Status, ...] = (*CURRENT_STATUSES, "superseded")


@dataclass(frozen=True, slots=True)
class Condition:
    """The index field must hold one of these values."""

    field: str
    values: tuple[str, ...] | tuple[bool, ...]

    def holds(self, fields: Mapping[str, Any]) -> bool:
        found = fields[self.field]
        return any(one in self.values for one in (found if isinstance(found, list) else [found]))


@dataclass(frozen=True, slots=True)
class Filters:
    """A hit has every tag, and one of the values of each other filter that is given."""

    project: str | None = None
    tags: tuple[str, ...] = ()
    setor: str | None = None
    tema: str | None = None
    lang: str | None = None
    documents: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    # Empty means every status but `superseded`.
    statuses: tuple[Status, ...] = ()
    include_external: bool = True
    # On a past day, text that did not hold yet is left out as well.
    past: bool = False

    @property
    def wanted_statuses(self) -> tuple[Status, ...]:
        return self.statuses or (CURRENT_STATUSES if self.past else (*CURRENT_STATUSES, "not_yet"))

    def conditions(self, view: View) -> list[Condition]:
        """The caller's view is part of them, so that what it may not see is never ranked."""
        single = [
            *(("project", self.project), ("setor", self.setor), ("tema", self.tema), ("lang", self.lang)),
            *(("tags", tag) for tag in self.tags),
            ("setor", view.setor),
        ]
        is_open = self.past or not {"not_yet", "unknown"}.isdisjoint(self.statuses)
        several = [("document_id", self.documents), ("kind", self.kinds)]
        return [
            Condition("sensitivity", view.sensitivities if view.only is None else view.only),
            # As the copy prints it. The day and later acts change it, so `allows` has the last word.
            Condition("status", _PRINTED_STATUSES if is_open else self.statuses or CURRENT_STATUSES),
            *(Condition(name, (value,)) for name, value in single if value is not None),
            *(Condition(name, values) for name, values in several if values),
            *([] if view.projects is None else [Condition("project", view.projects)]),
            *([] if self.include_external else [Condition("is_external_material", (False,))]),
        ]

    def allows(self, held: Held) -> bool:
        chunk, labels = held.chunk, held.copy.labels
        asked = [(self.project, labels.project), (self.setor, labels.setor), (self.tema, labels.tema)]
        return (
            all(wanted in (None, found) for wanted, found in [*asked, (self.lang, chunk.lang)])
            and set(self.tags) <= set(labels.tags)
            and (not self.documents or chunk.document_id in self.documents)
            and (not self.kinds or held.copy.kind in self.kinds)
            and chunk.status in self.wanted_statuses
            and (self.include_external or not chunk.is_external_material)
        )
