"""Whether a text holds on a day, and what a lawyer should be told of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from legal_assets.core.chunk import NoteKind, Status
from legal_assets.core.effect import AMENDING, Effect, EffectKind, Link, Relation
from legal_assets.core.held import Held, Validity
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.dates import day as written
from legal_assets.references.ids import act_title, by_act
from legal_assets.references.spans import place_label
from legal_assets.statutes.effects.powers import only_quotes
from legal_assets.timeline.amounts import amounts_on
from legal_assets.timeline.events import LIVE, Event
from legal_assets.timeline.facts import Change, Printed, date_of, precedes, provision_of
from legal_assets.timeline.periods import History, Period, State

_BY_NOTE: dict[NoteKind, Relation] = {
    "wording": "amended_by",
    "included": "amended_by",
    "revoked": "repealed_by",
    "see": "see",
}
_BY_EFFECT: dict[EffectKind, tuple[Relation, str]] = {
    "inserts": ("inserts", "Inclui"),
    "rewrites": ("amends", "Altera"),
    "repeals": ("repeals", "Revoga"),
}
_BACKWARDS: dict[str, tuple[Relation, str]] = {
    "inserts": ("amended_by", "Incluído"),
    "rewrites": ("amended_by", "Alterado"),
    "repeals": ("repealed_by", "Revogado"),
}
_UNCONFIRMED = "Documento enviado por um usuário e não confirmado pelo operador: confira na fonte oficial."
# The gazette usually prints an act within this time of its signing.
_PRINTING_DELAY = timedelta(days=5)


class Standing(NamedTuple):
    status: Status
    links: tuple[Link, ...] = ()
    warnings: tuple[str, ...] = ()
    validity: Validity = Validity()


def standing_on(
    day: date,
    held: Held,
    history: History | None = None,
    effects: Sequence[Effect] = (),
    at: SpanId | None = None,
) -> Standing:
    """The one place that decides a status.

    `history` is that of the act whose text it is, and `effects` are what it does to other acts. `at` asks of
    one place, for a text that renumbering has put in several.
    """
    own = _from_own_words(day, held, effects)
    if history is None:
        return own
    dated = _in_history(day, held, history, at)
    place = dated.validity.place or (provision_of(held) or ("", SpanId()))[1]
    changes = [
        one
        for one in history.facts.changes
        if one.effect.kind in AMENDING
        and one.by.document_id != held.copy.document_id
        and not precedes(date_of(one.by), date_of(held.copy))
        and history.reaches(one.effect, place)
    ]
    back = [_link_back(day, change) for change in changes]
    # A held act says more than the editor's note that names it.
    told = {(link.relation, link.document_id, None) for link in back}
    links = [
        link
        for link in (*own.links, *dated.links)
        if (link.relation, link.document_id, link.span_id) not in told
    ]
    partial = [notice_of(day, one) for one in changes if not one.effect.certain and dated.status in LIVE]
    amounts, stale = amounts_on(day, held, history.facts.changes, place) if dated.status in LIVE else ((), [])
    return Standing(
        dated.status,
        tuple(dict.fromkeys([*links, *back])),
        tuple(dict.fromkeys([*own.warnings, *dated.warnings, *partial, *stale])),
        replace(dated.validity, amounts=amounts),
    )


def notice_of(day: date, change: Change) -> str:
    effect, source = change.effect, _source(change)
    if not effect.holds_on(day):
        how = _tense(day, change) if effect.certain else "condicionada ou parcial"
        return f"{_noun(effect)} {how} em {source}{_condition(change)}."
    if effect.kind == "repeals":
        return f"Revogado {by_act(source)}{_condition(change)}."
    return f"Redação anterior. A posterior está em {source}."


def remarks_on(event: Event) -> list[str]:
    """What holds of it on any day."""
    undated = f"data incerta: {event.undated}" if event.undated and event.undated != event.reason else None
    return [_sentence(one) for one in (event.reason, undated) if one]


def _from_own_words(day: date, held: Held, effects: Sequence[Effect]) -> Standing:
    """Its editors' notes, and what it does to other acts. What a document says of itself is only a claim."""
    chunk = held.chunk
    warnings = [_UNCONFIRMED] if held.copy.unconfirmed else []
    if (
        held.copy.kind == "decision"
        and day < date.today()
        and precedes(day.isoformat(), held.copy.date or "")
    ):
        return Standing(
            "not_yet", (), (*warnings, f"É de {written(held.copy.date or '')}, depois da data pedida.")
        )
    if only_quotes(chunk) and chunk.origin_reference and chunk.structure.rule != "transcription":
        warnings.append(f"Este documento não tem força para alterar {act_title(chunk.origin_reference)}.")
    links = [
        Link(_BY_NOTE[note.kind], note.act, None, note.text.strip("() "))
        for note in (chunk.notes if held.copy.kind == "act" else ())
        if note.kind in _BY_NOTE and not note.struck and (note.act or note.kind == "see")
    ]
    for effect in _outermost([one for one in effects if one.kind in AMENDING]):
        relation, verb = _BY_EFFECT[effect.kind]
        act, span_id = effect.target_document, effect.target_provision
        links.append(
            Link(
                relation,
                act,
                span_id,
                f"{verb}: {place_label(act, span_id, effect.through)}",
                effect.condition,
            )
        )
        if chunk.structure.quoted and not effect.certain:
            warnings.append(f"Confira se esta redação está em vigor: {effect.condition}.")
    return Standing(chunk.status, tuple(links), tuple(warnings))


