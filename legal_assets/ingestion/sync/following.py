"""What is noted of each fetched act, and which acts that makes worth fetching again."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any

from legal_assets.core.document import Document
from legal_assets.ingestion.sync.delivery import Delivery
from legal_assets.references.ids import is_provisional
from legal_assets.sources.senado import Details
from legal_assets.sources.texts import Planalto
from legal_assets.statutes.effects import find_effects
from legal_assets.statutes.effects.commencement import read_calendar
from legal_assets.storage.census import Census
from legal_assets.storage.source_log import Removals

# Before the id of an act that no service had.
ABSENT = "absent:"
# How long a publisher is given to show a change, and how long an absent act is left alone.
_PATIENCE = timedelta(days=30)


def told_by_senado(act_id: str, details: Details) -> dict[str, Any]:
    facts: dict[str, Any] = {"changes": details.changes}
    if is_provisional(act_id) and (ending := details.ending):
        facts |= {"ended_on": ending.day.isoformat(), "ended_how": ending.how}
        facts |= {"converted_into": ending.converted_into} if ending.converted_into else {}
    return facts


def read_in_text(act: Document, known: dict[str, Any]) -> dict[str, Any]:
    calendar = read_calendar(act)
    facts = {
        "first_read": known.get("first_read") or datetime.now(UTC).isoformat(),
        "date": act.info.date,
        "noted": sorted({note.act for chunk in act.chunks for note in chunk.notes if note.act}),
        "amends": sorted({effect.target_document for effect in find_effects(act)}),
        "shows_its_end": bool(calendar.lapsed or calendar.converted_by or calendar.repealed_by),
    }
    law = calendar.converted_by and calendar.converted_by.act
    return facts | ({"converted_into": law} if law else {})


class Following:
    """As things stood when it was made."""

    def __init__(self, delivery: Delivery, planalto: Planalto) -> None:
        self._delivery, self._planalto = delivery, planalto
        self._project = delivery.home.settings.sources.project
        self._removals = Removals(delivery.home.engine)

    def has(self, act: str) -> bool:
        """It was fetched, and not removed since. Its batch may be yet to run."""
        return "url" in self._delivery.facts_of(act) and not self._was_removed(act)

    def may_fetch(self, act: str) -> bool:
        """Without being asked for by name."""
        absent = self._delivery.known.get(ABSENT + act)
        is_absent = absent is not None and datetime.now(UTC) - absent.checked_at < _PATIENCE
        return bool(self._planalto.urls(act)) and not is_absent and not self._was_removed(act)

    def watched(self) -> list[str]:
        return [act for act, facts in self._fetched() if facts.get("watched")]

    def due(self) -> list[str]:
        """Open medidas provisórias, the laws that converted them, and held acts behind an amendment."""
        held = Census(self._delivery.home.engine).acts_held(self._project)
        found = []
        for act, facts in self._fetched():
            if is_provisional(act) and self._is_open(act, facts):
                found.append(act)
            if (law := facts.get("converted_into")) and law not in held and not self.has(law):
                found.append(law)
            targets = held & {*facts["changes"], *facts.get("amends", ())}
            found += [target for target in sorted(targets - {act}) if self._is_behind(target, act, facts)]
        return [act for act in dict.fromkeys(found) if self.may_fetch(act)]

    def _fetched(self) -> Iterator[tuple[str, dict[str, Any]]]:
        return ((key, self._delivery.facts_of(key)) for key in self._delivery.keys if self.has(key))

    def _was_removed(self, act: str) -> bool:
        if url := self._delivery.facts_of(act).get("url"):
            return self._removals.took_from(url, self._project)
        return self._removals.took_act(self._project, act)

    def _is_open(self, act: str, facts: dict[str, Any]) -> bool:
        if facts.get("shows_its_end"):
            return False
        return "ended_on" not in facts or self._read_before(act, _given_time(facts["ended_on"]))

    def _is_behind(self, target: str, amending: str, facts: dict[str, Any]) -> bool:
        if "first_read" not in facts or amending in self._delivery.facts_of(target).get("noted", ()):
            return False
        first_read = datetime.fromisoformat(facts["first_read"])
        return self._read_before(target, max(first_read, _given_time(facts["date"])))

    def _read_before(self, act: str, moment: datetime) -> bool:
        known = self._delivery.known.get(act)
        return known is None or known.checked_at < moment


def _given_time(day: str | None) -> datetime:
    """When a page should show what happened on that day."""
    whole = day if day and len(day) == len("AAAA-MM-DD") else date.min.isoformat()
    return datetime.fromisoformat(whole).replace(tzinfo=UTC) + _PATIENCE
