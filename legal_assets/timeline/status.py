"""Whether a provision holds on a day, and what a lawyer should be told of it."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from legal_assets.core.chunk import Chunk, NoteKind, Status
from legal_assets.core.effect import Effect, EffectKind, Link, Relation
from legal_assets.core.held import Held
from legal_assets.references.ids import act_title, act_year, by_act
from legal_assets.references.spans import place_label
from legal_assets.statutes.effects.powers import is_enacted, only_quotes
from legal_assets.statutes.effects.wording import wording_digest
from legal_assets.timeline.facts import Change, Facts, date_of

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
_AMOUNT = re.compile(r"R\$ ?\d")
_BACKWARDS: dict[str, tuple[Relation, str]] = {
    "inserts": ("amended_by", "Incluído"),
    "rewrites": ("amended_by", "Alterado"),
    "repeals": ("repealed_by", "Revogado"),
}
_UNCONFIRMED = "Documento enviado por um usuário e não confirmado pelo operador: confira na fonte oficial."


class Standing(NamedTuple):
    status: Status
    links: tuple[Link, ...] = ()
    warnings: tuple[str, ...] = ()


def standing_on(day: date, facts: Facts) -> Standing:
    """The one place that decides a status."""
    held = facts.held
    changes = [one for one in facts.changes if not _precedes(date_of(one.by), date_of(held.copy))]
    changed = _after_changes(day, held, changes)
    noted = _as_own_copy_notes(held, facts.own_printing, changed.status)
    own = _from_own_words(day, held, facts.effects)
    # A held act says more than the editor's note that names it.
    told = {(link.relation, link.document_id, None) for link in changed.links}
    links = [link for link in own.links if (link.relation, link.document_id, link.span_id) not in told]
    return Standing(
        noted.status,
        tuple(dict.fromkeys([*links, *changed.links, *noted.links])),
        tuple(dict.fromkeys([*own.warnings, *changed.warnings, *noted.warnings])),
    )


def notice_of(day: date, change: Change) -> str:
    effect, source = change.effect, _source(change)
    if not effect.holds_on(day):
        how = "futura" if effect.certain else "condicionada ou parcial"
        return f"{_noun(effect)} {how} em {source}{_condition(change)}."
    if effect.kind == "repeals":
        return f"Revogado {by_act(source)}{_condition(change)}."
    return f"Redação anterior. A posterior está em {source}."


def _from_own_words(day: date, held: Held, effects: Sequence[Effect]) -> Standing:
    """Its editors' notes, and what it does to other acts. What a document says of itself is only a claim."""
    chunk = held.chunk
    warnings = [_UNCONFIRMED] if held.copy.unconfirmed else []
    if only_quotes(chunk) and chunk.origin_reference and chunk.structure.rule != "transcription":
        warnings.append(f"Este documento não tem força para alterar {act_title(chunk.origin_reference)}.")
    links = [
        Link(_BY_NOTE[note.kind], note.act, None, note.text.strip("() "))
        for note in (chunk.notes if held.copy.kind == "act" else ())
        if note.kind in _BY_NOTE and not note.struck and (note.act or note.kind == "see")
    ]
    decrees = [link.label for link in links if link.relation == "see" and "DEC-" in (link.document_id or "")]
    # Decrees restate a law's amounts each year, and the law goes on printing the old ones.
    if decrees and _AMOUNT.search(chunk.text):
        warnings.append(f"O valor impresso pode ter sido atualizado: {'; '.join(dict.fromkeys(decrees))}.")
    for effect in _outermost(effects):
        relation, verb = _BY_EFFECT[effect.kind]
        act, span_id = effect.target_document, effect.target_provision
        label = f"{verb}: {place_label(act, span_id, effect.through)}"
        links.append(Link(relation, act, span_id, label, effect.condition))
        if chunk.structure.quoted and not effect.holds_on(day):
            when = effect.condition or f"a norma é de {effect.effective_on}"
            warnings.append(f"Confira se esta redação está em vigor: {when}.")
    return Standing(chunk.status, tuple(links), tuple(warnings))


