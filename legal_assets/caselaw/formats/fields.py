"""A row of any source, under whatever names it uses, as a `Record`."""

import re
from functools import lru_cache

from legal_assets.caselaw.formats.caption import read_caption
from legal_assets.caselaw.formats.exports import Row
from legal_assets.caselaw.identity import (
    judge_key,
    judge_name,
    panel_name,
    settle_court,
    short_class,
)
from legal_assets.caselaw.record import Form, Record
from legal_assets.core.errors import InputError
from legal_assets.core.text import one_line
from legal_assets.portuguese.dates import date_in
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.sentences import unwrap
from legal_assets.readers.encoding import repair
from legal_assets.references.case_classes import class_codes
from legal_assets.references.courts import (
    CNJ_DIGITS,
    COURT_OF_CLASS,
    COURTS,
    court_in,
    court_named,
    court_of_number,
)
from legal_assets.references.ids import CONNECTIVES
from legal_assets.references.patterns import UFS
from legal_assets.settings.ingesting import CaselawSettings, RecordField

# Compared without case, accents or punctuation. Where a row has several, the earliest here wins.
_NAMES: dict[RecordField, str] = {
    "tribunal": "tribunal siglaTribunal court",
    "classe": "siglaClasse classeRegimento classe descricaoClasse classeProcessual classeJudicial",
    "numero": "numeroProcesso numero processo process_number numeroCnj numeroUnico numeroAutos",
    "registro": "numeroRegistro registro",
    "uf": "uf",
    "orgao": "nomeOrgaoJulgador orgaoJulgador orgaoJudicante orgao turma camara colegiado",
    "relator": "ministroRelator relator relatora Relator/Relatora judge_relator magistrado juiz nomeRelator",
    "relator_acordao": "relatorAcordao",
    "date": "dataDecisao dataJulgamento date julgadoEm dataSessao dataSessaoJulgamento dataAcordao "
    "dataSentenca julgamento decididoEm decision_date judgment_date data",
    "published": "dataPublicacao publish_date publication_date published publicadoEm publicacao "
    "dataDje dataDisponibilizacao",
    "form": "tipoDeDecisao document_type decision_type form",
    "ementa": "ementa ementa_text",
    "decisao": "decisao acordao dispositivo",
    "full_text": "inteiroTeor full_text text",
    "tese": "teseJuridica tese",
    "legislation": "referenciasLegislativas refleg legislation",
    "precedents": "jurisprudenciaCitada precedents",
    "second_hand": "secondHand",
    "quoted_in": "quotedIn",
    "abridged": "abridged",
}
_ABBREVIATIONS = {
    **dict.fromkeys(("n", "no", "nr", "nro", "num"), "numero"),
    **dict.fromkeys(("pub", "publ", "public"), "publicacao"),
    **{"dt": "data", "dat": "data", "julg": "julgamento", "proc": "processo", "rel": "relator"},
}
_CNJ = re.compile(r"(?<!\d)(\d{1,7})-?(\d\d)\.?(\d{4})\.?(\d)\.?(\d\d)\.?(\d{4})(?!\d)")
_CLASS_AND_NUMBER = re.compile(
    r"(?P<classe>\D{0,200}?)(?: ?[nN][º°.]+)? ?(?P<numero>\d[\d.-]{0,30})(?: ?[/-] ?(?P<uf>[A-Z]{2})\b)?"
)
_OPENS_WITH_CAPTION = re.compile(r"[^.]{0,300}? N[º°] ?\d|PODER JUDICI")
_BESIDE_CLASS = re.compile(r"^(?:TST|TSE|STM|STJ|STF|T[JR]\w{1,3})[ -]+|(?: [nN][º°.]+)?[ -]*$")
_MINISTER = re.compile(r"(?:exm\w+\.? |sra?\.? |rel\w*\.? )*min(?:istr[oa])?\b")
_THOUSANDS = re.compile(r"(?<=\d)[,\s](?=\d{3}\b)")
_MARKUP = re.compile(r"</?(?:br|p|b|i|em|strong|span|mark)\b[^<>]{0,80}>|&nbsp;")
_PLACEHOLDERS = frozenset({"", "nan", "null", "none", "n/a", "-"})
_LONGEST_NAME = 200
_STJ_REGISTRO = re.compile(r"(?:19|20)\d\d/?\d{7}-?\d")
# The STJ's open data names no court. These columns are its own.
_STJ_COLUMNS = (
    {"siglaClasse", "nomeOrgaoJulgador", "ministroRelator"},
    {"questaoSubmetidaAJulgamento"},
    {"edicao", "tese_numero"},
)

