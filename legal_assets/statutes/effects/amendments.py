"""The effects of quoted text: each provision that an amending act prints for another act."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.core.effect import Effect, EffectKind
from legal_assets.core.history import Calendar, Timing
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import flatten, fold
from legal_assets.references import find_references
from legal_assets.statutes.effects.wording import bare_text, quoted_place, wording_digest
from legal_assets.statutes.structure.labels import DIVISIONS

_ADDS = re.compile(r"acresc|inclu[ia]|inser[ie]|adicion|aditad")
_REWORDS = re.compile(r"alterac|alterad|modific|nova redacao|redacao,? +(?:e +)?(?:acresc|ficando)")
_EDITS_WORDS = re.compile(r'^(?=.*\b(?:substitu|suprim|exclu[ia])).*\b(?:express(?:ao|oes)|palavras?):? "')
# A § stands when only its caput was vetoed.
_ENACTED = ("in_force", "unknown")
_DOTS = re.compile(r"\.{3}|…")
_LETTERED_ARTICLE = re.compile(r"ART-\d+-[A-Z]")


def amendments(document: Document, timing_at: Callable[[SpanId], Timing]) -> Iterator[Effect]:
    by_id = {chunk.chunk_id: chunk for chunk in document.chunks}
    blocks: dict[str | None, list[Chunk]] = defaultdict(list)
    for chunk in document.chunks:
        # A quotation inside a quotation changes a third act only through the second.
        amends = chunk.structure.rule != "transcription" and chunk.span_id.quotation_depth == 1
        if chunk.origin_reference and (amends or chunk.structure.rule == "annex_of_other_act"):
            blocks[chunk.structure.block].append(chunk)
    for block in blocks.values():
        clause = by_id.get(
            block[0].structure.clause_id or f"{document.info.document_id}#{block[0].span_id.host}"
        )
        yield from _of_block(block, clause.text if clause else "", timing_at)


def changes_of_words(document: Document, calendar: Calendar) -> Iterator[Effect]:
    """ "Substitua-se a expressão ... por ...". It is not applied, and what it names is no longer certain."""
    hosts = {chunk.span_id.host for chunk in document.chunks if chunk.structure.quoted}
    for chunk in document.chunks:
        is_own = chunk.article and not chunk.structure.quoted and chunk.span_id not in hosts
        if (
            is_own
            and ("xpress" in chunk.text or "alavra" in chunk.text)
            and _EDITS_WORDS.search(flatten(chunk.text))
        ):
            timing = calendar.timing_at(chunk.span_id)
            for named in [one for one in find_references(chunk.text) if one.act_id][:1]:
                for place in named.span_ids or [""]:
                    yield Effect("unread", chunk.span_id, named.act_id or "", place or None, *timing)


def _of_block(block: list[Chunk], clause: str, timing_at: Callable[[SpanId], Timing]) -> Iterator[Effect]:
    flat = fold(clause)
    cited = find_references(clause) if not _ADDS.search(flat) else []
    named = {span for reference in cited for span in reference.span_ids}
    articles: dict[SpanId, list[Chunk]] = defaultdict(list)
    for chunk in block:
        articles[SpanId(chunk.origin_provision or "").root].append(chunk)
    kinds = {article: _kind(flat, article, chunks) for article, chunks in articles.items()}
    has_unread = False
    for at, chunk in enumerate(block):
        place, wording = quoted_place(chunk), wording_digest(chunk)
        kind: EffectKind | None = (
            kinds[SpanId(chunk.origin_provision or "").root] if wording and chunk.status in _ENACTED else None
        )
        if chunk.status == "revoked" and not any(note.act for note in chunk.notes):
            kind = "repeals"
        elif chunk.status == "vetoed" and place:
            kind = "vetoes"
        if kind and place is None:
            place = _heading_place(block, at)
            kind = "entitles" if place else None if has_unread else "unread"
            has_unread |= kind == "unread"
        if kind:
            yield Effect(
                kind,
                chunk.span_id.host,
                chunk.origin_reference or "",
                place,
                *timing_at(chunk.span_id),
                quoted_span=chunk.span_id,
                wording=wording,
                named=place in named,
                whole=chunk.device_type == "caput" and _is_printed_whole(block, chunk, flat),
            )


def _is_printed_whole(block: list[Chunk], caput: Chunk, clause: str) -> bool:
    article = [one for one in block if one.span_id.is_within(caput.span_id)]
    is_dotted = any(one.device_type == "omissis" or _DOTS.search(one.text) for one in article)
    lacks_its_list = bare_text(article[-1]).removesuffix("(NR)").rstrip(' "”').endswith(":")
    return not (is_dotted or lacks_its_list or "caput" in clause or _ADDS.search(clause))


def _heading_place(block: list[Chunk], at: int) -> SpanId | None:
    """A heading is placed by the article that it stands above."""
    below = next((one for one in block[at:] if one.origin_provision), None)
    if below is None or block[at].device_type not in DIVISIONS:
        return None
    return SpanId.of(below.place.article, block[at].span_id.base.keys[-1])


def _kind(clause: str, article: str, chunks: list[Chunk]) -> EffectKind:
    if _ADDS.search(clause) and not _REWORDS.search(clause):
        return "inserts"
    # Lei Complementar 95/1998, art. 12: a new article takes a letter, and a changed one ends in "(NR)".
    printed_whole = not any("(NR)" in chunk.text or "...." in chunk.text for chunk in chunks)
    is_new = _LETTERED_ARTICLE.match(article) and printed_whole and "redacao" not in clause
    return "inserts" if is_new else "rewrites"
