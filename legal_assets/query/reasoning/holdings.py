"""The holdings that answer a thesis: retrieved, reranked, and each judged for it or against it.

The thresholds were set on the development half of benchmarks/keys/arguments_model_labelled.jsonl.
"""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial

from legal_assets.caselaw.authority import Binding, binding_of
from legal_assets.caselaw.criteria import without_sources
from legal_assets.caselaw.record import STATEMENT_FORMS
from legal_assets.core.errors import UsageError
from legal_assets.models.stance import judge_stances
from legal_assets.portuguese.negation import as_assertion, is_open_question, without_negation
from legal_assets.portuguese.stems import content_stems
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench
from legal_assets.query.reasoning.outlook import rulings_like
from legal_assets.query.reasoning.results import Side
from legal_assets.query.reasoning.survey import Survey, search_among, survey_of, word_weights
from legal_assets.query.search import Hit
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Finding, Passage

_APPEALS = ("acordao", "monocratica")
_STATEMENTS_FOUND, _APPEALS_FOUND = 12, 40
# Of statements, of appellate decisions and of trial rulings.
_MOST_RERANKED, _MOST_JUDGED = (16, 8, 4), (4, 2, 1)
_POINTS_A_DECISION = 2
_SHORTEST_HOLDING = 40
_MOST_REPEATS = 4
_MOST_RELATED = 5
# These four are in the reranker's logits.
_SEARCH_WEIGHT = 10
_MARGIN = 2
_WIDE_MARGIN = 6
_LEAST_LOGIT = -3
_SAME_POINT = 0.65
_LEAST_CONFIDENCE = 0.6

_NOTHING = "Não encontrei no acervo precedente que decida essa tese."
_NO_THESIS = "A pergunta não afirma uma tese. Formule-a para ser respondida com sim ou não."
_NO_MODEL = "O modelo que lê o lado de cada precedente não está disponível (caselaw.stance_model)."


@dataclass(frozen=True, slots=True)
class Thesis:
    """Judged without its "não", so that a thesis and its denial get the same holdings on opposite sides."""

    asserted: str
    affirmed: str
    negated: bool
    # "Qual o prazo?" has no sides.
    is_open: bool

    @staticmethod
    def of(pergunta: str) -> "Thesis":
        asserted = as_assertion(pergunta)
        return Thesis(asserted, *without_negation(asserted), is_open_question(pergunta))

    @property
    def question(self) -> str:
        return f"{self.affirmed[:-1]}?"


@dataclass(eq=False)
class Holding:
    """One court's answer to one question."""

    case: Case
    proof: Passage
    quote: str
    hit: Hit
    # None for a statement that is cancelled, pending or decides no merits.
    finding: Finding | None
    # The reranker's, of the question and the quote. Zero where reranking is off.
    logit: float = 0.0
    stance: Side | None = None
    confidence: float = 0.0

    @cached_property
    def binding(self) -> Binding:
        return binding_of(self.case.case_key, self.case.form, self.case.panel)

    @cached_property
    def rule(self) -> str:
        return without_sources(self.quote)

    @property
    def relevance(self) -> float:
        return self.logit + _SEARCH_WEIGHT * min(self.hit.score, 1)

    def is_near(self, leader: "Holding") -> bool:
        """Nearly as relevant, or less so but in much the same words."""
        own, theirs = set(content_stems(self.rule)), set(content_stems(leader.rule))
        restates = len(own & theirs) >= _SAME_POINT * max(min(len(own), len(theirs)), 1)
        behind = leader.relevance - self.relevance
        return behind <= _WIDE_MARGIN if restates else behind <= _MARGIN and self.logit > _LEAST_LOGIT


