"""The classes of case that courts use, by abbreviation and by name."""

import re

from legal_assets.portuguese.folding import flatten

# Each as its court abbreviates it, with the pattern of its name in flattened text. Longer names come first.
_NAMES = {
    "AgInt": "agravos? internos?",
    "AgRg": r"agravos? regimenta(?:l|is)|agr|ag ?\. ?reg|agreg",
    "EDcl": r"embargos (?:de declaracao|declaratorios)|eds?|edecl|emb ?\. ?decl",
    "EAREsp": "embargos de divergencia (?:em|no) agravo em recurso especial",
    "EREsp": "embargos de divergencia (?:em|no) (?:recurso especial|resp)",
    "EDv": "embargos de divergencia",
    "EI": "embargos infringentes(?: e de nulidade)?(?: do julgado)?|einf",
    "AREsp": "agravos? em (?:recurso especial|resp)",
    "ARE": "recurso extraordinario com agravo|agravo em recurso extraordinario",
    "AIRR": "agravo de instrumento em recurso de revista",
    "ARR": "recurso de revista com agravo",
    "AI": r"agravos? de instrumento(?:-c[rv])?|agi|(?<=-)al",  # A scanner reads "AgR-AI" as "AgR-Al".
    "REspe": "recurso especial eleitoral|respel",
    "REsp": r"recursos? especia(?:l|is)(?: repetitivos?)?|resps|r\.esp",
    "RE": r"recursos? extraordinarios?|rext",
    "RR": "recursos? de revista",
    "RHC": "recurso (?:ordinario )?em habeas corpus",
    "RMS": "recurso (?:ordinario )?em mandado de seguranca|roms",
    "RO": "recursos? ordinarios?",
    "RSE": "recurso em sentido estrito|rese",
    "RI": "recurso inominado(?: civel)?",
    "Recurso Eleitoral": "recursos? eleitora(?:l|is)",
    "HC": "habeas(?: |-)corpus(?: criminal)?|hcs",
    "HD": "habeas data",
    "MS": "mandados? de seguranca(?: coletivo)?",
    "MI": "mandados? de injuncao",
    "ADI": "ac(?:ao|oes) diretas?(?: de inconstitucionalidade)?|ad ?ins?|adis",
    "ADC": "acao declaratoria de constitucionalidade",
    "ADO": "acao direta de inconstitucionalidade por omissao",
    "ADPF": "arguicao de descumprimento de preceito fundamental",
    "ACO": "acao civel originaria",
    "AO": "acao originaria",
    "ACP": "acao civil publica",
    "AR": "acao rescisoria",
    "APn": "acao penal",
    "ACr": "apelacao crim(?:inal|e)|apr|apcrim",
    "AC": "apelac(?:ao|oes)(?: cive(?:l|is))?|apc|apl|apciv|apelreex|apo",
    "REO": "(?:remessa|reexame) necessari[ao]",
    "CC": "conflito (?:negativo |positivo )?de competencia|ccs",
    "Rcl": "reclamac(?:ao|oes)(?: constitucional)?",
    "Inq": "inquerito",
    "Pet": "peticao",
    "MC": "medida cautelar",
    "SS": "suspensao de seguranca",
    "SLS": "suspensao de liminar e de sentenca",
    "SEC": "sentenca estrangeira contestada",
    "IRDR": "incidente de resolucao de demandas repetitivas",
    "IAC": "incidente de assuncao de competencia",
    "PUIL": "pedido de uniformizacao de interpretacao de lei",
    "QO": "questao de ordem",
    "TutCautAnt": "tutela cautelar antecedente",
    "TutAntAnt": "tutela antecipada antecedente",
    "RvCr": "revis(?:ao|oes) crimina(?:l|is)",
    "Ext": "extradicao",
    "SL": "suspensao de liminar",
    "STA": "suspensao de tutela antecipada",
    "RCED": "recurso contra (?:a )?expedicao de diploma",
    "AIJE": "acao de investigacao judicial eleitoral",
    "PCA": "procedimento de controle administrativo",
    "Agravo de Petição": "agravos? de peticao",
    "Agravo em Execução": "agravos? (?:em|de) execucao(?: penal)?",
    "Correição Parcial": "correicao parcial",
    "Recurso Criminal": "recurso criminal",
    "Carta Rogatória": "carta rogatoria",
    "Conflito de Jurisdição": "conflito de jurisdicao",
    "Arguição de Inconstitucionalidade": "arguicao de inconstitucionalidade",
    "Pedido de Providências": "pedido de providencias",
    "Prestação de Contas": "prestacao de contas",
    "Representação": "representacao",
    "Ag": "agravos?",
    "Acórdão": "acordaos?(?: tcu| plenario)?",
    "Decisão": "decis(?:ao|oes)(?: tcu| plenaria)?",
    "Processo": "processos?|autos|proc",
}
_ABBREVIATED_ONLY = (
    "AgRE AMS AP EAg EmbExeMS ExeMS ExSusp HDE ImpExe PDist PEDILEF PExt ProAfR RCD RG RRAg "
    "TP TutPrv CauInomCrim IDC IF QC IRR ROAR RODC RXOF ArgInc Cta"
)

