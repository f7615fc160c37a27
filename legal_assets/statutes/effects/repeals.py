"""The effects of repeal clauses, down the lists that hang from them: "Revogam-se: I - ...; II - ..."."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.core.effect import Effect
from legal_assets.references import ActMention, Reference, find_references
from legal_assets.references.folding import flatten
from legal_assets.references.ids import act_year
from legal_assets.references.legislation import find_provisions
from legal_assets.statutes.effects.sentence import (
    EXCEPT,
    SAVING,
    VERB,
    condition_of,
    things_repealed,
    with_limits,
)
from legal_assets.statutes.effects.timing import Timing, timing_of
from legal_assets.statutes.effects.wording import bare_text

_OF = re.compile(r"\b[dn][ao]s? +$")
_LEADING_ARTICLE = re.compile(r"(?:[aoAO]s? +)?")
_OF_SOMETHING_ELSE = re.compile(r",? d[ao](?! caput\W*(?:e\W*)?$)")


@dataclass(frozen=True, slots=True)
class _Lead:
    """What the lines above say of every item under them: "da Lei nº 1:", "a partir de 2008:"."""

    timing: Timing
    act: str | None = None
    provision: str | None = None


def repeals(document: Document, in_force: Timing) -> Iterator[Effect]:
    live = [
        chunk
        for chunk in document.chunks
        if chunk.article and not chunk.structure.quoted and chunk.status in ("in_force", "revoked")
    ]
    reader = _ClauseReader(document, live, in_force)
    for chunk in live:
        if "evoga" in chunk.text and (verb := VERB.search(flatten(text := bare_text(chunk)))):
            yield from reader.read(chunk, text, verb.span(), _Lead(in_force))


class _ClauseReader:
    def __init__(self, document: Document, chunks: list[Chunk], in_force: Timing) -> None:
        self._info, self._in_force = document.info, in_force
        self._children: dict[str | None, list[Chunk]] = defaultdict(list)
        for chunk in chunks:
            self._children[chunk.parent_id].append(chunk)

    def read(self, chunk: Chunk, text: str, verb: tuple[int, int], lead: _Lead) -> Iterator[Effect]:
        flat = flatten(text)
        references = [
            reference
            for reference in find_references(text, lead.act, act_year(self._info.document_id))
            if reference.kind in ("act", "provision")
        ] or _relative_references(text, lead)
        repealed = things_repealed(flat, references, verb)
        lead = replace(lead, timing=self._timing(text, verb, repealed) or lead.timing)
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

    def _timing(self, text: str, verb: tuple[int, int], repealed: list[Reference]) -> Timing | None:
        words = condition_of(text, verb, repealed)
        if words and SAVING.match(flatten(words)):
            return self._in_force._replace(condition=words)
        return timing_of(words, self._info.date, self._in_force) if words else None


def _relative_references(text: str, lead: _Lead) -> list[Reference]:
    """ "a) o § 1º;" under "os seguintes dispositivos do art. 5º da Lei nº 1:"."""
    provisions = find_provisions(text) if lead.act else []
    if not provisions:
        return []
    start, end = min(one.start for one in provisions), max(one.end for one in provisions)
    if not _LEADING_ARTICLE.fullmatch(text, 0, start) or _OF_SOMETHING_ELSE.match(text, end):
        return []
    parent = f"{lead.provision}#" if lead.provision else ""
    placed = tuple(
        replace(one, span_id=(parent + one.span_id).rstrip("#"), through=one.through and parent + one.through)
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