def _in_history(day: date, held: Held, history: History, at: SpanId | None) -> Standing:
    printed = Printed(held.copy.version, held.chunk.span_id)
    places = [at] if at else history.places.get(printed, [])
    found = [_at_place(day, held, printed, history, place) for place in places]
    return min(found, key=lambda one: one.status not in LIVE, default=Standing(held.chunk.status))


def _at_place(day: date, held: Held, printed: Printed, history: History, place: SpanId) -> Standing:
    state, periods = history.on(day, place), history.periods[place]
    fitting = [one for one in state.possible if printed in one.event.printed]
    if (
        fitting
        and held.chunk.status == "superseded"
        and all(one.event.printed[0] != printed for one in fitting)
    ):
        return Standing("superseded")  # The copy prints what held on that day elsewhere.
    if fitting:
        period = state.shown if state.shown in fitting else fitting[0]
        warnings = tuple(_of_the_day(day, held, history, state, periods[periods.index(period) :]))
        shown = _first_text(periods) if state.status == "not_yet" else period
        return Standing(state.status, (), warnings, _validity(shown, place))
    own = [one for one in periods if printed in one.event.printed and one.event.status != "not_yet"]
    past = [one for one in own if one.event.start.earliest <= day and one.event.status in (*LIVE, "vetoed")]
    if not past:
        return Standing("not_yet", (), (_not_yet(day, held, history, own[0]),), _validity(own[0], place))
    ending = periods[periods.index(past[-1]) + 1].event
    return Standing("superseded", *_how_it_ended(day, held, history, ending), _validity(past[-1], place))


def _of_the_day(day: date, held: Held, history: History, state: State, onward: list[Period]) -> Iterator[str]:
    event = onward[0].event
    if state.doubts or (len(state.possible) > 1 and state.status == "unknown"):
        causes = "; ".join(state.doubts or ("as datas das alterações não são conhecidas",))
        yield f"O acervo não permite dizer o que valia em {written(day.isoformat())}: {causes}."
        return
    if state.status == "not_yet":
        yield _not_yet(day, held, history, _first_text(onward))
    elif event.reason:
        yield _sentence(event.reason)
    elif event.status == "revoked" and event.change:
        yield notice_of(day, event.change)
    elif event.status == "revoked" and day < date.today() and event.by:
        yield f"Revogado {by_act(act_title(event.by))}."
    if event.term and event.status != "not_yet":
        yield (
            f"Vale por força da {act_title(event.by or '')}, que perde a eficácia se não for convertida "
            "em lei."
        )
    timing = history.facts.own.calendar.timing_at(held.place) if history.facts.own else None
    if state.status in LIVE and timing and not timing.certain and not held.masked:
        yield f"O acervo não atesta a condição de que dependia a vigência: {timing.condition}."
    if state.status in LIVE and len(onward) > 1:
        yield from _what_follows(day, onward[1].event)
    yield from _near_an_assumed_day(day, history, [one.event for one in onward[:2]])


