"""Asking a stored query again, as its caller, to see whether the reply is still the same."""

from collections.abc import Mapping

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.query.audit.reading import asker_of, find_record
from legal_assets.query.audit.recording import FREE_TEXT, Json, Runner, index_version, storable
from legal_assets.query.masking import mask
from legal_assets.query.masking.personal_data import MASK
from legal_assets.query.reader import Reader

_ALWAYS_DIFFERENT = ("query_id", "trace")


def replay(reader: Reader, query_id: str, run: Runner, originals: Mapping[str, str]) -> Json:
    """Says which fields differ, never how. `originals` gives back fields that were stored masked."""
    record = find_record(reader, query_id)
    if record.response is None:
        raise NotFoundError("query_id: its response was erased when a document that it quoted was removed")
    for name, text in originals.items():
        if mask(text.strip()) != record.request.get(name):
            raise UsageError(f"{name}: this is not the text that was asked")
    request = {**record.request, **originals}
    again = storable(run(reader.with_access(asker_of(record)), record.kind, request), request)
    differences = [
        name for name in again if name not in _ALWAYS_DIFFERENT and again[name] != record.response.get(name)
    ]
    return {
        "query_id": query_id,
        "same": not differences,
        "differences": differences,
        "index_version": {"then": record.index_version, "now": index_version(reader)},
        "masked_fields": [name for name in FREE_TEXT if MASK in request.get(name, "")],
    }
