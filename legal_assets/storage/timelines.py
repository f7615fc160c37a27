"""Storing the dated facts of each copy of an act. They are derived from its chunks alone."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from pydantic import TypeAdapter
from sqlalchemy import Connection, Engine, delete, insert, select

from legal_assets.core.document import Document, plain_id
from legal_assets.core.effect import Effect
from legal_assets.core.history import Calendar, Step
from legal_assets.core.ids import SpanId
from legal_assets.core.work import batched
from legal_assets.statutes.effects import find_instructions
from legal_assets.statutes.effects.commencement import read_calendar
from legal_assets.statutes.notes.steps import read_steps
from legal_assets.storage.tables import copies, effects, timelines

log = logging.getLogger(__name__)

CALENDAR_ROW = ""
_CALENDAR, _STEPS, _EFFECT = TypeAdapter(Calendar), TypeAdapter(tuple[Step, ...]), TypeAdapter(Effect)
# A record's text is its whole key, so none of these is ever stale.
calendar_from = lru_cache(maxsize=20_000)(_CALENDAR.validate_json)
steps_from = lru_cache(maxsize=20_000)(_STEPS.validate_json)
effect_from = lru_cache(maxsize=50_000)(_EFFECT.validate_json)


def undated(engine: Engine, versions: Iterable[str] | None = None) -> list[str]:
    """The copies of acts that have no facts stored yet."""
    is_dated = select(timelines.c.version).where(timelines.c.version == copies.c.version).exists()
    query = select(copies.c.version).where(copies.c.kind == "act", ~is_dated)
    queries = (
        [query]
        if versions is None
        else [query.where(copies.c.version.in_(some)) for some in batched(versions)]
    )
    with engine.connect() as connection:
        return [version for one in queries for version in connection.scalars(one)]


def write_facts(connection: Connection, version: str, stored: Document) -> None:
    calendar, steps, instructions = _read(_as_claimed(stored))
    records = {CALENDAR_ROW: _CALENDAR.dump_json(calendar, exclude_defaults=True)}
    records |= {
        article: _STEPS.dump_json(tuple(found), exclude_defaults=True) for article, found in steps.items()
    }
    effect_rows = [
        {"version": version, "position": position, "target_article": _article_of(effect)}
        | {
            name: getattr(effect, name)
            for name in ("kind", "span_id", "target_document", "target_provision", "through")
        }
        | {"record": _EFFECT.dump_json(effect, exclude_defaults=True).decode()}
        for position, effect in enumerate(instructions)
    ]
    for table in (effects, timelines):
        connection.execute(delete(table).where(table.c.version == version))
    connection.execute(
        insert(timelines),
        [
            {"version": version, "article": article, "position": position, "record": record.decode()}
            for position, (article, record) in enumerate(records.items())
        ],
    )
    if effect_rows:
        connection.execute(insert(effects), effect_rows)


def _read(document: Document) -> tuple[Calendar, dict[SpanId, list[Step]], list[Effect]]:
    try:
        calendar = read_calendar(document)
        steps = read_steps(document, repealed_whole=calendar.repealed_by is not None)
        return calendar, steps, find_instructions(document, calendar)
    except Exception:
        # One odd act must stop neither its batch nor the upgrade of a home.
        log.exception(
            "%s: its dates could not be read, so it is shown as it is printed", document.info.document_id
        )
        return Calendar(), {}, []


def _as_claimed(document: Document) -> Document:
    """An act's id says whose it is, and so what it may change, even when it is held apart from a namesake."""
    claimed = plain_id(document.info.document_id)
    if claimed != document.info.document_id:
        document = replace(document, info=replace(document.info))
        document.rename(claimed)
    return document


def _article_of(effect: Effect) -> str | None:
    target = SpanId(effect.target_provision or "")
    if effect.kind in ("repeals", "renumbers"):
        spans_articles = target == target.article and (effect.through or effect.kind == "renumbers")
        return None if spans_articles or not target.has_article else target.article
    return target.article or None
