"""Searching masked documents. The indexes hold their full text, so a hit could confirm a hidden value."""

from collections.abc import Callable
from dataclasses import replace

from legal_assets.query.masking.library import MaskedLibrary
from legal_assets.query.masking.personal_data import MASK, mask
from legal_assets.query.search import Hit
from legal_assets.query.trace import Trace
from legal_assets.storage.indexes.terms import terms
from legal_assets.storage.library import Library, View

Search = Callable[[Library, str, Trace], list[Hit]]


def search_masked(search: Search, library: MaskedLibrary, clear: View, query: str, trace: Trace) -> list[Hit]:
    """Masked documents are ranked without the query's words that match hidden text; others, with them."""
    trial = Trace()
    hits = search(library, query, trial)
    hidden = _hidden_terms(library, hits)
    words = mask(query).split()
    harmless = [word for word in words if MASK not in word and hidden.isdisjoint(terms(word))]
    if words == query.split() and hidden.isdisjoint(terms(query)):
        trace.stages += trial.stages
        return hits

    hits = search(Library(library.engine, replace(library.view, only=clear.sensitivities)), query, trace)
    if terms(" ".join(harmless)):
        levels = tuple(level for level in library.view.sensitivities if level not in clear.sensitivities)
        only_masked = MaskedLibrary(library.engine, replace(library.view, only=levels), levels)
        hits += search(only_masked, " ".join(harmless), trace)
    return sorted(hits, key=lambda hit: -hit.score)


def _hidden_terms(library: MaskedLibrary, hits: list[Hit]) -> set[str]:
    """A word that a masked hit also shows is ordinary vocabulary, like the "Brasil" of "Avenida Brasil"."""
    masked = [hit.held for hit in hits if hit.held.masked]
    hidden = {term for held in masked for term in library.personal_data(held.copy).terms}
    return hidden and hidden - {term for held in masked for term in terms(held.search_text)}
