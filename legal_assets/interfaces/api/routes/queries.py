"""Asking, searching, looking up and checking."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from legal_assets.interfaces.api.bodies import Label, Name, SearchBody, VerifyBody
from legal_assets.interfaces.api.callers import Corpus
from legal_assets.interfaces.capabilities import check_lengths
from legal_assets.query.answers import Answer, AskRequest

router = APIRouter(tags=["queries"])


@router.post("/v1/query", response_model=Answer)
def ask(body: AskRequest, corpus: Corpus) -> JSONResponse:
    """An answer of at most eight lines, quoted from the corpus, with a citation for every claim."""
    check_lengths(corpus.reader, dict(body))
    return JSONResponse(corpus.ask(**body.model_dump()))


@router.post("/v1/search")
def search(body: SearchBody, corpus: Corpus) -> dict[str, Any]:
    """`{hits}`: chunks, each with its score and citation."""
    check_lengths(corpus.reader, dict(body))
    return corpus.search(
        body.query,
        body.k,
        project=body.project_id,
        include_external=body.include_external,
        external_weight=body.external_weight,
        **(body.filters.model_dump(exclude_none=True) if body.filters else {}),
    )


@router.get("/v1/provisions")
def show(reference: Name, corpus: Corpus, project: Label | None = None) -> dict[str, Any]:
    """`{status, chunks}` for a reference such as "art. 75, II, da Lei 14.133"."""
    return corpus.show(reference, project=project)


@router.post("/v1/verify")
def verify(body: VerifyBody, corpus: Corpus) -> dict[str, Any]:
    """`{references}`: every reference in the text, with what the corpus says of it. The text is not kept."""
    return corpus.verify(body.text, project=body.project_id)
