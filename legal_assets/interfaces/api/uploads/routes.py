"""Uploading a file, and asking what became of it."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile

from legal_assets.core.labels import DEFAULT_PROJECT, Labels, parse_sensitivity
from legal_assets.interfaces.api.gate import UPLOAD_PATH, Caller
from legal_assets.interfaces.api.uploads.tasks import Tasks
from legal_assets.statutes.identity.jurisdiction import stated_jurisdiction

router = APIRouter(tags=["ingestion"])

Field = Annotated[str | None, Form()]


@router.post(UPLOAD_PATH, status_code=202)
def upload(
    file: UploadFile,
    request: Request,
    response: Response,
    corpus: Caller,
    project: Field = None,
    sensitivity: Annotated[str, Form()] = "Publico",
    tags: Annotated[list[str] | None, Form()] = None,
    setor: Field = None,
    tema: Field = None,
    jurisdiction: Field = None,
    issuer: Field = None,
) -> dict[str, Any]:
    """Queues a file or archive for the Dagster assets. Needs the scope `ingest`."""
    access = corpus.reader.access
    project = project or (access.projects[0] if access.projects else DEFAULT_PROJECT)
    labels = Labels(
        project,
        parse_sensitivity(sensitivity),
        tuple(tags or ()),
        setor or access.setor,
        tema,
        jurisdiction,
        issuer,
    )
    if jurisdiction:
        stated_jurisdiction(jurisdiction)
    task = Tasks(corpus.reader.home).add(access, labels, file.filename or "", file.file)
    request.app.state.worker.wake()
    response.headers["Location"] = f"{UPLOAD_PATH}/result/{task.task_id}"
    return task.describe()


@router.get(f"{UPLOAD_PATH}/result/{{task_id}}", responses={202: {"description": "Queued or running"}})
def result(task_id: str, response: Response, corpus: Caller) -> dict[str, Any]:
    """`status` and, once it is `done` or `failed`, the first document's fields and all of `documents`."""
    task = Tasks(corpus.reader.home).of_caller(corpus.reader.access, task_id)
    if not task.is_finished:
        response.status_code = 202
    return task.describe()
