"""The amending clause: whether a provision announces text for another act, and for which."""

import re
from dataclasses import dataclass, replace

from legal_assets.references import ActMention, act_id, act_name, find_acts, find_references
from legal_assets.references.folding import flatten

_UNIT = r"(?:art|paragrafo|§|inciso|alinea|ite[mn]|dispositivo|capitulo|secao|secoes|subsecao|titulo|livro)"
_ADDS = r"(?:acresc|inclu|insir|inser|adit|adicion|introduz|restabelec|revigor)"
_GIVES_WORDING = re.compile(
    r"(?:vigor|vig[ei]r)\w*,? (?:[^:;]{0,120}? )?(?:com|acrescid)|\b(?:seguintes?|nova) redac|redac\w+ (?:seguinte|abaixo|a seguir)|"
    r"assim redigid|seguintes (?:alterac|modificac)|"
    rf"{_ADDS}[^:]{{0,400}}?(?:seguintes? {_UNIT}|{_UNIT}\w* seguinte)|seguintes? {_UNIT}[^:]{{0,200}}?{_ADDS}"
)
_CHANGES = re.compile(
    rf"vigor|vig[ei]r|redac|redigid|{_ADDS}|alter|modific|substitu|denomina|passa\w* a |de-se|renumer"
)
# The act is named only to describe something: "com a redação dada pela Lei ...".
_INCIDENTAL = re.compile(
    r"(?:(?<!aprovad[ao] )(?<!instituid[ao] )\bpel[ao]s?|de que tratam?|se referem?|previst\w+|dispost\w+|termos|referid\w+ n[ao]s?|"
    r"alteracoes d[ao]|redacao d[ao]|na forma d[ao]|\bque (?:regulament|alter|dispo|institu|cri)\w+|conforme|definid\w+ n[ao]s?)"
    r"(?: (?:[nd]?[aoe]s?|arts?\.?|artigos?|incisos?|caput|§+|paragrafos?|unico|alinea|[ivxl]+,?|\d[\w.º-]*,?))* ?$"
)
_SAME_ACT = re.compile(
    r"\b(?:mesm[ao]|referid[ao]|citad[ao]|mencionad[ao]|aludid[ao]|daquel[ae]) (?:lei|decreto|codigo|diploma|consolidacao|medida|artigo)"
)
_LONGEST_CLAUSE = 2500


@dataclass(frozen=True, slots=True)
class Host:
    """The act being read, as far as it bears on which act a name means."""

    document_id: str
    year: int | None = None
    jurisdiction: str | None = None
    ementa: str = ""


def gives_wording(text: str) -> bool:
    """ "... passa a vigorar com a seguinte redação:", "Acrescente-se o seguinte inciso:"."""
    return bool(_GIVES_WORDING.search(flatten(text[-_LONGEST_CLAUSE:])))


def speaks_of_change(text: str) -> bool:
    """Looser than `gives_wording`: enough only where quotation marks follow."""
    return bool(_CHANGES.search(flatten(text[-_LONGEST_CLAUSE:])))


def refers_back(text: str) -> bool:
    return bool(_SAME_ACT.search(flatten(text)))


def named_targets(text: str, host: Host) -> list[ActMention]:
    """The acts that a clause may be amending, the likeliest first."""
    flat = flatten(text)
    mentions = [m for m in find_acts(text, host.year) if m.act_id != host.document_id]
    direct = [m for m in mentions if not _INCIDENTAL.search(flat[max(m.start - 80, 0) : m.start])]
    verbs = list(_GIVES_WORDING.finditer(flat)) or list(_CHANGES.finditer(flat))
    verb = verbs[-1].start() if verbs else len(flat)
    # The subject stands nearest before the verb; after "Dê-se" or "Acrescente-se", the act comes later.
    before = [m for m in direct if m.start < verb]
    ordered = [*reversed(before), *direct[len(before) :]] or (mentions[:1] if gives_wording(text) else [])
    return [_in_jurisdiction(mention, host) for mention in ordered]


def _in_jurisdiction(mention: ActMention, host: Host) -> ActMention:
    """A state or a town can amend only its own acts."""
    if not host.jurisdiction or mention.prefix:
        return mention
    if not (mention.kind and mention.number and mention.year):
        return replace(mention, act_id=None)
    identifier = act_id(mention.kind, mention.number, mention.year, host.jurisdiction)
    return replace(mention, act_id=identifier, name=act_name(identifier))


def cited_provisions(text: str, host: Host) -> list[tuple[str | None, str]]:
    """The act and span id of each provision that a clause names."""
    references = find_references(text, year=host.year)
    return [(reference.act_id, span_id) for reference in references for span_id in reference.span_ids]