Fields = dict[RecordField, str]


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", flatten(name))


@lru_cache(maxsize=1024)
def _spelled_out(name: str) -> str:
    """ "Dt. do Julg." and "dataJulgamento" are one name."""
    words = re.findall(r"[a-z0-9]+", flatten(re.sub(r"(?<=[a-z])(?=[A-Z])|\([^()]*\)", " ", name)))
    return "".join(_ABBREVIATIONS.get(word, word) for word in words if word not in CONNECTIVES)


def ignored_columns(row: Row, settings: CaselawSettings) -> list[str]:
    """Those that have a value, and no field."""
    known = {plain_name(name) for name in (*settings.fields, *" ".join(_NAMES.values()).split())}
    unknown = (name for name in row if known.isdisjoint((plain_name(name), _spelled_out(name))))
    return [name for name in unknown if row[name] not in (None, "", [])]


def named_fields(row: Row, settings: CaselawSettings) -> Fields:
    """The row's values as text, under the fields' own names. The user's mapping comes first."""
    given = {spell(name): value for spell in (_spelled_out, plain_name) for name, value in row.items()}
    known = ((name, field) for field, names in _NAMES.items() for name in names.split())
    mapped = {plain_name(name) for name in settings.fields}
    fields: Fields = {}
    for name, field in [
        *settings.fields.items(),
        *(pair for pair in known if plain_name(pair[0]) not in mapped),
    ]:
        if field not in fields and (text := as_text(given.get(plain_name(name)))):
            fields[field] = text
    return fields


def as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(filter(None, (as_text(item) for item in value if not isinstance(item, list))))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None or isinstance(value, dict) else _MARKUP.sub(" ", repair(str(value))).strip()
    return "" if text[:5].lower() in _PLACEHOLDERS else text


def is_decision(fields: Fields) -> bool:
    """Laws have a number and an ementa too, so something must speak of a court."""
    has_text = fields.keys() & {"ementa", "decisao", "full_text"}
    of_a_court = fields.keys() & {"tribunal", "relator", "orgao", "classe", "decisao"}
    return bool("numero" in fields and has_text and (of_a_court - {"orgao"} or _CNJ.search(fields["numero"])))


def court_of_columns(row: Row) -> str | None:
    return "STJ" if any(columns <= row.keys() for columns in _STJ_COLUMNS) else None


