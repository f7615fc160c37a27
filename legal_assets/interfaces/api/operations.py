"""The audit trail, and whether the server is well."""

import io
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from legal_assets.interfaces.api.gate import Caller
from legal_assets.query.audit import ExportFormat
from legal_assets.query.health import Health

router = APIRouter(tags=["operations"])

_MEDIA_TYPES = {"csv": "text/csv", "parquet": "application/vnd.apache.parquet"}


@router.get("/v1/queries/{query_id}")
def stored_query(query_id: str, corpus: Caller) -> dict[str, Any]:
    """A stored query, for its own caller or one with the scope `audit`."""
    return corpus.stored_query(query_id)


@router.get(
    "/v1/export",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
)
def export(
    corpus: Caller, kind: Annotated[ExportFormat, Query(alias="format")] = "csv", since: date | None = None
) -> Response:
    """The claims and citations of the stored queries. Needs the scope `audit`."""
    table = io.BytesIO()
    corpus.export(table, kind, since)
    headers = {"Content-Disposition": f'attachment; filename="queries.{kind}"'}
    return Response(table.getvalue(), headers=headers, media_type=_MEDIA_TYPES[kind])


@router.get("/health", responses={503: {"description": "Something is down", "model": Health}})
def check_health(corpus: Caller, response: Response) -> Health:
    """The state of the catalogue and of each index."""
    found = corpus.health()
    if found.status != "ok":
        response.status_code = 503
    return found
