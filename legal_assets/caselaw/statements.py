"""Súmulas, OJs, temas and Jurisprudência em Teses: a court's statements of settled law."""

import re
from dataclasses import dataclass, field, replace

from legal_assets.caselaw.cited import read_cited
from legal_assets.caselaw.criteria import thesis_criterion
from legal_assets.caselaw.document import cut_passages
from legal_assets.caselaw.formats.exports import Row
from legal_assets.caselaw.formats.fields import as_text, court_of_columns, plain_name
from legal_assets.caselaw.identity import panel_name, settle_court, statement_key
from legal_assets.caselaw.layout import Layout
from legal_assets.caselaw.points import statement_points
from legal_assets.caselaw.record import Analysis, Form, Record
from legal_assets.core.chunk import Decision, Status
from legal_assets.core.document import Document, DocumentInfo
from legal_assets.core.errors import InputError
from legal_assets.core.text import one_line
from legal_assets.portuguese.dates import date_in
from legal_assets.portuguese.folding import flatten
from legal_assets.references import find_references
from legal_assets.references.precedents import OJ, PRECEDENTE_NORMATIVO, section_in

_PANELS = {"S1": "PRIMEIRA SEÇÃO", "S2": "SEGUNDA SEÇÃO", "S3": "TERCEIRA SEÇÃO", "CE": "CORTE ESPECIAL"}
_CLASSES = {"vinculante": "Súmula Vinculante", "orientac": OJ, "normativo": PRECEDENTE_NORMATIVO}
_VOID = re.compile(r"(?:cancelad|revogad|superad)[ao]\b")
_VOID_NOTE = re.compile(rf"\(({_VOID.pattern})[^()]*\)[ .]*$")
_SUSPENDED = re.compile(r"sobrestad|possivel revisao")
_COLUMNS = frozenset({"tribunal", "tipo", "secao", "numero", "enunciado", "tema", "orgao", "data"})
_PROSE = frozenset({"enunciado", "tema", "titulo", "descricao", "tese", "observacao"})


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
    section: str | None = None
    cancelled_items: tuple[str, ...] = ()
    warnings: list[str] = field(default_factory=list)


def is_statement(row: Row) -> bool:
    row = _respelled(row)
    return (
        ("enunciado" in row and ("numero" in row or "tese_numero" in row))
        or "questaoSubmetidaAJulgamento" in row
        or {"numero", "repercussao", "tese"} <= row.keys()
    )


def statement_document(row: Row, default_tribunal: str | None) -> Document | None:
    """None for a row that only tracks a proceeding. Raises InputError."""
    row = _respelled(row)
    cells = {name: one_line(as_text(value)) for name, value in row.items()}
    readers = {"questaoSubmetidaAJulgamento": _repetitive, "tese_numero": _tese, "enunciado": _sumula}
    statement = next((read for column, read in readers.items() if column in row), _general)(cells)
    if statement is None:
        return None
    if not statement.text:
        raise InputError("has no text")
    # Only the STF has repercussão geral and súmulas vinculantes.
    implied = "STF" if "repercussao" in row or statement.classe == _CLASSES["vinculante"] else None
    tribunal = settle_court(cells.get("tribunal", ""), implied, default_tribunal, court_of_columns(row))
    return _document(statement, tribunal)


def _respelled(row: Row) -> Row:
    """A spreadsheet's "Número" or "Seção" is the column that the catalogues call `numero` or `secao`."""
    return {plain if (plain := plain_name(name)) in _COLUMNS else name: value for name, value in row.items()}


def _sumula(cells: dict[str, str]) -> _Statement:
    numero, kind = _number(cells, "numero"), flatten(cells.get("tipo", ""))
    classe = next((name for word, name in _CLASSES.items() if word in kind), "Súmula")
    section = section_in(cells.get("secao", "")) if classe == OJ else None
    of_section = f" {'do' if section.startswith('Tribunal') else 'da'} {section}" if section else ""
    statement = _Statement(
        *("sumula", classe, numero, f"{classe} {numero}{of_section}", cells["enunciado"]),
        subject=cells.get("tema", ""),
        orgao=cells.get("orgao", ""),
        date=cells.get("data", ""),
        section=section,
    )
    return _as_marked(statement, cells)


