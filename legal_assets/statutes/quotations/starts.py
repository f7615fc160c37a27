"""Where text quoted for another act starts. No cue is trusted alone, since each is often missing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from legal_assets.core.chunk import Confidence
from legal_assets.portuguese.sentences import sentences
from legal_assets.statutes.identity.host import Host
from legal_assets.statutes.notes.editors import FORMER_CAPTION
from legal_assets.statutes.quotations.clauses import (
    changes_a_provision,
    cited_provisions,
    gives_wording,
    named_targets,
    names_a_provision,
    speaks_of_change,
)
from legal_assets.statutes.quotations.resumption import Position, resumes_at
from legal_assets.statutes.structure.labels import PROVISIONS
from legal_assets.statutes.structure.paragraph import DOUBLE_QUOTES, Paragraph

# "I - o art. 4º:", "II - fica acrescido ...": the host's own list of changes.
_INSTRUCTION = re.compile(
    r"(?i)\W*(?:(?:n?[oa]s?|aos?|às?) )?(?:art|§|par[áa]grafo|inciso|al[íi]nea|caput|lei\b|decreto|anexo"
    r"|ficam? |são |é |d[êe]-se|acrescent|inclu|suprim|revog|substitu|renumer)"
)
_ANNOUNCES_WORDING = re.compile(r"(?i)reda[çc][ãa]o|seguintes? (?:inciso|al[íi]nea|par[áa]grafo|§)")
# An annotated copy quotes the host's own earlier text under this heading.
FORMER_WORDING = "former_wording"
TRANSCRIPTION = "transcription"

_Cue = tuple[str, Confidence]


@dataclass(frozen=True, slots=True)
class Block:
    """`paragraphs[start:end]` are quoted. `leads` is the clause's text, then that of those above it."""

    start: int
    end: int
    leads: tuple[str, ...]
    rule: str
    confidence: Confidence


def find_blocks(paragraphs: list[Paragraph], host: Host) -> Iterator[Block]:
    position = Position()
    at = 0
    while at < len(paragraphs):
        cue = _opening_cue(paragraphs, at, position, host) if position.path else None
        end = resumes_at(paragraphs, at, position) if cue else at
        if cue and cue[0] == TRANSCRIPTION:
            end = _transcription_end(paragraphs, at, end)
        if cue and end > at:
            yield Block(at, end, position.leads, *cue)
            position.end_lead()
            at = end
        if at < len(paragraphs):
            position.enter(paragraphs[at])
        at += 1


def _transcription_end(paragraphs: list[Paragraph], start: int, limit: int) -> int:
    """No clause vouches for it, so it reaches no further than its own marks."""
    closed = (at for at in range(start + 1, limit) if paragraphs[at - 1].closes_quote)
    return next((at for at in closed if not (paragraphs[at].opens_quote or paragraphs[at].is_note)), limit)


def _opening_cue(paragraphs: list[Paragraph], at: int, position: Position, host: Host) -> _Cue | None:
    paragraph = paragraphs[at]
    if paragraph.is_note:
        return None
    if paragraph.opens_quote:
        if FORMER_CAPTION.fullmatch(paragraphs[at - 1].text):
            return FORMER_WORDING, "medium"
        return _quoted_cue(paragraph, position, host)
    is_clause = position.announces and (gives_wording(position.leads[0]) or _is_listed_change(position))
    if (
        is_clause
        and _concerns_other_act(paragraph, position, host)
        and _is_given_text(paragraphs, at, position)
    ):
        marked = paragraph.is_elided or paragraph.set_off > position.article.set_off
        return "clause_without_quotes", "high" if marked else "medium"
    if paragraph.kind == "caput" and paragraph.is_elided and not position.accepts(paragraph):
        return "dotted_lines", "low"
    if paragraph.kind == "caput" and _is_announced(paragraph, position, host):
        return "clause_without_quotes", "medium"
    return None


def _is_announced(article: Paragraph, position: Position, host: Host) -> bool:
    """By a colon after any words of change, or by being out of sequence and named as what changes."""
    lead = position.leads[0]
    if position.announces and lead.endswith(":") and speaks_of_change(lead) and named_targets(lead, host):
        return True
    is_odd = not position.accepts(article) and changes_a_provision(lead)
    named = cited_provisions(lead, host) if is_odd else []
    return any(article.label and span_id.split("#")[0] == article.label.key for _, span_id in named)


