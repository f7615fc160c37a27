"""What a typed reference shows."""

import re
from dataclasses import asdict, replace
from typing import Any

from legal_assets.core.errors import UsageError
from legal_assets.core.held import Copy, Held
from legal_assets.core.ids import SpanId, split_chunk_id
from legal_assets.query.lookup.acts import ActMatch
from legal_assets.query.lookup.outcome import LookupStatus, Outcome, above, reading_turn
from legal_assets.query.lookup.papers import STANDARD, find_in_document
from legal_assets.query.lookup.provisions import find_provision
from legal_assets.query.lookup.resolve import Resolver
from legal_assets.query.present import present
from legal_assets.query.standing import act_on_day, amending_text, belongs, newer_wordings, with_standing
from legal_assets.references import Provision, Reference, find_references, read_typed
from legal_assets.references.ids import act_year
from legal_assets.storage.former_ids import formerly
from legal_assets.storage.library import Library

# The status of a list of references is that of the one which most needs a look.
_WORST_FIRST: tuple[LookupStatus, ...] = ("not_found", "mismatch", "ambiguous", "not_covered", "found")
_NODE_KIND = re.compile(r"^(?:provision|passage):")
_SPACED_LETTER = re.compile(r"(.*#ART-\d+)#ALI-([a-z])")
_MOST_REFERENCED = 20


def show(library: Library, reference: str, document: str | None = None) -> dict[str, Any]:
    """Each chunk has a `role`: "asked" come first, then "part", "newer" (a later wording) and "context"."""
    outcomes = outcomes_of(library, reference, document)
    roles: dict[str, tuple[str, Held]] = {}
    for outcome in outcomes:
        outcome.asked, outcome.parts = (with_standing(library, one) for one in (outcome.asked, outcome.parts))
        for role, held in _with_roles(library, outcome):
            roles.setdefault(held.key, (role, held))
    shown = with_standing(library, [held for _, held in roles.values()])
    return {
        "status": min((outcome.status for outcome in outcomes), key=_WORST_FIRST.index),
        "target": outcomes[0].target,
        "message": " ".join(dict.fromkeys(said for outcome in outcomes for said in outcome.warnings)) or None,
        "suggestion": next((asdict(one.suggestion) for one in outcomes if one.suggestion), None),
        "chunks": [
            {**chunk, "role": role}
            for chunk, (role, _) in zip(present(library, shown), roles.values(), strict=True)
        ],
    }


def outcomes_of(
    library: Library, reference: str, document: str | None = None, *, whole: bool = True
) -> list[Outcome]:
    """`whole` reads all the text of a document that is named alone."""
    if not reference.strip():
        raise UsageError("reference: it is empty")
    if document is not None:
        return _in_document(library, document.strip(), reference.strip())
    if by_id := _by_id(library, reference.strip(), whole):
        return by_id
    if standard := STANDARD.search(reference):
        return _in_document(library, f"NR-{standard[1]}", STANDARD.sub("", reference).strip())
    return _by_words(library, reference, whole)


def _in_document(library: Library, document_id: str, typed: str) -> list[Outcome]:
    held = library.documents({document_id, document_id.upper()}) or formerly(library, document_id)
    if not held:
        return [Outcome("not_covered", document_id, warnings=[f"Não encontrei no acervo: {document_id}."])]
    copy = library.best(held)
    return find_in_document(library, copy, typed) if typed else _by_id(library, copy.document_id, True)


def referenced(library: Library, query: str) -> list[Held]:
    """What a search query names. An act alone, or a provision with no act, must be all of the query."""
    if not any(map(str.isdecimal, query)):
        return []
    resolver = Resolver(library)
    named = [one for one in read_typed(query) if _is_specific(one, query)][:_MOST_REFERENCED]
    found = {held.key: held for one in named for outcome in resolver.resolve(one) for held in outcome.asked}
    return list(found.values())[:_MOST_REFERENCED]


def _is_specific(reference: Reference, query: str) -> bool:
    if reference.kind == "act":
        return reference.text == query.strip()
    if reference.case or reference.act:
        return True
    return [one.text for one in find_references(query)] == [query.strip()]


