"""The BM25 index."""

import math
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

import tantivy
from pydantic_core import to_json
from tantivy import Occur, Query

from legal_assets.core.chunk import Sensitivity, Status
from legal_assets.core.errors import UnavailableError
from legal_assets.core.held import Held
from legal_assets.portuguese.stems import spellings, terms
from legal_assets.storage.files import open_to_group
from legal_assets.storage.filters import Condition
from legal_assets.storage.indexes.fields import index_row

_FILTER_FIELDS = (
    *("version", "project", "tags", "setor", "tema", "lang", "sensitivity"),
    *("document_id", "kind", "status", "is_external_material"),
)
_EVERY_VALUE = {"sensitivity": get_args(Sensitivity), "status": get_args(Status)}


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
    # `terms` has already done the analysis.
    builder.add_text_field("body", tokenizer_name="whitespace")
    for name in ("spelling", *_FILTER_FIELDS):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    builder.add_bytes_field("payload", stored=True)
    return builder.build()


_SCHEMA = _schema()


class LexicalIndex:
    name = "lexical"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._index: tantivy.Index | None = None
        self._loaded_commit: bytes | None = None

    def write(self, held: list[Held]) -> None:
        with self._writer() as writer:
            for version in {one.copy.version for one in held}:
                writer.delete_documents_by_term("version", version)
            for one in held:
                writer.add_document(_document(one))

    def delete(self, row_counts: dict[str, int]) -> None:
        with self._writer() as writer:
            for version in row_counts:
                writer.delete_documents_by_term("version", version)

    def search(
        self, weights: Mapping[tuple[str, ...], float], conditions: Iterable[Condition], limit: int
    ) -> dict[str, float]:
        """BM25 scores by row key. Each weighted clause is one term, or several that stand together."""
        searcher = self._searcher()
        if searcher is None or not weights:
            return {}
        any_clause = Query.boolean_query(
            [(Occur.Should, Query.boost_query(_clause(words), weight)) for words, weight in weights.items()]
        )
        query = Query.boolean_query([(Occur.Must, any_clause), *map(_narrowing, conditions)])
        with self._failures():
            hits = searcher.search(query, limit, count=False).hits
            return {searcher.doc(address)["id"][0]: score for score, address in hits}

    def rarity(self, words: Iterable[str]) -> dict[str, float]:
        """BM25's inverse document frequency of each term. It is highest for a term that no row has."""
        searcher = self._searcher()
        rows = searcher.num_docs if searcher else 0
        # Deleted rows count until their segment is merged.
        found = {word: min(searcher.doc_freq("body", word), rows) if searcher else 0 for word in words}
        return {word: math.log(1 + (rows - n + 0.5) / (n + 0.5)) for word, n in found.items()}

    def spelling(self, plain: str) -> str | None:
        """How most rows accent this word."""
        searcher = self._searcher()
        found = searcher.terms_with_prefix("spelling", f"{plain} ") if searcher else []
        return max(found, key=lambda pair: pair[::-1])[0].partition(" ")[2] if found else None

    def count(self, versions: list[str] | None = None) -> int:
        searcher = self._searcher()
        if searcher is None:
            return 0
        if versions is None:
            return searcher.num_docs
        found = searcher.search(_filter(Condition("version", tuple(versions))), 1, count=True)
        return found.count  # type: ignore[attr-defined]

    def drop(self) -> None:
        self._index = self._loaded_commit = None
        shutil.rmtree(self._folder, ignore_errors=True)

    def _searcher(self) -> tantivy.Searcher | None:
        try:
            commit = (self._folder / "meta.json").read_bytes()
        except FileNotFoundError as error:
            if self._index is None:
                return None
            raise UnavailableError("the lexical index was deleted: run `legal-assets reindex`") from error
        with self._failures():
            index = self._open()
            if commit != self._loaded_commit:
                index.reload()
                self._loaded_commit = commit
            return index.searcher()

    def _open(self) -> tantivy.Index:
        if self._index is None:
            self._folder.mkdir(parents=True, exist_ok=True)
            index = tantivy.Index(_SCHEMA, str(self._folder))
            index.config_reader(reload_policy="manual")
            self._index = index
        return self._index

    @contextmanager
    def _writer(self) -> Iterator[tantivy.IndexWriter]:
        with self._failures():
            writer = self._open().writer(heap_size=64_000_000, num_threads=1)
            try:
                yield writer
                writer.commit()
                open_to_group(self._folder)
            finally:
                writer.wait_merging_threads()
                open_to_group(self._folder)

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise UnavailableError(f"the lexical index at {self._folder} failed: {error}") from error


def _document(held: Held) -> tantivy.Document:
    row = index_row(held)
    document = tantivy.Document()
    document.add_text("id", held.key)
    text = held.search_text
    document.add_text("body", " ".join(terms(text)))
    for spelling in spellings(text):
        document.add_text("spelling", spelling)
    for name in _FILTER_FIELDS:
        for value in row[name] if name == "tags" else [row[name]]:
            if value is not None:
                document.add_text(name, str(value))
    document.add_bytes("payload", to_json(row))
    return document


def _clause(words: tuple[str, ...]) -> Query:
    if len(words) == 1:
        return Query.term_query(_SCHEMA, "body", words[0])
    return Query.phrase_query(_SCHEMA, "body", list(words))


def _narrowing(condition: Condition) -> tuple[Occur, Query]:
    """Nearly every row passes the usual filters, so it is quicker to name the values that do not."""
    if every := _EVERY_VALUE.get(condition.field):
        others = tuple(value for value in every if value not in condition.values)
        return Occur.MustNot, _filter(Condition(condition.field, others))
    return Occur.Must, _filter(condition)


def _filter(condition: Condition) -> Query:
    """Built from terms, never parsed: a value is always data."""
    # No stored value has half a surrogate pair, which cannot be encoded.
    values = [str(value).encode(errors="backslashreplace").decode() for value in condition.values]
    options = [(Occur.Should, Query.term_query(_SCHEMA, condition.field, value, "basic")) for value in values]
    return Query.const_score_query(Query.boolean_query(options), 0.0)
