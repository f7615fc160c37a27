"""A decision as a file gives it, and what is read out of it. The second is stored as JSON."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from legal_assets.core.located import CharRange, Region

# The last three are a court's statements of settled law, which decide no case.
Form = Literal["acordao", "monocratica", "sentenca", "sumula", "tema", "tese"]
STATEMENT_FORMS: tuple[Form, ...] = ("sumula", "tema", "tese")


@dataclass(frozen=True, slots=True)
class BadRecord:
    """One record that cannot be read. The rest of its file is kept."""

    where: str
    cause: str


@dataclass(slots=True)
class Record:
    """Dates are ISO, `numero` is digits, and names have no titles."""

    tribunal: str
    numero: str
    form: Form = "acordao"
    classe: str | None = None
    registro: str | None = None
    uf: str | None = None
    orgao: str | None = None
    relator: str | None = None
    # Who wrote the prevailing vote, when the relator did not.
    relator_acordao: str | None = None
    date: str | None = None
    published: str | None = None

    ementa: str = ""
    decisao: str = ""
    full_text: str = ""
    tese: str = ""
    legislation: str = ""
    precedents: str = ""
    # Where each stretch of `full_text` is printed.
    regions: list[tuple[CharRange, Region]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    second_hand: bool = False
    quoted_in: str | None = None
    abridged: bool = False
    skipped: list[str] = field(default_factory=list)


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
