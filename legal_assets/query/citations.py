"""A chunk's citation: a label ready to paste, and the page, box or second it points at."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from legal_assets.core.chunk import Status
from legal_assets.core.document import DocumentKind
from legal_assets.core.held import Copy, Held
from legal_assets.core.located import Box, Region
from legal_assets.portuguese.dates import day
from legal_assets.references import act_name, act_title, is_bill, provision_label
from legal_assets.references.ids import act_label, agreeing, by_act
from legal_assets.statutes.effects.powers import only_quotes

CitationStyle = Literal["curto", "detalhado"]

_STATUS_MARKS = {
    "revoked": "revogado",
    "vetoed": "vetado",
    "superseded": "redação anterior",
    "not_yet": "ainda não vigente",
}
_VERBS = {"inserts": "incluído", "amends": "redação dada", "repeals": "revogação feita"}


class _Citation(BaseModel):
    doc_id: str
    unit_id: str
    project: str
    label: str
    status: Status
    kind: DocumentKind
    masked: bool
    second_hand: bool
    quote: str | None = None
    note: str | None = None


class DocumentCitation(_Citation):
    type: Literal["document"] = "document"
    page: int | None
    section: str | None
    heading: str | None
    bbox: Box | None
    regions: list[Region]


class ImageCitation(_Citation):
    type: Literal["image"] = "image"
    page: int
    bbox: Box
    regions: list[Region]
    thumbnail: str | None = None


class AvCitation(_Citation):
    type: Literal["av"] = "av"
    time_range: str
    start_s: float
    end_s: float
    speaker_label: str | None
    speaker_name: str | None
    waveform: str | None = None


Citation = Annotated[DocumentCitation | ImageCitation | AvCitation, Field(discriminator="type")]


def cite(held: Held, style: CitationStyle = "detalhado") -> Citation:
    chunk = held.chunk
    first = chunk.regions[0] if chunk.regions else None
    fields = {
        "doc_id": chunk.document_id,
        "unit_id": chunk.chunk_id,
        "project": held.copy.project,
        "label": label(held),
        "status": chunk.status,
        "kind": held.copy.kind,
        "masked": held.masked,
        "second_hand": bool(chunk.decision and chunk.decision.second_hand),
        "quote": chunk.text if style == "detalhado" else None,
        "note": origin_note(held),
        "page": first and first.page,
        "bbox": first and first.bbox,
        "speaker_name": held.speaker_name,
    }
    located = ("section", "heading", "regions", "time_range", "start_s", "end_s", "speaker_label")
    fields |= {name: getattr(chunk, name) for name in located}
    return _BY_MEDIA[chunk.media].model_validate(fields)


_BY_MEDIA: dict[str, type[DocumentCitation | ImageCitation | AvCitation]] = {
    "document": DocumentCitation,
    "image": ImageCitation,
    "av": AvCitation,
}


def label(held: Held) -> str:
    """Ready to paste. Text that no longer holds says so, since the label may travel alone."""
    mark = _STATUS_MARKS.get(held.chunk.status) or _time_mark(held)
    return f"{_source_label(held)} ({mark})" if mark else _source_label(held)


def name_of(copy: Copy) -> str:
    """A code goes by its name. Any other document keeps its title, which may say more than its id."""
    name = act_label(copy.document_id)
    return name if copy.kind == "act" and name != act_title(copy.document_id) else copy.title


def speaker_called(speaker_label: str | None) -> str | None:
    """For one who has not been given a name."""
    return speaker_label and speaker_label.replace("spk_", "Falante ")


def _time_mark(held: Held) -> str | None:
    validity = held.validity
    if held.chunk.status == "unknown" and validity.place and held.warnings:
        return "vigência a conferir"
    if validity.ended:
        return f"redação vigente até {day(validity.valid_to)}" if validity.valid_to else "redação da época"
    return None


def _source_label(held: Held) -> str:
    chunk, title = held.chunk, name_of(held.copy)
    if chunk.media == "av":
        return _joined(title, chunk.time_range, held.speaker_name or speaker_called(chunk.speaker_label))
    if chunk.structure.quoted:
        return _external_label(held)
    if held.copy.kind == "act":
        return _joined(title, provision_label(held.place))
    page = f"p. {chunk.regions[0].page}" if chunk.regions else None
    heading = chunk.heading if held.copy.kind == "text" and chunk.heading != title else None
    if chunk.span_id.startswith("ANTERIOR-"):
        return _joined(title, "transcrição de mensagem anterior")
    return _joined(title, (held.copy.kind == "text" and provision_label(chunk.span_id)) or heading, page)


def _external_label(held: Held) -> str:
    """ "Código Penal, art. 337-E, incluído pela Lei nº 14.133/2021, art. 178"."""
    chunk, title = held.chunk, held.copy.title
    provision = provision_label(held.place) if chunk.origin_provision else None
    if is_bill(chunk.document_id):
        verb = "redação proposta"
    else:
        relations = (_VERBS[link.relation] for link in held.links if link.relation in _VERBS)
        changes_nothing = (
            chunk.device_type == "omissis" or chunk.structure.rule == "transcription" or only_quotes(chunk)
        )
        verb = next(relations, "texto transcrito" if changes_nothing else "redação dada")
    host = _joined(f"{verb} {by_act(title)}", _host_article(held))
    return _joined(_owner(held), provision, host)


def origin_note(held: Held) -> str | None:
    chunk = held.chunk
    if not chunk.is_external_material:
        return None
    place = _joined(held.copy.title, _host_article(held))
    if not chunk.structure.quoted:
        return f"Trecho de {place}, marcado como externo por mencionar {_owner(held)}."
    number = act_title(chunk.origin_reference) if chunk.origin_reference else None
    owner = _owner(held) if number in (None, _owner(held)) else f"{_owner(held)} ({number})"
    belongs = agreeing("à", "ao", owner) if number else f"a {owner}"
    return f"Texto transcrito {agreeing('na', 'no', place)}; pertence {belongs}."


def _owner(held: Held) -> str:
    chunk = held.chunk
    return chunk.origin_reference_name or (
        act_name(chunk.origin_reference) if chunk.origin_reference else "norma não identificada"
    )


def _host_article(held: Held) -> str | None:
    return provision_label(f"ART-{held.chunk.article}") if held.chunk.article else None


def _joined(*parts: str | None) -> str:
    return ", ".join(part for part in parts if part)
