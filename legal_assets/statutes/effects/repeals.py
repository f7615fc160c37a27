"""The effects of repeal clauses, down the lists that hang from them: "Revogam-se: I - ...; II - ..."."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.core.effect import Effect
from legal_assets.core.history import Calendar, Timing
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import flatten
from legal_assets.references import ActMention, Provision, Reference, find_acts, find_references
from legal_assets.references.ids import act_year
from legal_assets.references.legislation import find_provisions
from legal_assets.references.spans import expand_range
from legal_assets.statutes.effects.timing import WHEN, timing_of
from legal_assets.statutes.effects.wording import bare_text
from legal_assets.statutes.identity.host import Host

VERB = re.compile(
    r"(?<!nao )(?:\brevoga(?:m|ndo|r)? ?- ?se(?:-ao?)?|(?:\b(?:fica(?:m|ra|rao|ndo)?|sao|e|consideram?-se)|,)"
    r"(?:,? +(?:expressamente|declarad[ao]s?|tambem|ainda|igualmente),?)* +(?:revogad|suprimid)[ao]s?"
    r"|\bsuprimam?-se)\b"
)
_ARTICLE = r"(?:(?:[ao]s? +)?(?:disposto +n[ao]s? +|integra +d[ao] +)?)"
_GLUE = re.compile(rf"[ ,;.]*+(?:e +)?{_ARTICLE}")
_NEW_ITEM = re.compile(
    r"(?:[,;]|\b(?:especialmente|especial|especificamente|notadamente|expressamente|tambem|ainda|bem +como"
    r"|assim +como|inclusive|particularmente"
    rf"|contrario +e))[ ,]*+(?:e +)?(?=[ao]s? ){_ARTICLE}$|^; *(?:e +)?$"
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
    parent = provisions[-1].span_id if provisions else None
    excepted = tuple(
        span if span.startswith("ART") else SpanId.of(parent, span)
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


_OF = re.compile(r"\b[dn][ao]s? +$")
_RENUMBERED = re.compile(r", (?:ora )?renumerad[ao]s? [^,;]{1,60},(?= d[ao] )")
_ALL_OF = re.compile(r"; +tod[ao]s +d[ao] ")
_LEADING_ARTICLE = re.compile(r"(?:[aoAO]s? +)?")
_OF_SOMETHING_ELSE = re.compile(r",? d[ao](?! caput\W*(?:e\W*)?$)")


@dataclass(frozen=True, slots=True)
class _Lead:
    """What the lines above say of every item under them: "da Lei nº 1:", "a partir de 2008:"."""

    timing: Timing
    # By the clause itself, and not by the act's commencement.
    is_stated: bool = False
    act: str | None = None
    provision: str | None = None


def repeals(document: Document, calendar: Calendar) -> Iterator[Effect]:
    live = [
        chunk
        for chunk in document.chunks
        if chunk.article and not chunk.structure.quoted and chunk.status in ("in_force", "revoked")
    ]
    reader = _ClauseReader(document, live, calendar)
    for chunk in live:
        if ("evoga" in chunk.text or "uprim" in chunk.text) and (
            verb := VERB.search(flatten(text := bare_text(chunk)))
        ):
            yield from reader.read(chunk, text, verb.span(), _Lead(calendar.timing_at(chunk.span_id)))


class _ClauseReader:
    def __init__(self, document: Document, chunks: list[Chunk], calendar: Calendar) -> None:
        self._info, self._calendar = document.info, calendar
        self._host = Host.of(document.info)
        self._children: dict[str | None, list[Chunk]] = defaultdict(list)
        for chunk in chunks:
            self._children[chunk.parent_id].append(chunk)

    def read(self, chunk: Chunk, text: str, verb: tuple[int, int], lead: _Lead) -> Iterator[Effect]:
        text = _RENUMBERED.sub(lambda aside: " " * len(aside[0]), text)
        flat = flatten(text)
        references = [
            replace(reference, act=reference.act and self._placed(reference.act, text))
            for reference in find_references(
                text, _act_of_all(text) or lead.act, act_year(self._info.document_id)
            )
            if reference.kind in ("act", "provision")
        ] or _relative_references(text, lead)
        repealed = things_repealed(flat, references, verb)
        in_force = self._calendar.timing_at(chunk.span_id)
        inherited = lead.timing if lead.is_stated else in_force
        stated = self._timing(text, verb, repealed, in_force)
        lead = replace(lead, timing=stated or inherited, is_stated=lead.is_stated or stated is not None)
        # What follows "exceto:" is spared, not repealed.
        if opens_list := flat.rstrip().endswith(":") and not (
            repealed and EXCEPT.search(flat, repealed[-1].end)
        ):
            lead = _narrowed(lead, flat, references)
            for child in self._children[chunk.chunk_id]:
                if child.device_type != "paragrafo":
                    yield from self.read(child, bare_text(child), (0, 0), lead)
        for reference, following in zip(repealed, [*repealed[1:], None], strict=False):
            remark = text[reference.end : following.start if following else None]
            # "I - o art. 5º da Lei nº 1, nos seguintes pontos:" leaves it to the items to say what goes.
            if not (opens_list and following is None and not remark.strip().startswith((", e", "e "))):
                yield from _effects(chunk, reference, remark, lead)

    def _placed(self, act: ActMention, text: str) -> ActMention:
        return self._host.changed(act, text) if act.number and act.year else act

    def _timing(
        self, text: str, verb: tuple[int, int], repealed: list[Reference], in_force: Timing
    ) -> Timing | None:
        words = condition_of(text, verb, repealed)
        if words and SAVING.match(flatten(words)):
            return in_force._replace(condition=words)
        return timing_of(words, self._calendar.published.iso, in_force) if words else None


def _act_of_all(text: str) -> str | None:
    """ "o art. 4º; o art. 9º; todos da Lei nº 1"."""
    closing = _ALL_OF.search(flatten(text))
    named = find_acts(text[closing.end() :]) if closing else []
    return named[0].act_id if len(named) == 1 else None


def _relative_references(text: str, lead: _Lead) -> list[Reference]:
    """ "a) o § 1º;" under "os seguintes dispositivos do art. 5º da Lei nº 1:"."""
    provisions = find_provisions(text) if lead.act else []
    if not provisions:
        return []
    start, end = min(one.start for one in provisions), max(one.end for one in provisions)
    if not _LEADING_ARTICLE.fullmatch(text, 0, start) or _OF_SOMETHING_ELSE.match(text, end):
        return []
    placed = tuple(
        replace(
            one,
            span_id=SpanId.of(lead.provision, one.span_id),
            through=one.through and SpanId.of(lead.provision, one.through),
        )
        for one in provisions
    )
    act = ActMention(end, end, lead.act, "")
    return [Reference("provision", start, end, text[start:end], act, placed)]


def _narrowed(lead: _Lead, flat: str, references: list[Reference]) -> _Lead:
    last = references[-1] if references else None
    if last is None or not _OF.search(flat, 0, last.start):
        return lead
    if lead.timing.condition and last.text in lead.timing.condition and "seguinte" not in flat:
        return lead  # "a partir da publicação da Medida Provisória nº 1:" says when, not what.
    provision = last.provisions[0].span_id if len(last.provisions) == 1 else None
    return replace(lead, act=last.act_id or lead.act, provision=provision)


def _effects(chunk: Chunk, reference: Reference, remark: str, lead: _Lead) -> Iterator[Effect]:
    act = reference.act_id
    if act is None:
        return
    whole = Effect("repeals", chunk.span_id, act, None, *lead.timing)
    if reference.act and reference.act.part and not reference.provisions:
        whole = replace(whole, target_provision=reference.act.part)
    limited = with_limits(whole, reference.provisions, remark)
    if not reference.provisions:
        yield limited
    for one in reference.provisions:
        yield replace(limited, target_provision=one.span_id, through=one.through, caput_only=one.caput)
