"""Act ids (`LEI-14133-2021`, `RN-DEC-32379-2022`): making, reading and spelling them out."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from legal_assets.core.text import slug
from legal_assets.portuguese.folding import fold
from legal_assets.portuguese.numbers import dotted
from legal_assets.references.patterns import UFS

# People swap and drop these: "Lei de Execução Penal", "Lei da Execução Penal".
CONNECTIVES = frozenset({"de", "da", "do", "das", "dos", "e", "a", "ao", "as", "aos", "o", "os", "sobre"})

NICKNAMES: dict[str, str] = {}
# A name's significant words, or an abbreviation, to the acts that have gone by it, the latest first.
BY_NAME: dict[tuple[str, ...], list[str]] = {}
BY_ABBREVIATION: dict[str, list[str]] = {}
# "LEI-8666" to its whole id.
BY_NUMBER: dict[str, str] = {}


def _load() -> None:
    lines = files(__package__).joinpath("known_acts.tsv").read_text(encoding="utf-8").splitlines()
    rows = [(line + "\t").split("\t")[:3] for line in lines if not line.startswith("#")]
    for identifier, names, abbreviations in sorted(rows, key=lambda row: row[0][-4:], reverse=True):
        NICKNAMES[identifier] = names.partition("|")[0]
        BY_NUMBER[identifier[:-5]] = identifier
        for name in names.split("|"):
            words = tuple(word for word in re.findall(r"\w+", fold(name)) if word not in CONNECTIVES)
            if "(" not in name and not words[-1].isdecimal():
                BY_NAME.setdefault(words, []).append(identifier)
        for abbreviation in abbreviations.split():
            BY_ABBREVIATION.setdefault(abbreviation.lower(), []).append(identifier)


_load()


class Kind(NamedTuple):
    title: str
    # How it is written, as a pattern for flattened text.
    spelling: str
    # The authority and type in its LexML URN, for the kinds that have one federal series.
    urn: str | None = None
    # Each body numbers its own, so the number means nothing without the issuer.
    by_issuer: bool = False


# Longer spellings come before those that they begin with.
KINDS = {
    "PLC": Kind("Projeto de Lei da Câmara", r"projetos? +de +lei +da +camara|plc"),
    "PLS": Kind("Projeto de Lei do Senado", r"projetos? +de +lei +do +senado|pls"),
    "PLP": Kind("Projeto de Lei Complementar", r"projetos? +de +lei +complementar|plp"),
    "PLV": Kind("Projeto de Lei de Conversão", r"projetos? +de +lei +de +conversao|plv"),
    "PL": Kind("Projeto de Lei", r"projetos? +de +lei|pls?"),
    "PEC": Kind(
        "Proposta de Emenda à Constituição",
        r"propostas? +de +emenda +(?:a +constituicao|constitucional)|pec",
    ),
    "LC": Kind("Lei Complementar", r"leis? +compl(?:ementar(?:es)?)?|lcp|lcs?", "federal:lei.complementar"),
    "LDL": Kind("Lei Delegada", r"leis? +delegadas?", "federal:lei.delegada"),
    "LEI": Kind("Lei", r"leis?(?: +ordinarias?)?|l(?=\.? ?\d\d?\.?\d{3} ?/)", "federal:lei"),
    "DL": Kind("Decreto-Lei", r"dec(?:retos?)?[ .-]*+leis?|d\.?l|del", "federal:decreto.lei"),
    "DLG": Kind("Decreto Legislativo", r"decretos? +legislativos?", "federal:decreto.legislativo"),
    "DEC": Kind("Decreto", r"decretos?|dec", "federal:decreto"),
    "MP": Kind("Medida Provisória", r"medidas? +provisorias?|mp[vrs]?", "federal:medida.provisoria"),
    "ECR": Kind(
        "Emenda Constitucional de Revisão",
        r"emendas? +constitucional +de +revisao|ecr",
        "federal:emenda.constitucional.revisao",
    ),
    "ELO": Kind("Emenda à Lei Orgânica", r"emendas? +a +lei +organica(?: +municipal| +do +municipio)?"),
    "ER": Kind("Emenda Regimental", r"emendas? +regimenta(?:l|is)", by_issuer=True),
    "EC": Kind(
        "Emenda Constitucional",
        r"emendas? +(?:constituciona(?:l|is)|a +constituicao)|ecs?",
        "federal:emenda.constitucional",
    ),
    "IN": Kind("Instrução Normativa", r"instruc(?:ao|oes)(?: +normativas?)?|in", by_issuer=True),
    "PORTARIA": Kind("Portaria", r"portarias?", by_issuer=True),
    "RDC": Kind(
        "Resolução da Diretoria Colegiada",
        r"resolucao +d[ae] +diretoria +colegiada(?:[ -]+rdc)?|(?:resolucao[ -]+)?rdc",
        by_issuer=True,
    ),
    "RES": Kind("Resolução", r"resoluc(?:ao|oes)|res|re?n", by_issuer=True),
    "PROVIMENTO": Kind("Provimento", r"provimentos?", by_issuer=True),
    "CIRCULAR": Kind("Circular", r"(?:carta[ -]+)?circular(?:es)?", by_issuer=True),
    "DELIBERACAO": Kind("Deliberação", r"deliberac(?:ao|oes)", by_issuer=True),
    "DN": Kind("Decisão Normativa", r"decis(?:ao|oes) +normativas?", by_issuer=True),
    "ON": Kind("Orientação Normativa", r"orientac(?:ao|oes) +normativas?", by_issuer=True),
    "RECOMENDACAO": Kind("Recomendação", r"recomendac(?:ao|oes)", by_issuer=True),
    "OS": Kind("Ordem de Serviço", r"orde(?:m|ns) +de +servico", by_issuer=True),
    "ATO": Kind("Ato", r"ato", by_issuer=True),
}
BILLS = frozenset(code for code, kind in KINDS.items() if kind.title.startswith(("Projeto", "Proposta")))
_ID = re.compile(
    rf"(?:(?P<prefix>[A-Z0-9-]+?)-)??(?P<kind>{'|'.join(KINDS)})"
    r"-(?P<number>\d{1,9}(?:-[A-Z]|-\d\d?)?)-(?P<year>\d{4})"
)
_CONSTITUTION = re.compile(r"CF-(\d{4})")


class ActKey(NamedTuple):
    """What an id is made of."""

    kind: str
    number: str
    year: int
    prefix: str | None


def act_id(kind: str, number: str | int, year: str | int, prefix: str | None = None) -> str:
    """`kind` as in the id (`LEI`, `DL`); `number` may have dots and a suffix ("2.185-35")."""
    if kind == "CF":
        return f"CF-{year}"
    whole = f"{kind}-{plain_number(str(number))}-{year}"
    return f"{slug(prefix).upper()}-{whole}" if prefix else whole


def plain_number(written: str) -> str:
    return re.sub(r"[. ]", "", written).lstrip("0").upper() or "0"


@lru_cache(maxsize=50_000)
def split_act_id(identifier: str) -> ActKey | None:
    """None for the Constitution, which has no number, and for what is not an act's id."""
    found = _ID.fullmatch(identifier)
    return ActKey(found["kind"], found["number"], int(found["year"]), found["prefix"]) if found else None


