"""The amending clause: whether a provision announces text for another act, and for which."""

import re
from dataclasses import dataclass, replace

from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.sentences import sentences
from legal_assets.references import ActMention, act_id, act_name, find_acts, find_references
from legal_assets.statutes.structure.labels import read_label

_UNIT = r"(?:art|paragrafo|§|inciso|alinea|ite[mn]|dispositivo|capitulo|secao|secoes|subsecao|titulo|livro)"
_ADDS = r"(?:acresc|inclu(?:id|[ai]m?-se|[ai]m?\b)|insir|inserid|adit|adicion|introduz|restabelec|revigor)"
_GIVES_WORDING = re.compile(
    r"(?:vigor(?:a|e)|vig[ei]r)\w*,? (?:[^:;]{0,120}? )?(?:com|acrescid\w+)\b"
    r"|\b(?:seguintes?|nova) redac|redac\w+ (?:seguinte|abaixo|a seguir)|assim redigid"
    r"|seguintes? (?:alterac|modificac)|\bpassam? a(?: vigorar)?:?$"
    rf"|{_ADDS}[^:]{{0,400}}?(?:seguintes? {_UNIT}|{_UNIT}\w* seguinte)"
    rf"|seguintes? {_UNIT}[^:]{{0,200}}?{_ADDS}"
)
_CHANGES = re.compile(
    rf"vigor|vig[ei]r|redac|redigid|{_ADDS}|alter|modific|substitu|denomina|passa\w* a |de-se|renumer"
)
# The act is named only to describe something: "com a redação dada pela Lei ...".
_INCIDENTAL = re.compile(
    r"(?:(?<!aprovad[ao] )(?<!instituid[ao] )\bpel[ao]s?|de que tratam?|se referem?|previst\w+|dispost\w+"
    r"|termos|(?:referid|definid)\w+ n[ao]s?|(?:alteracoes|redacao|na forma) d[ao]|conforme"
    r"|\bque (?:regulament|alter|dispo|institu|cri)\w+)"
    r"(?: (?:[nd]?[aoe]s?|arts?\.?|artigos?|incisos?|caput|§+|paragrafos?|unico|[ivxl]+,?|\d\S*))* ?$"
)
_SAME_ACT = re.compile(
    r"\b(?:mesm[ao]|referid[ao]|citad[ao]|mencionad[ao]|aludid[ao]|daquel[ae]) "
    r"(?:lei|decreto|codigo|diploma|consolidacao|medida|artigo)"
)
_PROVISION_CHANGED = re.compile(r"(?:\b(?:art|ementa|inciso|alinea|paragrafo|anexo)|§)[^:]{0,200}?\bpassa")
_LATER_IN_LIST = re.compile(r"\d|n[ºo.]")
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


def names_a_provision(text: str) -> bool:
    """As the thing that changes, though its act may go unnamed: "O art. 7º passa a ..."."""
    return bool(_PROVISION_CHANGED.search(flatten(text[-_LONGEST_CLAUSE:])))


def refers_back(text: str) -> bool:
    return bool(_SAME_ACT.search(flatten(text)))


def named_targets(text: str, host: Host) -> list[ActMention]:
    """The acts that a clause may be amending, the likeliest first."""
    flat = flatten(text)
    mentions = [mention for mention in find_acts(text, host.year) if mention.act_id != host.document_id]
    direct, incidental = [], False
    for mention in mentions:
        # "pelas Leis nºs 7.799 e 7.959": the later numbers of a list are named as the first is.
        if not _LATER_IN_LIST.match(flat, mention.start):
            incidental = bool(_INCIDENTAL.search(flat[max(mention.start - 80, 0) : mention.start]))
        if not incidental:
            direct.append(mention)
    last_sentence = max((start for start, _ in sentences(text) if text.endswith(". ", 0, start)), default=0)
    direct.sort(key=lambda mention: mention.start < last_sentence)
    if not direct and gives_wording(text):
        direct = mentions[:1]
    return [_in_jurisdiction(mention, host) for mention in direct]


def _in_jurisdiction(mention: ActMention, host: Host) -> ActMention:
    """A state or a town can amend only its own acts."""
    if not host.jurisdiction or mention.prefix:
        return mention
    if not (mention.kind and mention.number and mention.year):
        return replace(mention, act_id=None)
    identifier = act_id(mention.kind, mention.number, mention.year, host.jurisdiction)
    return replace(mention, act_id=identifier, name=act_name(identifier))


def cited_provisions(text: str, host: Host) -> list[tuple[str | None, str]]:
    """The act and span id of each provision that a clause names, apart from its own label."""
    label = read_label(text)
    references = find_references(text[label.end if label else 0 :], year=host.year)
    return [(reference.act_id, span_id) for reference in references for span_id in reference.span_ids]