@dataclass
class Research:
    fatos: str
    thesis: Thesis
    survey: Survey
    # Each with its stance, by CPC art. 927.
    on_point: list[Holding] = field(default_factory=list)
    # Each with the reason that it is no authority.
    related: list[tuple[Holding, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def research(reader: Reader, graph: CaseGraph, fatos: str, pergunta: str, bench: Bench) -> Research:
    if not f"{fatos}{pergunta}".strip():
        raise UsageError("pergunta: it is empty")
    thesis = Thesis.of(pergunta if pergunta.strip() else fatos)
    query, story = f"{thesis.question} {fatos}", fatos if fatos.strip() else thesis.question
    among = partial(search_among, reader, graph, query)
    with ThreadPoolExecutor() as pool:
        searches = [
            # A statement outside the bench asked for is still worth a warning.
            pool.submit(among, _STATEMENTS_FOUND, form=STATEMENT_FORMS),
            pool.submit(among, _APPEALS_FOUND, form=_APPEALS, **bench.where),
            pool.submit(rulings_like, reader, graph, story, bench),
        ]
    statements, appeals, rulings = (search.result() for search in searches)
    # A judge's rate is set beside everyone's.
    others = among(2 * _APPEALS_FOUND, merits=True) if bench.label else []
    survey = survey_of(graph, bench, (query, rulings), (thesis.question, appeals + others))
    found, weights = Research(fatos, thesis, survey), word_weights(graph, thesis.question)
    like = [hit for hit in rulings if hit.held.copy.version in survey.cases]
    tiers = [
        _holdings_in(graph, hits, weights, most)
        for hits, most in zip((statements, appeals, like), _MOST_RERANKED, strict=True)
    ]
    holdings = [holding for tier in tiers for holding in tier]
    logits = reader.retriever.reranker.score([(thesis.question, holding.rule) for holding in holdings])
    for holding, logit in zip(holdings, logits or (), strict=False):
        holding.logit = logit
    for tier in tiers:
        tier.sort(key=lambda holding: -holding.relevance)
    _judge(reader, found, _closest(tiers, bench), has_thesis=bool(pergunta.strip()) and not thesis.is_open)
    found.related = _related(found, holdings)
    return found


def _closest(tiers: list[list[Holding]], bench: Bench) -> list[Holding]:
    """Those near the best, or that restate it. Alone, the stance model takes in neighbouring questions."""
    usable = [[one for one in tier if one.finding and bench.decided(one.case)] for tier in tiers]
    leaders = [next((one for one in tier if one.logit > _LEAST_LOGIT), None) for tier in usable]
    best = max(filter(None, leaders), key=lambda holding: holding.relevance, default=None)
    closest: list[Holding] = []
    for tier, own, most in zip(usable, leaders, _MOST_JUDGED, strict=True):
        if not (best and own):
            continue
        # A tier is measured by its own best until something binds: after that, only what says the same adds.
        is_settled = any(one.binding.binds for one in closest)
        leader = own if own.relevance >= best.relevance - _WIDE_MARGIN and not is_settled else best
        near = [one for one in tier if one.is_near(leader)]
        # The model's time goes first to what binds.
        near.sort(key=lambda one: not one.binding.binds)
        for rule in list(dict.fromkeys(one.rule for one in near))[:most]:
            closest += [one for one in near if one.rule == rule][:_MOST_REPEATS]
    return closest


def _judge(reader: Reader, found: Research, closest: list[Holding], *, has_thesis: bool) -> None:
    rules = list(dict.fromkeys(holding.rule for holding in closest)) if has_thesis else []
    judged = judge_stances(reader.settings, rules, found.thesis.affirmed)
    stances = dict(zip(rules, judged or (), strict=False))
    best_of_each: dict[str, Holding] = {}
    for holding in closest:
        upholds, rejects = stances.get(holding.rule, (0.0, 0.0))
        holding.confidence = max(upholds, rejects)
        if holding.confidence >= _LEAST_CONFIDENCE:
            holding.stance = "favoravel" if (upholds > rejects) != found.thesis.negated else "contraria"
            best_of_each.setdefault(holding.case.document_id, holding)
    found.on_point = sorted(
        best_of_each.values(), key=lambda one: (one.binding.rank, -one.case.level, one.case.second_hand)
    )
    if not found.on_point:
        found.notes.append(_NO_MODEL if judged is None else _NOTHING if has_thesis else _NO_THESIS)


def _related(found: Research, holdings: list[Holding]) -> list[tuple[Holding, str]]:
    shown = {name for holding in found.on_point for name in (holding.case.document_id, holding.rule)}
    best = max((holding.relevance for holding in holdings), default=0)
    related = []
    for holding in sorted(holdings, key=lambda holding: -holding.relevance):
        is_near = holding.logit > _LEAST_LOGIT and holding.relevance >= best - _WIDE_MARGIN
        # A statement matters by its own name, even where another has the same words.
        names = {holding.case.document_id, *([] if holding.case.is_statement else [holding.rule])}
        if (is_near or holding.confidence) and shown.isdisjoint(names):
            shown |= names
            related.append((holding, _reason(holding, found.survey.bench)))
    return sorted(related, key=lambda pair: pair[0].binding.rank)[:_MOST_RELATED]


def _reason(holding: Holding, bench: Bench) -> str:
    status = holding.hit.held.chunk.status
    reasons = [
        (status == "unknown", "Pendente de julgamento ou sobrestado: não é direito assente"),
        (status != "in_force", "Cancelado, revogado ou superado: não cite como vigente"),
        (not holding.finding, "Não decide o mérito da questão"),
        (not bench.decided(holding.case), "Fora do tribunal, do período ou do órgão pedido"),
        (holding.confidence, "Não foi possível dizer de que lado está"),
    ]
    return next((reason for applies, reason in reasons if applies), "Pode tratar de outra questão")


def _holdings_in(graph: CaseGraph, hits: list[Hit], weights: dict[str, float], most: int) -> list[Holding]:
    """The points that say most of the question, of the decisions that match it best."""
    best = {hit.held.copy.version: hit for hit in reversed(hits)}
    cases, points = graph.cases_at(best), defaultdict(list)
    for finding in {one.proof: one for one in graph.findings(version=cases)}.values():
        points[finding.proof.version].append(finding)

    def bearing(finding: Finding) -> float:
        return sum(weights.get(stem, 0.0) for stem in finding.terms.split())

    ranked: list[tuple[float, Case, Finding | None]] = []
    for version, case in sorted(cases.items(), key=lambda pair: pair[1].document_id):
        own = [one for one in points[version] if case.is_statement or _is_a_sentence(one)]
        for place, finding in enumerate(sorted(own, key=bearing, reverse=True)[:_POINTS_A_DECISION]):
            # A statement is short, so the match of the whole tells more than the words of one item.
            share = 1 / (1 + place) if case.is_statement else bearing(finding)
            ranked.append((best[version].score * share, case, finding))
        if case.is_statement and not own:
            ranked.append((best[version].score, case, None))
    ranked.sort(key=lambda point: -point[0])
    return [_holding(graph, case, best[case.version], finding) for _, case, finding in ranked[:most]]


def _is_a_sentence(finding: Finding) -> bool:
    """A bare header phrase names a point, and gives a lawyer nothing to quote."""
    length = finding.proof.end - finding.proof.start
    return length >= _SHORTEST_HOLDING and not (finding.kind == "header" and length == len(finding.label))


def _holding(graph: CaseGraph, case: Case, hit: Hit, finding: Finding | None) -> Holding:
    proof = finding.proof if finding else Passage(case.version, hit.held.chunk.start, hit.held.chunk.end)
    return Holding(case, proof, graph.quote(proof), hit, finding)
