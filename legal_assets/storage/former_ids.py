"""A file that is read again may give its documents other ids. The old ones still lead to them."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, select

from legal_assets.core.document import plain_id
from legal_assets.core.held import Copy
from legal_assets.core.work import batched
from legal_assets.references import split_act_id
from legal_assets.storage.database import upsert
from legal_assets.storage.library import Library
from legal_assets.storage.tables import copies, former_ids


def hand_down_ids(connection: Connection, leaving: Collection[Copy], arriving: Collection[Copy]) -> None:
    """Call it before the copies that leave are deleted."""
    of_file: dict[tuple[str, str], list[Copy]] = defaultdict(list)
    for copy in arriving:
        of_file[copy.project, copy.location].append(copy)
    old_ids = {copy.document_id for copy in leaving}
    heirs = {old.version: _heir(old, of_file[old.project, old.location], old_ids) for old in leaving}
    names = [(old.version, old.document_id) for old in leaving]
    for some in batched(heirs):
        earlier = connection.execute(select(former_ids).where(former_ids.c.version.in_(some)))
        names += [(row.version, row.document_id) for row in earlier]
    rows = {(heir.version, name) for old, name in names if (heir := heirs[old]) and heir.document_id != name}
    upsert(connection, former_ids, [{"version": version, "document_id": name} for version, name in rows])


def _heir(old: Copy, new: list[Copy], old_ids: set[str]) -> Copy | None:
    """The file's one document, the one with that id, or the only new one with that number."""
    same = [copy for copy in new if copy.document_id == old.document_id or len(new) == 1]
    renamed = (copy for copy in new if copy.document_id not in old_ids)
    found = same or [copy for copy in renamed if _number(copy) == _number(old)]
    return found[0] if len(found) == 1 else None


def _number(copy: Copy) -> tuple[object, ...]:
    """What stays when an act's prefix, or a decision's court or date, is read another way."""
    if key := split_act_id(plain_id(copy.document_id)):
        return key.number, key.year, copy.date
    return copy.kind, next((part for part in copy.document_id.split("-") if part.isdecimal()), None)


def formerly(library: Library, document_id: str) -> list[Copy]:
    """The documents that had this id before their files were read again."""
    heirs = select(former_ids.c.version).where(former_ids.c.document_id == document_id)
    return library.copies(copies.c.version.in_(heirs))
