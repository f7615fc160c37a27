"""Which HTTP status each of the product's errors gets. Every failure is JSON with a `detail`."""

import logging
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from legal_assets.core.errors import LegalAssetsError, NotFoundError, UnavailableError
from legal_assets.query.access import ForbiddenError, NotSignedInError
from legal_assets.storage.database import DatabaseDownError

log = logging.getLogger(__name__)

_STATUSES = {
    NotSignedInError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    UnavailableError: 503,
    DatabaseDownError: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "5"}}
_MEANINGS = {
    400: "A value cannot be used; `detail` names it",
    401: "The token is wrong or revoked, or one is needed",
    403: "The token may not do this",
    404: "Not held, or not visible to this caller",
    413: "The body is over the limit",
    429: "Too many requests; see Retry-After",
    503: "The queue is full, or an index, model or database is down; see Retry-After and /health",
}
_OUTAGE = "an index, model or database is down; the server's log has the cause"


class Problem(BaseModel):
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": meaning} for status, meaning in _MEANINGS.items()
}


def problem(status: int, detail: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": _encodable(detail)}, status, headers)


def message_for(error: Exception) -> str:
    """What a remote caller is told."""
    if isinstance(error, UnavailableError | DatabaseDownError):
        # The cause may name paths and hosts. SQLAlchemy's own message would quote the query's values.
        log.error("%s", getattr(error, "orig", error))
        return _OUTAGE
    return str(error)


def response_for(error: Exception) -> JSONResponse:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    return problem(status, message_for(error), _HEADERS.get(status))


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(LegalAssetsError)
    @app.exception_handler(DatabaseDownError)
    async def known(_request: Request, error: Exception) -> JSONResponse:
        return response_for(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_request: Request, error: RequestValidationError) -> JSONResponse:
        # FastAPI's own reply repeats the input, which may be huge, personal, or not valid JSON at all.
        causes = [
            {"loc": [_encodable(part) for part in cause["loc"]], "msg": _encodable(cause["msg"])}
            | {"type": cause["type"]}
            for cause in error.errors()
        ]
        return JSONResponse({"detail": causes}, 422)


def _encodable(value: Any) -> Any:
    """JSON can carry half of a surrogate pair, and UTF-8 cannot."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
