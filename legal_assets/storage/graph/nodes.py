"""What the graph hands out, and the ids of its nodes."""

from dataclasses import dataclass

from legal_assets.caselaw.record import STATEMENT_FORMS, CriterionKind, Form
from legal_assets.caselaw.winner import CLAIMANTS
from legal_assets.references.courts import court_level

DENIED_SUFFIX = "-negado"


@dataclass(frozen=True, slots=True)
class Passage:
    """A range of one copy's text."""

    version: str
    start: int
    end: int


@dataclass(frozen=True, slots=True, order=True)
class Ground:
    """A criterion's node: a concept, as found or as denied."""

    concept: str
    denied: bool

    @property
    def node_id(self) -> str:
        return f"criterion:{self.concept}{DENIED_SUFFIX if self.denied else ''}"

    @staticmethod
    def from_node_id(node_id: str) -> "Ground":
        name = node_id.removeprefix("criterion:")
        return Ground(name.removesuffix(DENIED_SUFFIX), name.endswith(DENIED_SUFFIX))


@dataclass(slots=True)
class Case:
    """A decision, súmula, tema or tese."""

    version: str
    document_id: str
    title: str
    date: str | None
    case_key: str
    processo: str
    form: Form
    tribunal: str
    judge: str | None
    judge_key: str | None
    panel: str | None
    panel_key: str | None
    outcome: str | None
    merits: bool | None
    winner: str | None
    second_hand: bool
    summary_start: int
    summary_end: int
    has_ementa: bool
    warnings: list[str]
    authority: float
    community: str | None
    terms: str

    @property
    def node_id(self) -> str:
        return f"decision:{self.document_id}"

    @property
    def judge_node_id(self) -> str | None:
        return self.judge_key and judge_node_id(self.judge_key)

    @property
    def panel_node_id(self) -> str | None:
        return self.panel_key and f"panel:{self.tribunal}:{self.panel_key.replace(' ', '-')}"

    @property
    def level(self) -> int:
        return court_level(self.tribunal, self.form)

    @property
    def is_statement(self) -> bool:
        return self.form in STATEMENT_FORMS

    @property
    def claimant_won(self) -> bool | None:
        return self.winner in CLAIMANTS if self.winner else None

    @property
    def is_counted(self) -> bool:
        """Rates count first-hand decisions on the merits whose winner is known."""
        return bool(self.merits and self.winner) and not self.second_hand

    @property
    def summary(self) -> Passage:
        return Passage(self.version, self.summary_start, self.summary_end)


@dataclass(slots=True)
class Finding:
    """The edge from a decision to a criterion. `terms` are its proof's stems; `refused`, those it negates."""

    ground: Ground
    refused: str
    kind: CriterionKind
    key: str
    label: str
    terms: str
    proof: Passage


@dataclass(slots=True)
class Link:
    """The edge from a decision to a provision, a precedent, a fact or a judge it outvoted."""

    relation: str
    target: str
    label: str
    proof: Passage

    @property
    def node_id(self) -> str:
        return judge_node_id(self.target) if self.relation == "dissent" else f"{self.relation}:{self.target}"


def judge_node_id(key: str) -> str:
    return f"judge:{key.replace(' ', '-')}"
