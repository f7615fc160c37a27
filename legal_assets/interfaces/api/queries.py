"""A route for each capability."""

import inspect
from collections.abc import Callable
from typing import Any, get_args
from urllib.parse import quote

from fastapi import APIRouter, Response
from pydantic import Field

from legal_assets.core.chunk import Status
from legal_assets.interfaces.api.gate import Caller
from legal_assets.interfaces.api.queue import IN_TURN
from legal_assets.interfaces.capabilities import (
    CAPABILITIES,
    Capability,
    arguments_model,
    check_lengths,
    signature_of,
    with_signature,
)
from legal_assets.interfaces.consolidated import FileFormat, as_file
from legal_assets.interfaces.writing import DOCX, draft_as_docx
from legal_assets.query.answers import Answer
from legal_assets.query.answers.model import AskFilters, AskRequest
from legal_assets.query.arguments import MAX_HITS, Day, Label, Name, Prose, Strict
from legal_assets.query.corpus import Corpus
from legal_assets.query.reasoning.results import Node
from legal_assets.query.replies import CheckedText, Hits, Shown

router = APIRouter(tags=["queries"])


class SearchFilters(AskFilters):
    documents: list[Name] | None = Field(None, max_length=100)
    statuses: list[Status] | None = Field(None, max_length=len(get_args(Status)))


class SearchBody(Strict):
    query: Prose = Field(examples=["dispensa de licitação por valor"])
    k: int = Field(10, ge=1, le=MAX_HITS)
    project_id: Label | None = None
    filters: SearchFilters | None = None
    include_external: bool = True
    external_weight: float | None = Field(None, ge=0, le=1)
    as_of: Day | None = None


class VerifyBody(Strict):
    text: Prose = Field(examples=["Ver o art. 75 da Lei 14.133."])
    project_id: Label | None = None
    as_of: Day | None = None


def search(body: SearchBody, corpus: Caller) -> Hits:
    options = body.model_dump(exclude={"filters", "project_id"})
    check_lengths(corpus, options)
    filters = body.filters.model_dump(exclude_none=True) if body.filters else {}
    return corpus.search(project=body.project_id, **options, **filters)


def ask(body: AskRequest, corpus: Caller) -> Answer:
    check_lengths(corpus, dict(body))
    return corpus.ask(**body.model_dump())


def verify(body: VerifyBody, corpus: Caller) -> CheckedText:
    return corpus.verify(body.text, project=body.project_id, as_of=body.as_of)


def show(
    reference: Name,
    corpus: Caller,
    project: Label | None = None,
    as_of: Day | None = None,
    document: Name | None = None,
) -> Shown:
    return corpus.show(reference, project=project, as_of=as_of, document=document)


def graph_node(node_id: Name, corpus: Caller) -> Node:
    return corpus.get_node(node_id)


@router.get("/v1/consolidated.{extension}", response_class=Response)
def consolidated_file(
    extension: FileFormat, act: Name, corpus: Caller, as_of: Day | None = None, project: Label | None = None
) -> Response:
    """What `POST /v1/consolidate` gives, as a file to download."""
    consolidation = corpus.consolidate(act, as_of, project)
    name = quote(f"{consolidation.document_id}_{consolidation.as_of}.{extension}", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
    return Response(as_file(consolidation, extension), headers=headers, media_type="application/octet-stream")


class DraftBody(Strict):
    draft: Prose = Field(max_length=200_000, examples=["DA TESE\n\nSustenta a parte autora a seguinte tese."])


@router.post("/v1/reasoning-chain/docx", response_class=Response, responses={200: {"content": {DOCX: {}}}})
def draft_docx(body: DraftBody, _corpus: Caller) -> Response:
    """An argument's `draft` as a Word document. The text is not kept."""
    headers = {"Content-Disposition": 'attachment; filename="argumento.docx"'}
    return Response(draft_as_docx(body.draft), headers=headers, media_type=DOCX)


_RELEASED_FORMS: dict[str, Callable[..., Any]] = {
    "search": search,
    "ask": ask,
    "verify": verify,
    "show": show,
    "get_node": graph_node,
}


_WITH_MODELS = ("/v1/search", "/v1/query", "/v1/reasoning-chain", "/v1/jurisprudence/")


def _derived(capability: Capability, verb: str) -> Callable[..., Any]:
    """A POST takes its arguments as a JSON body, and a GET in the URL."""

    def endpoint(corpus: Corpus, **given: Any) -> Any:
        arguments = dict(given["body"]) if verb == "POST" else given
        check_lengths(corpus, arguments)
        return capability.function(corpus, **arguments)

    signature, named = signature_of(capability.function), inspect.Parameter.KEYWORD_ONLY
    parameters = list(signature.parameters.values())
    if verb == "POST":
        parameters = [inspect.Parameter("body", named, annotation=arguments_model(capability))]
    parameters.append(inspect.Parameter("corpus", named, annotation=Caller))
    return with_signature(endpoint, capability.name, signature.replace(parameters=parameters))


for _capability in CAPABILITIES:
    _verb, _path = _capability.route.split()
    _endpoint = _RELEASED_FORMS.get(_capability.method) or _derived(_capability, _verb)
    router.add_api_route(
        _path,
        _endpoint,
        methods=[_verb],
        description=inspect.getdoc(_capability.function),
        dependencies=[IN_TURN] if _path.startswith(_WITH_MODELS) else [],
    )
