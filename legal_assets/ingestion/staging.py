"""Storing classified documents in the catalogue, where they wait to be published."""

from collections.abc import Iterable

from legal_assets.core.document import Document
from legal_assets.ingestion.namesakes import tell_apart
from legal_assets.statutes import origin_stats
from legal_assets.statutes.effects import find_effects
from legal_assets.storage.catalogue import Catalogue, NewCopy
from legal_assets.storage.home import Home
from legal_assets.storage.records import Source


def stage_documents(home: Home, documents: Iterable[tuple[Source, Document]]) -> list[str]:
    """Gives the version of each. One whose id a different document has is renamed in place."""
    catalogue, arriving = Catalogue(home.engine), list(documents)
    # Before any renaming: an act's id says whose it is, and so what it may change.
    effects = [find_effects(document) for _, document in arriving]
    # Another process may be staging the same copies.
    with home.lock("staging"):
        tell_apart(catalogue, arriving)
        return catalogue.stage(
            NewCopy(source, document, origin_stats(document.chunks), found)
            for (source, document), found in zip(arriving, effects, strict=True)
        )
