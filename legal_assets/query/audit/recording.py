"""Running a query and writing down who asked what, on which index, and what they were shown."""

import uuid
from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from legal_assets.query.masking import MaskedLibrary, mask
from legal_assets.query.reader import Reader
from legal_assets.storage.indexes.ledger import Ledger
from legal_assets.storage.query_log import QueryKind, QueryLog, QueryRecord, QuotedDocument

Json = dict[str, Any]
Runner = Callable[[Reader, QueryKind, Json], Json]

# The fields of a request that hold the caller's own words.
FREE_TEXT = ("question", "fatos", "pergunta")
_PREVIEWS = ("thumbnail", "waveform")


def recorded(reader: Reader, kind: QueryKind, request: Json, run: Runner) -> Json:
    """The response of `run`, with the `query_id` that it is stored under."""
    version = index_version(reader)
    query_id = uuid.uuid4().hex
    response = run(reader, kind, request) | {"query_id": query_id}
    record = QueryRecord(
        query_id=query_id,
        asked_at=datetime.now(UTC).isoformat(timespec="microseconds"),
        kind=kind,
        caller=reader.access.caller,
        access=asdict(reader.access) | {"scopes": sorted(reader.access.scopes)},
        index_version=version,
        request=request | {name: mask(request[name]) for name in FREE_TEXT if name in request},
        response=storable(response, request),
        documents=_quoted_documents(reader, response),
    )
    QueryLog(reader.home).add(record)
    return response


def index_version(reader: Reader) -> str | None:
    generation = Ledger(reader.home.engine).active_generation()
    return generation.index_version if generation else None


def storable(value: Any, request: Json) -> Any:
    """Without pictures, which can be drawn again, and without personal data repeated from the request."""
    if isinstance(value, dict):
        return {key: None if key in _PREVIEWS else storable(part, request) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [storable(part, request) for part in value]
    if isinstance(value, str) and any(value in request.get(name, "") for name in FREE_TEXT):
        return mask(value)
    return value


def _quoted_documents(reader: Reader, response: Json) -> list[QuotedDocument]:
    library, policy = reader.library, reader.settings.policy
    named = set(_named_documents(response))
    return [
        QuotedDocument(
            project=copy.project,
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
        value = list(value.values())
    if isinstance(value, list | tuple):
        for part in value:
            yield from _named_documents(part)
