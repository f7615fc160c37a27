"""Spans to chunks, with all that is derived from them: URNs, mentions, headings and context."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.language import guess_language
from legal_assets.references import act_name, find_acts, provision_label
from legal_assets.references.ids import act_year
from legal_assets.references.urns import provision_urn
from legal_assets.statutes.identity.host import Host
from legal_assets.statutes.notes.editors import without_notes
from legal_assets.statutes.structure.labels import DIVISIONS, PROVISIONS, read_label
from legal_assets.statutes.structure.tree import ParsedText, Span

_HEADINGS = (*DIVISIONS, "heading")
_LONGEST_CONTEXT = 300
_LONGEST_NAME = 80
_LEAST_LEAD_IN = 40


class Setting(NamedTuple):
    section: str | None
    heading: str | None
    context: str


class Surroundings:
    def __init__(self, parsed: ParsedText) -> None:
        self._parsed = parsed
        self._spans = {span.span_id: span for span in parsed.spans}
        self._rubrics = {
            s.parent: s for s in parsed.spans if s.device_type == "rubrica" and "~" not in s.span_id[-3:]
        }
        self._words: dict[str, tuple[str, str]] = {}
        info = parsed.info
        nickname = act_name(info.document_id) if info.kind == "act" else info.title
        self._name = (
            info.title if nickname in (info.title, info.document_id) else f"{nickname} ({info.title})"
        )
        if info.title == info.document_id:
            self._name = ""

    def of(self, span: Span) -> Setting:
        line = list(self._lineage(span))
        # Quoted text is read under the other act's headings, and the clause that brings it in is no lead-in.
        near = [one for one in line if one.structure.block == span.structure.block]
        headings = [self._read(one) for one in near if one.device_type in _HEADINGS]
        rubric = next((self._rubrics[one.span_id] for one in near if one.span_id in self._rubrics), None)
        names = [name or label for label, name in headings[:2]][::-1] + (
            [self._read(rubric)[1]] if rubric else []
        )
        section = [
            label or name
            for label, name in (self._read(one) for one in reversed(line) if one.device_type in _HEADINGS)
        ]
        leads = [
            self._read(one)[1]
            for one in near[1:]
            if one.device_type in (*PROVISIONS, "clausula") and span.device_type != "rubrica"
        ]
        shown = [_shorten(name, _LONGEST_NAME) for name in names[-2:]]
        if not shown and span.article and not span.structure.quoted:
            # A short act has no headings, and its ementa says what it is about.
            shown = [_shorten(self._parsed.info.ementa or "", _LONGEST_NAME)]
        # A question asks for "cláusula 5ª", where the contract may print "CLÁUSULA QUINTA".
        clause = provision_label(span.span_id) if "CLA-" in span.span_id else None
        context = " · ".join(filter(None, [self._source(span), *shown, clause]))
        return Setting(
            " > ".join(section) or None, names[-1] if names else None, _with_leads(context, leads[:2])
        )

    def _source(self, span: Span) -> str:
        structure = span.structure
        if not structure.quoted:
            return self._name
        target = ", ".join(
            filter(
                None,
                [
                    structure.target_name,
                    provision_label(SpanId(structure.target_provision or "").root),
                ],
            )
        )
        return " · ".join(filter(None, [target, self._parsed.info.title]))

    def _lineage(self, span: Span) -> Iterator[Span]:
        found: Span | None = span
        while found:
            yield found
            found = self._spans.get(found.parent or "")

    def _read(self, span: Span) -> tuple[str, str]:
        """Its label, and its words without label, notes or struck stretches."""
        if span.span_id not in self._words:
            text = self._parsed.text[span.start : span.end]
            for start, end in span.struck if span.status != "superseded" else ():
                text = text[:start] + " " * (end - start) + text[end:]
            text = " ".join(without_notes(text).split())
            label = read_label(text) if span.device_type != "heading" else None
            cut = label.end if label else 0
            self._words[span.span_id] = (text[:cut].strip('"“ '), text[cut:].strip(' -–—."“”'))
        return self._words[span.span_id]


def _with_leads(context: str, leads: list[str]) -> str:
    """The nearest parent's words first claim the room that is left."""
    room, kept = _LONGEST_CONTEXT - len(context), []
    for lead in leads:
        if room >= _LEAST_LEAD_IN:
            kept.append(_shorten(lead, min(room - 3, 140)))
            room -= len(kept[-1]) + 3
    return _shorten(" · ".join(filter(None, [context, *reversed(kept)])), _LONGEST_CONTEXT)


def _shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else re.sub(r"\s+\S*$", "", text[: limit - 1]) + "…"


def materialize(parsed: ParsedText) -> Document:
    """The chunks' origin fields keep their defaults until `classify_document` sets them."""
    info = parsed.info
    surroundings = Surroundings(parsed)
    host = Host.of(info)
    language = "pt" if info.kind == "act" else guess_language(parsed.text)
    chunks = []
    for span in parsed.spans:
        text = parsed.text[span.start : span.end]
        setting = surroundings.of(span)
        chunk = Chunk(
            document_id=info.document_id,
            span_id=SpanId(span.span_id),
            text=text,
            start=span.start,
            end=span.end,
            device_type=span.device_type,
            parent_id=f"{info.document_id}#{span.parent}" if span.parent else None,
            article=span.article,
            urn=provision_urn(info.urn, SpanId(span.span_id)) if info.urn else None,
            status=span.status,
            context=setting.context,
            section=setting.section,
            heading=setting.heading,
            notes=span.notes,
            struck=span.struck,
            mentions=_mentions(text, span, host),
            lang=language if info.kind == "act" else guess_language(text, language),
            media="image" if span.engine else "document",
            regions=span.regions,
            engine=span.engine,
            confidence=span.confidence,
            flags=span.flags,
            structure=span.structure,
        )
        chunks.append(chunk)
    return Document(info, parsed.text, chunks)


def _mentions(text: str, span: Span, host: Host) -> list[str]:
    """The acts in editors' notes are kept with the notes: the provision itself does not refer to them."""
    if span.device_type == "epigrafe":
        return []
    # A later wording means the code of its own day by "Código Civil".
    years = [
        found for note in span.notes if note.act and note.kind != "see" and (found := act_year(note.act))
    ]
    mentions = find_acts(without_notes(text) if span.notes else text, max(years, default=host.year))
    cited = (host.cited(mention, text).act_id for mention in mentions)
    return list(dict.fromkeys(act for act in cited if act and act != host.document_id))