def _what_follows(day: date, event: Event) -> Iterator[str]:
    if event.change and event.change.effect.kind in AMENDING and not event.change.effect.holds_on(day):
        yield notice_of(day, event.change)
    elif event.by and not event.reason:
        noun = "Revogação" if event.status == "revoked" else "Alteração"
        since = f", desde {written(start.isoformat())}" if (start := event.start.exact) else ""
        yield f"{noun} posterior {by_act(act_title(event.by))}{since}."


def _near_an_assumed_day(day: date, history: History, events: list[Event]) -> Iterator[str]:
    for event in events:
        act, start = event.by or history.facts.act, event.start.exact
        calendar = history.facts.calendars.get(act)
        if start and calendar and not calendar.gazetted and start <= day <= start + _PRINTING_DELAY:
            yield (
                f"A vigência foi contada da data de {act_title(act)}: a cópia não diz quando saiu no "
                "Diário Oficial."
            )


def _not_yet(day: date, held: Held, history: History, period: Period) -> str:
    event = period.event
    since = (
        f" Vale a partir de {written(period.valid_from)}" if period.valid_from else " Passou a valer depois"
    )
    source = f", {by_act(act_title(event.by))}" if event.by else ""
    timing = (
        history.facts.own.calendar.timing_at(held.place) if history.facts.own and not held.masked else None
    )
    condition = event.change.effect.condition if event.change else None
    condition = condition or (
        timing.condition if timing and timing.effective_on == period.valid_from else None
    )
    words = f" ({condition})" if condition else ""
    return f"Ainda não estava em vigor em {written(day.isoformat())}.{since}{source}{words}."


def _how_it_ended(
    day: date, held: Held, history: History, ending: Event
) -> tuple[tuple[Link, ...], tuple[str, ...]]:
    if ending.reason:
        return (), (_sentence(ending.reason),)
    if ending.change:
        return (), (notice_of(day, ending.change),)
    if not (ending.by and held.chunk.structure.quoted):
        return (), ()
    relation, participle = _BACKWARDS["repeals" if ending.status == "revoked" else "rewrites"]
    done = f"{participle} {by_act(act_title(ending.by))}"
    return (Link(relation, ending.by, None, done),), (
        f"{done}, segundo a cópia de {act_title(history.facts.act)}.",
    )


def _first_text(periods: list[Period]) -> Period:
    return next((one for one in periods if one.event.status != "not_yet" and not one.never_held), periods[-1])


def _validity(period: Period, place: SpanId) -> Validity:
    return Validity(
        period.valid_from, period.valid_to, period.event.by, place.base, period.end.latest <= date.today()
    )


def _link_back(day: date, change: Change) -> Link:
    effect = change.effect
    relation, participle = _BACKWARDS[effect.kind]
    tense = "posterior" if _tense(day, change) == "posterior" else "prevista"
    done = participle if effect.holds_on(day) else f"{_noun(effect)} {tense}"
    label = f"{done} {by_act(_source(change))}"
    return Link(
        relation, change.by.document_id, effect.quoted_span or effect.span_id, label, effect.condition
    )


def _tense(day: date, change: Change) -> str:
    return "posterior" if day < date.today() and change.effect.holds_on(date.today()) else "futura"


def _outermost(effects: Sequence[Effect]) -> list[Effect]:
    kept: list[Effect] = []
    for effect in effects:
        if not (kept and _hangs_from(effect, kept[-1])):
            kept.append(effect)
    return kept


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _source(change: Change) -> str:
    return place_label(change.by.document_id, change.effect.span_id)


def _condition(change: Change) -> str:
    return f" ({change.effect.condition})" if change.effect.condition else ""


def _noun(effect: Effect) -> str:
    return {"repeals": "Revogação", "inserts": "Inclusão"}.get(effect.kind, "Alteração")


def _hangs_from(effect: Effect, other: Effect) -> bool:
    same = (effect.kind, effect.target_document) == (other.kind, other.target_document)
    return same and (effect.target_provision or "").startswith(f"{other.target_provision}#")
