"""Decrees restate a law's sums each year, and the law goes on printing the old ones."""

import re
from collections.abc import Sequence
from datetime import date

from legal_assets.core.held import Amount, Held
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.dates import day as written
from legal_assets.portuguese.numbers import MONEY
from legal_assets.references.ids import act_title, act_year, by_act
from legal_assets.statutes.notes.editors import without_notes
from legal_assets.timeline.facts import Change, date_of

_MONEY = re.compile(MONEY)


def amounts_on(
    day: date, held: Held, changes: Sequence[Change], place: SpanId
) -> tuple[tuple[Amount, ...], list[str]]:
    """The sums that held that day, and what to say of them."""
    printed = list(dict.fromkeys(_MONEY.findall(without_notes(held.chunk.text))))
    if not printed:
        return (), []
    updates = [
        one for one in changes if one.effect.kind == "updates" and one.effect.target_provision == place
    ]
    latest = _latest(day, held, updates)
    since = _year(latest[0].by.document_id) if latest else 0
    known = {one.by.document_id for one in updates}
    noted = (note for note in held.chunk.notes if note.kind == "see" and "DEC-" in (note.act or ""))
    missing = [note for note in noted if note.act not in known and since <= _year(note.act) <= day.year]
    names = "; ".join(dict.fromkeys(note.text.strip("() ") for note in missing))
    stale = [f"O valor impresso pode ter sido atualizado: {names}."] if missing else []
    if any(since < _year(note.act) < day.year for note in missing):
        return (), stale
    amounts = tuple(
        Amount(old, effect.amount or "", by.document_id, effect.effective_on)
        for old, (by, effect) in zip(printed, latest, strict=False)
    )
    verb = "era" if day < date.today() else "é"
    said = [
        f"Em {written(day.isoformat())}, o valor de {one.printed} {verb} de {one.current}, "
        f"atualizado {by_act(act_title(one.by))}."
        for one in amounts
    ]
    return amounts, said + stale


def _latest(day: date, held: Held, updates: list[Change]) -> list[Change]:
    """Those of the last decree. A sum that the law itself has restated since is no longer the decree's."""
    givers = [held.copy.document_id, *(note.act for note in held.chunk.notes if note.kind == "wording")]
    reworded = max(map(_year, givers))
    begun = [one for one in updates if one.effect.holds_on(day) and _year(one.by.document_id) >= reworded]
    last = max(begun, key=lambda one: (one.effect.effective_on or "", date_of(one.by)), default=None)
    return [one for one in begun if last and one.by == last.by]


def _year(act: str | None) -> int:
    return act_year(act or "") or 0