def to_record(row: Row, settings: CaselawSettings) -> Record:
    """What the row leaves out is taken from the full text's caption. Raises InputError."""
    fields = named_fields(row, settings)
    ementa, decisao, full_text = (fields.get(name, "") for name in ("ementa", "decisao", "full_text"))
    if not full_text and (
        _OPENS_WITH_CAPTION.match(decisao) or (decisao and not ementa and len(decisao) > 2000)
    ):
        decisao, full_text = "", decisao
    if not (ementa or decisao or full_text):
        raise InputError("has no ementa, decisão or full text")
    # Scraped full texts come with their first lines again as an "ementa", and with Markdown's escapes.
    if full_text and (_OPENS_WITH_CAPTION.match(ementa) or ementa.startswith("DECISÃO")):
        ementa = ""
    full_text = unwrap(full_text.replace("\\-", "-").replace("\\.", "."))
    caption = read_caption(full_text)

    classe, numero, uf = _case(fields.get("numero") or caption.numero)
    appeals = class_codes((fields.get("classe") or classe or caption.classe)[:_LONGEST_NAME])
    tribunal = settle_court(
        fields.get("tribunal", ""),
        caption.tribunal,
        # "TST-RR-1234-56.2028.5.04.0011" keeps the number that it had in the TRT.
        court_in(re.split(r"\d{3}", fields.get("numero", ""))[0]),
        _court_of_number(numero, appeals, ementa, fields.get("relator") or caption.relator, settings),
        "STJ" if _STJ_REGISTRO.fullmatch(fields.get("registro", "")) else None,
        settings.default_tribunal,
        COURT_OF_CLASS.get(appeals[-1]) if appeals else None,
        court_of_columns(row),
    )
    # A caption gives the whole chain of appeals, which a listing's "Processo" shortens.
    classe = fields.get("classe") or (caption.classe if tribunal == "STJ" else "") or classe or caption.classe
    uf = (fields.get("uf") or uf or caption.uf).upper()
    relator = judge_name((fields.get("relator") or caption.relator)[:_LONGEST_NAME])
    author = judge_name((fields.get("relator_acordao") or caption.relator_acordao)[:_LONGEST_NAME])
    return Record(
        tribunal,
        numero,
        form=_form(fields.get("form") or caption.form),
        classe=short_class(classe[:_LONGEST_NAME], tribunal),
        registro=re.sub(r"\D", "", fields.get("registro") or caption.registro)[:20] or None,
        uf=uf if uf in UFS else None,
        orgao=panel_name((fields.get("orgao") or caption.orgao)[:_LONGEST_NAME]),
        relator=relator,
        relator_acordao=author if author and judge_key(author) != judge_key(relator or "") else None,
        date=date_in(fields.get("date") or caption.date),
        published=date_in(fields.get("published", "")),
        ementa=one_line(ementa),
        decisao=one_line(decisao),
        full_text=full_text,
        tese=one_line(fields.get("tese", "")),
        legislation=one_line(fields.get("legislation", "")).replace(" LEG:", "\nLEG:"),
        precedents=re.sub(r"<<|>>| (?=-[A-Z]{2}\b)", "", one_line(fields.get("precedents", ""))),
        unread=[
            f"the date {fields[name][:40]!r} was not understood: write it as dd/mm/yyyy"
            for name in ("date", "published")
            if name in fields and not date_in(fields[name])
        ],
        second_hand=_is_true(fields.get("second_hand")),
        quoted_in=fields.get("quoted_in"),
        abridged=_is_true(fields.get("abridged")),
    )


def _court_of_number(
    numero: str, appeals: list[str], ementa: str, relator: str, settings: CaselawSettings
) -> str | None:
    """A CNJ number names the court where the case began. It keeps that number in the higher courts."""
    began = court_of_number(numero)
    title = flatten(relator)
    # A recurso especial is first admitted, by a desembargador, in the court below.
    if began is None or court_named(began).has_ministers or re.match(r"des|jui|vice|presid", title):
        return began
    if appeals and appeals[-1] in COURT_OF_CLASS:
        return COURT_OF_CLASS[appeals[-1]]
    if settings.default_tribunal and court_named(settings.default_tribunal.upper()).has_ministers:
        return None
    # An ementa opens with its class. A state court's may also speak of the recurso especial that it awaits.
    named = [
        COURT_OF_CLASS[one] for one in class_codes(ementa[:100].partition(".")[0]) if one in COURT_OF_CLASS
    ]
    if named and (_MINISTER.match(title) or COURTS[named[-1]].branch == numero[13]):
        return named[-1]
    if not _MINISTER.match(title):
        return began
    # Labour, electoral and military justice each have one superior court. The others have two.
    return next(
        (code for code, one in COURTS.items() if one.has_ministers and one.branch == numero[13]), None
    )


def _case(written: str) -> tuple[str, str, str]:
    """The class, digits and UF in "1584465", "REsp 1.584.465 / MG" or a CNJ number."""
    # A spreadsheet makes "1584465.0" or "1,584,465" of a number.
    written = _THOUSANDS.sub("", written.removesuffix(".0"))
    if cnj := _CNJ.search(written):
        before = _BESIDE_CLASS.sub("", written[: cnj.start()])
        return before if class_codes(before) else "", "".join(cnj.groups()).zfill(CNJ_DIGITS), ""
    case = _CLASS_AND_NUMBER.match(written)
    digits = re.sub(r"\D", "", case["numero"]).lstrip("0") if case else ""
    if not case or not digits:
        raise InputError("has no case number")
    return case["classe"].strip(), digits, case["uf"] or ""


def _form(written: str) -> Form:
    plain = flatten(written)
    if "sentenca" in plain:
        return "sentenca"
    return "monocratica" if re.search(r"monocratica|^decisao|despacho", plain) else "acordao"


def _is_true(written: str | None) -> bool:
    return (written or "").lower() in ("true", "1", "sim", "yes")
