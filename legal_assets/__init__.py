"""Brazilian legal material as Dagster assets, with the origin and exact place of every provision."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import legal_assets.released  # noqa: F401

if TYPE_CHECKING:
    from legal_assets.defs.query_resource import LegalQueryResource
    from legal_assets.query.corpus import Corpus
    from legal_assets.statutes import OriginClassifier, OriginRule, classify_chunk_origins

__all__ = ["Corpus", "LegalQueryResource", "OriginClassifier", "OriginRule", "classify_chunk_origins"]


def __getattr__(name: str) -> Any:
    # On first use, so that importing any part of the package does not load Dagster.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"Corpus": "query.corpus", "LegalQueryResource": "defs.query_resource"}.get(name, "statutes")
    return getattr(import_module(f"{__name__}.{module}"), name)