def _after_changes(day: date, held: Held, changes: Sequence[Change]) -> Standing:
    """A repeal is final. Of several rewordings, the first is the one that superseded this text."""
    status, warnings = held.chunk.status, []
    for change in changes if status in ("in_force", "unknown") else ():
        if status == "revoked" or _already_shown(held, change):
            continue
        after: Status = "revoked" if change.effect.kind == "repeals" else "superseded"
        if not change.effect.holds_on(day) or after != status:
            warnings.append(notice_of(day, change))
        status = after if change.effect.holds_on(day) else status
    return Standing(status, tuple(_link_back(day, change) for change in changes), tuple(warnings))


def _as_own_copy_notes(held: Held, own: Chunk | None, status: Status) -> Standing:
    """The amended act's compiled copy knows of later changes by acts that are not held."""
    later = own and _latest_noted(own)
    if not (own and later and status == "in_force" and is_enacted(held.copy.document_id)):
        return Standing(status)
    if not (_is_later_act(later, held.copy.document_id) and _differs(held.chunk, own)):
        return Standing(status)
    revoked = own.status == "revoked"
    relation, participle = _BACKWARDS["repeals" if revoked else "rewrites"]
    done = f"{participle} {by_act(act_title(later))}"
    warning = f"{done}, segundo a cópia de {act_title(own.document_id)}."
    return Standing("revoked" if revoked else "superseded", (Link(relation, later, None, done),), (warning,))


def _link_back(day: date, change: Change) -> Link:
    effect = change.effect
    relation, participle = _BACKWARDS[effect.kind]
    done = participle if effect.holds_on(day) else f"{_noun(effect)} prevista"
    label = f"{done} {by_act(_source(change))}"
    return Link(
        relation, change.by.document_id, effect.quoted_span or effect.span_id, label, effect.condition
    )


def _outermost(effects: Sequence[Effect]) -> list[Effect]:
    kept: list[Effect] = []
    for effect in effects:
        if not (kept and _hangs_from(effect, kept[-1])):
            kept.append(effect)
    return kept


def _already_shown(held: Held, change: Change) -> bool:
    """Whether the copy's wording is that of the change, or a later one."""
    chunk, effect = held.chunk, change.effect
    if effect.kind != "repeals" and wording_digest(chunk) in (effect.wording, None):
        return True
    if chunk.structure.quoted or effect.target_provision is None:
        return False
    noted = _latest_noted(chunk)
    if noted and effect.kind != "repeals" and noted == change.by.document_id:
        return True
    if noted and _is_later_act(noted, change.by.document_id):
        return True
    # Whoever compiled the copy saw this act, and knows of vetoes, lapses and revivals that it cannot tell.
    return _precedes(effect.effective_on or date_of(change.by), held.copy.amended_through or "")


def _latest_noted(chunk: Chunk) -> str | None:
    acts = [
        n.act for n in chunk.notes if n.act and not n.struck and n.kind in ("wording", "included", "revoked")
    ]
    return max(acts, key=lambda act: act_year(act) or 0, default=None)


def _is_later_act(act: str, other: str) -> bool:
    """Within a year only acts of one kind can be ordered, by their numbers."""
    if act_year(act) != act_year(other):
        return (act_year(act) or 0) > (act_year(other) or 0)
    return act.partition("-")[0] == other.partition("-")[0] and (len(act), act) > (len(other), other)


def _differs(quoted: Chunk, own: Chunk) -> bool:
    return wording_digest(quoted) is not None and (
        own.status == "revoked" or wording_digest(own) != wording_digest(quoted)
    )


def _precedes(date: str, other: str) -> bool:
    """Either may be a year alone, or empty: what cannot be ordered does not precede."""
    length = min(len(date), len(other))
    return date[:length] < other[:length]


def _source(change: Change) -> str:
    return place_label(change.by.document_id, change.effect.span_id)


def _condition(change: Change) -> str:
    return f" ({change.effect.condition})" if change.effect.condition else ""


def _noun(effect: Effect) -> str:
    return "Revogação" if effect.kind == "repeals" else "Alteração"


def _hangs_from(effect: Effect, other: Effect) -> bool:
    same = (effect.kind, effect.target_document) == (other.kind, other.target_document)
    return same and (effect.target_provision or "").startswith(f"{other.target_provision}#")
