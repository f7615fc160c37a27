"""The question as it is asked and the answer as it is returned: the body and reply of `POST /v1/query`."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from legal_assets.core.labels import MAX_TAGS
from legal_assets.query.arguments import NO_NUL, Day, Label, Strict
from legal_assets.query.citations import Citation, CitationStyle
from legal_assets.query.trace import Stage
from legal_assets.storage.filters import Filters

# The server has a lower limit of its own, `server.max_question_chars`.
MAX_QUESTION_LENGTH = 50_000
MAX_LINES = 8

Mode = Literal["vector", "local", "global"]
Outcome = Literal["answered", "nearest", "not_found"]


class AskFilters(Strict):
    """Only documents with every one of these tags, and with this setor, tema and language."""

    tags: list[Label] | None = Field(None, max_length=MAX_TAGS)
    setor: Label | None = None
    tema: Label | None = None
    lang: Label | None = None


class AskParams(Strict):
    include_external: bool = Field(True, description="Use text that one act quotes from another.")
    external_weight: float | None = Field(
        None,
        ge=0,
        le=1,
        description="Multiplies the score of such text. The `ranking` setting (0.8) if null.",
    )
    max_citations_total: int = Field(8, ge=1, le=50)
    max_citations_per_media: int = Field(3, ge=1, le=50)
    citation_style: CitationStyle = Field("detalhado", description="`curto` leaves out each `quote`.")
    include_thumbnails: bool = False
    waveform_snippets: bool = False


class AskRequest(Strict):
    project_id: Label | None = Field(None, description="Every project that the caller may see, if null.")
    question: Annotated[
        str,
        StringConstraints(
            strip_whitespace=True, min_length=1, max_length=MAX_QUESTION_LENGTH, pattern=NO_NUL
        ),
    ] = Field(examples=["Qual a pena do furto?"])
    mode: Mode = "vector"
    filters: AskFilters = AskFilters()
    params: AskParams = AskParams()
    as_of: Day | None = None

    def search_filters(self) -> Filters:
        return Filters(
            project=self.project_id,
            tags=tuple(self.filters.tags or ()),
            setor=self.filters.setor,
            tema=self.filters.tema,
            lang=self.filters.lang,
            include_external=self.params.include_external,
        )


class Excerpt(BaseModel):
    """Words found verbatim in one unit. Each of `passages` is unbroken; text is left out between them."""

    unit_id: str
    device_type: str
    passages: list[str]
    follows_gap: bool = Field(False, description="Text is left out between the excerpt before and this one.")
    shortened: bool = Field(False, description="The unit is long, and only some sentences are quoted.")


class Claim(BaseModel):
    """One line of the answer."""

    text: str
    citations: list[int] = Field(description="Positions in the answer's `citations`, from 0.")
    excerpts: list[Excerpt] = Field([], description="What it quotes: lead-in, provision, incisos, penalty.")
    warnings: list[str] = Field([], description="What to check before relying on it. Also part of `text`.")
    lead: str | None = Field(None, description="The quoted words that give the figure asked for, if any.")


class Answer(BaseModel):
    query_id: str | None = Field(None, description="Set when the query is logged.")
    answer: str
    outcome: Outcome = Field("answered", description="Only `answered` has claims and citations.")
    confidence: float | None = Field(
        None, description="That a source cited, or one of `nearest`, answers. Null for a plain lookup."
    )
    claims: list[Claim] = []
    citations: list[Citation] = []
    nearest: list[Citation] = Field([], description="The closest sources, when none clearly answers.")
    open_parts: list[str] = Field([], description="What the question also asks, and nothing cited answers.")
    notices: list[str] = Field([], description="The lines of `answer` that speak of the corpus itself.")
    generated: bool = Field(False, description="Whether a language model worded the claims.")
    trace: list[Stage] = []
    as_of: date | None = Field(None, description="The day on which the law was read.")
