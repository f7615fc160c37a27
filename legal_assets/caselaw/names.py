"""Courts, panels, judges and classes: one spelling to show and one key to match."""

import re

from legal_assets.caselaw.prose import flat
from legal_assets.core.errors import InputError
from legal_assets.core.text import one_line
from legal_assets.references.courts import court_in

_TITLES = re.compile(
    r"^(?:(?:exm[oa]|sra?|dra?|rel(?:ator|atora)?|min(?:istr[oa])?|des(?:a|embargador|embargadora)?|juiza?"
    r"|federal|fed|convocad[oa]|substitut[oa]|de direito|\(a\))(?:[.:ª] ?| |(?=\()))+"
)
_PARTICLES = frozenset({"de", "da", "do", "das", "dos", "e", "em", "no", "na", "nos", "nas"})
_PANEL_CODE = re.compile(r"^(?:[TS]\d|CE) - ")
_ORDINALS = ("primeira", "segunda", "terceira", "quarta", "quinta", "sexta", "setima", "oitava", "nona")
_ROMAN = re.compile(r"[IVX]+")

_CLASSES = {
    "agravo interno": "AgInt",
    "agravo regimental": "AgRg",
    "embargos de declaracao": "EDcl",
    "embargos de divergencia em agravo em recurso especial": "EAREsp",
    "embargos de divergencia em recurso especial": "EREsp",
    "embargos de divergencia em resp": "EREsp",
    "agravo em recurso especial": "AREsp",
    "recurso especial": "REsp",
    "recurso extraordinario": "RE",
    "recurso ordinario em mandado de seguranca": "RMS",
    "recurso em mandado de seguranca": "RMS",
    "recurso ordinario em habeas corpus": "RHC",
    "recurso em habeas corpus": "RHC",
    "habeas corpus": "HC",
    "mandado de seguranca": "MS",
    "acao rescisoria": "AR",
    "conflito de competencia": "CC",
    "reclamacao": "Rcl",
    "pedido de uniformizacao de interpretacao de lei": "PUIL",
}
_SPELLED_CLASS = re.compile("|".join(_CLASSES))
_ABBREVIATIONS = {short.lower(): short for short in _CLASSES.values()}
_ONLY_A_BRANCH = re.compile(r"tribunal de justica|(?:tribunal regional|justica) (?:do )?\w+")


def judge_name(written: str) -> str | None:
    """ "Ministra NANCY ANDRIGHI (1118)" is NANCY ANDRIGHI."""
    written = one_line(written)
    titles = _TITLES.match(flat(written))
    return written[titles.end() if titles else 0 :].partition("(")[0].strip(" ,.-") or None


def judge_key(written: str) -> str:
    return " ".join(w for w in re.findall(r"[a-z]+", flat(judge_name(written) or "")) if w not in _PARTICLES)


def panel_name(written: str) -> str | None:
    return _PANEL_CODE.sub("", one_line(written)).replace("SECAO", "SEÇÃO") or None


def panel_key(written: str) -> str:
    """ "3a Turma", "3ª T.", "T3" and "TERCEIRA TURMA" are all "3 turma"."""
    key = re.sub(r"(?<=\d)\.?[aoªº°](?![a-z])", " ", flat(panel_name(written) or ""))
    key = re.sub(r"^([ts]) ?(\d)$", r"\2 \1", key)
    spelled = {"t": "turma", "s": "secao", "ce": "corte especial"}
    words = (w for w in re.findall(r"[a-z]+|\d+", key) if w not in _PARTICLES and w != "stj")
    return " ".join(str(_ORDINALS.index(w) + 1) if w in _ORDINALS else spelled.get(w, w) for w in words)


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
    if tribunal not in ("STJ", "STF"):
        return (written if len(written) <= 5 else titled(written.partition(" - ")[0])) or None
    for spelled in reversed(list(_SPELLED_CLASS.finditer(flat(written)))):
        written = written[: spelled.start()] + _CLASSES[spelled[0]] + written[spelled.end() :]
    words = ((word, word.lower()) for word in written.split())
    return " ".join(low if low in _PARTICLES else _ABBREVIATIONS.get(low, w) for w, low in words) or None


def class_chain(classe: str | None) -> list[str]:
    """Outermost first, in capitals: "AgInt nos EDcl no REsp" is AGINT, EDCL, RESP."""
    return [word.upper() for word in re.findall(r"[a-z]+", flat(classe or "")) if word not in _PARTICLES]


def court_name(written: str) -> str | None:
    """The acronym. None for a name in full that is not known."""
    acronym = re.sub(r"[./-]", "", flat(written).strip()).upper()
    return court_in(written) or (acronym if re.fullmatch(r"[A-Z][A-Z\d]{1,9}", acronym) else None)


def settle_court(stated: str, *evidence: str | None) -> str:
    """The court that a record states, or else the first that its evidence gives. Raises InputError."""
    if court := court_name(stated):
        return court
    # "Tribunal de Justiça" leaves only the state to be told. Any other name is of a court not known here.
    if stated and not _ONLY_A_BRANCH.fullmatch(flat(one_line(stated))):
        raise InputError(f"its court, {stated[:80]!r}, is unknown: write the acronym in its place")
    if court := next((one for one in evidence if one and (not stated or one.startswith(("TJ", "TR")))), None):
        return court
    raise InputError("its court is unknown: give it a `tribunal` field, or set caselaw.default_tribunal")


def court_level(tribunal: str, form: str) -> int:
    """0 for a trial judge, 1 for a court of appeal, 2 for a superior court, 3 for the STF."""
    if form == "sentenca":
        return 0
    return 3 if tribunal == "STF" else 2 if tribunal in ("STJ", "TST", "TSE", "STM", "TNU") else 1
