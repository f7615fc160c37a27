"""Running a query and writing down who asked what, on which index, and what they were shown."""

import uuid
from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from legal_assets.core.ids import split_chunk_id
from legal_assets.query.masking import MaskedLibrary, mask
from legal_assets.query.masking.personal_data import blank, find
from legal_assets.query.reader import Reader
from legal_assets.storage.indexes.ledger import Ledger
from legal_assets.storage.query_log import QueryKind, QueryLog, QueryRecord, QuotedDocument

Json = dict[str, Any]
Runner = Callable[[Reader, QueryKind, Json], Json]

# The fields of a request that hold the caller's own words.
FREE_TEXT = ("question", "fatos", "pergunta")
_PREVIEWS = ("thumbnail", "waveform")
# A shorter value, such as a branch number, turns up in ids and articles by chance.
_TELLING_LENGTH = 7


def recorded(reader: Reader, kind: QueryKind, request: Json, run: Runner) -> Json:
    """The response of `run`, with the `query_id` that it is stored under."""
    # The day is part of the record, so that a replay asks of the same one.
    reader = reader.on(request.get("as_of") or reader.library.view.day)
    version = index_version(reader)
    query_id = uuid.uuid4().hex
    response = run(reader, kind, request) | {"query_id": query_id}
    record = QueryRecord(
        query_id=query_id,
        asked_at=datetime.now(UTC).isoformat(timespec="microseconds"),
        kind=kind,
        caller=reader.access.caller,
        access=asdict(reader.access)
        | {"scopes": sorted(reader.access.scopes), "as_of": str(reader.access.as_of)},
        index_version=version,
        request=request | {name: mask(request[name]) for name in FREE_TEXT if name in request},
        response=storable(response, request),
        documents=_quoted_documents(reader.within(request.get("project_id")), response),
    )
    QueryLog(reader.home).add(record)
    return response


def index_version(reader: Reader) -> str | None:
    generation = Ledger(reader.home.engine).active_generation()
    return generation.index_version if generation else None


def storable(response: Json, request: Json) -> Json:
    """Without pictures, which can be drawn again, and without personal data that the request held."""
    typed = [request[name] for name in FREE_TEXT if name in request]
    personal = [text[start:end] for text in typed for start, end in find(text)]

    def clean(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: None if key in _PREVIEWS else clean(part) for key, part in value.items()}
        if isinstance(value, list):
            return [clean(part) for part in value]
        return _without(personal, typed, value) if personal and isinstance(value, str) else value

    return clean(response)


def _without(personal: list[str], typed: list[str], text: str) -> str:
    for whole in typed:
        # A step's `fact` is a piece of the facts, and may begin or end inside a value.
        if " " in text and (start := whole.find(text)) >= 0:
            return blank(text, find(whole), start)
    for value in personal:
        if len(value) >= _TELLING_LENGTH:
            text = text.replace(value, blank(value, [(0, len(value))]))
    return text


def _quoted_documents(reader: Reader, response: Json) -> list[QuotedDocument]:
    library, policy = reader.library, reader.settings.policy
    named = set(_named_documents(response))
    return [
        QuotedDocument(
            project=copy.project,
            version=copy.version,
            document_id=(
                library.stored_id(copy.document_id)
                if isinstance(library, MaskedLibrary)
                else copy.document_id
            ),
            masked=copy.labels.sensitivity in reader.access.masked(policy),
        )
        for copy in library.documents({document_id for _, document_id in named})
        if copy.key in named or (None, copy.document_id) in named
    ]


def _named_documents(value: Any) -> Iterator[tuple[str | None, str]]:
    if isinstance(value, dict):
        if document_id := value.get("doc_id") or value.get("document_id"):
            yield value.get("project"), document_id
        elif unit_id := value.get("unit_id"):
            yield None, split_chunk_id(unit_id)[0]
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _named_documents(part)
