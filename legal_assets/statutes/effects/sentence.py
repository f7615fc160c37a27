"""The grammar of one repeal sentence: what it repeals, from when, and with what exceptions.

A reference counts only where grammar makes it the thing repealed. In "o art. 13 da Lei X, com a redação
dada pela Lei Y" the second law is untouched, and calling it revoked would be the worse mistake.
"""

import re
from dataclasses import replace

from legal_assets.core.effect import Effect
from legal_assets.references import Provision, Reference
from legal_assets.references.folding import flatten
from legal_assets.references.legislation import find_provisions
from legal_assets.references.spans import expand_range
from legal_assets.statutes.effects.timing import WHEN

VERB = re.compile(
    r"(?<!nao )(?:\brevoga(?:m|ndo|r)? ?- ?se(?:-ao?)?|(?:\b(?:fica(?:m|ra|rao|ndo)?|sao|e|consideram?-se)|,)"
    r"(?:,? +(?:expressamente|declarad[ao]s?|tambem|ainda|igualmente),?)* +revogad[ao]s?)\b"
)
_ARTICLE = r"(?:(?:[ao]s? +)?(?:disposto +n[ao]s? +|integra +d[ao] +)?)"
_GLUE = re.compile(rf"[ ,;.]*+(?:e +)?{_ARTICLE}")
_NEW_ITEM = re.compile(
    r"(?:[,;]|\b(?:especialmente|especial|especificamente|notadamente|expressamente|tambem|ainda|bem +como"
    r"|assim +como|inclusive|particularmente"
    rf"|contrario +e))[ ,]*+(?:e +)?(?=[ao]s? ){_ARTICLE}$"
)
_DESCRIPTION = re.compile(r"\bque\b[^,;]{0,300}$")
EXCEPT = re.compile(r"\b(?:exceto|salvo|ressalvad[ao]s?|excetuad[ao]s?|(?:com|a) +excecao|mantid[ao]s?)\b")
# "mantidos os efeitos ...", "ressalvado o disposto no art. 5º": a transitional rule, which spares no text.
SAVING = re.compile(r"(?:ressalvad|mantid|observad|respeitad)[ao]s? +[ao]s? +(?:disposto|efeitos|direitos)")
_IN_PART = re.compile(
    r"\b(?:na +parte|no +(?:que|tocante|ponto)|naquilo|quanto +a|(?:em|com) +relacao|relativamente"
    r"|parcialmente|em +parte)"
)


def things_repealed(flat: str, references: list[Reference], verb: tuple[int, int]) -> list[Reference]:
    if references and _GLUE.fullmatch(flat, 0, references[0].start) and references[0].end <= verb[0]:
        subject_first = not flat[references[0].end : verb[0]].strip(" ,")
        if subject_first:
            return references[:1]
    repealed: list[Reference] = []
    position, in_list, excepting = verb[1], True, False
    for reference in references:
        if reference.start < position:
            continue
        gap = flat[position : reference.start]
        if ";" in gap or (reference.kind == "act" and ", e" in gap):
            excepting = False
        excepting = excepting or bool(repealed and EXCEPT.search(gap.rpartition(";")[2]))
        in_list = not excepting and bool((in_list and _GLUE.fullmatch(gap)) or _NEW_ITEM.search(gap))
        if in_list:
            repealed.append(reference)
        position = reference.end
    return repealed


def condition_of(text: str, verb: tuple[int, int], repealed: list[Reference]) -> str | None:
    return _words_after(text, verb[1], repealed) or _words_before(text, verb[0], repealed)


def with_limits(effect: Effect, provisions: tuple[Provision, ...], remark: str) -> Effect:
    """With the exception or the "na parte em que" that follows the thing repealed."""
    flat = flatten(remark)
    limit = EXCEPT.search(flat) or _IN_PART.search(flat.partition(" que ")[0] + " que ")
    if limit is None:
        return effect
    words = _trimmed(remark[limit.start() :])
    condition = "; ".join(filter(None, (effect.condition, words)))
    if SAVING.match(flat, limit.start()):
        return replace(effect, condition=condition)
    spared = find_provisions(words) if limit.re is EXCEPT else []
    parent = f"{provisions[-1].span_id}#" if provisions else ""
    excepted = tuple(
        span if span.startswith("ART") else (parent + span).rstrip("#")
        for one in spared
        for span in expand_range(one.span_id, one.through)
    )
    return replace(effect, condition=condition, excepted=excepted, certain=effect.certain and bool(excepted))


def _words_after(text: str, verb_end: int, repealed: list[Reference]) -> str | None:
    """ "Ficam revogados, a partir de 2008, ..."; not the "após" of ", que dispõe sobre ... após ..."."""
    flat = flatten(text)
    when = WHEN.search(flat, verb_end)
    if when is None or _DESCRIPTION.search(flat, verb_end, when.start()):
        return None
    end = next((one.start for one in repealed if one.start > when.start()), len(text))
    return _trimmed(text[when.start() : end])


def _words_before(text: str, verb_start: int, repealed: list[Reference]) -> str | None:
    """ "Concluída a transição, fica revogada ...". Not another command, nor the thing repealed."""
    words = text[:verb_start].strip(" ,")
    is_subject = repealed and repealed[0].end <= verb_start
    return None if is_subject or "em vigor" in words or "passa" in words else words


def _trimmed(words: str) -> str:
    """Without the ", e a" that leads to the next item."""
    kept = words.split()
    while kept and kept[-1].strip(",;:.") in ("", "e", "a", "as", "o", "os"):
        kept.pop()
    return " ".join(kept).rstrip(",;:.")
