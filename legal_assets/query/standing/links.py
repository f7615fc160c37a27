"""Links from a provision: those its editors' notes give, and those to what it changes."""

import datetime
import re

from legal_assets.core.chunk import NoteKind
from legal_assets.core.effect import Effect, EffectKind, Link, Relation
from legal_assets.query.citations import only_quotes, place_label
from legal_assets.references import act_title
from legal_assets.storage.records import Held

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


def add_link(held: Held, link: Link) -> None:
    if link not in held.links:
        held.links.append(link)


def warn(held: Held, warning: str) -> None:
    if warning not in held.warnings:
        held.warnings.append(warning)


def add_doubts(held: Held) -> None:
    """What a document says of itself is only a claim."""
    chunk = held.chunk
    if held.copy.unconfirmed:
        warn(
            held, "Documento enviado por um usuário e não confirmado pelo operador: confira na fonte oficial."
        )
    if only_quotes(held) and chunk.origin_reference and chunk.structure.rule != "transcription":
        warn(held, f"Este documento não tem força para alterar {act_title(chunk.origin_reference)}.")


def add_note_links(held: Held) -> None:
    for note in held.chunk.notes:
        if note.kind in _BY_NOTE and not note.struck and (note.act or note.kind == "see"):
            add_link(held, Link(_BY_NOTE[note.kind], note.act, None, note.text.strip("() ")))
    decrees = [
        link.label for link in held.links if link.relation == "see" and "DEC-" in (link.document_id or "")
    ]
    # Decrees restate a law's amounts each year, and the law goes on printing the old ones.
    if decrees and _AMOUNT.search(held.chunk.text):
        warn(held, f"O valor impresso pode ter sido atualizado: {'; '.join(decrees)}.")


def add_outgoing_links(held: Held, effects: list[Effect]) -> None:
    """A clause links to the outermost provisions that it changes; each quoted one links to its own."""
    outermost: Effect | None = None
    for effect in effects:
        if not (outermost and _hangs_from(effect, outermost)):
            outermost = effect
            if held.chunk.structure.quoted and not effect.holds_on(datetime.date.today()):
                when = effect.condition or f"a norma é de {effect.effective_on}"
                warn(held, f"Confira se esta redação está em vigor: {when}.")
            relation, verb = _BY_EFFECT[effect.kind]
            act, span_id = effect.target_document, effect.target_provision
            label = f"{verb}: {place_label(act, span_id, effect.through)}"
            add_link(held, Link(relation, act, span_id, label, effect.condition))


def _hangs_from(effect: Effect, other: Effect) -> bool:
    same = (effect.kind, effect.target_document) == (other.kind, other.target_document)
    return same and (effect.target_provision or "").startswith(f"{other.target_provision}#")
