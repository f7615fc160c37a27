"""A provision cited under the act that put it into another: "art. 337-E da Lei 14.133"."""

from legal_assets.core.ids import SpanId
from legal_assets.query.lookup.acts import ActMatch
from legal_assets.query.lookup.outcome import Suggestion
from legal_assets.references.ids import act_label, agreeing, by_act
from legal_assets.references.spans import place_label, provision_label
from legal_assets.storage.library import Library

_MOST_NAMESAKES = 200
_GIVING = ("included", "wording")


def true_owner(library: Library, act: ActMatch, span_id: SpanId) -> tuple[Suggestion, str] | None:
    """For a provision that the act's copy lacks: whose it is, and a sentence that says so."""
    if act.act_id is None:
        return None
    printed = library.printed_by(act.copy, span_id) if act.copy else []
    quoted = [one.chunk for one in reversed(printed) if one.chunk.structure.quoted]
    owners = {chunk.origin_reference: chunk.span_id.host for chunk in quoted}
    # An editor's note will do for a lettered provision, which no act has of its own when first published.
    if not owners and any(one.leaf.letter for one in span_id.lineage):
        for one in library.in_any_act(span_id, _MOST_NAMESAKES):
            if any(note.act == act.act_id and note.kind in _GIVING for note in one.chunk.notes):
                owners[one.copy.document_id] = SpanId()
    found = {owner: host for owner, host in owners.items() if owner and owner != act.act_id}
    if not found:
        return None
    owner = min(found)
    whose = " ou ".join(agreeing("da", "do", act_label(one)) for one in sorted(found))
    source = by_act(place_label(act.act_id, found[owner] if len(found) == 1 else None))
    said = f"O {provision_label(span_id)} é {whose}, com texto dado {source}."
    return Suggestion(f"{owner}#{span_id}", place_label(owner, span_id)), said
