"""What the reasoning functions return. The descriptions become the schemas of the routes and tools."""

from typing import Literal

from pydantic import BaseModel, Field

from legal_assets.caselaw.authority import Treated
from legal_assets.caselaw.claims import Pedido

Lado = Literal["autor", "reu"]
Side = Literal["favoravel", "contraria"]
Trend = Literal["growing", "stable", "declining", "insufficient_data"]


class DecisionRef(BaseModel):
    """A decision, súmula, tema or tese, and the passage for which it is shown."""

    node_id: str
    document_id: str
    citation: str = Field(description="Ready to paste.")
    processo: str
    tribunal: str
    ministro: str | None = Field(description="Who wrote the prevailing vote, in any court.")
    orgao: str | None
    date: str | None
    outcome: str | None
    merits: bool | None
    winner: str | None = Field(description="autor or reu; in a criminal matter, defesa or acusacao.")
    second_hand: bool = Field(description="Held only as another decision quoted it.")
    quote: str = Field(description="Verbatim.")
    verified: bool = Field(
        description="Held first-hand, and the quote is in it. In an argument, the citation also leads there."
    )
    warnings: list[str]


class Rate(BaseModel):
    """The claimant's wins over first-hand decisions on the merits with a known winner."""

    success_rate: float | None = Field(
        description="Null below n = 5. It describes the corpus and forecasts nothing."
    )
    wins: int
    n: int
    interval: tuple[float, float] | None = Field(description="Wilson, 95%.")


class Provision(BaseModel):
    node_id: str
    label: str
    decisions: int = Field(description="How many of the decisions weighed cite it.")


class CriterionRate(Rate):
    criterion: str
    criterion_id: str = Field(
        description="Its node. `counted_decisions` lists the decisions behind its rate."
    )


class Step(CriterionRate):
    """Favourable authorities that share a criterion. Its rate is that criterion's: prefer `outlook`."""

    fact: str = Field(description="The part of the stated facts that the criterion bears on.")
    dispositivo: str | None = Field(description="The provision most cited for it.")
    provisions: list[Provision]
    supporting_decisions: list[DecisionRef]
    verified: bool


class Dissent(BaseModel):
    ministro: str
    kind: Literal["voto_vencido", "posicao_minoritaria"]
    decision: DecisionRef = Field(description="The decision that shows it.")


class Divergence(BaseModel):
    criterion: str
    criterion_id: str
    divergence_score: float | None = Field(description="The minority side's share of `n`; null when n is 0.")
    claimant_wins: int
    n: int = Field(description="Counted decisions on the criterion, whether they find it or deny it.")
    dissenting_ministers: list[str]
    dissents: list[Dissent]


class CounterArgument(Divergence):
    higher_court: bool = Field(description="It comes from a court above those that support the steps.")
    decisions: list[DecisionRef]
    verified: bool


class Split(Divergence):
    for_claimant: list[DecisionRef]
    against_claimant: list[DecisionRef]


class Period(BaseModel):
    year: int
    with_criterion: int
    decisions: int
    share: float


class Evolution(BaseModel):
    criterion: str
    criterion_id: str
    trend: Trend
    recent_decisions_count: int = Field(
        description="First-hand, in the two years up to the latest decision held."
    )
    periods: list[Period]
    note: str


class Anchor(DecisionRef):
    ementa: str = Field(description="The ruling, for a decision that has no ementa.")
    kg_score: float
    citation_count: int = Field(description="Held decisions that cite it.")


class ScoredDecision(DecisionRef):
    score: float


class SimilarCase(ScoredDecision):
    shared: list[str] = Field(description="The criteria, provisions and precedents in common.")


class Coverage(BaseModel):
    """The decisions on the subject that stand behind a reply."""

    decisions: int
    first_hand: int
    second_hand: int
    courts: dict[str, int]
    years: list[int]
    notes: list[str] = Field(description="Where the evidence is thin, and why.")


class MinisterDelta(BaseModel):
    """On this subject, the judge's or panel's rate beside that of all the decisions weighed."""

    ministro: str | None
    turma: str | None
    minister: Rate
    overall: Rate
    delta: float | None = Field(description="Null unless both have a rate.")
    note: str


class Listed(BaseModel):
    """One of the decisions behind a count."""

    document_id: str
    citation: str
    tribunal: str
    claimant_won: bool | None


class Treatment(BaseModel):
    """What later first-hand decisions did with a precedent, by the words with which they cite it."""

    kind: Treated
    decisions: int
    example: DecisionRef
    # The reply gives them in `counted`.
    listed: list[Listed] = Field([], exclude=True)


