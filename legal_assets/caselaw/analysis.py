"""What is read out of a decision, kept as JSON in `DocumentInfo.details`. Ranges are in its text."""

from typing import Literal

from pydantic import BaseModel

from legal_assets.caselaw.record import Form
from legal_assets.core.located import CharRange

CriterionKind = Literal["header", "finding", "thesis"]


class Criterion(BaseModel):
    """A ground of the decision. Equal `key`s are one ground, however it was worded."""

    key: str
    label: str
    kind: CriterionKind
    # The court found against it: "DANO MORAL NÃO CONFIGURADO".
    denied: bool
    span: CharRange
    # A sentence that states it. A ground with several comes once for each.
    proof: CharRange


class Cited(BaseModel):
    """A provision's `chunk_id`, or a precedent's `case_key`, and the sentence that cites it."""

    target: str
    label: str
    proof: CharRange


class Dissent(BaseModel):
    judge: str
    proof: CharRange


class Analysis(BaseModel):
    form: Form
    # The id without its date, which is all that a citation is sure to give.
    case_key: str
    # The case as lawyers name it: "AgInt no REsp 1.584.465/MG".
    processo: str
    # Who wrote the prevailing vote.
    author: str | None = None
    published: str | None = None
    quoted_in: str | None = None
    ementa: CharRange | None = None
    # Where the text proper begins, after its caption.
    opening: int = 0
    ruling: CharRange | None = None
    facts: list[CharRange] = []
    criteria: list[Criterion] = []
    provisions: list[Cited] = []
    precedents: list[Cited] = []
    dissents: list[Dissent] = []
    # What a lawyer should know before citing it, in Portuguese.
    warnings: list[str] = []
