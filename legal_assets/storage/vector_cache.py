"""Vectors by the hash of their text, so that no text is embedded twice."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from sqlalchemy import Engine, select

from legal_assets.core.held import Held, text_hash
from legal_assets.core.work import batched
from legal_assets.models.embedder import Embedder
from legal_assets.storage.database import upsert
from legal_assets.storage.tables import vectors

# An interrupted run loses at most this many embeddings.
_TEXTS_A_COMMIT = 512


class VectorCache:
    def __init__(self, engine: Engine, embedder: Embedder) -> None:
        self._engine = engine
        self.embedder = embedder

    def stored(self, hashes: Iterable[str]) -> dict[str, np.ndarray]:
        query = select(vectors.c.text_hash, vectors.c.vector).where(vectors.c.model == self.embedder.space)
        with self._engine.connect() as connection:
            return {
                key: np.frombuffer(vector, dtype="<f2").astype(np.float32)
                for some in batched(set(hashes))
                for key, vector in connection.execute(query.where(vectors.c.text_hash.in_(some))).all()
            }

    def of(self, held: Sequence[Held]) -> np.ndarray:
        """A row for each chunk. What is not stored yet is embedded."""
        hashes = [text_hash(one.chunk) for one in held]
        found, _ = self.embed({key: one.search_text for key, one in zip(hashes, held, strict=True)})
        return np.array([found[key] for key in hashes])

    def embed(
        self, texts: Mapping[str, str], on_progress: Callable[[int, int], None] | None = None
    ) -> tuple[dict[str, np.ndarray], int]:
        """The vectors of these texts, given by hash, and how many had to be computed."""
        found = self.stored(texts)
        missing = sorted((key for key in texts if key not in found), key=lambda key: (len(texts[key]), key))
        done = 0
        for keys in batched(missing, _TEXTS_A_COMMIT):
            computed = self.embedder.documents([texts[key] for key in keys]).astype("<f2")
            rows = [
                {"text_hash": key, "model": self.embedder.space, "vector": vector.tobytes()}
                for key, vector in zip(keys, computed, strict=True)
            ]
            with self._engine.begin() as connection:
                upsert(connection, vectors, rows)
            found.update(zip(keys, computed.astype(np.float32), strict=True))
            done += len(keys)
            if on_progress:
                on_progress(done, len(missing))
        return found, len(missing)
