"""The vector index that queries read in process: memory-mapped FAISS files, filtered before ranking.

A segment never changes. A write or a deletion makes new ones and then replaces the manifest that lists them,
so a reader, or what a crash leaves, is all of the old list or all of the new.
"""

import json
import shutil
import uuid
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from legal_assets.core.errors import UnavailableError
from legal_assets.core.held import Held, row_key
from legal_assets.core.text import digest
from legal_assets.storage.files import replacing
from legal_assets.storage.filters import Condition
from legal_assets.storage.indexes.fields import filter_fields
from legal_assets.storage.vector_cache import VectorCache

_MANIFEST = "segments.json"
# A deletion rewrites the segments that it touches, so none may grow far.
_MOST_MERGED = 100_000
# A larger segment is first scanned at one bit a dimension, and only this many times `limit` get their cosine.
_MOST_EXACT, _SHORTLIST = 20_000, 30
# Each such row may cost a read of the disk, so all segments together get at most this many shortlists.
_MOST_SHORTLISTS = 4
_LEAST_LIMIT, _RECENT_FILTERS = 20, 8
_ROW = np.dtype([("version", "<u8"), ("document_id", "<u8"), ("ordinal", "<u4"), ("facet", "<u4")])


class _Rows(NamedTuple):
    """A facet is one combination of the other filter fields. There are few, and filters are tried on them."""

    table: np.ndarray
    facets: list[dict[str, Any]]
    vectors: np.ndarray


