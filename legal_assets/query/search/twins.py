"""One provision, printed both in its own act and in the act that amended it, is one hit."""

from difflib import SequenceMatcher

from legal_assets.query.search.hit import Hit
from legal_assets.query.search.matching import Words
from legal_assets.query.standing.changes import provision_of
from legal_assets.statutes.effects import wording_digest
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held
from legal_assets.storage.tables import chunks, copies

_SAME_WORDING = 0.85


def own_copies(library: Library, held: list[Held]) -> list[Held]:
    """For those that are quoted from a held act, the same provisions in that act's own copy."""
    places = {place for one in held if one.chunk.structure.quoted and (place := provision_of(one))}
    if not places:
        return []
    acts, spans = zip(*places, strict=True)
    found = library.chunks(copies.c.document_id.in_(set(acts)), chunks.c.span_id.in_(set(spans)))
    return [one for one in found if provision_of(one) in places]


def merge_twins(hits: list[Hit]) -> list[Hit]:
    """The own copy takes the better score. A quoted wording that the own copy lacks stays a hit."""
    own = {
        provision_of(hit.held): hit
        for hit in sorted(hits, key=lambda hit: hit.held.chunk.status != "superseded")
        if not hit.held.chunk.structure.quoted and "~" not in hit.held.chunk.span_id
    }
    kept = []
    for hit in hits:
        twin = own.get(provision_of(hit.held)) if hit.held.chunk.structure.quoted else None
        if twin and _same_provision(hit.held, twin.held):
            twin.score = max(twin.score, hit.score)
            twin.named |= hit.named
        else:
            kept.append(hit)
    return kept


def _same_provision(quoted: Held, own: Held) -> bool:
    """Two publishers' copies of one wording differ by a misprint or two."""
    if wording_digest(quoted.chunk) in (None, wording_digest(own.chunk)):
        return True
    alike = SequenceMatcher(None, Words.of(quoted).own, Words.of(own).own, autojunk=False)
    return quoted.chunk.status == own.chunk.status and alike.ratio() >= _SAME_WORDING
