"""Whether a text still holds, worked out when it is read, so that the order of ingestion never matters."""

from legal_assets.core.batching import batched
from legal_assets.query.standing.changes import Changes
from legal_assets.query.standing.links import add_doubts, add_note_links, add_outgoing_links
from legal_assets.query.standing.status import (
    apply_changes,
    follow_own_copies,
    newer_wordings,
    repeals_of_act,
)
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held

__all__ = ["newer_wordings", "repeals_of_act", "standing"]

_CHUNKS_A_QUERY = 500


def standing(library: Library, held: list[Held]) -> list[Held]:
    """Sets the effective status, the links and the warnings of each, in place. A second call adds nothing."""
    for one in held:
        add_doubts(one)
    of_acts = [one for one in held if one.copy.kind == "act"]
    for batch in batched(of_acts, _CHUNKS_A_QUERY):
        changes = Changes(library, batch)
        for one in batch:
            add_note_links(one)
            add_outgoing_links(one, changes.made_by(one))
            apply_changes(one, changes.made_to(one))
        follow_own_copies(library, batch)
    return held
