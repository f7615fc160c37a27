"""What later held acts make of a text's status."""

import datetime
from collections import defaultdict

from legal_assets.core.chunk import Chunk
from legal_assets.core.effect import Effect, Link, Relation
from legal_assets.query.citations import by_act, place_label
from legal_assets.query.standing.changes import Change, date_of, provision_of, reaches
from legal_assets.query.standing.links import add_link, warn
from legal_assets.references import act_title
from legal_assets.references.ids import act_year
from legal_assets.statutes.effects import wording_digest
from legal_assets.statutes.effects.powers import is_enacted
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held
from legal_assets.storage.tables import chunks, copies, effects

_BACKWARDS: dict[str, tuple[Relation, str]] = {
    "inserts": ("amended_by", "Incluído"),
    "rewrites": ("amended_by", "Alterado"),
    "repeals": ("repealed_by", "Revogado"),
}


def apply_changes(held: Held, changes: list[Change]) -> None:
    """`changes` come oldest first, and the last that bears on the text has the last word."""
    live = held.chunk.status in ("in_force", "unknown")
    for change in changes:
        if _precedes(date_of(change.by), date_of(held.copy)):
            continue
        repeals = change.effect.kind == "repeals"
        _link_back(held, change)
        if not live or held.chunk.status == "revoked" or _already_shown(held, change):
            continue
        if not _holds_today(change.effect):
            warn(held, _pending(change))
        elif repeals:
            held.chunk.status = "revoked"
            warn(held, _repeal_notice(change))
        elif held.chunk.status != "superseded":
            held.chunk.status = "superseded"
            warn(held, f"Redação anterior. A posterior está em {_source(change)}.")


def follow_own_copies(library: Library, held: list[Held]) -> None:
    """The amended act's compiled copy knows of later changes by acts that are not held."""
    quoted = [
        (one, place)
        for one in held
        if one.chunk.structure.quoted and one.chunk.status == "in_force" and (place := provision_of(one))
    ]
    if not quoted:
        return
    found = library.chunks(
        copies.c.document_id.in_({act for _, (act, _) in quoted}),
        chunks.c.span_id.in_({span for _, (_, span) in quoted}),
    )
    printings = defaultdict(list)
    for own in found:
        printings[own.chunk.document_id, own.chunk.span_id].append(own)
    for one, place in quoted:
        believed = {
            own.copy: own.chunk for own in printings[place] if library.view.believes(own.copy, one.copy)
        }
        if not believed or not is_enacted(one.copy.document_id):
            continue
        current = believed[library.best(believed)]
        later = _latest_noted(current)
        if later and _is_later_act(later, one.copy.document_id) and _differs(one.chunk, current):
            revoked = current.status == "revoked"
            one.chunk.status = "revoked" if revoked else "superseded"
            relation, participle = _BACKWARDS["repeals" if revoked else "rewrites"]
            done = f"{participle} {by_act(act_title(later))}"
            add_link(one, Link(relation, later, None, done))
            warn(one, f"{done}, segundo a cópia de {act_title(place[0])}.")


def newer_wordings(library: Library, held: list[Held]) -> list[Held]:
    """For what `standing` found rewritten, the text that the last act to do so prints."""
    wanted = set()
    for one in held:
        amendments = [link for link in one.links if link.relation == "amended_by" and link.span_id]
        if one.chunk.status == "superseded" and amendments:
            wanted.add((amendments[-1].document_id, amendments[-1].span_id))
    if not wanted:
        return []
    acts, spans = zip(*wanted, strict=True)
    found = library.chunks(copies.c.document_id.in_(acts), chunks.c.span_id.in_(spans))
    printed = [one for one in found if (one.copy.document_id, one.chunk.span_id) in wanted]
    return [one for one in printed if library.view.believes(one.copy, held[0].copy)]


def repeals_of_act(library: Library, document_id: str, span_id: str | None = None) -> list[str]:
    """What held acts say of the repeal of an act, or of one provision of it. The act need not be held."""
    found = library.effects(effects.c.target_document == document_id, effects.c.kind == "repeals")
    own = library.document(document_id) if found else None
    changes = [
        Change(copy, effect)
        for copy, effect in found
        if reaches(effect, span_id or "") and library.view.believes(copy, own)
    ]
    notices = (_repeal_notice(one) if _holds_today(one.effect) else _pending(one) for one in changes)
    return list(dict.fromkeys(notices))


def _link_back(held: Held, change: Change) -> None:
    relation, participle = _BACKWARDS[change.effect.kind]
    act, effect = change.by.document_id, change.effect
    # The held act says more than the editor's note that names it.
    held.links[:] = [
        link
        for link in held.links
        if (link.relation, link.document_id, link.span_id) != (relation, act, None)
    ]
    span_id = effect.quoted_span or effect.span_id
    done = participle if _holds_today(effect) else f"{_noun(effect)} prevista"
    add_link(held, Link(relation, act, span_id, f"{done} {by_act(_source(change))}", effect.condition))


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


def _holds_today(effect: Effect) -> bool:
    return effect.holds_on(datetime.date.today())


def _source(change: Change) -> str:
    return place_label(change.by.document_id, change.effect.span_id)


def _condition(change: Change) -> str:
    return f" ({change.effect.condition})" if change.effect.condition else ""


def _repeal_notice(change: Change) -> str:
    return f"Revogado {by_act(_source(change))}{_condition(change)}."


def _noun(effect: Effect) -> str:
    return "Revogação" if effect.kind == "repeals" else "Alteração"


def _pending(change: Change) -> str:
    how = "futura" if change.effect.certain else "condicionada ou parcial"
    return f"{_noun(change.effect)} {how} em {_source(change)}{_condition(change)}."
