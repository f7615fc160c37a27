"""A decision as a file gives it, before anything is read out of its text."""

from dataclasses import dataclass, field
from typing import Literal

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
