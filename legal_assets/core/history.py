"""The dated facts that one copy of an act states of itself. `Effect` is what it states of other acts."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from legal_assets.core.chunk import Status
from legal_assets.core.ids import SpanId


class When(NamedTuple):
    """The day on which something happened, as closely as it is known."""

    earliest: date
    latest: date

    @classmethod
    def on(cls, day: date) -> "When":
        return cls(day, day)

    @classmethod
    def in_year(cls, year: int) -> "When":
        return cls(date(year, 1, 1), date(year, 12, 31))

    @property
    def exact(self) -> date | None:
        return self.earliest if self.earliest == self.latest != date.min else None

    @property
    def iso(self) -> str | None:
        return self.exact.isoformat() if self.exact else None

    def not_before(self, other: "When") -> "When":
        return When(max(self.earliest, other.earliest), max(self.latest, other.latest))

    def not_after(self, other: "When") -> "When":
        return When(min(self.earliest, other.earliest), min(self.latest, other.latest))


ALWAYS = When.on(date.min)
UNDATED = When(date.min, date.max)


class Noted(NamedTuple):
    """An act as an editor's note names it."""

    act: str | None
    dated: When = UNDATED
    # The note is followed by the publisher's sign that the act did not hold at once.
    deferred: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that happened to a provision, as the act's own copy shows it."""

    place: SpanId
    # The chunks that print it, the one to show first. With none, the text is that of the step before.
    spans: tuple[SpanId, ...] = ()
    wording: str | None = None
    # From then on. `superseded` means that the text left this place.
    status: Status = "in_force"
    # None for the act as first published.
    by: Noted | None = None
    # The place held nothing before.
    new: bool = True
    # Made by a medida provisória that then lapsed.
    lapsed: bool = False
    # Vetoed, and published after Congress overrode that.
    promulgated: bool = False
    # The chapter or section of an article.
    division: SpanId | None = None


class Timing(NamedTuple):
    """The act's words on when something holds, and the ISO date that they come to."""

    condition: str | None = None
    effective_on: str | None = None
    certain: bool = True


class Rule(NamedTuple):
    """One statement of when an act, or some of its provisions, enters into force or takes effect."""

    timing: Timing
    of: Literal["force", "effects"] = "force"
    # Each is a provision, or a range. Empty means all that no other rule names.
    scope: tuple[tuple[SpanId, SpanId | None], ...] = ()

    def depth_at(self, span_id: SpanId) -> int:
        """How closely it names that provision: 0 as one of the rest, and -1 if not at all."""
        named = (
            len(first.keys)
            for first, last in self.scope
            if (span_id.in_range(first, last) if last else span_id.is_within(first))
        )
        return max(named, default=-1) if self.scope else 0


@dataclass(frozen=True, slots=True)
class Calendar:
    """When an act was published, began to hold, and ended."""

    published: When = ALWAYS
    # False when the copy does not print the gazette's date, and the act's own stands in for it.
    gazetted: bool = False
    rules: tuple[Rule, ...] = ()
    # The day on which its vetoed parts were promulgated.
    promulgated: date | None = None
    # Its articles that put something off. A later act may rewrite them.
    deferring: tuple[SpanId, ...] = ()
    # As the notes under the epigraph have it.
    repealed_by: Noted | None = None
    converted_by: Noted | None = None
    lapsed: bool = False
    last_article: int = 0

    def timing_at(self, span_id: SpanId) -> Timing:
        """The later of its force and its effects, each by the rule that names it most closely."""
        chosen = [Timing(None, self.published.iso)]
        for kind in ("effects", "force"):
            rules = [rule for rule in self.rules if rule.of == kind and rule.depth_at(span_id) >= 0]
            chosen += [max(rules, key=lambda rule: rule.depth_at(span_id)).timing] if rules else []
        return max(chosen, key=lambda timing: (not timing.certain, timing.effective_on or ""))

    def start(self, timing: Timing) -> When:
        if timing.effective_on:
            return When.on(date.fromisoformat(timing.effective_on)).not_before(self.published)
        return self.published if timing.certain else When(self.published.earliest, date.max)
