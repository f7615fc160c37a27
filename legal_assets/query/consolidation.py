"""An act through time: a provision's timeline, what changed between two days, and all of it on one day."""

from collections.abc import Iterator
from datetime import date
from difflib import SequenceMatcher
from typing import Literal

from pydantic import BaseModel, Field

from legal_assets.core.chunk import Status
from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.core.held import Copy, Held
from legal_assets.core.ids import SpanId
from legal_assets.query.history import Subject, history_of, load
from legal_assets.query.lookup.acts import match_act
from legal_assets.query.lookup.show import outcomes_of
from legal_assets.query.present import UpdatedAmount
from legal_assets.query.standing import act_on_day, subjects_of, with_standing, wordings_in
from legal_assets.references import act_title, read_typed
from legal_assets.references.spans import place_label, provision_label
from legal_assets.statutes.effects.powers import is_enacted
from legal_assets.storage.library import Library
from legal_assets.timeline.events import LIVE
from legal_assets.timeline.facts import Printed
from legal_assets.timeline.periods import History, Period
from legal_assets.timeline.status import remarks_on
from legal_assets.timeline.text import clean_text

_BY = Field(description="The act that gave the wording or took it away. Null for the first publication.")


class Words(BaseModel):
    text: str
    change: Literal["kept", "added", "removed"]


class Wording(BaseModel):
    text: str | None = Field(description="Null where the held acts do not have it.")
    status: Status = Field(description="As seen from today: a former wording is `superseded`.")
    valid_from: str | None
    valid_to: str | None
    by: str | None = _BY
    by_label: str | None
    chunk_id: str | None = Field(description="Where it is printed.")
    words: list[Words] = Field(description="Its text, beside the wording before it.")
    warnings: list[str]


class Timeline(BaseModel):
    target: str
    label: str
    wordings: list[Wording]


class Difference(BaseModel):
    span_id: str
    label: str
    before: str | None = Field(description="Null when nothing was in force there.")
    after: str | None
    by: str | None = _BY
    status_before: Status
    status_after: Status
    words: list[Words]
    warnings: list[str]


class Differences(BaseModel):
    document_id: str
    title: str
    changes: list[Difference]


class ConsolidatedProvision(BaseModel):
    span_id: str
    device_type: str
    text: str
    status: Status
    valid_from: str | None
    by: str | None = _BY
    amounts: list[UpdatedAmount]
    chunk_id: str = Field(description="Where it is printed.")
    warnings: list[str]


class NotApplied(BaseModel):
    by: str
    text: str
    reason: str


class Consolidation(BaseModel):
    document_id: str
    title: str
    as_of: date
    amended_by: list[str] = Field(description="The acts that it shows. Others may exist that are not held.")
    provisions: list[ConsolidatedProvision]
    unapplied: list[NotApplied]


def timeline(library: Library, reference: str) -> Timeline:
    outcomes = outcomes_of(library, reference)
    asked = [one for outcome in outcomes for one in outcome.asked]
    if not asked:
        raise NotFoundError(" ".join(["reference:", *(said for one in outcomes for said in one.warnings)]))
    asked = with_standing(library, asked)
    subject = subjects_of(library, asked).get(asked[0].key)
    if len(asked) > 1 or subject is None or asked[0].chunk.device_type == "epigrafe":
        raise UsageError(
            'reference: name one provision of one enacted act, such as "art. 75, II, da Lei 14.133"'
        )
    place = asked[0].place
    history = history_of(library, subject, [place.article])
    if place not in history.periods:
        raise NotFoundError(f"reference: the held acts give no wording of {place_label(subject.act, place)}")
    periods = [one for one in history.periods[place][1:] if one.event.printed and not _is_an_interval(one)]
    held = load(library, [history], (one.event.printed[0] for one in periods))
    wordings: list[Wording] = []
    for period in periods:
        before = next((one.text for one in reversed(wordings) if one.text), None)
        wordings.append(_wording(period, held[period.event.printed[0]], place, before))
    return Timeline(target=f"{subject.act}#{place}", label=place_label(subject.act, place), wordings=wordings)


def _is_an_interval(period: Period) -> bool:
    """A vacatio, or one with no words of its own that the order of the events leaves no day for."""
    event = period.event
    return event.status == "not_yet" or (period.never_held and (event.wording is None or bool(event.reason)))


def _wording(period: Period, held: Held, place: SpanId, before: str | None) -> Wording:
    event, today = period.event, date.today()
    status = event.status
    if status == "in_force" and period.end.latest <= today:
        status = "superseded"
    elif event.start.earliest > today:
        status = "not_yet"
    is_missing = event.status == "unknown" and event.wording is None and event.by is None
    text = None if is_missing else clean_text(held.chunk, place)
    never = ["Foi substituída antes de entrar em vigor."] if period.never_held else []
    return Wording(
        text=text,
        status=status,
        valid_from=period.valid_from,
        valid_to=period.valid_to,
        by=event.by,
        by_label=event.by and act_title(event.by),
        chunk_id=None if is_missing else held.chunk.chunk_id,
        words=changed_words(before or text, text) if event.status in LIVE else changed_words(text, text),
        warnings=remarks_on(event) + never,
    )


