"""Every reference in a text."""

from legal_assets.references.acts import acts_in
from legal_assets.references.decisions import find_decisions
from legal_assets.references.folding import flatten
from legal_assets.references.legislation import LegislationFinder
from legal_assets.references.model import Reference
from legal_assets.references.precedents import find_precedents


def find_references(text: str, within: str | None = None, year: int | None = None) -> list[Reference]:
    """In order, without overlaps.

    `within` is the id of the act that the text belongs to, which "desta Lei" and a bare "art. 5º" mean.
    `year` is when the text was written: in 2010 "CPC" was the code of 1973.
    """
    flat = flatten(text)
    found = LegislationFinder(text, flat, acts_in(text, flat, year), within).references()
    found += [*find_decisions(text, flat), *find_precedents(text, flat)]
    kept: list[Reference] = []
    for reference in sorted(found, key=lambda one: (one.start, -one.end)):
        if not kept or reference.start >= kept[-1].end:
            kept.append(reference)
    return kept
