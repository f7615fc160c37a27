"""Checking the models, the services and that the stores agree, and saying how to mend what is wrong."""

import shlex
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from legal_assets.core.errors import LegalAssetsError, UnavailableError
from legal_assets.core.work import batched
from legal_assets.ingestion.sync.checks import stale_sources
from legal_assets.models.reranker import Reranker
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.files import exposure, file_sha256, is_shared
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.index_set import IndexSet
from legal_assets.storage.source_log import SourceLog

_LEAST_FREE_BYTES = 2**30
_REINDEX = "run `legal-assets reindex`"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    check: str
    ok: bool
    detail: str
    remedy: str | None


class _UnwellError(LegalAssetsError):
    def __init__(self, detail: str, remedy: str) -> None:
        super().__init__(detail)
        self.remedy = remedy


def diagnose(home: Home) -> list[Diagnosis]:
    """Each check gives what it found, or raises. Beside it is the remedy when it cannot even run."""
    checks: list[tuple[str, Callable[[Home], str], str]] = [
        ("disk", _disk, ""),
        ("permissions", _permissions, ""),
        ("catalogue", _catalogue, "check storage.database_url, or restore a backup"),
        ("originals", _originals, ""),
        ("batches", _batches, ""),
        ("embedding model", _embedding_model, "check embedding.model and the network"),
        ("reranker", _reranker, "check ranking.reranker and the network, or set ranking.rerank = false"),
        ("lexical index", partial(_index, "lexical"), _REINDEX),
        ("dense index", partial(_index, "dense"), _REINDEX),
        (
            "milvus index",
            partial(_index, "milvus"),
            f"start the server at storage.milvus_uri; for Milvus Lite, delete indexes/milvus and {_REINDEX}",
        ),
        ("workers", _workers, "check cluster.broker_url and that Redis is running"),
        ("public sources", _sources, "check sources.watch"),
    ]
    found = []
    for name, check, remedy in checks:
        try:
            found.append(Diagnosis(name, True, check(home), None))
        except _UnwellError as error:
            found.append(Diagnosis(name, False, str(error), error.remedy))
        except Exception as error:
            # A damaged store raises whatever its driver likes, and the other checks must still run.
            found.append(
                Diagnosis(name, False, str(error).partition("\n")[0], remedy or "mend the catalogue first")
            )
    return found


def _disk(home: Home) -> str:
    free = shutil.disk_usage(home.path).free
    if free < _LEAST_FREE_BYTES:
        raise _UnwellError(
            f"{free >> 20} MB free", "free some space, then run `legal-assets ingest --resume`"
        )
    return f"{free >> 30} GB free"


def _permissions(home: Home) -> str:
    if exposure(home.path):
        remedy = f"run `chmod go-rwx {shlex.quote(str(home.path))}`, and the same on older backups"
        raise _UnwellError("other local users can read the home folder, restricted documents too", remedy)
    return "shared with its group alone" if is_shared(home.path) else "private"


def _catalogue(home: Home) -> str:
    if home.engine.dialect.name == "sqlite":
        with home.engine.connect() as connection:
            if (verdict := connection.exec_driver_sql("PRAGMA quick_check").scalar()) != "ok":
                raise _UnwellError(str(verdict), "restore a backup with `legal-assets restore`")
    return f"{home.engine.dialect.name}, {len(Catalogue(home.engine).active())} documents"


def _originals(home: Home) -> str:
    sources = {source.sha256: source for source in SourceLog(home.engine).all()}
    damaged = [
        source.location
        for sha256, source in sources.items()
        if not home.original(sha256).is_file() or file_sha256(home.original(sha256)) != sha256
    ]
    if damaged:
        detail = f"{len(damaged)} missing or damaged: {', '.join(damaged[:5])}"
        raise _UnwellError(detail, "ingest those files again, or copy originals/ from a backup")
    return f"{len(sources)} files, each matching its hash"


def _batches(home: Home) -> str:
    log = SourceLog(home.engine)
    if unfinished := log.unfinished_batches():
        raise _UnwellError(f"unfinished: {', '.join(unfinished[:5])}", "run `legal-assets ingest --resume`")
    quarantined = {problem.source_id for problem in log.problems(source.id for source in log.all())}
    return f"all finished; {len(quarantined)} files in quarantine"


def _embedding_model(home: Home) -> str:
    indexes = IndexSet.current(home)
    try:
        indexes.require_configured_model()
    except LegalAssetsError as error:
        raise _UnwellError(str(error), _REINDEX) from error
    return f"{indexes.embedder.settings.model}, {indexes.embedder.queries(['lei']).shape[1]} dimensions"


def _reranker(home: Home) -> str:
    ranking = home.settings.ranking
    if not ranking.rerank:
        return "switched off"
    if Reranker(home.settings).score([("lei", "lei")]) is None:
        raise UnavailableError(f"{ranking.reranker} cannot be loaded, so hits are not reranked")
    return ranking.reranker


def _index(name: str, home: Home) -> str:
    with home.lock("writer"):
        index = next((index for index in IndexSet.current(home).indexes if index.name == name), None)
        if index is None:
            faster = "" if home.settings.storage.milvus_uri else f": for faster searches, {_REINDEX}"
            return f"none, so queries go to Milvus{faster}"
        active = Catalogue(home.engine).served()
        if name != "lexical":
            waiting = SourceLog(home.engine).unfinished()
            active = [copy for copy in active if copy.source_id not in waiting]
        expected = sum(copy.chunk_count for copy in active)
        rows = sum(index.count([copy.version for copy in some]) for some in batched(active, 2000))
        strays = index.count() - rows
    if rows != expected:
        raise _UnwellError(f"{rows} rows for {expected} chunks", _REINDEX)
    if strays and not SourceLog(home.engine).unfinished_batches():
        raise _UnwellError(f"{strays} rows belong to no active document (searches skip them)", _REINDEX)
    return f"{rows} rows, one for each chunk"


def _workers(home: Home) -> str:
    broker = home.settings.cluster.broker_url
    if broker is None:
        return "none needed: steps run in this process"
    from celery import Celery

    with Celery(broker=broker.get_secret_value()) as app:
        app.connection().ensure_connection(max_retries=0)
        workers = app.control.inspect(timeout=2).active_queues() or {}
    served = {queue["name"] for queues in workers.values() for queue in queues}
    if idle := {"dagster", "gpu"} - served:
        raise _UnwellError(
            f"no worker serves the queue {' or '.join(sorted(idle))}", "run `legal-assets worker`"
        )
    return ", ".join(sorted(workers))


def _sources(home: Home) -> str:
    if stale := stale_sources(home):
        detail = "; ".join(f"{row['source']} was last read on {row['last_read'][:10]}" for row in stale)
        raise _UnwellError(detail, "run `legal-assets sync` to see why, and check that the schedule is on")
    return "none is overdue"
