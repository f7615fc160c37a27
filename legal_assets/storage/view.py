"""Which copies exist for a caller, and whose word counts."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, FromClause, and_

from legal_assets.core.chunk import Sensitivity
from legal_assets.core.held import Copy
from legal_assets.core.labels import DEFAULT_PROJECT, SENSITIVITIES


@dataclass(frozen=True, slots=True)
class View:
    """Which copies exist for a caller. None means no limit."""

    sensitivities: tuple[Sensitivity, ...] = SENSITIVITIES
    projects: tuple[str, ...] | None = None
    setor: str | None = None
    # The projects whose acts may change those of other projects.
    law_projects: tuple[str, ...] = (DEFAULT_PROJECT,)
    # Of the best copies in this view, only those at these levels.
    only: tuple[Sensitivity, ...] | None = None
    # The day on which the law is read. None is today.
    as_of: date | None = None

    @property
    def day(self) -> date:
        return self.as_of or date.today()

    @property
    def is_past(self) -> bool:
        return self.day < date.today()

    def believes(self, speaker: Copy, about: Copy | None) -> bool:
        """Whether one copy's word counts about another, or about an act that is not held."""
        if about is None:
            return not speaker.unconfirmed or self.projects in (None, (speaker.project,))
        if speaker.project == about.project:
            return about.unconfirmed or not speaker.unconfirmed
        return speaker.project in self.law_projects and not speaker.unconfirmed

    def admits(self, table: FromClause) -> ColumnElement[bool]:
        return and_(table.c.turn.is_not(None), self.permits(table))

    def permits(self, table: FromClause) -> ColumnElement[bool]:
        """By the labels alone, whether or not the copy is served."""
        conditions: list[ColumnElement[bool]] = [table.c.sensitivity.in_(self.sensitivities)]
        if self.projects is not None:
            conditions.append(table.c.project.in_(self.projects))
        if self.setor is not None:
            conditions.append(table.c.setor == self.setor)
        if self.projects is None and self.setor is None:
            # What a limited token calls law is law only for those who look inside its limits.
            conditions.append(~table.c.unconfirmed)
        return and_(*conditions)
