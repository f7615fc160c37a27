"""Spans to chunks, with all that is derived from them: URNs, mentions, headings and context."""

from legal_assets.core.chunk import Chunk
from legal_assets.core.document import Document
from legal_assets.references import find_acts
from legal_assets.references.ids import act_year
from legal_assets.references.spans import ROMAN_VALUES
from legal_assets.statutes.context import Surroundings
from legal_assets.statutes.language import guess_language
from legal_assets.statutes.notes import without_notes
from legal_assets.statutes.spans import ParsedText, Span

_URN_LEVELS = {"ART": "art", "PAR": "par", "INC": "inc", "ALI": "ali", "ITE": "ite", "CIT": "alt"}


def materialize(parsed: ParsedText) -> Document:
    """The chunks' origin fields keep their defaults until `classify_document` sets them."""
    info = parsed.info
    surroundings = Surroundings(parsed)
    year = act_year(info.document_id) if info.kind == "act" else None
    language = "pt" if info.kind == "act" else guess_language(parsed.text)
    chunks = []
    for span in parsed.spans:
        text = parsed.text[span.start : span.end]
        setting = surroundings.of(span)
        chunk = Chunk(
            document_id=info.document_id,
            span_id=span.span_id,
            text=text,
            start=span.start,
            end=span.end,
            device_type=span.device_type,
            parent_id=f"{info.document_id}#{span.parent}" if span.parent else None,
            article=span.article,
            urn=_urn(info.urn, span.span_id) if info.urn else None,
            status=span.status,
            context=setting.context,
            section=setting.section,
            heading=setting.heading,
            notes=span.notes,
            struck=span.struck,
            mentions=_mentions(text, span, info.document_id, year),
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


def _mentions(text: str, span: Span, own_id: str, year: int | None) -> list[str]:
    """The acts in editors' notes are kept with the notes: the provision itself does not refer to them."""
    if span.device_type == "epigrafe":
        return []
    # A later wording means the code of its own day by "Código Civil".
    years = [
        found for note in span.notes if note.act and note.kind != "see" and (found := act_year(note.act))
    ]
    mentions = find_acts(without_notes(text) if span.notes else text, max(years, default=year))
    return list(dict.fromkeys(one.act_id for one in mentions if one.act_id and one.act_id != own_id))


def _urn(act_urn: str, span_id: str) -> str:
    """With LexML's fragment, as in `!art75_cpt_inc2`, where the span is a provision; else the act's alone."""
    pieces: list[str] = []
    for part in span_id.split("#"):
        level, _, name = part.partition("-")
        number, *letters = name.split("-")
        if level not in _URN_LEVELS or "~" in part or any(len(letter) > 1 for letter in letters):
            return act_urn
        if level not in ("ART", "PAR") and pieces and pieces[-1].startswith("art"):
            pieces.append("cpt")
        suffix = "".join(f"-{ord(letter) - ord('A') + 1}" for letter in letters)
        pieces.append(f"{_URN_LEVELS[level]}{_urn_number(level, number)}{suffix}")
    return f"{act_urn}!{'_'.join(pieces)}"


def _urn_number(level: str, number: str) -> str | int:
    if number == "UNICO":
        return "1u"
    if level == "ALI":
        return 26 * (len(number) - 1) + ord(number[0]) - ord("a") + 1
    return ROMAN_VALUES.get(number, number)
