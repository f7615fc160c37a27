"""What search, show, verify and stats reply. Answers and arguments have their models beside their code."""

from collections import Counter
from typing import Literal

from pydantic import BaseModel, Field

from legal_assets.core.chunk import Status
from legal_assets.core.effect import Link
from legal_assets.query.citations import Citation
from legal_assets.query.lookup.outcome import LookupStatus, Suggestion
from legal_assets.query.present import UpdatedAmount
from legal_assets.query.reasoning.results import ReasoningChain
from legal_assets.query.verify.comparison import QuotationStatus
from legal_assets.query.verify.verdicts import Meaning
from legal_assets.references.model import ReferenceKind
from legal_assets.storage.library import Library


class ShownChunk(BaseModel, extra="allow"):
    """It also has every field of docs/chunks.md, and its document's labels."""

    chunk_id: str
    document_id: str
    text: str
    status: Status
    is_external_material: bool
    title: str
    masked: bool
    lead_in: list[dict[str, str]] = Field(description="What it cannot be read without, from the caput down.")
    links: list[Link]
    warnings: list[str]
    valid_from: str | None = Field(description="Of this wording. Null where open or unknown.")
    valid_to: str | None = Field(description="Its last day.")
    amounts: list[UpdatedAmount]
    citation: Citation


class ScoredChunk(ShownChunk):
    score: float


class Hits(BaseModel):
    hits: list[ScoredChunk]
    # Left out when empty, so that the usual reply keeps its released shape.
    notices: list[str] = Field([], exclude_if=lambda notices: not notices)


class ChunkInRole(ShownChunk):
    role: Literal["asked", "part", "newer", "context"]


class Shown(BaseModel):
    status: LookupStatus
    target: str | None
    message: str | None
    suggestion: Suggestion | None = None
    chunks: list[ChunkInRole]


class CheckedQuotation(BaseModel):
    text: str
    start: int
    end: int
    status: QuotationStatus
    reason: str


class CheckedReference(BaseModel):
    """`found` says only that it exists. Its words are right only where `quotations` says `confirmed`."""

    text: str
    start: int
    end: int
    kind: ReferenceKind
    status: LookupStatus
    target: str | None
    label: str | None
    chunk_id: str | None
    text_status: Status | None
    second_hand: bool
    warnings: list[str]
    quotations: list[CheckedQuotation]
    verdict: str = Field(description="All of the above in a word: a key of `legend`.")
    suggestion: Suggestion | None


class CheckedText(BaseModel):
    references: list[CheckedReference]
    summary: dict[str, int]
    legend: dict[str, Meaning] = Field(description="Of the verdicts and quotations' statuses, worst first.")


class CheckedFile(CheckedText):
    text: str = Field(description="As it was read from the file. The offsets are in it.")
    notices: list[str] = Field(description="What could not be read, and so was not checked.")


class Stats(BaseModel):
    documents: int
    chunks: int
    by_origin_type: dict[str, int]
    origin_references: dict[str, int]
    by_kind: dict[str, int]

    @classmethod
    def of(cls, library: Library) -> "Stats":
        each, references = library.origin_stats(), Counter[str]()
        for one in each:
            references.update(one["external_refs"])
        return cls(
            documents=len(each),
            chunks=sum(one["total"] for one in each),
            by_origin_type={kind: sum(one[kind] for one in each) for kind in ("self", "external")},
            origin_references=dict(references.most_common()),
            by_kind=library.count_by_kind(),
        )


class LoggedChain(ReasoningChain):
    query_id: str = Field(description="Its id in the audit trail.")
