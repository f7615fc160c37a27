"""Released functions whose successors are called in another way."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from legal_assets.core.document import Document
from legal_assets.core.held import Held
from legal_assets.core.history import Timing
from legal_assets.core.ids import SpanId
from legal_assets.ingestion.publishing import Replacement, finish_batch, publish_words
from legal_assets.portuguese.dates import iso_date
from legal_assets.portuguese.numbers import Quantity, quantities, to_roman
from legal_assets.query.replies import Stats
from legal_assets.query.standing import with_standing
from legal_assets.readers.html.styles import declared_styles
from legal_assets.statutes.effects.commencement import read_calendar
from legal_assets.statutes.identity.epigraphs import Epigraph
from legal_assets.statutes.identity.host import issuer_within
from legal_assets.statutes.identity.jurisdiction import read_jurisdiction
from legal_assets.statutes.identity.naming import issuer_of
from legal_assets.storage.home import Home
from legal_assets.storage.library import Library

ROMAN_VALUES = {to_roman(number): number for number in range(1, 400)}


def standing(library: Library, held: list[Held]) -> list[Held]:
    """`with_standing`, in place."""
    for one, judged in zip(held, with_standing(library, held), strict=True):
        one.chunk, one.links, one.warnings, one.judged = judged.chunk, judged.links, judged.warnings, True
    return held


def stats(library: Library, project: str | None = None) -> dict[str, Any]:
    view = library.view
    if project is not None:
        view = replace(view, projects=(project,) if view.projects is None or project in view.projects else ())
    return Stats.of(Library(library.engine, view)).model_dump()


def distinct_quantities(text: str) -> set[Quantity]:
    return set(quantities(text))


def entry_into_force(document: Document) -> Timing:
    return read_calendar(document).timing_at(SpanId())


def date_parts(written: str) -> tuple[int, ...]:
    return tuple(map(int, iso_date(written).split("-")))


def base_span(span_id: str) -> str:
    return SpanId(span_id).base


def article_of(span_id: str) -> str:
    return SpanId(span_id).article


def is_within(span_id: str, ancestor: str) -> bool:
    return SpanId(span_id).is_within(ancestor)


def in_range(span_id: str, first: str, last: str) -> bool:
    return SpanId(span_id).in_range(first, last)


def position(part: str) -> tuple[int, str]:
    return SpanId(part).leaf.position


def publish(home: Home, batch: str, versions: Collection[str]) -> list[Replacement]:
    """Its words, and then its vectors."""
    replacements = publish_words(home, versions)
    finish_batch(home, batch, versions)
    return replacements


def sheet_declarations(tree: LexborHTMLParser) -> dict[int, str]:
    return dict(declared_styles(tree, ()).own)


def jurisdiction(preamble: str, surroundings: str, fallback_id: str) -> str | None:
    return read_jurisdiction([preamble, surroundings], surroundings, "", fallback_id).prefix


def issuer_prefix(epigraph: Epigraph, preamble: str, place: str | None) -> str | None:
    return issuer_within(place, issuer_of(epigraph, preamble, "", None))
