"""A record, read through: its outcome, grounds and citations, cut into the passages that are indexed."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from legal_assets.caselaw.cited import read_cited
from legal_assets.caselaw.criteria import read_criteria
from legal_assets.caselaw.identity import case_key, case_name, citation, decision_id, judge_key, judge_name
from legal_assets.caselaw.layout import Layout, Sentence
from legal_assets.caselaw.outcome import Verdict, read_verdict
from legal_assets.caselaw.record import Analysis, Dissent, Record
from legal_assets.core.chunk import Chunk, Decision
from legal_assets.core.document import Document, DocumentInfo, Finding
from legal_assets.core.ids import SpanId
from legal_assets.core.located import CharRange, Region
from legal_assets.references import Reference, find_references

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
                SpanId(f"{section.upper().replace('_', '-')}-{counts[section]}"),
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


_TITLE = (
    r"(?:[oa]s? )?(?:(?:exm|sr|sra|senhor)[a-z]{0,2}\.? ){0,2}"
    r"(?:ministr[oa]s?|desembargador\w*(?: federa\w+)?|des\.) "
)
_OUTVOTED = re.compile(rf"\bvencid[oa]s?,? (?:em parte,? |parcialmente,? )?(?={_TITLE})")
_NEXT_NAME = re.compile(rf"(?: ?\([^()]{{0,60}}\))?(?:, | e )?(?:{_TITLE})?")
_NAME = re.compile(r"[A-ZÀ-Ý][\w'-]+(?: (?:d[aeo]s? )?(?!(?:E|QUE|NOS?|VOTARAM)\b)[A-ZÀ-Ý][\w'-]+){0,5}")
# In an acórdão typed in capitals, case does not tell a name from the words after it.
_NOT_A_NAME = re.compile(
    r"(?:que|nos?|na|em|os|as|dar|negar|conhec|conced|deneg|julg|rejeit|acolh|vot|lavr|quanto)(?:\b"
    r"|[aeo][rmu])"
)


def read_dissents(layout: Layout, relator: str | None) -> list[Dissent]:
    found: dict[str, Dissent] = {}
    for sentence in layout.having("ruling"):
        for outvoted in _OUTVOTED.finditer(layout.plain, sentence.start, sentence.end):
            position = outvoted.end()
            while (gap := _NEXT_NAME.match(layout.plain, position, sentence.end)) and gap[0]:
                name = _NAME.match(layout.text, gap.end(), sentence.end)
                if not name or _NOT_A_NAME.match(layout.plain, name.start()):
                    break
                position = name.end()
                judge = relator if name[0].lower() in ("relator", "relatora") else judge_name(name[0])
                if judge and " " in judge:
                    found.setdefault(judge_key(judge), Dissent(judge=judge, proof=sentence.span))
    return list(found.values())


_TELLS_FACTS = re.compile(
    r"\b(?:ajuiz|impetr|propos|alega|narra|relata|na origem|condenad[oa]|denunciad[oa]|pres[oa] em"
    r"|fato relevante"
    r"|incontroverso|acao de|objetivando|tendo em vista)"
)
_MOST_FACTS = 3
_SHORTEST_FACT = 80
_LONGEST_SUBJECT = 110


def decision_document(record: Record) -> Document:
    layout = Layout(record)
    verdict = read_verdict(record, layout)
    day = record.date or record.published
    # The year settles which Código de Processo Civil "CPC" means.
    references = find_references(layout.text, year=int(day[:4]) if day else None)
    provisions, precedents = read_cited(layout, references, record.tribunal)
    key = case_key(record.tribunal, record.classe, record.numero)
    ementa = layout.ementa
    analysis = Analysis(
        form=record.form,
        case_key=key,
        processo=case_name(record.classe, record.numero, record.uf),
        author=record.relator_acordao or record.relator,
        published=record.published,
        quoted_in=record.quoted_in,
        ementa=(ementa[0].start, ementa[-1].end) if ementa else None,
        opening=next((s.start for s in layout.sentences if s.role != "caption"), 0),
        ruling=verdict.proof,
        facts=_facts(layout),
        criteria=read_criteria(layout),
        provisions=provisions,
        precedents=[cited for cited in precedents if cited.target != key],
        dissents=read_dissents(layout, record.relator),
        warnings=_warnings(record, verdict),
    )
    info = DocumentInfo(
        decision_id(record),
        "decision",
        citation(record),
        date=day,
        edition="fragment" if record.second_hand else "original",
        findings=[Finding("unread", detail) for detail in record.unread]
        + [Finding("skipped", detail) for detail in record.skipped],
        details=analysis.model_dump(mode="json", exclude_defaults=True),
    )
    decision = Decision(
        *(
            record.tribunal,
            record.classe,
            record.numero,
            record.uf,
            record.orgao,
            record.relator,
            record.date,
        ),
        *(verdict.outcome, verdict.merits, verdict.winner, record.second_hand),
    )
    context = f"{record.tribunal}, {analysis.processo}. {_subject(analysis)}".strip()
    chunks = cut_passages(layout, info.document_id, decision, context, references, record.regions)
    return Document(info, layout.text, chunks)


def _facts(layout: Layout) -> list[CharRange]:
    """The sentences in which the decision tells what happened."""
    told = layout.having("report") or layout.having("reasoning")[:_MOST_FACTS]
    facts = [s for s in told if len(s.plain) >= _SHORTEST_FACT and _TELLS_FACTS.search(s.plain)]
    return [layout.quote(sentence) for sentence in facts[:_MOST_FACTS]]


def _subject(analysis: Analysis) -> str:
    """The first header phrases, which tell a later passage what it is about."""
    subject = ""
    for label in dict.fromkeys(one.label for one in analysis.criteria if one.kind == "header"):
        if len(subject) + len(label) <= _LONGEST_SUBJECT:
            subject += f"{label}. "
    return subject


def _warnings(record: Record, verdict: Verdict) -> list[str]:
    source = f" em {record.quoted_in}" if record.quoted_in else " em outra decisão"
    warnings = [
        (
            record.second_hand,
            f"Ementa de segunda mão, transcrita{source}: confira no tribunal antes de citar.",
        ),
        (record.abridged, "A transcrição tem cortes."),
        (verdict.conflicting, "A ementa e o acórdão indicam resultados diferentes; foi seguido o acórdão."),
    ]
    return [warning for applies, warning in warnings if applies]
