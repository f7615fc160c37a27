"""The whole corpus in tables, for its operator. They name documents and files, and quote none."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from legal_assets.ingestion.inbox import inbox_folder
from legal_assets.ingestion.intake import BATCH_HASH, printable
from legal_assets.ingestion.sync.checks import stale_sources
from legal_assets.references.ids import act_name
from legal_assets.storage.census import Census, Counted
from legal_assets.storage.home import Home
from legal_assets.storage.inbox_log import InboxLog
from legal_assets.storage.source_log import SourceLog

Rows = list[dict[str, Any]]


class Troubles(NamedTuple):
    """Quick to find, and they change without any publication."""

    quarantined: Rows
    # Those of them that lie in the inbox.
    in_inbox: Rows
    stale: Rows


class Holdings(NamedTuple):
    chunks: int
    by_kind: Counter[str]
    by_kind_and_source: Rows
    # External chunks.
    by_host: Counter[str]
    by_target: Counter[str]
    by_host_and_target: Rows
    not_held: Rows


def troubles(home: Home) -> Troubles:
    inbox, sightings = Path(printable(str(inbox_folder(home)))), InboxLog(home.engine).sightings()
    present = {inbox / printable(name): seen for name, seen in sightings.items()}
    dropped: Rows = [
        {"file": str(path), "document": None, "stage": "inbox", "cause": seen.refusal}
        for path, seen in sorted(present.items())
        if seen.refusal
    ]
    others: Rows = []
    for source, problem in SourceLog(home.engine).quarantined():
        place = Path(source.location)
        row = {"file": source.location, "document": problem.document_id, "stage": problem.stage}
        if not place.is_relative_to(inbox):
            others.append(row | {"cause": problem.cause})
        # A member of an archive has the archive among its parents.
        elif any(path in present or path.is_file() for path in (place, *place.parents)):
            dropped.append(row | {"cause": problem.cause})
    return Troubles(dropped + others, dropped, stale_sources(home))


def holdings(home: Home) -> Holdings:
    census, inbox = Census(home.engine), str(inbox_folder(home))
    files = census.by_file()
    by_kind: Counter[str] = Counter()
    kinds: Counter[tuple[str, str]] = Counter()
    for one in files:
        by_kind[one.kind] += one.documents
        kinds[one.kind, _source_of(one, inbox)] += one.documents
    pairs: Counter[tuple[str, str]] = Counter()
    for host, stats in census.hosts():
        named = stats["external_refs"]
        pairs.update({(host, target): count for target, count in named.items()})
        if unnamed := stats["external"] - sum(named.values()):
            pairs[host, "unknown"] += unnamed
    by_host: Counter[str] = Counter()
    by_target: Counter[str] = Counter()
    for (host, target), count in pairs.items():
        by_host[host] += count
        by_target[target] += count
    return Holdings(
        sum(one.chunks for one in files),
        by_kind,
        [
            {"kind": kind, "source": source, "documents": count}
            for (kind, source), count in kinds.most_common()
        ],
        by_host,
        by_target,
        [{"host": host, "target": target, "chunks": count} for (host, target), count in pairs.most_common()],
        [{"act": one.act, "name": act_name(one.act)} | one._asdict() for one in census.acts_not_held()],
    )


def _source_of(file: Counted, inbox: str) -> str:
    """A service's host, the inbox, or the name that its batches share."""
    if file.location.startswith(("http://", "https://")):
        return urlsplit(file.location).netloc
    if file.location.startswith(f"{inbox}/"):
        return "inbox"
    return BATCH_HASH.sub("", file.batch)
