"""Whether an act is the Union's, a state's or a town's. A publisher's new habit is one more pattern here."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from legal_assets.core.errors import UsageError
from legal_assets.core.text import digest, slug
from legal_assets.portuguese.folding import flatten, flatten_lines
from legal_assets.references.patterns import STATE_NAME, STATES, UF, UFS, state_code

Sphere = Literal["federal", "state", "town", "local"]

# For flattened text. Of the signs in one place, the first counts: a mayor's name goes on to his state.
_SIGNS: dict[Sphere, tuple[str, ...]] = {
    "federal": (
        r"president[ea] da republica|presidencia da republica|congresso nacional|senado federal",
        r"camara dos deputados|ministr[oa]s? d[eao]|^ministerio d|diario oficial da uniao",
        r"(?:conselho|agencia|instituto|comissao|secretari[oa]|corregedor\w*) (?:nacional|federal)",
        r"(?:receita|universidade|policia|justica|regional|publico) federal",
        r"banco central|(?:superior|supremo) tribunal|tribunal superior|da uniao\b",
        r"^(?:lei|decreto)(?: complementar)? federal|^medida provisoria.{0,40}brasilia",
    ),
    "town": (
        r"prefeit(?:[oa]|ura)\b|(?<!-)\bmunicipal\b|camara d[eo]s? vereadores|\bvereador",
        r"(?:^|\b(?:povo|oficial|geral|organica) do )municipio\b",
    ),
    "state": (
        r"governador|(?:assembleia|camara) legislativa|secretari[oa] de estado|deputad[oa] estadual",
        r"(?:povo|governo|geral|justica|contas|publico|publica|oficial) do (?:estado|distrito federal)",
        r"^(?:lei|decreto)(?: complementar)? (?:estadual|distrital)|conselho estadual",
    ),
}
_SIGN = re.compile("|".join(f"(?P<{name}>{'|'.join(rows)})" for name, rows in _SIGNS.items()), re.MULTILINE)
# Not the Union's, though they do not say whose.
_LOCAL_FORMULA = re.compile(r"\b(?:camara|poder legislativo|legislativo) (?:aprov|decret)|\bpaco\b")
# In its articles, as no act of the Union speaks.
_SPEAKS_AS_A_TOWN = re.compile(
    r"\b[dn]este municipio|ambito do municipio d[eoa] |executivo municipal autorizado|autorizado o poder "
    r"executivo municipal"
)
_TOWN = re.compile(
    r"(?:(?:prefeit[oa]|prefeitura|camara|paco|governo|legislativo)(?: constitucional| interin[oa])?"
    r"(?: municipal)?(?: de vereadores| em exercicio)?(?<!camara)(?<!governo)(?<!paco)|\bmunicipio|\bpovo)"
    r" d[eoa] "
    r"(?:(?:municipio|cidade|estancia(?: [a-z]+){0,2}?) d[eoa] )?"
    r"(?!(?:estado|distrito|municipio|acordo|forma|vereadores)\b)(?P<town>[a-z\" ]{3,50}?(?:-(?!"
    rf"{UF})[a-z]{{3,}})*)"
    r"(?= ?[,.;:(/|-]| (?:[nd]?o )?estado| n[oa]s? (?:uso|exercicio|termos|forma)| usando| fa(?:z|co) "
    r"| decret| aprov| em exerc| em \d| aos \w+ | por seus| e eu | sancion| promulg| resolve| e da outras"
    r"| [oa]s? | \d| ?$)",
    re.MULTILINE,
)
_STATE = re.compile(
    rf"(?:estado|legislativa|governador[a]?|governo|justica|contas) d[aeo] (?P<state>{STATE_NAME})"
    r"|(?P<district>distrito federal|lei distrital)"
)
_UF_AFTER_NAME = re.compile(r"\w ?[-–/(] ?([A-Z]{2}) ?[,.)\n]")
# "Serra Clara (MG), 5 de maio", "Palácio X, em Serra Clara, aos 5".
_SIGNED_IN = re.compile(
    rf"(?:^|, em |, )(?P<place>[a-z\" ]{{3,40}}?)(?: ?[-/(] ?{UF}\)?)?, "
    r"(?:em |aos? )?\d\d?\S? (?:de|dias)"
)
_BUILDING = re.compile(r"gabinete|palacio|paco|sala|plenario|edificio|sede|secretaria|prefeitura|camara")
_FEDERAL_SEATS = ("brasilia", "rio de janeiro", "capital federal")
_CAPITALS = dict(
    zip(
        "rio branco,maceio,macapa,manaus,salvador,fortaleza,brasilia,vitoria,goiania,sao luis,campo grande,"
        "cuiaba,belo horizonte,belem,joao pessoa,curitiba,recife,teresina,rio de janeiro,natal,porto alegre,"
        "porto velho,boa vista,florianopolis,sao paulo,aracaju,palmas".split(","),
        STATES.values(),
        strict=True,
    )
)
_UNNAMED = {"state": "ESTADO", "town": "MUNICIPIO", "local": "LOCAL"}
_TYPED = re.compile(
    r"(?:(?P<state>estado d[aeo] )|(?P<town>(?:municipio|cidade) d[aeo] ))?"
    rf"(?P<name>.*?)(?P<uf> ?[-/(,] ?{UF}\)?)?"
)


class Jurisdiction(NamedTuple):
    """`prefix` is a state's UF or a town's name, and None for the Union. With no `sphere`, nothing told."""

    sphere: Sphere | None = None
    prefix: str | None = None
    is_named: bool = True


def read_jurisdiction(places: Sequence[str], closing: str, further: str, fallback_id: str) -> Jurisdiction:
    """`places` are the stretches that may tell, the surest first. `further` may name other places too."""
    flats = [flatten_lines(place) for place in places]
    sign = next(filter(None, map(_SIGN.search, flats)), None)
    sphere: Sphere | None = next((name for name in _SIGNS if sign and sign[name]), None)
    if sphere == "federal":
        return Jurisdiction(sphere)
    whole, body = "\n".join(flats), flatten(further)
    signed = _SIGNED_IN.search(flatten(closing))
    seat = signed["place"] if signed and not _BUILDING.match(signed["place"]) else None
    state = _STATE.search(whole)
    if sphere is None:
        sphere = _by_weaker_signs(whole, body, seat, names_state=bool(state))
    name = None
    if sphere == "state":
        name = _state_of(state) or _CAPITALS.get(seat or "") or state_named(f"{closing}\n{further}")
    elif sphere in ("town", "local"):
        town = _TOWN.search(whole) or (None if seat else _TOWN.search(body))
        name = town["town"] if town else seat if sphere == "town" or seat not in _CAPITALS else None
    else:
        return Jurisdiction(sphere)
    # One that is not named still must not pass for the Union, or for another town.
    unnamed = f"{_UNNAMED[sphere]}-{digest(fallback_id, length=6)}"
    return Jurisdiction(sphere, slug(name or unnamed).upper(), bool(name))


def _by_weaker_signs(frame: str, body: str, seat: str | None, *, names_state: bool) -> Sphere | None:
    if _SPEAKS_AS_A_TOWN.search(body) or (names_state and re.search(r"\bcamara\b", frame)):
        return "town"
    if names_state and (seat is None or seat in _CAPITALS):
        return "state"
    if _LOCAL_FORMULA.search(frame) or (seat and seat not in _FEDERAL_SEATS):
        return "local"
    return "federal" if seat == _FEDERAL_SEATS[0] or "da independencia" in frame else None


def _state_of(found: re.Match[str] | None) -> str | None:
    return found and (state_code(found["state"]) if found["state"] else "DF")


def state_named(text: str) -> str | None:
    """The first state that it names, in words or as in "Bom Jesus/PI"."""
    return _state_of(_STATE.search(flatten(text))) or next(
        (code for code in _UF_AFTER_NAME.findall(text) if code in UFS), None
    )


def without_state(flat: str) -> str:
    return re.sub(rf"estado d[aeo] {STATE_NAME}|distrito federal", "", flat)


def stated_jurisdiction(typed: str) -> Jurisdiction:
    """As the user writes it: "federal", "SP", "Estado de Goiás", "Serra Clara/MG"."""
    found = _TYPED.fullmatch(" ".join(flatten(typed).split()))
    name = found["name"] if found else ""
    if not found or not slug(name) or (found["state"] and name not in STATES):
        raise UsageError(f"jurisdiction: {typed!r} is not `federal`, a state or a town's name")
    if name in ("federal", "uniao", "br", "brasil"):
        return Jurisdiction("federal")
    if name in ("municipal", "estadual", "municipio", "estado"):
        raise UsageError(
            f"jurisdiction: {typed!r} does not say which: give the state's UF or the town's name"
        )
    if found["town"] or found["uf"] or not (name in STATES or name.upper() in UFS):
        return Jurisdiction("town", slug(name).upper())
    if name in _CAPITALS and not found["state"]:
        uf = state_code(name)
        raise UsageError(
            f"jurisdiction: {typed!r} is a state and a town: write {uf}, or {typed.strip()}/{uf}"
        )
    return Jurisdiction("state", state_code(name))
