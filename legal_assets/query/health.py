"""Whether the catalogue and each index answer. It says nothing of what they hold."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Literal

from pydantic import BaseModel

from legal_assets.core.errors import UnavailableError
from legal_assets.query.reader import Reader
from legal_assets.storage.database import DatabaseDownError
from legal_assets.storage.indexes.fields import SearchIndex
from legal_assets.storage.indexes.ledger import Generation, Ledger

log = logging.getLogger(__name__)

State = Literal["ok", "down"]


class Health(BaseModel):
    status: State
    components: dict[str, State]


def health(reader: Reader) -> Health:
    ledger = Ledger(reader.home.engine)
    components = {"catalogue": _state(ledger.active_generation)}
    if components["catalogue"] == "ok" and (generation := ledger.active_generation()):
        indexes = reader.retriever.indexes(generation)
        components["lexical"] = _state(partial(_probe, ledger, generation, indexes.lexical))
        if reader.settings.ranking.dense:
            # Monitors know the vector index by this name, whichever one queries read.
            components["milvus"] = _state(partial(_probe, ledger, generation, indexes.nearest))
    return Health(status="down" if "down" in components.values() else "ok", components=components)


def _probe(ledger: Ledger, generation: Generation, index: SearchIndex) -> None:
    version = ledger.sample_version(generation, index.name)
    if version and not index.count([version]):
        raise UnavailableError(f"the {index.name} index is missing or damaged: run `legal-assets reindex`")


def _state(probe: Callable[[], object]) -> State:
    try:
        probe()
    except (UnavailableError, DatabaseDownError) as error:
        log.error("%s", error)
        return "down"
    return "ok"
