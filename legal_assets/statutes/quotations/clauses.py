"""The amending clause: whether a provision announces text for another act, and for which."""

import re

from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.sentences import sentences
from legal_assets.references import ActMention, find_acts, find_references
from legal_assets.statutes.identity.host import Host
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
# With no word for "wording": "Ficam alterados os arts. 12 e 13, conforme segue:".
_AS_FOLLOWS = re.compile(
    r"(?:(?:conforme|como) (?:se )?segue\w*|seguintes? (?:termos|forma|teor|texto|maneira|modo)|a saber"
    r"|(?:forma|termos|modo|conforme|texto) (?:abaixo|a seguir|seguintes?|que segue)|assim dispost\w+) ?:$"
)
_CHANGED = re.compile(rf"\b(?:alter|modific|passam? a |passando a |{_ADDS})")
_CHANGED_UNIT = re.compile(r"(?:\b(?:arts?|artigos?|paragrafos?|incisos?|alineas?|caput)\b|§)")
_CHANGES = re.compile(
    rf"vigor|vig[ei]r|redac|redigid|{_ADDS}|alter|modific|substitu|denomina|passa\w* a |de-se|renumer"
)
# The act is named only to describe something: "com a redação dada pela Lei ...".
_INCIDENTAL = re.compile(
    r"(?:(?<!aprovad[ao] )(?<!instituid[ao] )(?<!baixad[ao] )(?<!promulgad[ao] )(?<!editad[ao] )"
    r"\bpel[ao]s?|de que tratam?|se referem?|previst\w+|dispost\w+"
    r"|termos|(?:referid|definid)\w+ n[ao]s?|conforme"
    r"|(?:alteracoes|redacao|na forma|razao|virtude|face|forca|decorrencia) d[ao]"
    r"|atencao|cumprimento|atendimento|observancia|adequa\S+|vista|acordo com"
    r"|(?:base|fundamento|fulcro) n[ao]"
    r"|\bque (?:regulament|alter|dispo|institu|cri)\w+)"
    r"(?: (?:[nd]?[aoe]s?|arts?\.?|artigos?|incisos?|caput|§+|paragrafos?|unico|[ivxl]+,?|\d\S*))* ?$"
)
_SAME_ACT = re.compile(
    r"\b(?:mesm[ao]|referid[ao]|citad[ao]|mencionad[ao]|aludid[ao]|daquel[ae]) "
    r"(?:lei|decreto|codigo|diploma|consolidacao|medida|artigo)"
)
_PROVISION_CHANGED = re.compile(r"(?:\b(?:art|ementa|inciso|alinea|paragrafo|anexo)|§)[^:]{0,200}?\bpassa")
_TITLED = re.compile(
    r"(?:(?:\d[º°]?(?:-[A-Z])?|[IVX]|[úu]nico),? (?:d[ao]|ao|à)|(?:\d[º°.]+(?: [-–])? [OA]|, "
    r"[oa])(?=[^,.]{5,90} passa)) "
    r"(?P<title>(?!Art|Anexo|Cap|Se[çc]|T[íi]t|Livro|Parte|Tabela|Quadro)"
    r"[A-ZÀ-Ú][a-zà-ú]+(?: (?:(?:d[aeo]s?|e) )?[A-ZÀ-Ú][a-zà-ú-]+){1,9})(?![\w-]|,? n[º°.o]| \d)"
)
_LATER_IN_LIST = re.compile(r"\d|n[ºo.]")
_LONGEST_CLAUSE = 2500


def gives_wording(text: str) -> bool:
    """ "... passa a vigorar com a seguinte redação:", "Acrescente-se o seguinte inciso:"."""
    flat = flatten(text[-_LONGEST_CLAUSE:])
    return bool(_GIVES_WORDING.search(flat) or (_AS_FOLLOWS.search(flat[-40:]) and changes_a_provision(text)))


def changes_a_provision(text: str) -> bool:
    """ "Fica alterado o art. 12", whether or not it says that a wording follows."""
    label = read_label(text)
    flat = flatten(text[label.end if label else 0 :][-_LONGEST_CLAUSE:])
    return bool(_CHANGED.search(flat) and _CHANGED_UNIT.search(flat))


def speaks_of_change(text: str) -> bool:
    """Looser than `gives_wording`: enough only where quotation marks follow."""
    return bool(_CHANGES.search(flatten(text[-_LONGEST_CLAUSE:])))


def names_a_provision(text: str) -> bool:
    """As the thing that changes, though its act may go unnamed: "O art. 7º passa a ..."."""
    return bool(_PROVISION_CHANGED.search(flatten(text[-_LONGEST_CLAUSE:])))


def refers_back(text: str) -> bool:
    return bool(_SAME_ACT.search(flatten(text)))


def titled_act(text: str) -> re.Match[str] | None:
    """The title in "o art. 41 da Consolidação Normativa Notarial", whether or not it is a known act's."""
    return _TITLED.search(text)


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
    if not direct and gives_wording(text) and not titled_act(text):
        direct = mentions[:1]
    return [host.changed(mention, text) for mention in direct]


def cited_provisions(text: str, host: Host) -> list[tuple[str | None, str]]:
    """The act and span id of each provision that a clause names, apart from its own label."""
    label = read_label(text)
    references = find_references(text[label.end if label else 0 :], year=host.year)
    return [(reference.act_id, span_id) for reference in references for span_id in reference.span_ids]
