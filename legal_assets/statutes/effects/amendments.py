"""The effects of quoted text: each provision that an amending act prints for another act."""

import re
from collections import defaultdict
from collections.abc import Iterator

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.core.effect import Effect, EffectKind
from legal_assets.portuguese.folding import fold
from legal_assets.statutes.effects.timing import Timing
from legal_assets.statutes.effects.wording import quoted_place, wording_digest

_ADDS = re.compile(r"acresc|inclu[ia]|inser[ie]|adicion|aditad")
_REWORDS = re.compile(r"alterac|alterad|modific|nova redacao|redacao,? +(?:e +)?(?:acresc|ficando)")
_LETTERED_ARTICLE = re.compile(r"ART-\d+-[A-Z]")


def amendments(document: Document, in_force: Timing) -> Iterator[Effect]:
    by_id = {chunk.chunk_id: chunk for chunk in document.chunks}
    articles: dict[tuple[str | None, str], list[Chunk]] = defaultdict(list)
    for chunk in document.chunks:
        # A quotation inside a quotation changes a third act only through the second.
        amends = chunk.structure.rule != "transcription" and chunk.span_id.quotation_depth == 1
        if amends and chunk.origin_provision:
            articles[chunk.structure.block, chunk.place.root].append(chunk)
    for (_, article), chunks in articles.items():
        host_span = chunks[0].span_id.host
        clause = by_id.get(chunks[0].structure.clause_id or f"{document.info.document_id}#{host_span}")
        kind = _kind(fold(clause.text) if clause else "", article, chunks)
        for chunk in chunks:
            wording = wording_digest(chunk)
            repealed = chunk.status == "revoked" and not any(note.act for note in chunk.notes)
            if chunk.origin_reference and (repealed or (wording and chunk.status == "in_force")):
                yield Effect(
                    "repeals" if repealed else kind,
                    host_span,
                    chunk.origin_reference,
                    quoted_place(chunk),
                    *in_force,
                    quoted_span=chunk.span_id,
                    wording=wording,
                )


def _kind(clause: str, article: str, chunks: list[Chunk]) -> EffectKind:
    if _ADDS.search(clause) and not _REWORDS.search(clause):
        return "inserts"
    # Lei Complementar 95/1998, art. 12: a new article takes a letter, and a changed one ends in "(NR)".
    printed_whole = not any("(NR)" in chunk.text or "...." in chunk.text for chunk in chunks)
    is_new = _LETTERED_ARTICLE.match(article) and printed_whole and "redacao" not in clause
    return "inserts" if is_new else "rewrites"
