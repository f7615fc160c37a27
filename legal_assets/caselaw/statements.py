"""Súmulas, temas and Jurisprudência em Teses: a court's statements of settled law."""

from dataclasses import dataclass, field

from legal_assets.caselaw.cited import read_cited
from legal_assets.caselaw.criteria import thesis_criterion
from legal_assets.caselaw.document import cut_passages
from legal_assets.caselaw.formats.exports import Row
from legal_assets.caselaw.formats.fields import as_text, court_of_columns
from legal_assets.caselaw.identity import case_key, panel_name, settle_court
from legal_assets.caselaw.layout import Layout
from legal_assets.caselaw.record import Analysis, Form, Record
from legal_assets.core.chunk import Decision, Status
from legal_assets.core.document import Document, DocumentInfo
from legal_assets.core.errors import InputError
from legal_assets.core.text import one_line
from legal_assets.portuguese.dates import date_in
from legal_assets.portuguese.folding import flatten
from legal_assets.references import find_references

_PANELS = {"S1": "PRIMEIRA SEÇÃO", "S2": "SEGUNDA SEÇÃO", "S3": "TERCEIRA SEÇÃO", "CE": "CORTE ESPECIAL"}
_SHORTEST_THESIS = 30


@dataclass(frozen=True, slots=True)
class _Statement:
    form: Form
    classe: str
    numero: str
    name: str
    text: str
    subject: str = ""
    orgao: str = ""
    date: str = ""
    status: Status = "in_force"
    # False for a question that is still open, whose text states no law.
    settled: bool = True
    warnings: list[str] = field(default_factory=list)


def is_statement(row: Row) -> bool:
    return (
        "enunciado" in row and ("numero" in row or "tese_numero" in row)
    ) or "questaoSubmetidaAJulgamento" in row


def statement_document(row: Row, default_tribunal: str | None) -> Document | None:
    """None for a row that only tracks a proceeding. Raises InputError."""
    cells = {name: one_line(as_text(value)) for name, value in row.items()}
    read = _tema if "questaoSubmetidaAJulgamento" in row else _tese if "tese_numero" in row else _sumula
    statement = read(cells)
    if statement is None:
        return None
    if not statement.text:
        raise InputError("has no text")
    tribunal = settle_court(cells.get("tribunal", ""), default_tribunal, court_of_columns(row))
    return _document(statement, tribunal)


def _sumula(cells: dict[str, str]) -> _Statement:
    numero = _number(cells, "numero")
    cancelled = flatten(cells.get("status", "")).startswith(("cancel", "revog"))
    # The STF numbers its binding súmulas apart from the others.
    classe = "Súmula Vinculante" if "vinculante" in flatten(cells.get("tipo", "")) else "Súmula"
    return _Statement(
        *("sumula", classe, numero, f"{classe} {numero}", cells["enunciado"], cells.get("tema", "")),
        orgao=cells.get("orgao", ""),
        date=cells.get("data", ""),
        status="revoked" if cancelled else "in_force",
        warnings=["Súmula cancelada."] if cancelled else [],
    )


def _tese(cells: dict[str, str]) -> _Statement:
    edition, number = _number(cells, "edicao"), _number(cells, "tese_numero")
    name = f"Jurisprudência em Teses, edição {edition}, tese {number}"
    subject, date = cells.get("edicao_titulo", ""), cells.get("data_publicacao", "")
    return _Statement(
        "tese", "Tese", f"{edition}-{number}", name, cells.get("enunciado", ""), subject, date=date
    )


def _tema(cells: dict[str, str]) -> _Statement | None:
    classe, thesis = cells.get("tipoPrecedente") or "Tema", cells.get("teseFirmada", "")
    # A controvérsia is only a candidate for a tema, and repeats its question.
    if classe != "Tema" and not thesis:
        return None
    numero, situation = _number(cells, "numeroPrecedente"), cells.get("situacao", "")
    cancelled = flatten(situation).startswith("cancel")
    question = cells["questaoSubmetidaAJulgamento"]
    return _Statement(
        *("tema", classe, numero, f"{classe} {numero}"),
        text=thesis or (question and f"Questão submetida a julgamento, sem tese firmada: {question}"),
        subject=question[:200] if thesis else "",
        orgao=_PANELS.get(cells.get("orgaoJulgador", ""), ""),
        date=cells.get("dataJulgamento", ""),
        status="revoked" if cancelled else "in_force" if thesis else "unknown",
        settled=bool(thesis),
        warnings=[f"Situação: {situation}."]
        if situation and not flatten(situation).startswith("transito")
        else [],
    )


def _number(cells: dict[str, str], name: str) -> str:
    written = cells.get(name, "").replace(".", "")
    if not (written.isascii() and written.isdecimal() and len(written) < 9):
        raise InputError(f"has no valid {name}")
    return str(int(written))


def _document(statement: _Statement, tribunal: str) -> Document:
    date = date_in(statement.date)
    layout = Layout(Record(tribunal, statement.numero, statement.form, tese=statement.text))
    references = find_references(layout.text, year=int(date[:4]) if date else None)
    provisions, precedents = read_cited(layout, references, tribunal)
    spans = [
        layout.quote(s) for s in layout.sentences if len(s.plain) >= _SHORTEST_THESIS and s.plain[0] != "("
    ]
    holds = statement.settled and statement.status == "in_force"
    key = case_key(tribunal, statement.classe, statement.numero)
    analysis = Analysis(
        form=statement.form,
        case_key=key,
        processo=statement.name,
        ementa=(0, len(layout.text)),
        criteria=[
            thesis_criterion(layout.text, span, span)
            for span in spans
            if holds and layout.text[span[1] - 1] != ":"
        ],
        provisions=provisions,
        precedents=[cited for cited in precedents if cited.target != key],
        warnings=statement.warnings,
    )
    title = f"{tribunal}, {statement.name}"
    info = DocumentInfo(
        key, "decision", title, date=date, details=analysis.model_dump(mode="json", exclude_defaults=True)
    )
    # A tese has no number by which it is cited as a case.
    numero = None if statement.form == "tese" else statement.numero
    decision = Decision(tribunal, statement.classe, numero, orgao=panel_name(statement.orgao), date=date)
    chunks = cut_passages(layout, key, decision, f"{title}. {statement.subject}".strip(), references, [])
    for chunk in chunks:
        chunk.status, chunk.section = statement.status, statement.classe
    return Document(info, layout.text, chunks)
