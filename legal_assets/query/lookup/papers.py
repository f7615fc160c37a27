"""A place in one given document: "cláusula 5ª, § 2º" of a contract, "item 12.1.3" of a standard."""

import re

from legal_assets.core.held import Copy, Held
from legal_assets.core.ids import SpanId
from legal_assets.query.lookup.acts import ActMatch
from legal_assets.query.lookup.outcome import Outcome
from legal_assets.query.lookup.provisions import find_provision
from legal_assets.references import provision_label, read_typed
from legal_assets.references.legislation import find_provisions
from legal_assets.statutes.structure.numbering import clause_in
from legal_assets.storage.library import Library

STANDARD = re.compile(r"(?i)\b(?:nr|norma regulamentadora)[ -]*(?:n[º°o.]+ ?)?0?(\d\d?)\b")
_DECIMAL = re.compile(r"(?i)(?:(?:sub)?(?:item|cl[áa]usula) )?(?<![\d.])(\d\d?(?:\.\d\d?)+)(?!\d)")
_ANNEX = re.compile(r"(?i)\banexo ([ivxl]+|\d+|[a-z])\b")
_SPAN_ID = re.compile(r"[A-Z]+(?:-[\w.~-]+)?(?:#[\w.~-]+)*")


def find_in_document(library: Library, copy: Copy, typed: str) -> list[Outcome]:
    keys = _keys(typed)
    if copy.kind == "act" and (not keys or any(key.startswith("ART-") for key in keys)):
        provisions = [one for reference in read_typed(typed) for one in reference.provisions]
        if provisions:
            return [find_provision(library, ActMatch.of(copy), one) for one in provisions]
    if not keys:
        unread = 'Não reconheci o trecho. Escreva, por exemplo, "cláusula 5ª, § 2º" ou "item 5.1".'
        return [Outcome("not_covered", copy.document_id, warnings=[unread])]
    every = library.text_of(copy)
    # Some contracts number their cláusulas "5." and never use the word.
    has_clauses = any(one.chunk.span_id.startswith("CLA-") for one in every)
    found = _at(every, keys) or ([] if has_clauses else _at(every, [k.replace("CLA-", "ITE-") for k in keys]))
    label = provision_label(SpanId.of(*keys)) or typed
    if not found:
        return [Outcome("not_found", copy.document_id, warnings=[f"Não encontrei {label} em {copy.title}."])]
    first = found[0].chunk
    outcome = Outcome("found", first.chunk_id, f"{copy.title}, {label}", found)
    outcome.parts = [one for one in every if one.chunk.span_id.startswith(f"{first.span_id}#")]
    outcome.around = [one for one in every if one.chunk.span_id in first.span_id.lineage[:-1]]
    if len(found) > 1:
        places = "; ".join(provision_label(one.chunk.span_id) for one in found)
        outcome.status, outcome.parts = "ambiguous", []
        outcome.warnings.append(f"Há mais de um trecho assim em {copy.title}: {places}.")
    return [outcome]


def _keys(typed: str) -> list[str]:
    """From the outermost inwards, in whatever order they were typed."""
    if _SPAN_ID.fullmatch(typed):
        return typed.split("#")
    annex, decimal = _ANNEX.search(typed), _DECIMAL.search(typed)
    rest = _DECIMAL.sub("", _ANNEX.sub("", typed))
    clause, rest = clause_in(rest)
    inner = find_provisions(re.sub(r"(?:,|\s+d[ao])\s*$|^[\s,]+", "", rest.strip()))
    outer = (annex and f"ANEXO-{annex[1].upper()}", clause, decimal and f"ITE-{decimal[1]}")
    return [*filter(None, outer), *(SpanId(inner[0].span_id).keys if inner else ())]


def _at(every: list[Held], keys: list[str]) -> list[Held]:
    """Levels may be left out: "item 5.1" needs no cláusula. The body comes before its annexes."""
    live = [one for one in every if one.chunk.status != "superseded"]
    placed = ((one, one.chunk.span_id.base.keys) for one in live)
    found = [one for one, own in placed if own[-1] == keys[-1] and set(keys) <= set(own)]
    found = [one for one in found if not one.chunk.span_id.startswith("ANEXO")] or found
    return [one for one in found if one.chunk.span_id.base.keys == keys] or found
