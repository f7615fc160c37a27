"""The page, sound or file behind a citation. Masked material has none."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import FileResponse

from legal_assets.core.errors import InputError, NotFoundError
from legal_assets.interfaces.api.gate import Caller
from legal_assets.query.arguments import Day, Label, Name
from legal_assets.query.originals import Original

router = APIRouter(prefix="/v1/evidence", tags=["evidence"])

_BYTES = "application/octet-stream"


def _evidence(
    unit_id: Name, corpus: Caller, project: Label | None = None, as_of: Day | None = None
) -> Original:
    return corpus.original(unit_id, project, as_of)


Cited = Annotated[Original, Depends(_evidence)]


def _gives(media_type: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


@router.get("/page", **_gives("image/jpeg"))
def page(
    cited: Cited,
    page: Annotated[int | None, Query(ge=1, le=1_000_000)] = None,
    also: Annotated[list[Name] | None, Query(max_length=200, description="Units quoted with it.")] = None,
) -> Response:
    """The unit's first page, or the one asked for, with the units' boxes highlighted."""
    try:
        return Response(cited.page(page, also or ()), media_type="image/jpeg")
    except InputError as error:
        raise NotFoundError(f"page: {error}") from error


@router.get("/thumbnail", **_gives("image/jpeg"))
def thumbnail(cited: Cited) -> Response:
    """The unit's box and a little around it."""
    return Response(cited.thumbnail(), media_type="image/jpeg")


@router.get("/waveform", **_gives("image/png"))
def waveform(cited: Cited) -> Response:
    """The loudness of the cited stretch of a recording."""
    return Response(cited.waveform(), media_type="image/png")


@router.get("/audio", **_gives("audio/wav"))
def audio(cited: Cited) -> Response:
    """A clip that starts at the cited second."""
    return Response(cited.audio(), media_type="audio/wav")


@router.get("/original", **_gives(_BYTES))
def original(cited: Cited) -> Response:
    """The file as it was ingested. Always a download: an HTML original must never run on this site."""
    name, content = cited.original()
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}"}
    if isinstance(content, bytes):
        return Response(content, headers=headers, media_type=_BYTES)
    return FileResponse(content, headers=headers, media_type=_BYTES)
