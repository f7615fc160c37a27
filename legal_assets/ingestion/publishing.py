"""Making copies visible: index their words, flip the pointers, delete the old rows. Vectors follow."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.core.held import Copy
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.graph import refresh_graph
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.precedence import in_turn
from legal_assets.storage.source_log import SourceLog


@dataclass(frozen=True, slots=True)
class Replacement:
    old: Copy | None
    new: Copy


def contenders(home: Home, versions: Collection[str]) -> list[Copy]:
    """Those of the staged copies that are to be served. Only they are worth embedding and indexing."""
    catalogue = Catalogue(home.engine)
    arriving = catalogue.by_versions(versions)
    winners = catalogue.winners({copy.key for copy in arriving}, arriving, catalogue.outdated_by(arriving))
    return [copy for copy in winners if copy.version in versions]


def finish_batch(home: Home, batch: str, versions: Collection[str]) -> None:
    """Until then, the batch is one to resume. The vector assets have usually filled the indexes."""
    with home.lock("writer"):
        indexes = IndexSet.current(home)
        indexes.fill(indexes.milvus, contenders(home, versions))
        SourceLog(home.engine).finish(batch)


def publish_words(home: Home, versions: Collection[str]) -> list[Replacement]:
    """For lookup, verification and lexical search."""
    catalogue = Catalogue(home.engine)
    with home.lock("writer"):
        arriving = catalogue.by_versions(versions)
        outdated = catalogue.outdated_by(arriving)
        keys = {copy.key for copy in [*arriving, *outdated]}
        before = catalogue.active(keys)
        winners = catalogue.winners(keys, arriving, outdated)
        switch(home, winners, arriving, outdated)
        changed = [copy for key, copy in catalogue.active(keys).items() if before.get(key) != copy]
    return [
        Replacement(None if before.get(copy.key) in outdated else before.get(copy.key), copy)
        for copy in changed
    ]


def pin(home: Home, project: str, document_id: str, choice: str | None) -> Copy:
    """Makes one copy active, named by its version or its file, and so vouches for it.

    None goes back to the usual order.
    """
    catalogue = Catalogue(home.engine)
    with home.lock("writer"):
        held = catalogue.copies_of([(project, document_id)])
        if not held:
            raise NotFoundError(f"project {project!r} holds no document {document_id!r}")
        chosen = None if choice is None else _named(held, choice)
        winners = in_turn(
            [
                replace(one, pinned=one == chosen, unconfirmed=one.unconfirmed and one != chosen)
                for one in held
            ]
        )
        switch(home, winners)
    return winners[0]


def _named(held: list[Copy], choice: str) -> Copy:
    named = [copy for copy in held if choice in (copy.version, copy.location, copy.file_name)]
    if len(named) != 1:
        listed = ", ".join(f"{copy.version} ({copy.file_name})" for copy in held)
        raise UsageError(f"{choice!r} names {len(named)} copies; give one of these versions: {listed}")
    return named[0]


def switch(
    home: Home, winners: Collection[Copy], arriving: Collection[Copy] = (), leaving: Collection[Copy] = ()
) -> None:
    """Call it with the writer's lock."""
    indexes = IndexSet.current(home)
    # The index assets have usually done this. Not so after a pin, a `reindex` or a rival ingestion.
    indexes.fill(indexes.lexical, winners)
    # A batch brings its own vectors, after this.
    waiting = SourceLog(home.engine).unfinished()
    settled = [copy for copy in set(winners) - set(arriving) if copy.source_id not in waiting]
    indexes.fill(indexes.milvus, settled)
    catalogue = Catalogue(home.engine)
    served = set(catalogue.served({copy.key for copy in winners}))
    catalogue.activate(winners, arriving, leaving)
    same_reach = {(copy.document_id, copy.labels) for copy in winners}
    refresh_graph(
        home.engine,
        arrived=[copy.version for copy in set(winners) - served],
        replaced=[
            copy.version for copy in served - set(winners) if (copy.document_id, copy.labels) in same_reach
        ],
    )
    for index in indexes.indexes:
        indexes.sweep(index)