def _concerns_other_act(paragraph: Paragraph, position: Position, host: Host) -> bool:
    """ "O quesito terá a seguinte redação:" announces a formula of the act's own."""
    if paragraph.kind == "caput" or paragraph.is_elided or (paragraph.label and paragraph.opens_quote):
        return True
    return any(named_targets(lead, host) or names_a_provision(lead) for lead in position.leads)


def _quoted_cue(paragraph: Paragraph, position: Position, host: Host) -> _Cue | None:
    leads = position.leads
    if any(map(gives_wording, leads)):
        return ("clause_and_quotes", "high") if _concerns_other_act(paragraph, position, host) else None
    is_provision = paragraph.kind in PROVISIONS[:3] or paragraph.is_elided
    if position.announces or is_provision:
        changing = [lead for lead in leads if speaks_of_change(lead)]
        if any(named_targets(lead, host) for lead in changing) or (changing and paragraph.is_elided):
            return "clause_and_quotes", "high" if is_provision else "medium"
    if is_provision and (paragraph.is_elided or position.announces or not position.accepts(paragraph)):
        return TRANSCRIPTION, "low"
    return None


def _is_listed_change(position: Position) -> bool:
    lead, *above = position.leads
    label = position.path[-1].label
    return any(map(gives_wording, above)) and bool(label and _INSTRUCTION.match(lead, label.end))


def _is_given_text(paragraphs: list[Paragraph], at: int, position: Position) -> bool:
    """With no quotation marks: whether this is the wording announced, or the host going on."""
    paragraph = paragraphs[at]
    if paragraph.kind == "caput" or paragraph.is_elided:
        return True
    if paragraph.label is None:
        return not (paragraph.leads_in and speaks_of_change(paragraph.text))
    if not position.accepts(paragraph) or paragraph.closes_quote:
        return True
    introduces_quote = at + 1 < len(paragraphs) and paragraphs[at + 1].opens_quote
    if (
        introduces_quote
        or gives_wording(paragraph.wording)
        or _INSTRUCTION.match(paragraph.text, paragraph.label.end)
    ):
        return False
    return bool(_ANNOUNCES_WORDING.search(position.leads[0][-120:]))


def find_transcriptions(paragraphs: list[Paragraph]) -> Iterator[Block]:
    """In prose that has no articles of its own, such as a bill's reasons, every article is another text's."""
    at = 1
    while at < len(paragraphs):
        end = at + 1
        if paragraphs[at].kind == "caput" or (paragraphs[at].opens_quote and paragraphs[at].label):
            while end < len(paragraphs) and (paragraphs[end].label or paragraphs[end].is_elided):
                end += 1
            lead = paragraphs[at - 1].wording
            yield Block(at, end, (lead[sentences(lead)[-1][0] :] if lead else "",), TRANSCRIPTION, "low")
        at = end


def find_inner_blocks(paragraphs: list[Paragraph], host: Host) -> Iterator[Block]:
    """Amendments inside text that is itself quoted, where the sequence of articles is no guide."""
    at = 1
    while at < len(paragraphs):
        clause, first = paragraphs[at - 1], paragraphs[at]
        quoted = first.opens_quote or (first.kind == "caput" and first.is_elided)
        if (
            quoted
            and clause.label
            and clause.leads_in
            and gives_wording(clause.wording)
            and named_targets(clause.wording, host)
        ):
            end = _inner_end(paragraphs, at)
            yield Block(at, end, (clause.wording,), "nested_quotes", "medium")
            at = end
        at += 1


def _inner_end(paragraphs: list[Paragraph], start: int) -> int:
    doubled = paragraphs[start].text[0] in DOUBLE_QUOTES
    for at in range(start + 1, len(paragraphs)):
        paragraph, before = paragraphs[at], paragraphs[at - 1]
        same_marks = paragraph.opens_quote and (paragraph.text[0] in DOUBLE_QUOTES) == doubled
        if paragraph.leads_in and gives_wording(paragraph.wording):
            return at
        if (
            not same_marks
            and (before.closes_quote or (paragraph.opens_quote and not doubled))
            and paragraph.label
        ):
            return at
    return len(paragraphs)
