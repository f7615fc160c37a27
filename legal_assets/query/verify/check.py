"""One entry for each thing that a text cites, with its status and what the writer should know of it."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from itertools import chain, compress
from typing import Any

from legal_assets.core.errors import UsageError
from legal_assets.core.held import Held
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.lookup.resolve import Resolver
from legal_assets.query.standing import with_standing
from legal_assets.query.verify.attribution import Attribution, Tie, attribute
from legal_assets.query.verify.comparison import Source, Verdict, unchecked
from legal_assets.query.verify.quotations import find_quotations
from legal_assets.query.verify.words import pieces_of
from legal_assets.references import Reference, find_references, provision_label
from legal_assets.storage.library import Library

Entry = dict[str, Any]

MOST_CITED = 3000
MOST_RANGES = 100
_STATUS_WARNINGS = {
    "revoked": "Dispositivo revogado",
    "vetoed": "Dispositivo vetado",
    "superseded": "A redação do acervo foi substituída",
    "not_yet": "Dispositivo ainda não vigente",
}


def verify(library: Library, text: str) -> dict[str, Any]:
    """A reference that lists several provisions gives one entry for each, all with its offsets."""
    references = find_references(text)
    _refuse_too_many(references)
    checker = Checker(library)
    entries = {one.start: [_entry(one, outcome) for outcome in checker.outcomes(one)] for one in references}
    quotations: Counter[str] = Counter()
    for attribution in attribute(text, references, find_quotations(text, references)):
        start, end = attribution.quotation[:2]
        verdicts = checker.judge(text[start:end], attribution)
        quotations.update({verdict.status for _, verdict in verdicts})
        for reference, verdict in verdicts:
            for entry in _entries_for(verdict, checker.outcomes(reference), entries[reference.start]):
                quoted = {"text": text[start:end], "start": start, "end": end}
                entry["quotations"].append(quoted | {"status": verdict.status, "reason": verdict.reason})
                entry["warnings"] += [verdict.reason] if verdict.status != "confirmed" else []
    listed = [entry for own in entries.values() for entry in own]
    for entry in listed:
        entry["warnings"] = list(dict.fromkeys(entry["warnings"]))
    summary = {
        **Counter(entry["status"] for entry in listed),
        "warned": sum(bool(entry["warnings"]) for entry in listed),
        **{f"quotations_{status}": count for status, count in quotations.items()},
    }
    return {"references": listed, "summary": summary}


def _refuse_too_many(references: list[Reference]) -> None:
    """Each different thing cited costs a look-up, and a range of articles reads the whole act."""
    distinct = {_wherever(one) for one in references}
    cited = sum(len(one.provisions) or 1 for one in distinct)
    ranges = sum(bool(provision.through) for one in distinct for provision in one.provisions)
    if cited > MOST_CITED or ranges > MOST_RANGES:
        raise UsageError(
            f"text: it cites {cited} different things, {ranges} of them ranges, and the limits are "
            f"{MOST_CITED} and {MOST_RANGES}. Check it in parts"
        )


def _entries_for(verdict: Verdict, outcomes: list[Outcome], own: list[Entry]) -> list[Entry]:
    """Of a list of provisions, the one that has the words; failing that, every one."""
    if verdict.found is None or len(own) == 1:
        return own
    key = verdict.found[0].key
    holds = (any(one.key == key for one in outcome.asked + outcome.parts) for outcome in outcomes)
    return [next(compress(own, holds), own[0])]


class Checker:
    """Looks each thing up once, and reads its text once: a brief cites the same few again and again."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._resolver = Resolver(library)
        self._seen: dict[Reference, list[Outcome]] = {}
        self._sources: dict[Hashable, Source] = {}

    def outcomes(self, reference: Reference) -> list[Outcome]:
        key = _wherever(reference)
        if key not in self._seen:
            self._seen[key] = [
                self._with_standing(reference, one) for one in self._resolver.resolve(reference)
            ]
        return self._seen[key]

    def source(self, reference: Reference) -> Source:
        outcomes = self.outcomes(reference)
        # An act is one source, by whatever name it is called.
        key = (outcomes[0].target, outcomes[0].status) if reference.kind == "act" else _wherever(reference)
        if key not in self._sources:
            self._sources[key] = Source(self._library, outcomes, whole=not reference.provisions)
        return self._sources[key]

    def judge(self, quoted: str, attribution: Attribution) -> list[tuple[Reference, Verdict]]:
        """The reference that has the words or nearly has them. If none does, all that it was given to."""
        quotation, tie, sources, nearby, denied = attribution
        if quotation.form == "unclosed":
            return [(one, unchecked("as aspas não se fecham")) for one in sources if tie]
        pieces = pieces_of(quoted)
        verdicts = [(one, self.source(one).compare(pieces, denied)) for one in sources]
        elsewhere = ((one, self.source(one).compare(pieces, denied)) for one in nearby)
        if holder := next((pair for pair in chain(verdicts, elsewhere) if pair[1].found), None):
            return [holder]
        if close := [pair for pair in verdicts if pair[1].resembles]:
            return close[:1]
        doubt = next((verdict for _, verdict in verdicts if verdict.status == "not_checked"), None)
        if tie is Tie.LOOSE:
            doubt = doubt or unchecked("as palavras não estão no que foi citado, e podem ser de outra fonte")
        return [(one, doubt or verdict) for one, verdict in verdicts if tie]

    def _with_standing(self, reference: Reference, outcome: Outcome) -> Outcome:
        if reference.act is None and reference.case is None:
            outcome.asked = []  # Acts that happen to have such an article say nothing of this citation.
        outcome.asked = with_standing(self._library, outcome.asked)
        if reference.case:
            cancelled = any(one.chunk.status == "revoked" for one in outcome.asked)
            outcome.warnings += [f"{outcome.label}: enunciado cancelado ou revogado."] if cancelled else []
        elif reference.provisions:
            outcome.warnings += _provision_warnings(outcome.asked)
        elif outcome.asked and outcome.asked[0].chunk.status == "revoked" and not outcome.warnings:
            outcome.warnings += outcome.asked[0].warnings or ["Norma revogada, segundo a cópia do acervo."]
        if not reference.provisions and outcome.asked and outcome.asked[0].chunk.status == "not_yet":
            outcome.warnings += outcome.asked[0].warnings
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
            labels = (provision_label(one.place) for one in held)
            warnings.append(f"{warning}: {'; '.join(labels)}.")
        elif held:
            notes = [note.text for note in held[0].chunk.notes if note.kind == "revoked" and note.act]
            warnings.append(" ".join([warning, *notes[-1:]]) + ".")
    return list(dict.fromkeys(warnings + [warning for one in asked for warning in one.warnings]))


def _entry(reference: Reference, outcome: Outcome) -> Entry:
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
        "quotations": [],
    }
