"""The effects of "renumerando-se o atual parágrafo único para § 1º", and of "renumerando-se os demais"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.core.effect import Effect
from legal_assets.core.history import Calendar
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import flatten
from legal_assets.references import find_acts
from legal_assets.references.legislation import find_provisions
from legal_assets.references.spans import expand_range
from legal_assets.statutes.effects.wording import bare_text

# "renumerado pelo art. 2º" only describes a provision.
_VERB = re.compile(r"\b(?:re)?numera(?:ndo|m?-se|d[ao]s?\b(?! +(?:pel|como)))|\btransformando-se")
_INTO = re.compile(
    r"\b(?:para|como|em)\b(?=(?:,? *respectivamente,?)? +(?:[ao]s? +)?(?:§|art|inc|par|ali|\d|[ivx]+\b))"
)
_THE_REST = re.compile(r"[^,;:]{0,30}\b(?:demais|seguintes?|subsequentes?)\b")
_END = re.compile(r", +(?:e +|com +|na +forma)|[:;]|$")
_LEVEL_WORDS = {"ART": "arts.", "PAR": "§§", "INC": "incisos", "ALI": "alíneas"}


def renumberings(document: Document, calendar: Calendar, quoted: list[Effect]) -> Iterator[Effect]:
    """`quoted` are the effects of the document's quoted blocks. What cannot be read is given as `unread`."""
    by_clause = defaultdict(list)
    for effect in quoted:
        by_clause[effect.span_id].append(effect)
    for chunk in document.chunks:
        if not chunk.article or chunk.structure.quoted or chunk.status != "in_force":
            continue
        if ("numera" in chunk.text or "transformando" in chunk.text) and (
            effects := list(_of_clause(chunk, calendar, by_clause[chunk.span_id]))
        ):
            yield from effects


def _of_clause(chunk: Chunk, calendar: Calendar, block: list[Effect]) -> Iterator[Effect]:
    text = bare_text(chunk)
    flat = flatten(text)
    verb = _VERB.search(flat)
    acts = [one.target_document for one in block] or [one.act_id for one in find_acts(text) if one.act_id]
    if verb is None or not acts or not (block or "renumera" in verb[0]):
        return
    blank = Effect("renumbers", chunk.span_id, acts[0], None, *calendar.timing_at(chunk.span_id))
    given = [SpanId(one.target_provision) for one in block if one.target_provision and one.kind != "entitles"]
    if pairs := _pairs(text[verb.end() :], given):
        yield from (replace(blank, target_provision=old, becomes=new) for old, new in pairs)
    elif given and _THE_REST.match(flat, verb.end()):
        added = _added(text[: verb.start()], given)
        yield replace(blank, target_provision=added[0], shift=len(added))
    elif "renumera" in verb[0]:
        yield replace(blank, kind="unread")


def _pairs(words: str, given: list[SpanId]) -> list[tuple[SpanId, SpanId]]:
    into = _INTO.search(flatten(words))
    if into is None:
        return []
    before, after = words[: into.start()], words[into.end() :]
    old = _places(before) or _places(before.replace("parágrafos únicos", "parágrafo único"))
    if not old:  # "renumerando-se para § 1º o atual parágrafo único"
        after, _, before = after.partition(" o")
        old = _places(before.replace("parágrafos únicos", "parágrafo único"))
    if not old:
        return []
    after = after[: (_END.search(after.replace(", respectivamente,", " " * 18)) or into).start()]
    new = _places(after) or _places(f"{_LEVEL_WORDS.get(old[0].leaf.level)} {after}")
    if len(new) != len(old):
        return []
    articles = [SpanId()] if old[0].has_article else list(dict.fromkeys(one.article for one in given))
    if len(articles) > 1 and "únicos" not in words:
        return []
    return [
        (SpanId.of(article, former), SpanId.of(article, former.parent, later.keys[-1]))
        for article in articles
        for former, later in zip(old, new, strict=True)
    ]


def _places(words: str) -> list[SpanId]:
    return [SpanId(span) for one in find_provisions(words) for span in expand_range(one.span_id, one.through)]


def _added(words: str, given: list[SpanId]) -> list[SpanId]:
    """The siblings that the block adds: those that the clause names last, or else the outermost."""
    named = _places(words)
    level = named[-1].leaf.level if named and not named[-1].has_article else None
    candidates = [one for one in given if one.leaf.level == level] or given
    first = min(candidates, key=lambda one: len(one.keys))
    return [one for one in candidates if (one.parent, one.leaf.level) == (first.parent, first.leaf.level)]
