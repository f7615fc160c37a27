"""One entry for each thing that a text cites, with its status and what the writer should know of it."""

from collections import Counter
from dataclasses import replace
from typing import Any

from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.lookup.resolve import Resolver
from legal_assets.query.standing import standing
from legal_assets.query.verify.comparison import check_quotation
from legal_assets.query.verify.quotations import quotations_of
from legal_assets.references import Reference, find_references, provision_label
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held

_STATUS_WARNINGS = {
    "revoked": "Dispositivo revogado",
    "vetoed": "Dispositivo vetado",
    "superseded": "A redação do acervo foi substituída",
}


def verify(library: Library, text: str) -> dict[str, Any]:
    """A reference that lists several provisions gives one entry for each, all with its offsets."""
    references = find_references(text)
    quotations = quotations_of(text, references)
    checker = _Checker(library)
    entries: list[dict[str, Any]] = []
    for reference in references:
        outcomes = checker.outcomes(reference)
        own = [_entry(reference, outcome) for outcome in outcomes]
        quotation = quotations.get(reference.start) if reference.kind != "act" else None
        if quotation and (differs := check_quotation(library, quotation, outcomes)):
            own[0]["warnings"].append(differs)
        entries += own
    summary = {
        **Counter(entry["status"] for entry in entries),
        "warned": sum(bool(e["warnings"]) for e in entries),
    }
    return {"references": entries, "summary": summary}


class _Checker:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._resolver = Resolver(library)
        self._seen: dict[Reference, list[Outcome]] = {}

    def outcomes(self, reference: Reference) -> list[Outcome]:
        key = _wherever(reference)
        if key not in self._seen:
            self._seen[key] = [
                self._with_standing(reference, one) for one in self._resolver.resolve(reference)
            ]
        return self._seen[key]

    def _with_standing(self, reference: Reference, outcome: Outcome) -> Outcome:
        if reference.act is None and reference.case is None:
            outcome.asked = []  # Acts that happen to have such an article say nothing of this citation.
        standing(self._library, outcome.asked)
        if reference.case:
            cancelled = any(one.chunk.status == "revoked" for one in outcome.asked)
            outcome.warnings += [f"{outcome.label}: enunciado cancelado ou revogado."] if cancelled else []
        elif reference.provisions:
            outcome.warnings += _provision_warnings(outcome.asked)
        elif outcome.asked and outcome.asked[0].chunk.status == "revoked" and not outcome.warnings:
            outcome.warnings.append("Norma revogada, segundo a cópia do acervo.")
        return outcome


def _wherever(reference: Reference) -> Reference:
    """The reference without its offsets."""
    act = reference.act and replace(reference.act, start=0, end=0)
    provisions = tuple(replace(one, start=0, end=0) for one in reference.provisions)
    return replace(reference, start=0, end=0, text="", act=act, provisions=provisions)


def _provision_warnings(asked: list[Held]) -> list[str]:
    warnings = []
    for status, warning in _STATUS_WARNINGS.items():
        held = [one for one in asked if one.chunk.status == status]
        if len(asked) > 1 and held:
            labels = (provision_label(one.chunk.origin_provision or one.chunk.span_id) for one in held)
            warnings.append(f"{warning}: {'; '.join(labels)}.")
        elif held:
            notes = [note.text for note in held[0].chunk.notes if note.kind == "revoked" and note.act]
            warnings.append(" ".join([warning, *notes[-1:]]) + ".")
    return list(dict.fromkeys(warnings + [warning for one in asked for warning in one.warnings]))


def _entry(reference: Reference, outcome: Outcome) -> dict[str, Any]:
    held = outcome.asked[0] if outcome.asked else None
    return {
        "text": reference.text,
        "start": reference.start,
        "end": reference.end,
        "kind": reference.kind,
        "status": outcome.status,
        "target": outcome.target,
        "label": outcome.label,
        "chunk_id": held and held.chunk.chunk_id,
        "text_status": held and held.chunk.status,
        "second_hand": bool(held and held.chunk.decision and held.chunk.decision.second_hand),
        "warnings": list(outcome.warnings),
    }
