"""The Senado's catalogue of federal acts: which are new, their URNs, and what each one changes."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from urllib.parse import parse_qs, urlsplit

from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import fold
from legal_assets.references import act_id, find_acts, find_references, split_act_id
from legal_assets.settings.ingesting import SourceSettings
from legal_assets.sources.service import Service, UnexpectedReplyError, listed

_KIND_OF_TIPO = {"LEI": "LEI", "LCP": "LC", "DEC": "DEC", "MPV": "MP", "EMC": "EC"}
_TIPO_OF_KIND = {kind: tipo for tipo, kind in _KIND_OF_TIPO.items()}
_ENDS = re.compile(
    r"conversao em lei|perda de eficacia|sem eficacia|rejeicao|vigencia encerrada|encerramento|caducidade"
    r"|prejudicialidade|revogacao.* no todo"
)


@dataclass(frozen=True, slots=True)
class Listing:
    act_id: str
    senado_id: str


@dataclass(frozen=True, slots=True)
class Ending:
    """How a medida provisória ended, in the Senado's words."""

    how: str
    day: date
    converted_into: str | None


@dataclass(frozen=True, slots=True)
class Details:
    urn: str | None
    # Each changed act's id, with the ids of its changed articles where the Senado lists them.
    changes: dict[str, list[str]]
    amended_by: tuple[str, ...] = ()
    ending: Ending | None = None


class Senado(Service):
    def __init__(self, settings: SourceSettings) -> None:
        super().__init__("the Senado", settings.senado_url, 5, settings)

    def acts_of(self, tipo: str, year: int, **narrowing: str) -> list[Listing]:
        reply = self.json("legislacao/lista", tipo=tipo, ano=year, **narrowing)
        try:
            found = {
                act_id(_KIND_OF_TIPO[tipo], row["numero"], row["anoassinatura"]): str(row["id"])
                for row in _documents(reply["ListaDocumento"])
            }
        except (KeyError, TypeError, AttributeError) as error:
            raise UnexpectedReplyError(f"the Senado's list of {tipo} for {year} has another shape") from error
        return [Listing(*item) for item in sorted(found.items())]

    def find(self, identifier: str) -> Listing | None:
        key = split_act_id(identifier)
        if key is None or key.kind not in _TIPO_OF_KIND:
            return None
        candidates = self.acts_of(_TIPO_OF_KIND[key.kind], key.year, numero=key.number)
        return next((listing for listing in candidates if listing.act_id == identifier), None)

    def details(self, listing: Listing) -> Details:
        reply = self.json(f"legislacao/{listing.senado_id}")
        try:
            [document] = _documents(reply["DetalheDocumento"])
            link = document["identificacao"].get("urlDocumento") or ""
            urn, later = (
                parse_qs(urlsplit(link).query).get("urn", [None])[0],
                _part(document, "vides", "vide"),
            )
            return Details(urn, _changes(document), _amended_by(later), _ending(later))
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise UnexpectedReplyError(
                f"the Senado's record of {listing.act_id} has another shape"
            ) from error


def _documents(envelope: dict[str, Any]) -> list[dict[str, Any]]:
    return _part(envelope, "documentos", "documento")


def _part(record: dict[str, Any], plural: str, singular: str) -> list[dict[str, Any]]:
    return listed((record.get(plural) or {}).get(singular))


def _changes(document: dict[str, Any]) -> dict[str, list[str]]:
    changes: dict[str, set[str]] = {}
    for entry in _part(document, "edivs", "ediv"):
        # `edivs` also lists mere cross-references and vetoed changes, which leave no text to find.
        if not _changes_text(entry.get("comentario") or ""):
            continue
        if act := _named(entry.get("nomeNormaAnterior")):
            changes.setdefault(act, set()).update(
                SpanId(span).root
                for item in _part(entry, "itens", "item")
                if _changes_text(item.get("comentario") or "")
                for reference in find_references(item.get("dispositivo") or "")
                for span in reference.span_ids
                if span.startswith("ART-")
            )
    return {act: sorted(articles) for act, articles in changes.items()}


def _changes_text(comment: str) -> bool:
    return "Vet" not in comment and any(word in comment for word in ("Alteração", "Acréscimo", "Revogação"))


def _named(name: str | None) -> str | None:
    return next((act.act_id for act in find_acts(name or "")), None)


def _amended_by(later: list[dict[str, Any]]) -> tuple[str, ...]:
    amending = (entry for entry in later if _changes_text(entry.get("comentario") or ""))
    return tuple(sorted({act for entry in amending if (act := _named(entry.get("nomeNormaPosterior")))}))


def _ending(later: list[dict[str, Any]]) -> Ending | None:
    """An entry with `itens` ends only those provisions."""
    for entry in later:
        comment = entry.get("comentario") or ""
        ends = _ENDS.search(fold(comment))
        is_conversion = bool(ends and ends[0].startswith("conversao"))
        if is_conversion or (ends and not entry.get("itens")):
            day = datetime.strptime(entry["datAssinatura"], "%d/%m/%Y").date()
            return Ending(comment, day, _named(entry.get("nomeNormaPosterior")) if is_conversion else None)
    return None
