"""Whether the sources are still being read, and whether the parser agrees with the Senado."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from legal_assets.core.document import Document
from legal_assets.core.ids import SpanId
from legal_assets.ingestion.sync.delivery import STJ_LIST
from legal_assets.ingestion.sync.laws import SENADO_LIST, resolve_act
from legal_assets.references.spans import expand_range
from legal_assets.statutes.effects import find_effects
from legal_assets.storage.home import Home
from legal_assets.storage.remote_log import RemoteItem, RemoteLog
from legal_assets.storage.source_log import Removals

_MONTH = timedelta(days=31)


def stale_sources(home: Home, now: datetime | None = None) -> list[dict[str, str]]:
    """The lists and watched acts that were read once and have not been read in time since."""
    settings = home.settings.sources
    allowed = timedelta(days=settings.stale_after_days)
    items, removals = _items(home), Removals(home.engine)
    watched = [
        act
        for act, item in items.items()
        if item.facts.get("watched") and not removals.took_from(item.facts["url"], settings.project)
    ]
    limits = {SENADO_LIST: allowed, STJ_LIST: allowed + _MONTH}
    limits |= dict.fromkeys([*map(resolve_act, settings.watch), *watched], allowed)
    return [
        {"source": key, "last_read": items[key].checked_at.isoformat(timespec="seconds")}
        for key, limit in limits.items()
        if key in items and (now or datetime.now(UTC)) - items[key].checked_at > limit
    ]


def amendments_missed(home: Home, documents: Iterable[Document]) -> list[dict[str, str | None]]:
    """What the Senado says an act changes and the parser did not find. Acts it was not asked about pass."""
    items = _items(home)
    return [
        {"document": document.info.document_id, "changes": target, "article": article}
        for document in documents
        if (item := items.get(document.info.document_id))
        for target, article in _missed(document, item.facts["changes"])
    ]


def _missed(document: Document, listed: dict[str, list[str]]) -> list[tuple[str, str | None]]:
    found: dict[str, set[str | None]] = {}
    for effect in find_effects(document):
        spans = expand_range(effect.target_provision, effect.through) if effect.target_provision else []
        found.setdefault(effect.target_document, set()).update([SpanId(s).root for s in spans] or [None])
    missed: list[tuple[str, str | None]] = [(act, None) for act in listed if act not in found]
    # None stands for the whole act.
    partly = (act for act in listed if act in found and None not in found[act])
    return missed + [(act, article) for act in partly for article in listed[act] if article not in found[act]]


def _items(home: Home) -> dict[str, RemoteItem]:
    return RemoteLog(home.engine, home.settings.sources.project).items()
