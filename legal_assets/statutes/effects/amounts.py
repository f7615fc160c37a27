"""The effects of a decree that restates a law's sums: in a table, or in a list that mirrors the law's."""

import re
from collections.abc import Iterator
from dataclasses import replace

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.core.effect import Effect
from legal_assets.core.history import Calendar
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import MONEY
from legal_assets.references import find_references
from legal_assets.references.legislation import find_provisions

_UPDATES = re.compile(r"\b(?:ficam?|sao|serao) +(?:atualizad|reajustad|corrigid)")
# A row ends with its sum, in figures and then perhaps in words.
_ROW = re.compile(rf"(?P<provision>[^$]+?)(?P<sum>{MONEY})(?: *\([^()]*\))?")


def updates(document: Document, calendar: Calendar) -> Iterator[Effect]:
    own = [chunk for chunk in document.chunks if not chunk.structure.quoted and chunk.status != "superseded"]
    for clause in own:
        if (
            clause.device_type != "caput"
            or "valor" not in clause.text
            or not _UPDATES.search(flatten(clause.text))
        ):
            continue
        law = next((one for one in find_references(clause.text) if one.act_id), None)
        if law is None or law.act_id is None:
            continue
        blank = Effect("updates", clause.span_id, law.act_id, None, *calendar.timing_at(clause.span_id))
        named = [SpanId(span) for span in law.span_ids]
        for chunk in own:
            if chunk.span_id.startswith("ANEXO") and "anexo" in clause.text.lower():
                yield from _rows(chunk, blank)
            elif (
                named and chunk.span_id.is_within(clause.span_id) and (amount := re.search(MONEY, chunk.text))
            ):
                mirrored = chunk.span_id.moved(clause.span_id, named[0].article)
                if (
                    place := mirrored
                    if any(map(mirrored.is_within, named))
                    else _only(named, chunk is clause)
                ):
                    yield replace(blank, span_id=chunk.span_id, target_provision=place, amount=amount[0])


def _only(named: list[SpanId], in_clause: bool) -> SpanId | None:
    return named[0] if in_clause and len(named) == 1 else None


def _rows(chunk: Chunk, blank: Effect) -> Iterator[Effect]:
    for row in _ROW.finditer(chunk.text):
        for one in find_provisions(row["provision"]):
            if SpanId(one.span_id).has_article:
                yield replace(blank, span_id=chunk.span_id, target_provision=one.span_id, amount=row["sum"])