class HoldingRef(DecisionRef):
    binding: str = Field(description="Whom it binds, and why.")
    rank: int = Field(description="1 to 5 are the incisos of CPC art. 927. Higher ones only persuade.")
    status: Literal["in_force", "unchecked", "revoked", "pending"] = Field(
        description="As the held copy says. `unchecked` rests on a catalogue's undated mark."
    )


class Authority(HoldingRef):
    stance: Side = Field(description="To the asker's thesis.")
    confidence: float = Field(description="The stance model's, from 0 to 1.")
    treatment: list[Treatment]


class Related(HoldingRef):
    reason: str = Field(description="Why it is not among the authorities.")


class Award(BaseModel):
    """In reais for each plaintiff, as awarded and not updated. Null below n = 5."""

    median: float | None
    p25: float | None
    p75: float | None
    n: int


class CountedRuling(BaseModel):
    document_id: str
    citation: str
    granted: bool
    award: float | None
    quote: str = Field(description="From its dispositivo, verbatim.")


class Outlook(Rate):
    """One claim, in first-instance rulings with like facts. `wins` are those of the asker's `lado`."""

    pedido: Pedido
    award: Award
    rulings: list[CountedRuling]
    note: str


class Argument(BaseModel):
    lado: Lado = "autor"
    authorities: list[Authority] = Field([], description="For the thesis and against it, by CPC art. 927.")
    related: list[Related] = Field([], description="Near the question. Read them before citing any.")
    outlook: list[Outlook] = []
    draft: str = Field("", description="A section of a brief. Empty when no authority is on point.")
    argument_steps: list[Step]
    counter_arguments: list[CounterArgument]
    anchor_decision: Anchor | None
    overall_strength: float | None = Field(
        description="How the authorities lean, from 0 to 1. It is no probability. Null with none."
    )
    minister_delta: MinisterDelta | None
    second_hand_decisions: list[DecisionRef] = Field(description="On the subject. Never verified or counted.")
    coverage: Coverage
    counted: dict[str, list[Listed]] = Field(
        {},
        description="The decisions behind `coverage`, the like `rulings`, the rates of the `minister` and "
        "`overall`, and each authority's treatment, under `DOCUMENT_ID#KIND`.",
    )


class Provenance(BaseModel):
    claim_index: int = Field(
        description="From 0, through the steps, counter-arguments, trends and the anchor."
    )
    graph_node_id: str
    graph_node_type: str
    source_decision: str
    source_node_id: str
    quote: str
    verified: bool


class ReasoningChain(Argument):
    temporal_strength: list[Evolution]
    provenance: list[Provenance]
    similar_cases: list[SimilarCase]


class Jurisprudence(BaseModel):
    decisions: list[ScoredDecision]
    coverage: Coverage


class SimilarCases(BaseModel):
    similar_cases: list[SimilarCase]


class Divergences(BaseModel):
    divergences: list[Split]
    coverage: Coverage


class CountedDecisions(CriterionRate):
    decisions: list[DecisionRef]


class Profile(Rate):
    ministro: str
    node_id: str
    panels: dict[str, int]
    outcomes: dict[str, int] = Field(description="Of first-hand decisions.")
    criteria: list[CriterionRate]
    provisions: list[Provision]
    outvoted_in: list[DecisionRef]
    decisions: list[DecisionRef]
    coverage: Coverage


class LegalClaim(BaseModel):
    decision: str = Field(description='A citation ("REsp 1.584.465/MG"), a document id or a node id.')
    quote: str = Field(description="The words attributed to it.")


class CheckedClaim(LegalClaim):
    verified: bool
    status: Literal["verified", "second_hand", "mismatch", "quote_not_found", "not_held"]
    message: str
    found: DecisionRef | None


class CheckedClaims(BaseModel):
    claims: list[CheckedClaim]


class Edge(BaseModel):
    relation: str
    direction: Literal["out", "in"]
    node_id: str
    label: str
    quote: str = Field(description="The passage that proves it.")
    source_decision: str | None


class Node(BaseModel):
    id: str
    type: Literal[
        "decision", "criterion", "fact", "provision", "precedent", "judge", "panel", "passage", "community"
    ]
    label: str
    text: str | None = None
    held: bool = Field(default=True, description="False for what is cited but not in the corpus.")
    decision: DecisionRef | None = None
    rate: Rate | None = None
    edges: list[Edge]
    edge_count: int = Field(description="Of all its edges; `edges` lists the first 200.")