# These are never anything else, so they count in lower case and with a number of any length.
UNMISTAKABLE = frozenset("REsp AREsp EREsp EAREsp REspe ADI ADC ADPF HC RHC RMS Rcl IRDR AIRR".split())
_LINKS = {
    **dict.fromkeys("EDcl EREsp EAREsp EDv EI EAg".split(), "nos"),
    **dict.fromkeys("Rcl AR APn Pet MC SS SLS SEC ADI ADC ADPF AC ACO".split(), "na"),
}
_PARTICLES = frozenset("de da do das dos e em no na nos nas".split())

_CODES = [*_NAMES, *_ABBREVIATED_ONLY.split()]
_SPELLED = [(code, re.compile(name.replace(" ", " +").replace(" +?", " ?"))) for code, name in _NAMES.items()]
_ABBREVIATIONS = {code.lower(): code for code in _CODES if code.isascii() and " " not in code}
CLASS = "(?:" + "|".join([*(name.pattern for _, name in _SPELLED), *_ABBREVIATIONS]) + ")(?![a-z])"

_ANY_CLASS = re.compile(rf"\b{CLASS}")


def class_code(written: str) -> str:
    """The abbreviation for what `CLASS` matched."""
    return _ABBREVIATIONS.get(written) or next(
        code for code, name in _SPELLED if name.fullmatch(f"-{written}", 1)
    )


def class_codes(classe: str) -> list[str]:
    """The classes in a chain, however it is spelled, outermost first."""
    codes = map(class_code, _ANY_CLASS.findall(flatten(classe)))
    return [code for code in codes if code != "Processo"]


def class_chain(codes: list[str]) -> str:
    """Outermost first, as the STJ writes it: "EDcl no AgInt nos EREsp"."""
    return " ".join([codes[0], *(f"{_LINKS.get(code, 'no')} {code}" for code in codes[1:])])


def abbreviated(classe: str) -> str:
    """Each class in it as the higher courts abbreviate it. The rest stays as written."""
    for found in reversed(list(_ANY_CLASS.finditer(flatten(classe)))):
        classe = classe[: found.start()] + class_code(found[0]) + classe[found.end() :]
    return " ".join(word.lower() if word.lower() in _PARTICLES else word for word in classe.split())


def class_keys(classe: str | None) -> list[str]:
    """As in an id, whether the case is held or cited: "AgInt nos EDcl no REsp" is AGINT, EDCL, RESP."""
    words = re.findall(r"[a-z]+", flatten(abbreviated(classe or "")))
    return [word.upper() for word in words if word not in _PARTICLES]
