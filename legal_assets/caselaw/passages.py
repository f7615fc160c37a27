"""Cutting a decision into the passages that are indexed. A sentence is never split between two."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from legal_assets.caselaw.layout import Layout, Sentence
from legal_assets.core.chunk import Chunk, Decision
from legal_assets.core.located import CharRange, Region
from legal_assets.references import Reference

_LONGEST_PASSAGE = 1500
_SHORTEST_PASSAGE = 700
_SECTION_NAMES = {
    "ementa": "Ementa",
    "acordao": "Acórdão",
    "tese": "Tese jurídica",
    "inteiro_teor": "Inteiro teor",
    "legislacao": "Referência legislativa",
    "precedentes": "Jurisprudência citada",
}
QUOTES_OTHERS = "contém transcrição de outro julgado ou peça"


def cut_passages(
    layout: Layout,
    document_id: str,
    decision: Decision,
    context: str,
    references: list[Reference],
    regions: list[tuple[CharRange, Region]],
) -> list[Chunk]:
    chunks = []
    counts: Counter[str] = Counter()
    for passage in _group(layout.sentences):
        start, end, section = passage[0].start, passage[-1].end, passage[0].section
        counts[section] += 1
        acts = (reference.act_id for reference in references if start <= reference.start < end)
        chunks.append(
            Chunk(
                document_id,
                f"{section.upper().replace('_', '-')}-{counts[section]}",
                layout.text[start:end],
                start,
                end,
                device_type=section,
                context=context,
                section=_SECTION_NAMES[section],
                mentions=list(dict.fromkeys(act for act in acts if act)),
                regions=_by_page(
                    [region for (first, last), region in regions if first < end and last > start]
                ),
                flags=[QUOTES_OTHERS] if any(sentence.role == "quoted" for sentence in passage) else [],
                decision=decision,
            )
        )
    return chunks


def _group(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """Where it can, a passage ends where a quotation begins or ends, so that few mix two voices."""
    passage: list[Sentence] = []
    for sentence in sentences:
        if passage and (
            sentence.section != passage[0].section
            or sentence.end - passage[0].start > _LONGEST_PASSAGE
            or (
                passage[-1].end - passage[0].start >= _SHORTEST_PASSAGE
                and (sentence.role == "quoted") != (passage[-1].role == "quoted")
            )
        ):
            yield passage
            passage = []
        passage.append(sentence)
    if passage:
        yield passage


def _by_page(regions: list[Region]) -> list[Region]:
    merged = []
    for (page, size), lines in groupby(regions, key=lambda region: (region.page, region.page_size)):
        left, top, right, bottom = zip(*(line.bbox for line in lines), strict=True)
        merged.append(Region(page, (min(left), min(top), max(right), max(bottom)), size))
    return merged
