"""Stored queries as one reader may see them, and asking one again as its caller."""

import re
from collections.abc import Iterator, Mapping

from pydantic import TypeAdapter

from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.core.held import DocumentKey
from legal_assets.query.access import Access
from legal_assets.query.audit.recording import FREE_TEXT, Json, Runner, index_version, storable
from legal_assets.query.masking import mask
from legal_assets.query.masking.personal_data import MASK
from legal_assets.query.reader import Reader
from legal_assets.storage.catalogue import Catalogue
from legal_assets.storage.query_log import QueryLog, QueryRecord

_QUERY_ID = re.compile(r"[0-9a-f]{32}")
_ACCESS = TypeAdapter(Access)


def stored_query(reader: Reader, query_id: str) -> Json:
    """The response's own fields, with `request`, `caller`, `asked_at`, `index_version` and `withheld`."""
    return _shown(reader, find_record(reader, query_id))


def stored_queries(reader: Reader, since: str = "") -> Iterator[Json]:
    for record in QueryLog(reader.home).since(since):
        if _may_read(reader.access, record):
            yield _shown(reader, record)


def find_record(reader: Reader, query_id: str) -> QueryRecord:
    record = QueryLog(reader.home).get(query_id) if _QUERY_ID.fullmatch(query_id) else None
    if record is None or not _may_read(reader.access, record):
        raise NotFoundError("query_id: no such query")
    return record


def asker_of(record: QueryRecord) -> Access:
    return _ACCESS.validate_python({"as_of": record.asked_at[:10], **record.access})


def _may_read(access: Access, record: QueryRecord) -> bool:
    """Callers with no token cannot be told apart: for them, the unguessable id is the proof."""
    asker, project = asker_of(record), record.request.get("project_id")
    in_reach = access.reaches((project,) if project else asker.projects, asker.setor)
    return record.caller == access.caller or ("audit" in access.scopes and in_reach)


def _shown(reader: Reader, record: QueryRecord) -> Json:
    about = record.model_dump(exclude={"access", "response", "documents"})
    if record.response is None:
        return about | {"withheld": "removed"}
    hidden = _hidden_documents(reader, record)
    if not hidden and _sees_all_that(reader, asker_of(record)):
        return record.response | about | {"withheld": None}
    allowed = _only_claims(record.response, hidden, record) if record.kind == "ask" else {}
    return allowed | about | {"withheld": "policy"}


def _sees_all_that(reader: Reader, asker: Access) -> bool:
    access, policy = reader.access, reader.settings.policy
    return (
        access.reaches(asker.projects, asker.setor)
        and set(asker.clear_view.sensitivities) <= set(access.clear_view.sensitivities)
        and set(asker.view(policy).sensitivities) <= set(access.view(policy).sensitivities)
    )


def _hidden_documents(reader: Reader, record: QueryRecord) -> set[DocumentKey]:
    """By today's labels: a document may have been restricted since it was quoted."""
    access = reader.access
    quoted = {(one.project, one.document_id): one.masked for one in record.documents}
    catalogue, versions = Catalogue(reader.home.engine), {one.version for one in record.documents}
    stand_ins = [copy for copy in catalogue.served(quoted) if copy.version in versions]
    labels = {copy.key: copy.labels for copy in (*catalogue.active(quoted).values(), *stand_ins)}

    def is_allowed(key: DocumentKey, was_masked: bool) -> bool:
        now = labels[key]
        still_masked = was_masked and now.sensitivity in access.masked(reader.settings.policy)
        return access.sees_clearly(now) or (still_masked and access.reaches((now.project,), now.setor))

    return {key for key, masked in quoted.items() if key not in labels or not is_allowed(key, masked)}


def _only_claims(response: Json, hidden: set[DocumentKey], record: QueryRecord) -> Json:
    """The claims that rest on allowed documents alone. A warning, notice or trace may name any other."""
    allowed = {(one.project, one.document_id) for one in record.documents} - hidden
    citations = response["citations"]
    # It may be a hidden act that revoked or rewrote the cited text.
    usable = {
        number
        for number, cited in enumerate(citations)
        if (cited["project"], cited["doc_id"]) in allowed and cited["status"] in ("in_force", "unknown")
    }
    claims = [one for one in response["claims"] if set(one["citations"]) <= usable and not one["warnings"]]
    kept = sorted({number for claim in claims for number in claim["citations"]})
    return {
        "answer": "\n".join(claim["text"] for claim in claims),
        "claims": [claim | {"citations": [kept.index(n) for n in claim["citations"]]} for claim in claims],
        "citations": [citations[number] for number in kept],
        "trace": [],
    }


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
        name
        for name, stored in record.response.items()
        if name not in _ALWAYS_DIFFERENT and again.get(name) != stored
    ]
    return {
        "query_id": query_id,
        "same": not differences,
        "differences": differences,
        "index_version": {"then": record.index_version, "now": index_version(reader)},
        "masked_fields": [name for name in FREE_TEXT if MASK in request.get(name, "")],
    }
