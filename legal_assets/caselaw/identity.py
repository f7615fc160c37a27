"""A decision's id, which is the same in whatever file it comes, and its citation."""

from legal_assets.caselaw.names import class_chain, titled
from legal_assets.caselaw.record import Record
from legal_assets.core.text import day, digest
from legal_assets.references.courts import CNJ_DIGITS


def case_key(tribunal: str, classe: str | None, numero: str) -> str:
    """A CNJ number is unique by itself. A higher court numbers each class apart."""
    chain = [] if len(numero) == CNJ_DIGITS else class_chain(classe)
    return "-".join([tribunal, *chain[-12:], numero])


def decision_id(record: Record) -> str:
    """One case has several decisions, so the date is part of the id; failing a date, the text is."""
    date = record.date or record.published
    text = record.ementa or record.full_text or record.decisao
    parts = [case_key(record.tribunal, record.classe, record.numero)]
    parts.append(date.replace("-", "") if date else digest(text, length=8).upper())
    # Each creditor's enforcement of a collective writ runs under the writ's number, with its own registro.
    if record.registro and "Exe" in (record.classe or ""):
        parts.append(record.registro)
    return "-".join(parts)


def case_name(classe: str | None, numero: str, uf: str | None = None) -> str:
    """ "REsp 1.584.465/MG", "Apelação Cível 1036772-52.2018.8.26.0506"."""
    n = numero
    if len(n) == CNJ_DIGITS:
        return f"{classe or 'Processo'} {n[:7]}-{n[7:9]}.{n[9:13]}.{n[13]}.{n[14:16]}.{n[16:]}"
    number = f"{int(n):,}".replace(",", ".") if len(n) <= 8 else n
    return f"{classe or 'Processo'} {number}" + (f"/{uf}" if uf else "")


def citation(record: Record) -> str:
    """Ready to paste, with only what the record states."""
    minister = record.tribunal in ("STJ", "STF", "TST", "TSE", "STM")
    title = "Min. " if minister else ""
    role = "Juiz(a) " if record.form == "sentenca" else f"Rel. {title}"
    parts = [
        record.tribunal,
        case_name(record.classe, record.numero, record.uf),
        record.relator and role + titled(record.relator),
        record.relator_acordao and f"Rel. p/ acórdão {title}{titled(record.relator_acordao)}",
        record.orgao and titled(record.orgao),
        {"monocratica": "decisão monocrática", "sentenca": "sentença"}.get(record.form),
        f"j. {day(record.date)}" if record.date else record.published and f"publ. {day(record.published)}",
    ]
    return ", ".join(part for part in parts if part)
