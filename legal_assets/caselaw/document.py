"""A record, read through: its outcome, grounds and citations, as a document to index."""

import re

from legal_assets.caselaw.analysis import Analysis
from legal_assets.caselaw.cited import read_cited
from legal_assets.caselaw.criteria import read_criteria
from legal_assets.caselaw.dissent import read_dissents
from legal_assets.caselaw.identity import case_key, case_name, citation, decision_id
from legal_assets.caselaw.layout import Layout
from legal_assets.caselaw.outcome import Verdict, read_verdict
from legal_assets.caselaw.passages import cut_passages
from legal_assets.caselaw.record import Record
from legal_assets.core.chunk import Decision
from legal_assets.core.document import Document, DocumentInfo, Finding
from legal_assets.core.located import CharRange
from legal_assets.references import find_references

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
        findings=[Finding("unread", detail) for detail in record.unread],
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
