"""Which copy of a document is the active one. The order of arrival plays no part."""

from collections.abc import Collection

from legal_assets.storage.records import Copy

_EDITION_RANK = {"erratum": 0, "fragment": 1, "original": 2, "compiled": 3}


def best_copy(copies: Collection[Copy]) -> Copy:
    return max((copy for copy in copies if not _reread(copy, copies)), key=_rank)


def _reread(copy: Copy, copies: Collection[Copy]) -> bool:
    """A file read again replaces what it held before, unless it now holds an erratum or a fragment."""
    return any(
        other.location == copy.location
        and other.read_at > copy.read_at
        and _EDITION_RANK[other.edition] >= min(_EDITION_RANK[copy.edition], _EDITION_RANK["original"])
        for other in copies
    )


def _rank(copy: Copy) -> tuple[int, str, bool, bool, int, str, str]:
    return (
        _EDITION_RANK[copy.edition],
        copy.amended_through or "",
        # The tie-break prefers exact text to OCR, then a copy whose citations have a page.
        not copy.scanned,
        copy.paged,
        copy.length,
        copy.sha256,
        copy.version,
    )
