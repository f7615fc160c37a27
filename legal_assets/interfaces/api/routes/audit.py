"""Reading the audit trail."""

import io
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from legal_assets.interfaces.api.callers import Corpus
from legal_assets.query import audit
from legal_assets.query.audit import ExportFormat

router = APIRouter(tags=["audit"])

_MEDIA_TYPES = {"csv": "text/csv", "parquet": "application/vnd.apache.parquet"}


@router.get("/v1/queries/{query_id}")
def stored_query(query_id: str, corpus: Corpus) -> dict[str, Any]:
    """A stored query, for its own caller or one with the scope `audit`."""
    return audit.stored_query(corpus.reader, query_id)


@router.get(
    "/v1/export",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
)
def export(
    corpus: Corpus, kind: Annotated[ExportFormat, Query(alias="format")] = "csv", since: date | None = None
) -> Response:
    """The claims and citations of the stored queries. Needs the scope `audit`."""
    table = io.BytesIO()
    audit.export(corpus.reader, table, kind, since)
    headers = {"Content-Disposition": f'attachment; filename="queries.{kind}"'}
    return Response(table.getvalue(), headers=headers, media_type=_MEDIA_TYPES[kind])
