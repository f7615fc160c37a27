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
    # A sum that the law itself has restated since is no longer the decree's.
    reworded = max(
        (act_year(note.act or "") or 0 for note in held.chunk.notes if note.kind == "wording"), default=0
    )
    reworded = max(reworded, act_year(held.copy.document_id) or 0)
    begun = [
        one for one in updates if one.effect.holds_on(day) and (act_year(one.by.document_id) or 0) >= reworded
    ]
    latest = max(begun, key=lambda one: (one.effect.effective_on or "", date_of(one.by)), default=None)
    since = act_year(latest.by.document_id) or 0 if latest else 0
    held_decrees = {one.by.document_id for one in updates}
    missing = [
        note.text.strip("() ")
        for note in held.chunk.notes
        if note.kind == "see"
        and note.act
        and "DEC-" in note.act
        and note.act not in held_decrees
        and since <= (act_year(note.act) or 0) <= day.year
    ]
    stale = (
        [f"O valor impresso pode ter sido atualizado: {'; '.join(dict.fromkeys(missing))}."]
        if missing
        else []
    )
    is_overtaken = any(
        since < (act_year(note.act or "") or 0) < day.year
        for note in held.chunk.notes
        if note.text.strip("() ") in missing
    )
    if latest is None or is_overtaken:
        return (), stale
    current = [one.effect for one in begun if one.by == latest.by]
    decree = latest.by.document_id
    amounts = tuple(
        Amount(old, new.amount or "", decree, new.effective_on)
        for old, new in zip(printed, current, strict=False)
    )
    said = [
        f"Em {written(day.isoformat())}, o valor de {one.printed} era de {one.current}, atualizado {by_act(act_title(decree))}."
        for one in amounts
    ]
    return amounts, said + stale
