"""Telling the ground itself from what the court found of it: "DANO MORAL" from "NÃO CONFIGURADO"."""

import re

from legal_assets.portuguese.stems import FUNCTION_WORDS, content_stem

FOUND = (
    r"(?:configur|caracteriz|comprov|demonstr|evidenci|verific|constat|observ)ad[oa]s?"
    r"|(?:reconhec|preench|acolh|mant|dev|admit)id[oa]s?"
)
_AFFIRMS = re.compile(
    rf"{FOUND}|(?:configur|caracteriz|comprov|demonstr|aplic|verific)acao|ocorrencia|existencia|incidencia"
    r"|(?:possi|aplica|via|admissi)bilidade|cabimento|reconhecimento|cabive(?:l|is)|aplicave(?:l|is)"
    r"|existentes?|presentes?|presenca|preenchimento|necessidade"
)
_DENIES = re.compile(
    r"ausencia|ausentes?|falta|inexistencia|inexistentes?|inocorrencia|inocorrentes?|descabimento|afastamento"
    r"|(?:impossi|inaplica|invia|inadmissi|inca(?:bi)?)bilidade|incabive(?:l|is)|inaplicave(?:l|is)"
    r"|(?:afastad|descabid|rejeitad|descaracterizad|indeferid)[oa]s?|desnecessidade|descaracterizacao"
)
# Alone after a phrase these judge it ("TAXA. ILEGALIDADE"). Inside one they are part of the ground.
_JUDGES_FOR = re.compile(
    r"legalidade|validade|licitude|legitimidade|adequacao|idoneidade|manutencao|suficiencia"
)
_JUDGES_AGAINST = re.compile(
    r"ilegalidade|invalidade|ilicitude|ilegitimidade|inadequacao|inidoneidade|irrelevancia|insuficiencia"
    r"|vedacao"
    r"|rejeicao|improcedencia|indeferimento"
)
_FILLERS = frozenset(
    {
        "caso",
        "hipotese",
        "especie",
        "concreto",
        "autos",
        "devidamente",
        "alegada",
        "alegado",
        "alegacao",
        "suposta",
    }
    | {
        "pretensao",
        "pedido",
        "pleito",
        "parte",
        "re",
        "autor",
        "autora",
        "requerida",
        "titulo",
        "principio",
        "tese",
    }
)
_WORD = re.compile(r"[a-z]+")
_NEGATION = re.compile(
    r"\b(?:nao|nem|jamais|tampouco|descabe|inexiste|incabivel|inviavel|inadmissivel|vedad[oa]|impossivel"
    r"|indevid[oa] a)\b"
)
_UNDOES = re.compile(r"\bnao (?:\w+ ){0,7}?(?:afast|exclu|impe[dc]|obst|elid|exim|descaracteriz|ofend|viol)")
_SUBORDINATE = re.compile(
    r"\b(?:ainda que|mesmo que|quando|salvo|desde que|pois|porquanto|uma vez que|embora|se nao)\b[^,;]*"
)


_PARENTHETICAL = re.compile(r", (?:por si sos?|em regra|em tese|isoladamente),")
_REFUSES_WHAT_FOLLOWS = re.compile(
    r"(?:(?<!\bo )\bnao|\bnem|descabe|inexiste|incabivel|inviavel|inadmissivel|vedad[oa]|impossivel"
    r"|\bafasta(?:m|ndo|mento)?|\bimpedem?"
    r"|\bobstam?|\bexcluem|\bexclui|inaplicavel|mera expectativa)((?: [\w-]+){1,12})"
)
_REFUSES_ITS_SUBJECT = re.compile(
    r"\bnao (?:e|sao|(?:pode|deve|possa)m? ser|se|restou|foi) (?:presum|devid|cabive|configur|possive|aplic"
    r"|indeniz|admi|caracteriz)"
    r"|\b(?:devem? ser|e|sao) (?:afastad|indevid|incabive|inaplicave)"
)


def ground_of(plain: str) -> tuple[str, bool]:
    """The key of the ground that a folded phrase names, and whether the phrase denies it."""
    words = _WORD.findall(plain)
    stems, denied = set(), False
    for position, word in enumerate(words):
        following = words[position + 1] if position + 1 < len(words) else ""
        if word == "falta" and following not in ("de", "do", "da"):
            stems.add(content_stem(word))
        elif _DENIES.fullmatch(word) or (word == "nao" and (not position or _is_verdict_word(following))):
            denied = not denied
        elif word in ("nao", "sem"):
            # "Manutenção não programada" and "prisão sem mandado" are grounds of their own.
            stems.add(word)
        elif not (word in FUNCTION_WORDS or word in _FILLERS or len(word) < 2 or _AFFIRMS.fullmatch(word)):
            stems.add(content_stem(word))
    return " ".join(sorted(stems)), denied


def verdict_on_previous(plain: str) -> bool | None:
    """For a phrase that only judges the one before it, whether it denies. Else None."""
    if _JUDGES_AGAINST.fullmatch(plain):
        return True
    if _JUDGES_FOR.fullmatch(plain):
        return False
    key, denied = ground_of(plain)
    return denied if not key and any(map(_is_verdict_word, _WORD.findall(plain))) else None


def denies(plain: str) -> bool:
    """Whether a folded sentence's main clause is negative. "Não afasta" affirms."""
    main = _SUBORDINATE.sub("", plain)
    return bool(_NEGATION.search(_UNDOES.sub("", main)))


def refused_in(plain: str) -> str:
    """The words of a folded sentence that it rules out: "dano moral" in "o atraso não gera dano moral"."""
    main = _UNDOES.sub(";", _SUBORDINATE.sub("", _PARENTHETICAL.sub("", plain)))
    after = (found[1] for found in _REFUSES_WHAT_FOLLOWS.finditer(main))
    before = (
        " ".join(main[max(0, found.start() - 120) : found.start()].rpartition(",")[2].split()[-10:])
        for found in _REFUSES_ITS_SUBJECT.finditer(main)
    )
    return " ".join([*after, *before])


def _is_verdict_word(word: str) -> bool:
    return bool(_AFFIRMS.fullmatch(word) or _DENIES.fullmatch(word))
