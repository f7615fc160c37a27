"""Which act a text is, and whose. Each state, town and agency numbers its own, so their ids take a prefix."""

import re

from legal_assets.core.document import DocumentInfo
from legal_assets.core.text import digest, slug
from legal_assets.portuguese.folding import flatten
from legal_assets.references import act_id, act_title, act_urn
from legal_assets.references.ids import KINDS
from legal_assets.references.patterns import STATE_NAME, UFS, state_code
from legal_assets.statutes.identity.epigraphs import Epigraph, last_date, last_year
from legal_assets.statutes.quotations.clauses import Host
from legal_assets.statutes.structure.opening import Opening
from legal_assets.statutes.structure.splitting import Act

_FEDERAL = re.compile(
    r"president[ea] da republica|congresso nacional|senado federal|camara dos deputados|ministr[oa] de estado"
)
_MUNICIPAL = re.compile(r"prefeit[oau]|municipal\b|camara de vereadores")
_TOWN = re.compile(
    r"(?:(?:prefeit[oa]|prefeitura|camara)(?: municipal| do municipio| da cidade)|prefeit(?:[oa]|ura)(?= de )"
    r"|^municipio|diario oficial do municipio) d[eoa] (?:(?:municipio|cidade|estancia(?: [a-z]+)?) d[eoa] )?"
    r"(?P<town>[a-z' ]{3,50}?)"
    r"(?= ?[,.;:(/-]| (?:[nd]?o )?estado| no uso| usando| fa(?:z|co) | decret| aprov| em exerc| ?$)",
    re.MULTILINE,
)
_STATE_BODY = re.compile(r"governador|assembleia legislativa|camara legislativa|secretari[oa] de estado")
_STATE = re.compile(rf"estado d[aeo] (?P<state>{STATE_NAME})|(?P<district>distrito federal)")
_UF_AFTER_NAME = re.compile(r"\w ?[-–/(] ?([A-Z]{2}) ?[,.)\n]")
_HEAD_OF_GOVERNMENT = re.compile(r"(?i)[oa] ?(?:prefeit|governador)")
_ACRONYM = re.compile(r"(?:[-–] ?|\()([A-Z]{2,10})(?:/[A-Z]{2,10})?(?:[,)]|$)")
_AUTHORITY_END = re.compile(r", (?!d[aeo] )| no uso| usando| resolve| decreta|\n")
_OFFICE_WORD = re.compile(
    r"[oae]|d[aeo]s?|estado|geral|(?:adjunt|substitut|interin|ministr|secretari|executiv)[oa]"
    r"|diretora?|presidente|chefe|superintendente"
)


def issuer_prefix(epigraph: Epigraph, preamble: str, place: str | None) -> str | None:
    if epigraph.kind == "CF" or not KINDS[epigraph.kind].by_issuer:
        return place or epigraph.issuer
    # A mayor or a governor speaks for the whole town or state.
    body = epigraph.issuer or (None if _HEAD_OF_GOVERNMENT.match(preamble) else _issuing_body(preamble))
    return "-".join(filter(None, [place, body if body != place else None])) or None


def jurisdiction(preamble: str, surroundings: str, fallback_id: str) -> str | None:
    """A state's UF or a town's name; None for the Union. `surroundings` is the letterhead and the closing."""
    authority, around = flatten(preamble[:200]), "\n".join(map(flatten, surroundings.splitlines()))
    if _FEDERAL.search(authority[:120]):
        return None
    # A town or state that is not named still must not pass for the Union, or for another town.
    unnamed = digest(fallback_id, length=6).upper()
    is_state = _STATE_BODY.search(authority)
    town = _TOWN.search(f"{authority}\n{around}")
    if not is_state and (town or _MUNICIPAL.search(authority)):
        return slug(town["town"]).upper() if town else f"MUNICIPIO-{unnamed}"
    if state := _STATE.search(authority) or _STATE.search(around):
        return state_code(state["state"] or state["district"])
    return f"ESTADO-{unnamed}" if is_state else None


def state_named(text: str) -> str | None:
    """The first state that it names, in words or as in "Bom Jesus/PI"."""
    if state := _STATE.search(flatten(text)):
        return state_code(state["state"] or state["district"])
    return next((code for code in _UF_AFTER_NAME.findall(text) if code in UFS), None)


def _issuing_body(preamble: str) -> str | None:
    """Its acronym when the preamble gives one, else the words that tell it from other bodies."""
    authority = _AUTHORITY_END.split(preamble[:250], maxsplit=1)[0]
    if acronym := _ACRONYM.search(authority):
        return acronym[1]
    words = [
        word
        for word in slug(_STATE.sub("", flatten(authority)), 200).split("-")
        if not _OFFICE_WORD.fullmatch(word)
    ]
    return slug(" ".join(words[:4]), 40).upper() or None


_LONGEST_TITLE = 120


def identify(act: Act, opening: Opening, closing: str, fallback_id: str) -> tuple[DocumentInfo, Host]:
    """A town's epigraph often has no date ("LEI Nº 7686"), and then the `closing` line gives the year."""
    preamble = opening.text_of("preambulo")
    place = jurisdiction(preamble, f"{act.letterhead}\n{closing}", fallback_id)
    info = DocumentInfo(fallback_id, "act", "", ementa=opening.ementa or None, date=last_date(closing))
    year = last_year(closing)
    if epigraph := act.epigraph:
        if epigraph.date or epigraph.year not in (None, year):
            info.date, year = epigraph.date, epigraph.year
        info.title = act.paragraphs[0].text[:_LONGEST_TITLE]
        if year:
            prefix = issuer_prefix(epigraph, preamble, place)
            info.document_id = act_id(epigraph.kind, epigraph.number, year, prefix)
            info.title = act_title(info.document_id)
            info.urn = act_urn(info.document_id, info.date)
    return info, Host(info.document_id, year, place, opening.ementa)
