"""Request bodies and parameters. That of `POST /v1/query` is the query layer's own `AskRequest`."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from legal_assets.core.chunk import Status
from legal_assets.core.labels import MAX_LABEL_BYTES, MAX_TAGS
from legal_assets.interfaces.capabilities import NO_NUL
from legal_assets.query.reader import MAX_HITS

Label = Annotated[str, StringConstraints(min_length=1, max_length=MAX_LABEL_BYTES, pattern=NO_NUL)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=1000, pattern=NO_NUL)]
# Any constraint makes pydantic refuse half of a surrogate pair, which no index or reply can hold.
Prose = Annotated[str, StringConstraints(min_length=0)]


class Body(BaseModel):
    """A misspelt field is an error: ignoring it could widen a search unseen."""

    model_config = ConfigDict(extra="forbid")


class SearchFilters(Body):
    tags: list[Label] | None = Field(None, max_length=MAX_TAGS)
    setor: Label | None = None
    tema: Label | None = None
    lang: Label | None = None
    documents: list[Name] | None = Field(None, max_length=100)
    statuses: list[Status] | None = Field(None, max_length=5)


class SearchBody(Body):
    query: Prose = Field(examples=["dispensa de licitação por valor"])
    k: int = Field(10, ge=1, le=MAX_HITS)
    project_id: Label | None = None
    filters: SearchFilters | None = None
    include_external: bool = True
    external_weight: float | None = Field(None, ge=0, le=1)


class VerifyBody(Body):
    text: Prose = Field(examples=["Ver o art. 75 da Lei 14.133."])
    project_id: Label | None = None
