"""The holdings that answer a thesis: retrieved, reranked, and each judged for it or against it.

The thresholds were set on the development half of benchmarks/keys/arguments_model_labelled.jsonl.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property

from legal_assets.caselaw.authority import Binding, binding_of
from legal_assets.caselaw.criteria import CITATION_TAIL
from legal_assets.caselaw.record import STATEMENT_FORMS
from legal_assets.core.errors import UsageError
from legal_assets.models.stance import judge_stances
from legal_assets.portuguese.negation import as_assertion, is_open_question, without_negation
from legal_assets.portuguese.sentences import is_shouted
from legal_assets.portuguese.stems import content_stems
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench
from legal_assets.query.reasoning.outlook import rulings_like
from legal_assets.query.reasoning.results import Side
from legal_assets.query.reasoning.survey import Survey, search_among, survey_of
from legal_assets.query.search import Hit
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Finding, Passage

_APPEALS = ("acordao", "monocratica")
# Passages read and holdings judged, of statements, of appellate decisions and of trial rulings.
_PASSAGES_READ, _MOST_JUDGED = (12, 8, 8), (5, 3, 2)
_POINTS_A_PASSAGE = 2
_SHORTEST_HOLDING = 40
_MOST_REPEATS = 4
_MOST_RELATED = 5
# These four are in the reranker's logits.
_SEARCH_WEIGHT = 10
_MARGIN = 2
_MARGIN_OF_A_STATEMENT = 6
_LEAST_LOGIT = -3
_SAME_POINT = 0.65
_LEAST_CONFIDENCE = 0.7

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
        """Without the sources that close it, so that a súmula and its repetitions are judged once."""
        words = self.quote
        while (tail := CITATION_TAIL.search(words)) and tail.start():
            words = words[: tail.start()]
        return f"{words.rstrip('. ')}."

    @property
    def relevance(self) -> float:
        """Of two that answer alike, the one that binds is the one to cite."""
        return self.logit + _SEARCH_WEIGHT * min(self.hit.score, 1) + _MARGIN * self.binding.binds

    def restates(self, other: "Holding") -> bool:
        own, theirs = set(content_stems(self.rule)), set(content_stems(other.rule))
        return len(own & theirs) >= _SAME_POINT * max(min(len(own), len(theirs)), 1)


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
    with ThreadPoolExecutor() as pool:
        searches = [
            # A statement outside the bench asked for is still worth a warning.
            pool.submit(search_among, reader, graph, query, _PASSAGES_READ[0], form=STATEMENT_FORMS),
            pool.submit(
                search_among, reader, graph, query, 4 * _PASSAGES_READ[1], form=_APPEALS, **bench.where
            ),
            pool.submit(rulings_like, reader, graph, story, bench),
        ]
    statements, appeals, rulings = (search.result() for search in searches)
    # A judge's rate is set beside everyone's.
    others = search_among(reader, graph, query, 8 * _PASSAGES_READ[1], merits=True) if bench.label else []
    found = Research(
        fatos, thesis, survey_of(graph, bench, (story, rulings), (thesis.question, appeals + others))
    )
    on_the_subject = [hit for hit in rulings if hit.held.copy.version in found.survey.cases]
    tiers = [
        _holdings_in(graph, hits[:most], query)
        for hits, most in zip((statements, appeals, on_the_subject), _PASSAGES_READ, strict=True)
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
    closest = []
    for tier, own, most in zip(usable, leaders, _MOST_JUDGED, strict=True):
        if not (best and own):
            continue
        # A statement is terse, and loses to a judge's paraphrase of it in the asker's own words.
        stands = own.case.is_statement and own.relevance >= best.relevance - _MARGIN_OF_A_STATEMENT
        leader = own if stands else best
        near = [
            one
            for one in tier
            if one.restates(leader)
            or (one.logit > _LEAST_LOGIT and one.relevance >= leader.relevance - _MARGIN)
        ]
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
        is_near = holding.logit > _LEAST_LOGIT and holding.relevance >= best - _MARGIN_OF_A_STATEMENT
        # A statement matters by its own name, even where another has the same words.
        names = (
            {holding.case.document_id}
            if holding.case.is_statement
            else {holding.case.document_id, holding.rule}
        )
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
    return next((reason for applies, reason in reasons if applies), "Trata de questão próxima")


def _holdings_in(graph: CaseGraph, hits: list[Hit], query: str) -> list[Holding]:
    """The points of each passage that share most words with the query, in the order of the hits."""
    cases = graph.cases_at(hit.held.copy.version for hit in hits)
    findings, asked = graph.findings(version=cases), set(content_stems(query))
    holdings = []
    for hit in hits:
        if case := cases.get(hit.held.copy.version):
            points = _points(case, hit, [one for one in findings if one.proof.version == case.version])
            closest = sorted(points, key=lambda one: -len(asked.intersection(content_stems(one.quote))))
            holdings += closest[:_POINTS_A_PASSAGE]
    return holdings


def _points(case: Case, hit: Hit, findings: list[Finding]) -> Iterator[Holding]:
    chunk = hit.held.chunk
    if case.is_statement and not findings:
        yield Holding(case, Passage(case.version, chunk.start, chunk.end), chunk.text, hit, None)
    for proof, finding in {one.proof: one for one in reversed(findings)}.items():
        if chunk.start <= proof.start and proof.end <= chunk.end:
            quote = chunk.text[proof.start - chunk.start : proof.end - chunk.start]
            # A bare header phrase names a point, and gives a lawyer nothing to quote.
            if case.is_statement or (len(quote) >= _SHORTEST_HOLDING and not is_shouted(quote)):
                yield Holding(case, proof, quote, hit, finding)
