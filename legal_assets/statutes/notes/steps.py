"""The history of each provision, as a copy's struck wordings and editors' notes tell it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from legal_assets.core.chunk import Chunk, Status
from legal_assets.core.document import Document
from legal_assets.core.history import Noted, Step
from legal_assets.core.ids import SpanId, split_chunk_id
from legal_assets.portuguese.folding import flatten
from legal_assets.references.ids import is_provisional
from legal_assets.references.legislation import find_provisions
from legal_assets.statutes.effects.wording import printed_digest
from legal_assets.statutes.identity.host import Host
from legal_assets.statutes.notes.editors import LAPSED, noted
from legal_assets.statutes.notes.status import PROMULGATED

_UNNAMED = Noted(None)
_RENUMBERED = re.compile(r"renumerad")
_REVIVED = re.compile(r"restabelecid|revigorad")
_NEW_PLACE = re.compile(r" para | pel[ao]\b")


@dataclass(slots=True)
class _Printing:
    """One wording, with what its own notes say of it, or else those of the provision above it."""

    chunk: Chunk
    wording: str | None
    given_by: Noted | None = None
    new: bool = True
    renumbered_by: Noted | None = None
    former_place: SpanId | None = None
    repealed_by: list[Noted] = field(default_factory=list)
    lapsed: bool = False


def read_steps(document: Document, *, repealed_whole: bool = False) -> dict[SpanId, list[Step]]:
    """By article, and each provision's in order. A unit outside the articles stands for itself."""
    reader = _StepReader(document, repealed_whole)
    by_article: dict[SpanId, list[Step]] = defaultdict(list)
    for place, steps in reader.read().items():
        by_article[place.article] += steps
    return by_article