def is_bill(identifier: str) -> bool:
    key = split_act_id(identifier)
    return key is not None and key.kind in BILLS


def is_provisional(identifier: str | None) -> bool:
    """A medida provisória with a term. Those before Emenda Constitucional 32/2001 have none (art. 2º)."""
    key = split_act_id(identifier or "")
    if key is None or key.kind != "MP":
        return False
    # The numbering began again from 1 with that amendment.
    return key.year > 2001 or (key.year == 2001 and len(key.number) < len("2000"))


def act_year(identifier: str) -> int | None:
    is_act = _ID.fullmatch(identifier) or _CONSTITUTION.fullmatch(identifier)
    return int(identifier[-4:]) if is_act else None


def spell_out(kind: str, number: str, year: int | None, prefix: str | None) -> str:
    whole, dash, suffix = number.partition("-")
    numbered = f"nº {dotted(whole)}{dash}{suffix}" + (f"/{year}" if year else "")
    title = KINDS[kind].title
    if not prefix:
        return f"{title} {numbered}"
    if KINDS[kind].by_issuer and prefix not in UFS:
        return f"{title} {prefix.replace('-', '/')} {numbered}"
    place = (word if word in UFS else word.capitalize() for word in prefix.split("-"))
    return f"{title} {numbered} ({' '.join(place)})"


def act_title(identifier: str) -> str:
    """As it is cited: "Lei nº 14.133/2021". What is not an act's id comes back as it is."""
    if constitution := _CONSTITUTION.fullmatch(identifier):
        return f"Constituição Federal de {constitution[1]}"
    key = split_act_id(identifier)
    return spell_out(*key) if key else identifier


def act_name(identifier: str) -> str:
    """The nickname ("Código Penal"), or else the title."""
    return NICKNAMES.get(identifier) or act_title(identifier)


def act_label(identifier: str) -> str:
    """As a brief cites it: a code by its name, and any other act by its number."""
    name = act_name(identifier)
    return name if name.startswith(("Código", "Consolidação")) else act_title(identifier)


def is_code(identifier: str) -> bool:
    return act_name(identifier).startswith(("Código", "Consolidação", "Constituição"))


def act_urn(identifier: str, date: str | None = None) -> str | None:
    """The LexML URN of a federal act. Without its ISO `date`, the form that gives the year alone."""
    if identifier == "CF-1988":
        return "urn:lex:br:federal:constituicao:1988-10-05;1988"
    key = split_act_id(identifier)
    if key is None or key.prefix or KINDS[key.kind].urn is None:
        return None
    return f"urn:lex:br:{KINDS[key.kind].urn}:{date or key.year};{key.number.lower()}"


_FEMININE = (
    "lei", "medida", "emenda", "instrução", "portaria", "resolução", "proposta", "constituição", "circular",
    "deliberação", "decisão", "orientação", "consolidação", "convenção", "recomendação", "ordem", "norma",
)  # fmt: skip


def by_act(title: str) -> str:
    """ "pela Lei ...", "pelo Decreto ..."."""
    return agreeing("pela", "pelo", title)


def agreeing(feminine: str, masculine: str, title: str) -> str:
    return f"{feminine if title.lower().startswith(_FEMININE) else masculine} {title}"
