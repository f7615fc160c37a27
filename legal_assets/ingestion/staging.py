"""Storing classified documents in the catalogue, where they wait to be published."""

from collections.abc import Iterable

from legal_assets.core.document import Document
from legal_assets.statutes import origin_stats
from legal_assets.statutes.effects import find_effects
from legal_assets.storage.catalogue import Catalogue, NewCopy
from legal_assets.storage.home import Home
from legal_assets.storage.records import Source


def stage_documents(home: Home, documents: Iterable[tuple[Source, Document]]) -> list[str]:
    """Gives the version of each."""
    new_copies = [
        NewCopy(source, document, origin_stats(document.chunks), find_effects(document))
        for source, document in documents
    ]
    # Another process may be staging the same copies.
    with home.lock("staging"):
        return Catalogue(home.engine).stage(new_copies)