class _StepReader:
    def __init__(self, document: Document, repealed_whole: bool) -> None:
        self._has_notes = document.info.edition != "original"
        self._repealed_whole, self._host = repealed_whole, Host.of(document.info)
        self._own = [
            one for one in document.chunks if not one.structure.quoted and one.device_type != "omissis"
        ]
        self._printings: dict[SpanId, _Printing] = {}
        self._steps: dict[SpanId, list[Step]] = defaultdict(list)

    def read(self) -> dict[SpanId, list[Step]]:
        for chunk in self._own:
            printing = self._printings[chunk.span_id] = self._printing(chunk)
            self._add(printing)
        for printing in self._printings.values():
            if printing.renumbered_by and printing.former_place:
                self._add_former_place(printing, printing.renumbered_by, printing.former_place)
        for place, steps in self._steps.items():
            self._restore(place, steps)
            self._close(place, steps)
        return self._steps

    def _printing(self, chunk: Chunk) -> _Printing:
        printing = _Printing(chunk, printed_digest(chunk))
        if self._has_notes and (chunk.device_type != "passage" or chunk.struck):
            _read_notes(printing, self._host)
        parent = self._printings.get(chunk.span_id.parent)
        if parent is None:
            return printing
        is_first = chunk.span_id.base not in self._steps
        if printing.given_by is None and (parent.new if is_first else not printing.repealed_by):
            printing.given_by, printing.new = parent.given_by, is_first
            printing.lapsed |= parent.lapsed and parent.given_by is not None
        if (
            parent.former_place
            and printing.given_by in (None, parent.given_by)
            and not printing.renumbered_by
        ):
            printing.renumbered_by = parent.renumbered_by
            printing.former_place = SpanId.of(parent.former_place, chunk.span_id.base.keys[-1])
        if not printing.repealed_by and (chunk.status != "in_force" or parent.lapsed):
            printing.repealed_by = parent.repealed_by
            printing.lapsed |= parent.lapsed and bool(parent.repealed_by)
        return printing

    def _add(self, printing: _Printing) -> None:
        chunk, place = printing.chunk, self._place(printing)
        steps = self._steps[place]
        by = printing.renumbered_by or printing.given_by
        is_placeholder = printing.wording is None and not _is_vetoed(chunk)
        repeals = printing.repealed_by or ([by or _UNNAMED] if is_placeholder and _is_repeal(chunk) else [])
        if not (is_placeholder and repeals) or (by and printing.new and not steps and by not in repeals):
            self._add_wording(printing, place, by)
        for repeal in repeals:
            if not any(step.status == "revoked" and step.by and step.by.act == repeal.act for step in steps):
                status: Status = "unknown" if chunk.status == "unknown" else "revoked"
                lapsed = printing.lapsed and is_provisional(repeal.act)
                steps.append(Step(place, (), None, status, repeal, new=False, lapsed=lapsed))
        if is_placeholder and repeals:
            steps[-1] = replace(steps[-1], spans=_with(steps[-1].spans, chunk))

    def _place(self, printing: _Printing) -> SpanId:
        """Two unlike provisions under one label are a slip in the numbering, and both stand."""
        chunk = printing.chunk
        is_repeat = chunk.span_id != chunk.span_id.base and chunk.structure.rule != PROMULGATED
        return chunk.span_id if is_repeat and chunk.status == "in_force" else chunk.span_id.base

    def _add_wording(self, printing: _Printing, place: SpanId, by: Noted | None) -> None:
        chunk, steps = printing.chunk, self._steps[place]
        if (at := _reprinted(steps, printing, by)) is not None:
            steps[at:] = [
                replace(steps[at], spans=_with(steps[at].spans, chunk)),
                *(replace(one, lapsed=True) if _is_provisional(one) else one for one in steps[at + 1 :]),
            ]
            return
        vetoed = _is_vetoed(chunk)
        overrides = bool(steps) and steps[-1].status == "vetoed" and not vetoed and by in (None, steps[-1].by)
        steps.append(
            Step(
                place,
                (chunk.span_id,),
                printing.wording,
                "vetoed" if vetoed else "in_force",
                steps[-1].by if overrides else by or (_UNNAMED if steps else None),
                new=not steps and (printing.new or bool(printing.renumbered_by)),
                lapsed=printing.lapsed and by is not None and is_provisional(by.act),
                promulgated=overrides or _says_promulgated(chunk),
                division=split_chunk_id(chunk.parent_id)[1]
                if chunk.parent_id and place == place.article
                else None,
            )
        )

    def _add_former_place(self, printing: _Printing, by: Noted, former: SpanId) -> None:
        steps = self._steps[former]
        earlier = [one for one in steps if not one.by or one.by.dated.earliest < by.dated.earliest]
        if not earlier and printing.new:
            own = (printing.chunk.span_id,)
            earlier = [Step(former, own, printing.wording, by=printing.given_by)]
            steps.insert(0, earlier[0])
        if not any(one.by and one.by.act == by.act for one in steps):
            spans = () if earlier else (printing.chunk.span_id,)
            steps.insert(len(earlier), Step(former, spans, None, "superseded", by, new=False))

    def _restore(self, place: SpanId, steps: list[Step]) -> None:
        """The wording that the copy leaves standing is the last, wherever it is printed."""
        live = self._printings.get(place)
        at = next((at for at, one in enumerate(steps) if place in one.spans), len(steps))
        later = [one for one in steps[at + 1 :] if not one.lapsed]
        if live is None or live.chunk.status not in ("in_force", "vetoed") or not later:
            return
        if all(map(_is_provisional, later)):
            steps[at + 1 :] = [replace(one, lapsed=True) for one in steps[at + 1 :]]
        else:
            steps.append(replace(steps[at], by=_UNNAMED, new=False))

    def _close(self, place: SpanId, steps: list[Step]) -> None:
        """Where the notes do not say how the last wording came to its printed status."""
        last = next((one for one in reversed(steps) if not one.lapsed), None)
        if last is None or last.status not in ("in_force", "vetoed") or not last.spans:
            return
        chunk = self._printings[last.spans[0]].chunk
        by = self._next_above(chunk) if chunk.status == "superseded" else None
        if chunk.status == last.status or (self._repealed_whole and by is None):
            return
        if chunk.status == "unknown" and len(steps) == 1:
            steps[0] = replace(last, status="unknown")
        else:
            steps.append(Step(place, (), None, chunk.status, by or _UNNAMED, new=False))

    def _next_above(self, chunk: Chunk) -> Noted | None:
        """What was struck with its caput went when that did."""
        for above in reversed(chunk.span_id.lineage[:-1]):
            steps = self._steps.get(above.base, [])
            at = next((at for at, one in enumerate(steps) if above in one.spans), len(steps))
            if later := [one.by for one in steps[at + 1 :] if not one.lapsed]:
                return later[0]
        return None


