"""Which copies of a document readers see. The order of arrival plays no part."""

from collections.abc import Collection

from legal_assets.core.held import Copy
from legal_assets.core.labels import Labels

_EDITION_RANK = {"erratum": 0, "fragment": 1, "original": 2, "compiled": 3}


def in_turn(copies: Collection[Copy]) -> list[Copy]:
    """Of one project's copies: the best, then each that is the best which some caller may see."""
    served: list[Copy] = []
    for copy in sorted(current(copies), key=_rank, reverse=True):
        if not any(_reaches_as_many(better.labels, copy.labels) for better in served):
            served.append(copy)
    return served


def best_copy(copies: Collection[Copy], law_projects: Collection[str] = ()) -> Copy:
    """Among projects, one that is a source of law comes first."""
    return max(
        current(copies), key=lambda copy: (not copy.unconfirmed, copy.project in law_projects, _rank(copy))
    )


def _reaches_as_many(one: Labels, other: Labels) -> bool:
    return one.sensitivity in ("Publico", other.sensitivity) and other.setor in (None, one.setor)


def current(copies: Collection[Copy]) -> list[Copy]:
    return [copy for copy in copies if copy.pinned or not _reread(copy, copies)]


def _reread(copy: Copy, copies: Collection[Copy]) -> bool:
    """A file read again replaces what it held before, unless it now holds an erratum or a fragment."""
    return any(
        (other.project, other.location) == (copy.project, copy.location)
        and other.read_at > copy.read_at
        and _EDITION_RANK[other.edition] >= min(_EDITION_RANK[copy.edition], _EDITION_RANK["original"])
        for other in copies
    )


def _rank(copy: Copy) -> tuple[bool, bool, int, str, bool, bool, int, str, str]:
    return (
        copy.pinned,
        not copy.unconfirmed,
        _EDITION_RANK[copy.edition],
        copy.amended_through or "",
        # The tie-break prefers exact text to OCR, then a copy whose citations have a page.
        not copy.scanned,
        copy.paged,
        copy.length,
        copy.sha256,
        copy.version,
    )