def _as_marked(statement: _Statement, cells: dict[str, str]) -> _Statement:
    """A catalogue's own mark can be stale, so a cancellation in any column, or closing the text, prevails."""
    marks = [value for name, value in cells.items() if name not in _PROSE and _VOID.match(flatten(value))]
    marks += _VOID_NOTE.findall(flatten(statement.text))
    if whole := [mark for mark in marks if not re.search(r"em parte|parcial", flatten(mark))]:
        word = flatten(whole[0]).split()[0].strip(".,:")
        return replace(statement, status="revoked", warnings=[f"{statement.classe} {word}."])
    if not marks:
        return statement
    items = tuple(re.findall(r"\b[IVX]+\b", marks[0]))
    which = f": {'itens' if items[1:] else 'item'} {', '.join(items)}" if items else ""
    warnings = [f"{statement.classe} cancelada em parte{which}."]
    return replace(statement, settled=bool(items), cancelled_items=items, warnings=warnings)


def _tese(cells: dict[str, str]) -> _Statement:
    edition, number = _number(cells, "edicao"), _number(cells, "tese_numero")
    name = f"Jurisprudência em Teses, edição {edition}, tese {number}"
    subject, date = cells.get("edicao_titulo", ""), cells.get("data_publicacao", "")
    return _Statement(
        "tese", "Tese", f"{edition}-{number}", name, cells.get("enunciado", ""), subject, date=date
    )


def _repetitive(cells: dict[str, str]) -> _Statement | None:
    """A precedente qualificado of the STJ."""
    classe, thesis = cells.get("tipoPrecedente") or "Tema", cells.get("teseFirmada", "")
    # A controvérsia is only a candidate for a tema, and repeats its question.
    if classe != "Tema" and not thesis:
        return None
    numero, question = _number(cells, "numeroPrecedente"), cells["questaoSubmetidaAJulgamento"]
    tema = _tema(classe, numero, question, thesis, cells.get("situacao", ""))
    orgao = _PANELS.get(cells.get("orgaoJulgador", ""), "")
    return replace(tema, orgao=orgao, date=cells.get("dataJulgamento", ""))


def _general(cells: dict[str, str]) -> _Statement:
    """A tema of the STF. Its `dataJulgamento` dates the admission, and not the thesis."""
    question = cells.get("titulo") or cells.get("descricao", "")
    tema = _tema("Tema", _number(cells, "numero"), question, cells["tese"], cells.get("situacao", ""))
    tema = replace(tema, date=cells.get("dataTese", ""))
    if flatten(cells["repercussao"]).startswith("nao"):
        refused = "Sem repercussão geral: o STF não julgou o mérito."
        return replace(tema, settled=False, warnings=[*tema.warnings, refused])
    return tema


def _tema(classe: str, numero: str, question: str, thesis: str, situation: str) -> _Statement:
    plain = flatten(situation)
    is_open = not thesis or bool(_SUSPENDED.search(plain))
    return _Statement(
        *("tema", classe, numero, f"{classe} {numero}"),
        text=thesis or (question and f"Questão submetida a julgamento, sem tese firmada: {question}"),
        subject=question[:200] if thesis else "",
        status="revoked" if _VOID.match(plain) else "unknown" if is_open else "in_force",
        warnings=[f"Situação: {situation}."] if situation and not plain.startswith("transito") else [],
    )


def _number(cells: dict[str, str], name: str) -> str:
    written = cells.get(name, "").removesuffix(".0").replace(".", "")
    if not (written.isascii() and written.isdecimal() and len(written) < 9):
        raise InputError(f"has no valid {name}")
    return str(int(written))


def _document(statement: _Statement, tribunal: str) -> Document:
    date = date_in(statement.date)
    layout = Layout(Record(tribunal, statement.numero, statement.form, tese=statement.text))
    references = find_references(layout.text, year=int(date[:4]) if date else None)
    provisions, precedents = read_cited(layout, references, tribunal)
    holds = statement.settled and statement.status == "in_force"
    points = statement_points(layout.text) if holds else []
    key = statement_key(tribunal, statement.classe, statement.numero, statement.section)
    analysis = Analysis(
        form=statement.form,
        case_key=key,
        processo=statement.name,
        ementa=(0, len(layout.text)),
        criteria=[
            thesis_criterion(layout.text, span, span)
            for span, label in points
            if label not in statement.cancelled_items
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