def _read_notes(printing: _Printing, host: Host) -> None:
    chunk, position = printing.chunk, 0
    printing.lapsed = bool(LAPSED.search(chunk.text))
    for note in chunk.notes:
        start = chunk.text.find(note.text, position)
        position, flat = start + len(note.text), flatten(note.text)
        renumbers = note.kind == "other" and _RENUMBERED.search(flat)
        gives = note.kind in ("wording", "included") or (note.kind == "other" and _REVIVED.search(flat))
        if not (renumbers or gives or note.kind == "revoked"):
            continue
        by = noted(chunk.text, start, position, host)
        if by == _UNNAMED:
            continue
        if renumbers:
            printing.renumbered_by, printing.former_place = by, _former_place(chunk.span_id.base, note.text)
            printing.new &= "nova redacao" not in flat
        elif gives:
            printing.given_by, printing.new = by, note.kind == "included"
            printing.renumbered_by = printing.renumbered_by if note.kind == "included" else None
            printing.repealed_by = printing.repealed_by if printing.wording is None else []
        elif _repeals_it(printing, by):
            printing.repealed_by.append(by)


def _repeals_it(printing: _Printing, by: Noted) -> bool:
    """Beside a lapsed medida provisória, a second one that "revoked" revoked the first, not the provision."""
    earlier = [one for one in (printing.given_by, *printing.repealed_by) if one]
    if printing.lapsed and is_provisional(by.act):
        return not any(is_provisional(one.act) for one in earlier)
    return printing.chunk.status != "in_force"


def _former_place(place: SpanId, note: str) -> SpanId | None:
    """An unexplained § 1º was the parágrafo único."""
    named = find_provisions(_NEW_PLACE.split(note)[0])
    if not named:
        return SpanId.of(place.parent, "PAR-UNICO") if place.keys[-1] == "PAR-1" else None
    former = SpanId(named[0].span_id)
    former = SpanId.of(place.article.parent if former.has_article else place.parent, former)
    return former if former != place else None


def _reprinted(steps: list[Step], printing: _Printing, by: Noted | None) -> int | None:
    """The step that it prints again: restored after a medida provisória, or among the promulgated parts."""
    if printing.chunk.structure.rule == PROMULGATED:
        return next((at for at, one in enumerate(steps) if one.status == "in_force"), None)
    for at, step in reversed(list(enumerate(steps))):
        same_act = by is None or (step.by is not None and step.by.act == by.act)
        if step.spans and step.status != "revoked" and step.wording == printing.wording and same_act:
            return at
        if not _is_provisional(step):
            # Editors retype a restored wording, with slips.
            restores = at < len(steps) - 1 and steps[-1].lapsed and step.status == "in_force" and same_act
            return at if restores else None
    return None


def _with(spans: tuple[SpanId, ...], chunk: Chunk) -> tuple[SpanId, ...]:
    is_shown = chunk.span_id == chunk.span_id.base and chunk.structure.rule != PROMULGATED
    return (chunk.span_id, *spans) if is_shown else (*spans, chunk.span_id)


def _is_provisional(step: Step) -> bool:
    return step.by is not None and is_provisional(step.by.act)


def _is_vetoed(chunk: Chunk) -> bool:
    says_so = any(note.kind == "vetoed" for note in chunk.notes)
    return chunk.status == "vetoed" or (says_so and printed_digest(chunk) is None)


def _is_repeal(chunk: Chunk) -> bool:
    return chunk.status == "revoked" or any(note.kind == "revoked" for note in chunk.notes)


def _says_promulgated(chunk: Chunk) -> bool:
    return (
        chunk.status != "vetoed"
        and printed_digest(chunk) is not None
        and (
            chunk.structure.rule == PROMULGATED
            or any(note.kind == "other" and "vetad" in note.text.lower() for note in chunk.notes)
        )
    )
