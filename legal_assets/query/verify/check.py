"""One entry for each thing that a text cites, with its status and what the writer should know of it."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import asdict, replace
from itertools import chain, compress
from typing import Any

from legal_assets.core.errors import UsageError
from legal_assets.core.held import Held
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.lookup.resolve import Resolver
from legal_assets.query.standing import with_standing
from legal_assets.query.verify.attribution import Attribution, Tie, attribute
from legal_assets.query.verify.claims import claims_in
from legal_assets.query.verify.comparison import Source, Verdict, unchecked
from legal_assets.query.verify.figures import Figures
from legal_assets.query.verify.neighbours import Neighbours
from legal_assets.query.verify.quotations import Quotation, find_quotations
from legal_assets.query.verify.verdicts import VERDICTS, verdict_of
from legal_assets.query.verify.words import pieces_of, with_units_apart
from legal_assets.references import Reference, provision_label
from legal_assets.references.cleaning import Cleaned
from legal_assets.references.find import references_in
from legal_assets.references.footnotes import footnotes
from legal_assets.storage.library import Library

Entry = dict[str, Any]
# One thing cited, with the quotations that were given to it.
Checked = tuple[Outcome, list[Entry]]
Judged = tuple[Reference, Verdict]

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
    cleaned = Cleaned(text)
    references = references_in(cleaned)
    _refuse_too_many(references)
    checker = Checker(library)
    # Each mention gets its own copy, since what is wrong may lie in its sentence alone.
    checked = {
        one.start: [
            (replace(each, warnings=[*each.warnings]), list[Entry]()) for each in checker.outcomes(one)
        ]
        for one in references
    }
    quotations: Counter[str] = Counter()
    quoted = find_quotations(cleaned.text, references)
    for attribution in attribute(cleaned.text, references, quoted):
        start, end = cleaned.span(*attribution.quotation[:2])
        verdicts = checker.judge_as_typed(
            text[start:end], cleaned.text[slice(*attribution.quotation[:2])], attribution
        )
        quotations.update({verdict.status for _, verdict in verdicts})
        for reference, verdict in verdicts:
            for outcome, own in _entries_for(verdict, checked[reference.start]):
                place = {"text": text[start:end], "start": start, "end": end}
                own.append(place | {"status": verdict.status, "reason": verdict.reason})
                outcome.warnings += [verdict.reason] if verdict.status != "confirmed" else []
    _check_claims(library, cleaned, references, quoted, checked)
    listed = [_entry(cleaned, one, *each) for one in references for each in checked[one.start]]
    summary = {
        **Counter(entry["status"] for entry in listed),
        "warned": sum(bool(entry["warnings"]) for entry in listed),
        **{f"quotations_{status}": count for status, count in quotations.items()},
    }
    used = {*quotations, *(entry["verdict"] for entry in listed)}
    legend = {verdict: meaning.model_dump() for verdict, meaning in VERDICTS.items() if verdict in used}
    return {"references": listed, "summary": summary, "legend": legend}


def _check_claims(
    library: Library,
    cleaned: Cleaned,
    references: list[Reference],
    quoted: list[Quotation],
    checked: dict[int, list[Checked]],
) -> None:
    """What the writer says of each provision in their own words."""
    neighbours, figures = Neighbours(library, references), Figures()
    for claim in claims_in(cleaned.text, references, (one.outer for one in quoted), footnotes(cleaned)):
        outcomes = [[outcome for outcome, _ in checked[one.start]] for _, one in claim.cited]
        neighbours.check(claim, outcomes)
        figures.check(claim, outcomes)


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


def _entries_for(verdict: Verdict, own: list[Checked]) -> list[Checked]:
    """Of a list of provisions, the one that has the words; failing that, every one."""
    if verdict.found is None or len(own) == 1:
        return own
    key = verdict.found[0].key
    holds = (any(one.key == key for one in outcome.asked + outcome.parts) for outcome, _ in own)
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

    def judge_as_typed(self, written: str, cleaned: str, attribution: Attribution) -> list[Judged]:
        """A hyphen at the end of a line may be the word's own, so the words count with it or without."""
        tried: list[list[Judged]] = []
        for quoted in dict.fromkeys([cleaned, written, with_units_apart(cleaned)]):
            tried.append(self.judge(quoted, attribution))
            if any(verdict.found for _, verdict in tried[-1]):
                return tried[-1]
        return tried[0]

    def judge(self, quoted: str, attribution: Attribution) -> list[Judged]:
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
        if reference.provisions:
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


def _entry(cleaned: Cleaned, reference: Reference, outcome: Outcome, quotations: list[Entry]) -> Entry:
    held = outcome.asked[0] if outcome.asked else None
    start, end = cleaned.span(reference.start, reference.end)
    return {
        "text": cleaned.original[start:end],
        "start": start,
        "end": end,
        "kind": reference.kind,
        "status": outcome.status,
        "target": outcome.target,
        "label": outcome.label,
        "chunk_id": held and held.chunk.chunk_id,
        "text_status": held and held.chunk.status,
        "second_hand": bool(held and held.chunk.decision and held.chunk.decision.second_hand),
        "warnings": list(dict.fromkeys(outcome.warnings)),
        "quotations": quotations,
        "verdict": verdict_of(outcome, [one["status"] for one in quotations]),
        "suggestion": outcome.suggestion and asdict(outcome.suggestion),
    }