def changed_words(before: str | None, after: str | None) -> list[Words]:
    old, new = (before or "").split(), (after or "").split()
    words = []
    for tag, low, high, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag in ("delete", "replace"):
            words.append(Words(text=" ".join(old[low:high]), change="removed"))
        if tag != "delete":
            words.append(Words(text=" ".join(new[start:end]), change="kept" if tag == "equal" else "added"))
    return words


def diff(earlier: Library, later: Library, act: str) -> Differences:
    """The two are one caller's library, on two days."""
    if earlier.view.day > later.view.day:
        raise UsageError("from: it is after `to`")
    copy = _held_act(later, act)
    history = history_of(later, Subject.of(copy))
    old, new = wordings_in(earlier, history), wordings_in(later, history)
    changes = []
    for place, after in new.items():
        before = old[place]
        texts = [
            clean_text(one.chunk, place) if one.chunk.status in LIVE else None for one in (before, after)
        ]
        is_same = texts[0] == texts[1] and (texts[0] is None or before.chunk.status == after.chunk.status)
        if is_same or place.startswith(_PUBLISHERS) or _is_misfit(history, place):
            continue
        changes.append(
            Difference(
                span_id=place,
                label=provision_label(place) or after.chunk.device_type,
                before=texts[0],
                after=texts[1],
                by=after.validity.by,
                status_before=before.chunk.status,
                status_after=after.chunk.status,
                words=changed_words(*texts),
                warnings=[
                    said for one in (before, after) if one.chunk.status == "unknown" for said in one.warnings
                ],
            )
        )
    return Differences(document_id=copy.document_id, title=copy.title, changes=changes)


# What a site prints above the act.
_PUBLISHERS = ("CABECALHO", "TXT-")


def consolidate(library: Library, act: str) -> Consolidation:
    copy = _held_act(library, act)
    history, day = history_of(library, Subject.of(copy)), library.view.day
    provisions = [
        _provision(copy, held)
        for held in act_on_day(library, copy, history)
        if not held.place.startswith(_PUBLISHERS) and _is_shown(copy, history, held)
    ]
    begun = [one for one in history.unapplied if (one.change.effect.effective_on or "") <= day.isoformat()]
    where = [Printed(by.version, SpanId(effect.quoted_span or effect.span_id)) for (by, effect), _ in begun]
    held = load(library, [history], where)
    unapplied = {
        (one.change.by.document_id, held[printed].chunk.text, one.reason): None
        for one, printed in zip(begun, where, strict=True)
        if printed in held
    }
    return Consolidation(
        document_id=copy.document_id,
        title=copy.title,
        as_of=day,
        amended_by=list(dict.fromkeys(one.by for one in provisions if one.by)),
        provisions=provisions,
        unapplied=[NotApplied(by=by, text=text, reason=reason) for by, text, reason in unapplied],
    )


def _is_shown(copy: Copy, history: History, held: Held) -> bool:
    if _is_quoted_by(copy, held):
        return True
    if held.chunk.status == "not_yet":
        return held.validity.by is None
    return held.chunk.status != "superseded" and not _is_misfit(history, held.place)


def _is_misfit(history: History, place: SpanId) -> bool:
    return place in history.periods and history.periods[place][-1].event.misfit


def _is_quoted_by(copy: Copy, held: Held) -> bool:
    return held.chunk.structure.quoted and held.copy.version == copy.version


def _provision(copy: Copy, held: Held) -> ConsolidatedProvision:
    chunk, validity = held.chunk, held.validity
    fields = {"device_type": chunk.device_type, "chunk_id": chunk.chunk_id}
    if _is_quoted_by(copy, held):
        fields |= {"span_id": chunk.span_id, "text": chunk.text, "status": chunk.status}
        return ConsolidatedProvision.model_validate(
            fields | {"valid_from": None, "by": None, "amounts": [], "warnings": []}
        )
    return ConsolidatedProvision(
        span_id=held.place,
        text=clean_text(chunk, held.place),
        status=chunk.status,
        valid_from=validity.valid_from,
        by=validity.by,
        amounts=list(map(UpdatedAmount.of, validity.amounts)),
        warnings=held.warnings,
        **fields,
    )


def _held_act(library: Library, typed: str) -> Copy:
    """By its id, or as it is cited."""
    found = library.documents({typed.strip(), typed.strip().upper()})
    copy = library.best(found) if found else next(_cited_acts(library, typed), None)
    if copy is None:
        raise NotFoundError(f"act: {typed!r} is not held. Ingest its first publication or a compiled copy")
    if copy.kind != "act" or not is_enacted(copy.document_id):
        raise UsageError(f"act: {copy.title} is not an enacted act, and so has no history")
    return copy


def _cited_acts(library: Library, typed: str) -> Iterator[Copy]:
    for reference in read_typed(typed):
        if reference.provisions:
            raise UsageError("act: name the act alone. For one provision, use `timeline`")
        match = match_act(library, reference.act) if reference.act else None
        if match and match.copy and match.status != "found":
            raise UsageError(f"act: {match.warning}")
        if match and match.copy:
            yield match.copy