def _by_id(library: Library, typed: str, whole: bool = True) -> list[Outcome]:
    """A document's id, a chunk's or a graph node's."""
    document_id, span_id = split_chunk_id(_NODE_KIND.sub("", typed))
    held = library.documents({document_id, document_id.upper()})
    copy = library.best(held) if held else None
    if copy is None and (heirs := formerly(library, document_id)):
        now = library.best(heirs).document_id
        outcomes = _by_id(library, SpanId.of(now, span_id), whole)
        for outcome in outcomes:
            outcome.warnings.append(f"O documento {document_id} foi lido de novo, e agora é {now}.")
        return outcomes
    if copy and not span_id:
        text = whole_text(library, copy) if whole else []
        return [Outcome("found", copy.document_id, None, text[:1], text[1:])]
    # One wording among several, and text that an act quotes, have ids that no reference names.
    if copy and (copy.kind != "act" or span_id != span_id.base or span_id.block):
        found = sorted(library.provision(copy, span_id), key=lambda one: one.chunk.span_id != span_id)
        missing = Outcome("not_found", typed, warnings=[f"{copy.title} não tem o trecho {span_id}."])
        return [Outcome("found", typed, None, found[:1], found[1:]) if found else missing]
    if copy or (span_id and act_year(document_id)):
        act = ActMatch.of(copy) if copy else ActMatch("not_covered", document_id)
        return [find_provision(library, act, Provision(span_id, 0, 0))]
    return []


def _by_words(library: Library, typed: str, whole: bool) -> list[Outcome]:
    resolver = Resolver(library)
    outcomes = [
        _completed(library, reference, outcome) if whole or reference.kind != "act" else outcome
        for reference in read_typed(typed)
        for outcome in resolver.resolve(reference)
    ]
    unread = 'Não reconheci uma referência. Escreva, por exemplo, "art. 75, II, da Lei 14.133".'
    return outcomes or [Outcome("not_covered", warnings=[unread])]


def _completed(library: Library, reference: Reference, outcome: Outcome) -> Outcome:
    only = outcome.asked[0] if len(outcome.asked) == 1 else None
    if only and reference.kind == "act":
        text = whole_text(library, only.copy, reference.act.part if reference.act else None)
        return replace(outcome, asked=text[:1], parts=text[1:])
    if only and reference.kind == "provision" and reference.act is None:
        return find_provision(library, ActMatch.of(only.copy), reference.provisions[0])
    if not outcome.asked and (lettered := _SPACED_LETTER.fullmatch(outcome.target or "")):
        # "art. 184 A" reads as an alínea, but with no such alínea it is art. 184-A.
        retried = _by_id(library, f"{lettered[1]}-{lettered[2].upper()}")
        return retried[0] if retried and retried[0].asked else outcome
    if reference.kind == "act" and outcome.target and not outcome.asked:
        outcome.parts = amending_text(library, outcome.target)
        if outcome.parts:
            outcome.warnings.append("A norma não está no acervo. Seguem os trechos que outras transcrevem.")
    if outcome.status == "not_covered" and not outcome.warnings:
        outcome.warnings.append(f"Não encontrei no acervo: {outcome.label}.")
    return outcome


def whole_text(library: Library, copy: Copy, part: str | None = None) -> list[Held]:
    """From the epigraph on: what a site prints above it is not the act."""
    every = [one for one in act_on_day(library, copy) if _place_in(copy, one).startswith(part or "")]
    live = [one for one in every if _place_in(copy, one).block or belongs(library, one)]
    live = live or [one for one in every if one.validity.by is None] or every
    return [one for one in live if not one.chunk.span_id.startswith("CABECALHO")] or live


def _place_in(copy: Copy, held: Held) -> SpanId:
    return held.chunk.span_id if held.copy.version == copy.version else held.place


def _with_roles(library: Library, outcome: Outcome) -> list[tuple[str, Held]]:
    shown = [("asked", one) for one in outcome.asked] + [("part", one) for one in outcome.parts]
    if len(outcome.asked) > 1 and outcome.parts:
        shown.sort(key=lambda pair: reading_turn(pair[1], outcome.asked[0]))
    shown += [("newer", one) for one in newer_wordings(library, outcome.asked)]
    if outcome.asked:
        first = outcome.asked[0]
        shown += [("context", one) for one in above(first, outcome.around)]
    return shown
