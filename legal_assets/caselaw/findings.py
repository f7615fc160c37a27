"""Grounds in running prose: the noun phrase beside a verb of finding, as in "configura fortuito interno"."""

import re
from collections.abc import Iterator

from legal_assets.caselaw.polarity import FOUND
from legal_assets.core.located import CharRange
from legal_assets.portuguese.stems import FUNCTION_WORDS

_DENYING_CUES = (
    r"(?:nao )?ha (?:que |como |de )?(?:se )?(?:falar|cogitar)(?:-se)?,? (?:em|de)"
    r"|inexist(?:e|em|iu|indo|ente|encia d[eoa])"
    r"|ausen(?:tes?|cia d[eoa]s?)|afast(?:a|am|o|ar|ad[oa]s?|a-se|ando)|exclu(?:i|em|ir)|descabe|incabivel"
    r"|falta de"
    r"|deixou de \w+r"
)
_AFFIRMING_CUES = (
    r"(?:configur|caracteriz|represent|ensej|ger|evidenci|acarret|aplic|verific|constat)(?:a|am|ou|aram"
    r"|ando|ar|o)"
    r"(?:-se(?: como)?)?|constitu(?:i|em|iu|indo)|trata(?:ndo)?-se de|se trat(?:a|ar|ando) de|houve|ocorreu"
    r"|reconheco"
    rf"|reconhec(?:er|e-se|imento d[eoa]s?)|incide|incidem|vislumbr[oa]|{FOUND}|evidente|patente|inegavel"
    r"|aplicavel"
    r"|(?:ocorrencia|existencia|hipotese|configuracao) d[eoa]s?|faz jus a|impoe-se|de rigor|cabivel|prestou"
    r"|(?:prest|fornec|oferec)[ai]d[oa]|ultrapass(?:a|am|ou|aram)|extrapol(?:a|am|ou)"
    r"|(?:diante|em razao|em virtude|em decorrencia|decorrentes?|caso) d[eoa]s?|incorr(?:e|eu) em"
    r"|responde (?:\w+ )?pel[oa]s?"
)
_CUE = re.compile(rf"\b(?:(?P<denying>{_DENYING_CUES})|{_AFFIRMING_CUES})\b")
_CUE_AFTER = re.compile(
    r" (?P<negated>nao )?(?:(?:rest|fic)(?:ou|aram|a|am)|esta|estao|foi|foram|e"
    rf"|sao) (?:\w+mente )?(?:{FOUND})\b"
)
# "A responsabilidade do transportador é objetiva" names "responsabilidade objetiva". It needs the accents.
_COPULA = re.compile(
    r"\b[AaOo] (?P<noun>\w{5,})(?: \w+){0,6}? (?P<negated>não )?é (?P<quality>\w+(?:iv[ao]|ári[ao]|al|ita"
    r"|ito))\b(?! [ao] )"
)
_NEGATED = re.compile(
    r"\b(?:(?:nao|nem|tampouco)(?! programad| previst)(?: [\w-]+){0,5}|sem(?: a| que)?|incapaz de) $"
)
# A party's claim and a rule's condition are not findings.
_NOT_A_FINDING = re.compile(
    r"\b(?:aleg|sustent|aduz|argument|afirm|defend|pleite|postul|pugn|requer(?!id|ent)|pretend|invoc)\w*"
    r"|\b(?:salvo|exceto|quando|desde que|para que|caso (?:haja|seja|nao)|ainda que|mesmo que|somente se"
    r"|apenas se)\b"
    r"|\b(?:cinge|controvers|saber se|onus de)|^se\b"
)
_LEAD_IN = re.compile(
    r"(?:[ ,]+(?:[ao]s?|uma?|qualquer|nenhuma?|verdadeir[oa]|evidente|clar[oa]|tipic[oa]|efetiv[oa]"
    r"|inequivoc[oa]"
    r"|devid[oa]|alegad[oa]s?|pleitead[oa]|supost[oa]|seu|sua|portanto|assim|pois|\w+mente"
    r"|n[oa] (?:caso|especie|hipotese)(?: dos autos)?|ao caso|nos autos))*[ ,]+"
)
_LINKS = frozenset({"de", "da", "do", "das", "dos", "na", "no"})
_ENDS_A_PHRASE = re.compile(
    r"res?|reu|autor(?:a|es|as)?|requeri\w+|requerentes?|partes?|empresa|companhia|caso|autos|presente"
    r"|hipotese|forma"
    r"|termos|sentido|razao|fatos?|situacao|\w+(?:mente|ndo|ou|aram|eram|avam?)"
    r"|\w{2,}[aei]r(?<!dever)(?<!familiar)(?<!cautelar)"
    r"|capaz(?:es)?|apt[oa]s?|passive(?:l|is)|decorrentes?|indenizave(?:l|is)|suficientes?|inerentes?|tanto"
)
_PARTICIPLE = re.compile(r"\w{3,}(?:[ai]d|st)[oa]s?")
_ABSTRACT_NOUN = re.compile(r"\w{5,}(?:cao|encia|idade)")
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)?")
_MOST_WORDS = 4


def findings_in(written: str, plain: str) -> Iterator[tuple[str, CharRange, bool]]:
    """Of one sentence, as written and folded: each ground's words, their range, and whether it is denied."""
    doubt = _NOT_A_FINDING.search(plain)
    limit = doubt.start() if doubt else len(plain)
    for cue in _CUE.finditer(plain, 0, limit):
        lead_in = _LEAD_IN.match(plain, cue.end())
        if lead_in and (end := _phrase_end(plain, lead_in.end())):
            negated = bool(_NEGATED.search(plain[max(0, cue.start() - 60) : cue.start()]))
            denying = bool(cue["denying"]) or cue[0].startswith(("ultrapass", "extrapol"))
            yield written[lead_in.end() : end], (lead_in.end(), end), denying != negated
    for cue in _CUE_AFTER.finditer(plain, 0, limit):
        articles = list(re.finditer(r"\b[ao]s? ", plain[max(0, cue.start() - 70) : cue.start()]))
        start = max(0, cue.start() - 70) + articles[-1].end() if articles else None
        if start is not None and (end := _phrase_end(plain[: cue.start()], start)):
            yield written[start:end], (start, end), bool(cue["negated"])
    for copula in _COPULA.finditer(written, 0, limit):
        if not _ENDS_A_PHRASE.fullmatch(plain[slice(*copula.span("noun"))]):
            span = copula.start("noun"), copula.end()
            yield f"{copula['noun']} {copula['quality']}", span, bool(copula["negated"])


def _phrase_end(plain: str, start: int) -> int | None:
    """Where the noun phrase that begins here ends. None if there is none worth naming."""
    words: list[str] = []
    position = end = start
    while len(words) < _MOST_WORDS and (word := _WORD.match(plain, position)):
        if plain.startswith("in re ipsa", position):
            return position + len("in re ipsa")
        if not (words and word[0] in _LINKS):
            is_verb = len(words) > 1 and _PARTICIPLE.fullmatch(word[0])
            if (
                word[0] in FUNCTION_WORDS
                or _ENDS_A_PHRASE.fullmatch(word[0])
                or _CUE.fullmatch(word[0])
                or is_verb
            ):
                break
            words.append(word[0])
            end = word.end()
        if not plain.startswith(" ", word.end()):
            break
        position = word.end() + 1
    return end if len(words) > 1 or (words and _ABSTRACT_NOUN.fullmatch(words[0])) else None
