"""What the finders return. Offsets are in characters of the text given."""

from dataclasses import dataclass
from typing import Literal

from legal_assets.references.spans import expand_range

ReferenceKind = Literal["act", "provision", "decision", "sumula", "tema"]


@dataclass(frozen=True, slots=True)
class ActMention:
    """An act named in a text. `act_id` is None when the words do not settle which act it is."""

    start: int
    end: int
    act_id: str | None
    # Its nickname where it has one ("Código Penal"), else its title, else the words found.
    name: str
    # What was stated, so that an act with no id can still be matched to what is held.
    kind: str | None = None
    number: str | None = None
    year: int | None = None
    prefix: str | None = None
    # Said to be a state's or a municipality's, whether or not the text says whose.
    local: bool = False
    # "ADCT", which numbers its articles apart from the Constitution's.
    part: str | None = None
    # Other acts that go by the same name, the likeliest first.
    namesakes: tuple[str, ...] = ()
    # ISO, when the day was stated.
    date: str | None = None
    # Taken from an earlier mention, to which the text only points: "da mesma lei", "idem".
    inferred: bool = False


@dataclass(frozen=True, slots=True)
class Provision:
    """One provision, or the range from `span_id` to `through`, with the words that single it out."""

    span_id: str
    start: int
    end: int
    through: str | None = None
    # The caput alone, as against the article with all that hangs from it.
    caput: bool = False


@dataclass(frozen=True, slots=True)
class CaseCitation:
    """A decision, súmula or tema as the text describes it. What the text does not state is None."""

    # Digits alone, with no leading zeros, except that a CNJ number keeps all twenty.
    numero: str
    # As courts abbreviate it, outermost first: "AgInt no REsp". Also "Súmula Vinculante" and "Tema".
    classe: str | None = None
    uf: str | None = None
    tribunal: str | None = None
    relator: str | None = None
    orgao: str | None = None
    # Of the judgment, ISO; `published` is the gazette's.
    date: str | None = None
    published: str | None = None
    year: int | None = None
    # For a CNJ number: whether its check digits are right.
    check_digits_ok: bool | None = None
    # Of a súmula: the "IV" of "Súmula 331, IV".
    items: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reference:
    """One citation: an act, provisions of one act, a decision, a súmula or a tema."""

    kind: ReferenceKind
    start: int
    end: int
    text: str
    act: ActMention | None = None
    provisions: tuple[Provision, ...] = ()
    case: CaseCitation | None = None

    @property
    def act_id(self) -> str | None:
        return self.act.act_id if self.act else None

    @property
    def span_ids(self) -> list[str]:
        """Every provision named, with ranges counted out."""
        return [span for one in self.provisions for span in expand_range(one.span_id, one.through)]
