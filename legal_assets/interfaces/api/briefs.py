"""Checking a brief that comes as a file, and handing it back. Neither is kept."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile

from legal_assets.core.errors import InputError
from legal_assets.core.located import InputFile
from legal_assets.interfaces.api.gate import Caller
from legal_assets.interfaces.report import ReportFormat, report
from legal_assets.query.arguments import Day, Label, read_day
from legal_assets.query.replies import CheckedFile

router = APIRouter(prefix="/v1/verify", tags=["queries"])

Project = Annotated[Label | None, Form()]
AsOf = Annotated[Day | None, Form()]
_BYTES = "application/octet-stream"


@contextmanager
def _received(upload: UploadFile) -> Iterator[InputFile]:
    with tempfile.TemporaryDirectory() as folder:
        file = InputFile("peça", Path(folder, "peca"))
        with file.path.open("wb") as kept:
            shutil.copyfileobj(upload.file, kept)
        try:
            yield file
        except InputError as error:
            raise InputError(f"file: {error}") from error


@router.post("/file")
def verify_file(file: UploadFile, corpus: Caller, project: Project = None, as_of: AsOf = None) -> CheckedFile:
    """As `POST /v1/verify`, for a DOCX, ODT, RTF, PDF, HTML or text file. Scanned pages are not read."""
    with _received(file) as brief:
        return corpus.verify_file(brief, project=project, as_of=as_of, scan=False)


@router.post("/report.{extension}", response_class=Response, responses={200: {"content": {_BYTES: {}}}})
def verify_report(
    extension: ReportFormat, file: UploadFile, corpus: Caller, project: Project = None, as_of: AsOf = None
) -> Response:
    """The brief with a comment on each citation that needs attention, and a table of all its authorities."""
    with _received(file) as brief:
        checked = corpus.verify_file(brief, project=project, as_of=as_of, scan=False)
        content = report(brief, checked, read_day("as_of", as_of), extension, corpus.reader.settings)
    headers = {"Content-Disposition": f'attachment; filename="conferencia.{extension}"'}
    return Response(content, headers=headers, media_type=_BYTES)
