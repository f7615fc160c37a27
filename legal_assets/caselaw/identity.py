"""Which decision it is: its court, panel, judge and class, its id, and its citation."""

import re

from legal_assets.caselaw.record import Record
from legal_assets.core.errors import InputError
from legal_assets.core.text import digest, one_line
from legal_assets.portuguese.dates import day
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import ORDINALS, dotted
from legal_assets.references.case_classes import abbreviated, class_keys
from legal_assets.references.courts import CNJ_DIGITS, court_in, court_named
from legal_assets.references.precedents import statement_keys

_TITLES = re.compile(
    r"^(?:(?:exm[oa]|sra?|dra?|rel(?:ator|atora)?|min(?:istr[oa])?|des(?:a|embargador|embargadora)?|juiza?"
    r"|federal|fed|convocad[oa]|substitut[oa]|de direito|\(a\))(?:[.:ª] ?| |(?=\()))+"
)
_PARTICLES = frozenset({"de", "da", "do", "das", "dos", "e", "em", "no", "na", "nos", "nas"})
_PANEL_CODE = re.compile(r"^(?:[TS]\d|CE) - ")
_ROMAN = re.compile(r"[IVX]+")

_ONLY_A_BRANCH = re.compile(r"tribunal de justica|(?:tribunal regional|justica) (?:do )?\w+")


def judge_name(written: str) -> str | None:
    """ "Ministra NANCY ANDRIGHI (1118)" is NANCY ANDRIGHI."""
    written = one_line(written)
    titles = _TITLES.match(flatten(written))
    return written[titles.end() if titles else 0 :].partition("(")[0].strip(" ,.-") or None


def judge_key(written: str) -> str:
    return " ".join(
        w for w in re.findall(r"[a-z]+", flatten(judge_name(written) or "")) if w not in _PARTICLES
    )


def panel_name(written: str) -> str | None:
    return _PANEL_CODE.sub("", one_line(written)).replace("SECAO", "SEÇÃO") or None


def panel_key(written: str) -> str:
    """ "3a Turma", "3ª T.", "T3" and "TERCEIRA TURMA" are all "3 turma"."""
    key = re.sub(r"(?<=\d)\.?[aoªº°](?![a-z])", " ", flatten(panel_name(written) or ""))
    key = re.sub(r"^([ts]) ?(\d)$", r"\2 \1", key)
    spelled = {"t": "turma", "s": "secao", "ce": "corte especial"}
    words = (w for w in re.findall(r"[a-z]+|\d+", key) if w not in _PARTICLES and w != "stj")
    return " ".join(str(ORDINALS.get(w) or spelled.get(w, w)) for w in words)


def titled(name: str) -> str:
    """Capitals become the usual spelling of a name. Mixed case is left as written."""
    if not name.replace("ª", "").replace("º", "").isupper():
        return name
    return " ".join(
        word if _ROMAN.fullmatch(word) else word.lower() if word.lower() in _PARTICLES else word.capitalize()
        for word in name.split()
    )


def short_class(written: str, tribunal: str) -> str | None:
    """As the higher courts abbreviate it. Other courts' classes stay spelled out, as they are cited."""
    written = one_line(written)
    if court_named(tribunal).has_ministers:
        return abbreviated(written) or None
    return (written if len(written) <= 5 else titled(written.partition(" - ")[0])) or None


def court_name(written: str) -> str | None:
    """The acronym. None for a name in full that is not known."""
    acronym = re.sub(r"[./-]", "", flatten(written).strip()).upper()
    return court_in(written) or (acronym if re.fullmatch(r"[A-Z][A-Z\d]{1,9}", acronym) else None)


def settle_court(stated: str, *evidence: str | None) -> str:
    """The court that a record states, or else the first that its evidence gives. Raises InputError."""
    if court := court_name(stated):
        return court
    # "Tribunal de Justiça" leaves only the state to be told. Any other name is of a court not known here.
    if stated and not _ONLY_A_BRANCH.fullmatch(flatten(one_line(stated))):
        raise InputError(f"its court, {stated[:80]!r}, is unknown: write the acronym in its place")
    if court := next((one for one in evidence if one and (not stated or one.startswith(("TJ", "TR")))), None):
        return court
    raise InputError("its court is unknown: give it a `tribunal` field, or set caselaw.default_tribunal")


def case_key(tribunal: str, classe: str | None, numero: str) -> str:
    """A CNJ number is unique by itself. A higher court numbers each class apart."""
    chain = [] if len(numero) == CNJ_DIGITS else class_keys(classe)
    return "-".join([tribunal, *chain[-12:], numero])


def statement_key(tribunal: str, classe: str, numero: str, section: str | None = None) -> str:
    return "-".join([tribunal, *statement_keys(classe, section), numero])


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
    number = dotted(n) if len(n) <= 8 else n
    return f"{classe or 'Processo'} {number}" + (f"/{uf}" if uf else "")


def citation(record: Record) -> str:
    """Ready to paste, with only what the record states."""
    title = "Min. " if court_named(record.tribunal).has_ministers else ""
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
