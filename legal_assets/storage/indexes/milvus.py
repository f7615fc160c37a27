"""The vector index."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from threading import Lock
from typing import Any, TypeVar

import grpc
import numpy as np
from pymilvus import MilvusClient, MilvusException

from legal_assets.core.errors import UnavailableError, UsageError
from legal_assets.core.held import Held, row_key
from legal_assets.core.work import batched
from legal_assets.storage.filters import Condition
from legal_assets.storage.home import Home
from legal_assets.storage.indexes.fields import index_row
from legal_assets.storage.indexes.ledger import Ledger
from legal_assets.storage.indexes.lite_server import lite_server
from legal_assets.storage.indexes.milvus_schema import (
    collection_schema,
    filter_expression,
    milvus_row,
)
from legal_assets.storage.vector_cache import VectorCache

T = TypeVar("T")

_OWNER = "legal_assets.home"
_CONNECT_TIMEOUT_S = 5
_CALL_TIMEOUT_S = 300
# pymilvus would retry a dead server 75 times, for minutes.
_CALL = {"timeout": _CALL_TIMEOUT_S, "retry_times": 1}
_CHANNEL = {
    # Milvus Lite hangs up, loudly, on a client that pings it while idle.
    "grpc.keepalive_permit_without_calls": 0,
    "grpc.keepalive_time_ms": 360_000,
    # Or a new connection would sit out the backoff of the one that failed.
    "grpc.use_local_subchannel_pool": 1,
}
# gRPC raises ValueError on a channel that another thread has just closed.
_LOST = (MilvusException, grpc.RpcError, ValueError)


class MilvusIndex:
    name = "milvus"

    def __init__(self, home: Home, collection: str, vectors: VectorCache) -> None:
        self._home = home
        self.collection = collection
        self._vectors = vectors
        self._client: MilvusClient | None = None
        self._loaded = False
        self._connecting = Lock()

    def require_own(self, *, alone: bool = True) -> None:
        if not self.is_own(alone=alone):
            raise UsageError(
                f"the Milvus server has a collection {self.collection!r} that another home or program made "
                "or writes to, and it was left untouched. Set storage.collection to another name, or drop "
                "that collection yourself if nothing uses it"
            )

    def is_own(self, *, alone: bool = True) -> bool:
        """On a server, another home or program may have this name. With `alone`, no row may be theirs."""
        if not self._home.settings.storage.milvus_uri:
            return True

        def describe(client: MilvusClient) -> dict[str, Any] | None:
            exists = client.has_collection(self.collection, **_CALL)
            return client.describe_collection(self.collection, **_CALL) if exists else None

        found = self._call(describe)
        if found is None or _OWNER in found["properties"]:
            return found is None or found["properties"][_OWNER] == self._home.identity
        if not {"version", "origin_reference"} <= {field["name"] for field in found["fields"]}:
            return False
        # Format 1 marked no owner, so its rows must tell.
        written = batched(Ledger(self._home.engine).rows_written(self.name), 2000)
        own_rows, rows = sum(map(self.count, written)), self.count()
        return own_rows == rows or (own_rows > 0 and not alone)

    def write(self, held: list[Held]) -> None:
        self.require_own(alone=False)
        for some in batched(held, 2000):
            vectors = self._vectors.of(some)
            rows = [milvus_row(index_row(one), vector) for one, vector in zip(some, vectors, strict=True)]
            self._call(partial(self._upsert, rows))
        self._flush()

    def delete(self, row_counts: dict[str, int]) -> None:
        self.require_own(alone=False)
        # By primary key: a delete by filter scans every row.
        keys = [
            row_key(version, ordinal) for version, count in row_counts.items() for ordinal in range(count)
        ]

        def delete_keys(client: MilvusClient) -> None:
            for some in batched(keys, 5000):
                client.delete(self.collection, ids=some, **_CALL)

        self._if_exists(delete_keys, None)
        self._flush()

    def search(
        self, vectors: np.ndarray, conditions: Iterable[Condition], limit: int
    ) -> list[dict[str, float]]:
        """For each query vector, the cosine of its nearest rows by their keys."""
        expression = filter_expression(conditions)

        def nearest(client: MilvusClient) -> list[dict[str, float]]:
            results = client.search(self.collection, vectors.tolist(), expression, limit, ["id"], **_CALL)
            return [{hit["id"]: hit["distance"] for hit in hits} for hits in results]

        return self._if_exists(nearest, [{} for _ in vectors])

    def count(self, versions: list[str] | None = None) -> int:
        expression = "" if versions is None else filter_expression([Condition("version", tuple(versions))])
        return self._if_exists(
            lambda client: client.query(self.collection, expression, ["count(*)"], **_CALL)[0]["count(*)"], 0
        )

    def drop(self) -> None:
        self.require_own()
        self._if_exists(lambda client: client.drop_collection(self.collection, **_CALL), None)
        self._loaded = False

    def set_alias(self, alias: str) -> None:
        self._if_exists(lambda client: client.create_alias(self.collection, alias, **_CALL), None)

    def drop_alias(self, alias: str) -> None:
        def drop(client: MilvusClient) -> None:
            if alias in client.list_aliases(self.collection, **_CALL)["aliases"]:
                client.drop_alias(alias, **_CALL)

        self._if_exists(drop, None)

    def _upsert(self, rows: list[dict[str, Any]], client: MilvusClient) -> None:
        if not self._open(client):
            indexes = client.prepare_index_params()
            # Lite scans every row on each search anyway. FLAT is exact and has nothing to build or rebuild.
            kind = "HNSW" if self._home.settings.storage.milvus_uri else "FLAT"
            indexes.add_index("vector", kind, metric_type="IP")
            indexes.add_index("is_external_material", "INVERTED")
            schema = collection_schema(len(rows[0]["vector"]), self._vectors.embedder.settings.model)
            client.create_collection(
                self.collection,
                schema=schema,
                index_params=indexes,
                consistency_level="Strong",
                properties={_OWNER: self._home.identity},
            )
        client.upsert(self.collection, rows, **_CALL)

    def _flush(self) -> None:
        # Unflushed rows make every search several times slower.
        self._if_exists(lambda client: client.flush(self.collection, **_CALL), None)

    def _open(self, client: MilvusClient) -> bool:
        if not self._loaded and client.has_collection(self.collection, **_CALL):
            client.load_collection(self.collection, **_CALL)
            self._loaded = True
        return self._loaded

    def _if_exists(self, action: Callable[[MilvusClient], T], otherwise: T) -> T:
        return self._call(lambda client: action(client) if self._open(client) else otherwise)

    def _call(self, action: Callable[[MilvusClient], T]) -> T:
        """Every action can be repeated safely, so a lost server gets one more try on a new connection."""
        try:
            return action(self._connect())
        except _LOST:
            self._disconnect()
        try:
            return action(self._connect())
        except _LOST as error:
            self._disconnect()
            raise UnavailableError(f"Milvus is not answering: {error}") from error

    def _disconnect(self) -> None:
        with self._connecting:
            client, self._client, self._loaded = self._client, None, False
        if client:
            client.close()

    def _connect(self) -> MilvusClient:
        with self._connecting:
            if self._client is None:
                # It logs a traceback for each failure that it also raises.
                logging.getLogger("pymilvus").setLevel(logging.CRITICAL)
                storage = self._home.settings.storage
                self._client = MilvusClient(
                    storage.milvus_uri or lite_server(self._home.path).uri(),
                    token=storage.milvus_token.get_secret_value(),
                    timeout=_CONNECT_TIMEOUT_S,
                    grpc_options=_CHANNEL,
                    dedicated=True,
                )
            return self._client
