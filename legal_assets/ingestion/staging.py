"""Storing classified documents in the catalogue. Of two different ones with one id, the later is renamed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from rapidfuzz import fuzz

from legal_assets.core.document import Document, Finding, apart_id, plain_id
from legal_assets.core.held import DocumentKey, Source
from legal_assets.portuguese.folding import fold
from legal_assets.references import split_act_id
from legal_assets.statutes import origin_stats
from legal_assets.statutes.effects import bare_text, find_effects
from legal_assets.statutes.identity.jurisdiction import state_named
from legal_assets.storage.catalogue import Catalogue, NewCopy
from legal_assets.storage.home import Home


def stage_documents(home: Home, documents: Iterable[tuple[Source, Document]]) -> list[str]:
    """Gives the version of each. One whose id a different document has is renamed in place."""
    catalogue, arriving = Catalogue(home.engine), list(documents)
    # Before any renaming: an act's id says whose it is, and so what it may change.
    effects = [find_effects(document) for _, document in arriving]
    # Another process may be staging the same copies.
    with home.lock("staging"):
        tell_apart(catalogue, arriving)
        return catalogue.stage(
            NewCopy(source, document, origin_stats(document.chunks), found)
            for (source, document), found in zip(arriving, effects, strict=True)
        )


# Unrelated sentences score about 45 of 100, and two printings of one, even by OCR, over 90.
_ALIKE = 70
_FRAME = ("epigrafe", "preambulo", "fecho")


class _Holder(NamedTuple):
    location: str
    document_id: str
    unconfirmed: bool
    load: Callable[[], Document]


def tell_apart(catalogue: Catalogue, arriving: Sequence[tuple[Source, Document]]) -> None:
    """Renames, in place, each arriving document whose id is that of a different one."""
    # One with a mark was told apart from another of its own file, when it was parsed.
    claims = [
        (source, document, (source.labels.project, document.info.document_id))
        for source, document in arriving
        if _others_may_share_id(document) and plain_id(document.info.document_id) == document.info.document_id
    ]
    holders: dict[DocumentKey, list[_Holder]] = defaultdict(list)
    for copy in catalogue.namesakes({key for _, _, key in claims}):
        holder = _Holder(copy.location, copy.document_id, copy.unconfirmed, partial(catalogue.document, copy))
        holders[copy.project, plain_id(copy.document_id)].append(holder)
    for source, document, key in claims:
        claimed = document.info.document_id
        rivals = [one for one in holders[key] if not (one.unconfirmed and source.vouched)]
        if (own_id := _free_id(source, document, rivals)) != claimed:
            document.rename(own_id)
            detail = f"a different document has the id {claimed}, so this one is held as {own_id}"
            document.info.findings.append(Finding("namesake", detail))
        holders[key].append(_Holder(source.location, own_id, not source.vouched, partial(_itself, document)))


def _free_id(source: Source, document: Document, rivals: list[_Holder]) -> str:
    claimed = document.info.document_id
    apart = apart_id(claimed, source.location)
    # A file that is read again keeps the id it had, whatever it now says.
    own = (one for one in rivals if one.location == source.location and one.document_id in (claimed, apart))
    same = (one for one in rivals if not differ(document, one.load()))
    if kept := next(chain(own, same), None):
        return kept.document_id
    return apart if any(one.document_id == claimed for one in rivals) else claimed


def _itself(document: Document) -> Document:
    return document


def differ(one: Document, other: Document) -> bool:
    """Whether they are two documents, and not two copies of one."""
    if one.info.kind != "act" or other.info.kind != "act":
        return fold(one.text).split() != fold(other.text).split()
    for stated in ([d.info.date for d in (one, other)], [_state(d) for d in (one, other)]):
        if all(stated) and stated[0] != stated[1]:
            return True
    if "compiled" in (one.info.edition, other.info.edition):
        return False
    first, second = _wordings(one), _wordings(other)
    alike = [fuzz.ratio(first[span], second[span]) >= _ALIKE for span in first.keys() & second.keys()]
    # Two short laws may share their ementa and their last article.
    return 2 * alike.count(False) >= alike.count(True) and not all(alike)


def _others_may_share_id(document: Document) -> bool:
    """A record's `_id` is unique only in its file, and towns share names. A federal number names one act."""
    key = split_act_id(document.info.document_id)
    return document.info.kind == "passage" or bool(key and key.prefix)


def _state(document: Document) -> str | None:
    frame = (c for c in document.chunks if c.device_type in _FRAME or c.span_id.startswith("CABECALHO"))
    return state_named("".join(f"{chunk.text}\n" for chunk in frame))


def _wordings(document: Document) -> dict[str, str]:
    own = (chunk for chunk in document.chunks if chunk.article or chunk.device_type == "ementa")
    return {chunk.span_id: fold(bare_text(chunk)) for chunk in own}