class _Segment:
    def __init__(self, stem: Path) -> None:
        import faiss

        self.name = stem.name
        self.table = np.load(stem.with_suffix(".npy"), mmap_mode="r")
        self.facets = json.loads(stem.with_suffix(".json").read_text())
        self.index = faiss.read_index(str(stem.with_suffix(".faiss")), faiss.IO_FLAG_MMAP_IFC)
        # Each call into FAISS waits for the interpreter, and most searches have the same few filters.
        self._options = lru_cache(_RECENT_FILTERS)(self._new_options)

    def of_versions(self, versions: Iterable[str]) -> np.ndarray:
        return np.isin(self.table["version"], np.array([int(one, 16) for one in versions], dtype="<u8"))

    def rows(self, kept: np.ndarray | slice = np.s_[:]) -> _Rows:
        return _Rows(self.table[kept], self.facets, self.index.reconstruct_n()[kept])

    def shortlist(
        self, vector: np.ndarray, conditions: tuple[Condition, ...], limit: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """The places of the rows that seem nearest, and how near. An exact scan's outrank any estimate."""
        if (options := self._options(conditions)) is None:
            return np.empty(0, int), np.empty(0)
        rough = getattr(self.index, "base_index", None)
        [guesses], [places] = (rough or self.index).search(
            vector[np.newaxis], _shortlisted(limit) if rough else limit, params=options
        )
        return places[places >= 0], guesses[places >= 0] + (0 if rough else np.inf)

    def cosines(self, vector: np.ndarray, places: np.ndarray, limit: int) -> dict[str, float]:
        """Of the nearest of these rows, by their keys."""
        cosines = np.einsum("ij,j", self.index.reconstruct_batch(places), vector)
        best = np.argsort(-cosines, kind="stable")[:limit]
        found = zip(self.table[places[best]].tolist(), cosines[best].tolist(), strict=True)
        return {row_key(f"{version:016x}", ordinal): cosine for (version, _, ordinal, _), cosine in found}

    def _new_options(self, conditions: tuple[Condition, ...]) -> Any:
        """None when no row passes, which spares the scan."""
        if not (allowed := self._allowed(conditions)).any():
            return None
        # FAISS's stubs lack the options' keywords.
        faiss: Any = import_module("faiss")
        return faiss.SearchParameters(sel=faiss.IDSelectorBitmap(np.packbits(allowed, bitorder="little")))

    def _allowed(self, conditions: tuple[Condition, ...]) -> np.ndarray:
        on_facets = [one for one in conditions if one.field != "document_id"]
        allowed = np.array([all(one.holds(facet) for one in on_facets) for facet in self.facets])
        allowed = allowed[self.table["facet"]]
        for condition in conditions:
            if condition.field == "document_id":
                wanted = np.array([_number(str(one)) for one in condition.values], dtype="<u8")
                allowed &= np.isin(self.table["document_id"], wanted)
        return allowed


class DenseIndex:
    name = "dense"

    def __init__(self, folder: Path, vectors: VectorCache) -> None:
        self._folder = folder
        self._vectors = vectors
        self._open: dict[str, _Segment] = {}

    @property
    def exists(self) -> bool:
        """It is made with its generation or not at all, and so never holds part of a home."""
        return (self._folder / _MANIFEST).exists()

    def create(self) -> None:
        self._commit([])

    def write(self, held: list[Held]) -> None:
        rows = _rows_of(held, self._vectors.of(held))
        segments = self._without({one.copy.version for one in held})
        # Each is merged into the one before once it is half as large, so that there are few.
        while segments and len(segments[-1].table) <= min(
            2 * len(rows.table), _MOST_MERGED - len(rows.table)
        ):
            rows = _joined(segments.pop().rows(), rows)
        self._commit([*segments, self._save(rows)])

    def delete(self, row_counts: dict[str, int]) -> None:
        self._commit(self._without(row_counts))

    def search(
        self, vectors: np.ndarray, conditions: Iterable[Condition], limit: int
    ) -> list[dict[str, float]]:
        """For each query vector, the cosine of its nearest rows by their keys."""
        import faiss

        # Of this thread alone. For one query, OpenMP's others would only spin on cores that are needed.
        faiss.omp_set_num_threads(1)
        segments, conditions = self._segments(), tuple(conditions)

        def nearest(vector: np.ndarray) -> dict[str, float]:
            lists = [one.shortlist(vector, conditions, limit) for one in segments]
            ranked = np.sort(np.concatenate([[-np.inf], *(guesses for _, guesses in lists)]))
            least = ranked[-_MOST_SHORTLISTS * _shortlisted(limit) :][0]
            found = [
                hit
                for one, (places, guesses) in zip(segments, lists, strict=True)
                for hit in one.cosines(vector, places[guesses >= least], limit).items()
            ]
            return dict(sorted(found, key=lambda hit: (-hit[1], hit[0]))[:limit])

        return [nearest(vector) for vector in vectors]

    def count(self, versions: list[str] | None = None) -> int:
        return sum(
            len(one.table) if versions is None else int(one.of_versions(versions).sum())
            for one in self._segments()
        )

    def drop(self) -> None:
        self._open = {}
        shutil.rmtree(self._folder, ignore_errors=True)

    def _segments(self) -> list[_Segment]:
        with self._failures():
            while True:
                names = self._listed()
                try:
                    opened = {name: self._open.get(name) or _Segment(self._folder / name) for name in names}
                except (OSError, RuntimeError):
                    # A writer may have replaced them since the manifest was read.
                    if self._listed() == names:
                        raise
                else:
                    self._open = opened
                    return list(opened.values())

    def _listed(self) -> list[str]:
        return json.loads((self._folder / _MANIFEST).read_text())

    def _without(self, versions: Collection[str]) -> list[_Segment]:
        kept = [(segment, ~segment.of_versions(versions)) for segment in self._segments()]
        return [one if rows.all() else self._save(one.rows(rows)) for one, rows in kept if rows.any()]

    def _save(self, rows: _Rows) -> _Segment:
        import faiss

        layout = "SQfp16" if len(rows.table) <= _MOST_EXACT else "RaBitQfs,Refine(SQfp16)"
        index = faiss.index_factory(rows.vectors.shape[1], layout, faiss.METRIC_INNER_PRODUCT)
        index.train(rows.vectors)
        index.add(rows.vectors)
        table, stem = rows.table.copy(), self._folder / uuid.uuid4().hex
        # The labels of deleted rows go with them.
        used, table["facet"] = np.unique(table["facet"], return_inverse=True)
        with replacing(stem.with_suffix(".faiss")) as partial:
            partial.write_bytes(faiss.serialize_index(index).data)
        with replacing(stem.with_suffix(".npy")) as partial, partial.open("wb") as file:
            np.save(file, table)
        with replacing(stem.with_suffix(".json")) as partial:
            partial.write_text(json.dumps([rows.facets[at] for at in used]))
        return _Segment(stem)

    def _commit(self, segments: list[_Segment]) -> None:
        names = [segment.name for segment in segments]
        with replacing(self._folder / _MANIFEST) as partial:
            partial.write_text(json.dumps(names))
        for path in self._folder.iterdir():
            if path.name != _MANIFEST and path.stem not in names:
                path.unlink()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError, ValueError, EOFError) as error:
            raise UnavailableError(
                f"the dense index at {self._folder} is missing or damaged: run `legal-assets reindex`"
            ) from error


def _shortlisted(limit: int) -> int:
    return _SHORTLIST * max(limit, _LEAST_LIMIT)


def _number(document_id: str) -> int:
    return int(digest(document_id), 16)


def _rows_of(held: list[Held], vectors: np.ndarray) -> _Rows:
    facets: dict[str, int] = {}
    table = []
    for one in held:
        fields = filter_fields(one)
        version, document_id = fields.pop("version"), fields.pop("document_id")
        facet = facets.setdefault(json.dumps(fields), len(facets))
        table.append((int(version, 16), _number(document_id), one.ordinal, facet))
    return _Rows(np.array(table, dtype=_ROW), [json.loads(facet) for facet in facets], vectors)


def _joined(first: _Rows, second: _Rows) -> _Rows:
    facets = first.facets + [facet for facet in second.facets if facet not in first.facets]
    moved = second.table.copy()
    moved["facet"] = np.array([facets.index(facet) for facet in second.facets])[moved["facet"]]
    return _Rows(np.concatenate([first.table, moved]), facets, np.vstack([first.vectors, second.vectors]))
