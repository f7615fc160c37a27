"""The decisions that bear on a question: found by text, widened by the graph, held to the subject."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from legal_assets.core.errors import UsageError
from legal_assets.portuguese.stems import content_stems
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench
from legal_assets.storage.filters import Filters
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Finding, Link, Passage

_HITS = 90
_SEEDS = 12
_CITING = 60
_CONTEXT_WORDS = 10
_MOST_WEIGHED = 120
_MOST_NEIGHBOURS = 600
_SHARED_CRITERIA = 8
_LEAST_RELEVANCE = 0.42
_LEAST_OF_THE_BEST = 0.55
_QUESTION_SHARE = 0.7
# Ways of asking, which say nothing of the subject.
_ASKING = frozenset(
    content_stems(
        "cabível possível pode-se direito entendimento STJ jurisprudência caso cliente tribunal posição"
    )
)


@dataclass(frozen=True, slots=True)
class Subject:
    """The stems of a question and of its facts, each weighted by how much it says of the subject."""

    question: dict[str, float]
    facts: dict[str, float]
    # What the best decisions have in common besides: the courts' words for the subject.
    context: dict[str, float] = field(default_factory=dict)

    def covered_by(self, stems: Collection[str]) -> float:
        """The share of the subject, from 0 to 1, that these stems speak of."""
        asked, told = (
            sum(weight for stem, weight in weights.items() if stem in stems) / (sum(weights.values()) or 1)
            for weights in (self.question, self.facts)
        )
        share = 1.0 if not self.facts else _QUESTION_SHARE if self.question else 0.0
        # Facts are told in lay words, so no decision has them all: the root keeps a part of them worth much.
        return share * asked + (1 - share) * told**0.5

    def share_asked(self, stems: Iterable[str]) -> float:
        """Of the question alone, or of the facts when there is none."""
        weights = self.question or self.facts
        return sum(weights.get(stem, 0.0) for stem in set(stems)) / (sum(weights.values()) or 1)

    def treated_in(self, stems: Collection[str]) -> float:
        """For a whole decision. Sharing the question's words in another setting counts for less."""
        setting = sum(weight for stem, weight in self.context.items() if stem in stems)
        alike = min(1.0, 2.5 * setting / sum(self.context.values())) if self.context else 1.0
        return self.covered_by(stems) * (0.7 + 0.3 * alike)

    def learning_from(self, best: Collection[set[str]], graph: CaseGraph) -> "Subject":
        """Words that the best decisions leave out weigh less: they are the user's, not the courts'."""

        def reweighted(weights: dict[str, float]) -> dict[str, float]:
            used = {stem: sum(stem in stems for stems in best) / (len(best) or 1) for stem in weights}
            return {stem: weight * (0.4 + 0.6 * used[stem]) for stem, weight in weights.items()}

        counts = Counter(stem for stems in best for stem in stems if stem not in self.question)
        common = [stem for stem, count in counts.items() if count >= max(3, len(best) / 2)]
        weights = {stem: rarity * counts[stem] for stem, rarity in sorted(graph.rarity(common).items())}
        context = dict(sorted(weights.items(), key=lambda pair: -pair[1])[:_CONTEXT_WORDS])
        return Subject(reweighted(self.question), reweighted(self.facts), context)


@dataclass
class Survey:
    """`cases` are on the subject, the most relevant first, whoever decided them. Keys are versions."""

    graph: CaseGraph
    bench: Bench
    fatos: str
    pergunta: str
    subject: Subject
    cases: dict[str, Case]
    relevance: dict[str, float]
    # The best passage of each decision that the text search found.
    passages: dict[str, Passage]
    findings: list[Finding]
    links: list[Link]

    @cached_property
    def of_the_bench(self) -> list[Case]:
        return [case for case in self.cases.values() if self.bench.decided(case)]


def survey(reader: Reader, graph: CaseGraph, fatos: str, pergunta: str, bench: Bench) -> Survey:
    if not f"{fatos}{pergunta}".strip():
        raise UsageError("pergunta: it is empty")
    passages, scores = _search(reader, graph, fatos, pergunta, bench)
    cases = graph.cases_at(passages)
    subject = _subject(graph, fatos, pergunta)
    seeds = list(_on_subject(cases.values(), subject, scores))[:_SEEDS]
    subject = subject.learning_from([set(cases[version].terms.split()) for version in seeds], graph)

    held = {case.document_id for case in cases.values()}
    cited = _precedents(graph, list(_on_subject(cases.values(), subject, scores))[:_CITING])
    cases |= {
        case.version: case
        for case in _neighbours(graph, subject, seeds, cited)
        if case.document_id not in held
    }
    # What several of the best decisions rely on is on their subject, in whatever words.
    vouched = {case.version for case in cases.values() if cited[case.case_key] > 1}
    relevance = _on_subject(cases.values(), subject, scores, vouched)
    # Trial rulings can be so many that they would crowd out the courts above them, and the bench asked for.
    places: Counter[tuple[int, bool]] = Counter()
    kept = {}
    for version in relevance:
        group = cases[version].level, bench.decided(cases[version])
        places[group] += 1
        if places[group] <= _MOST_WEIGHED:
            kept[version] = cases[version]
    findings = graph.findings(version=kept)
    links = graph.links(version=kept)
    return Survey(graph, bench, fatos, pergunta, subject, kept, relevance, passages, findings, links)


def _search(
    reader: Reader, graph: CaseGraph, fatos: str, pergunta: str, bench: Bench
) -> tuple[dict[str, Passage], dict[str, float]]:
    """Each decision's best passage, and a score from 1 for the first down towards 0."""
    whole, decisions = f"{pergunta} {fatos}".strip(), Filters(kinds=("decision",))
    searches = [(whole, decisions)]
    if fatos.strip() and pergunta.strip():
        searches.append((pergunta, decisions))
    if bench and (theirs := tuple(case.document_id for case in graph.cases(**bench.where))):
        searches.append((whole, Filters(documents=theirs)))
    passages: dict[str, Passage] = {}
    scores: dict[str, float] = {}
    for query, filters in searches:
        for rank, hit in enumerate(reader.search(query, _HITS, filters, rerank=False)):
            version, chunk = hit.held.copy.version, hit.held.chunk
            passages.setdefault(version, Passage(version, chunk.start, chunk.end))
            if filters is decisions:
                scores[version] = max(scores.get(version, 0.0), 1 - rank / _HITS)
    return passages, scores


def _subject(graph: CaseGraph, fatos: str, pergunta: str) -> Subject:
    asked, told = set(content_stems(pergunta)) - _ASKING, set(content_stems(fatos)) - _ASKING
    rarity = graph.rarity(asked | told)
    # A word of the question that no decision has is the sign of a subject that is not held.
    unheard_of = max(rarity.values(), default=1.0)
    return Subject(
        {stem: rarity.get(stem, unheard_of) * (1.5 if stem in told else 1.0) for stem in sorted(asked)},
        {stem: rarity.get(stem, unheard_of) for stem in sorted(told) if stem in rarity or not asked},
    )


def _on_subject(
    cases: Iterable[Case], subject: Subject, scores: dict[str, float], vouched: Collection[str] = ()
) -> dict[str, float]:
    """The relevance of those that pass, the highest first."""
    covered = {case.version: (subject.treated_in(set(case.terms.split())), case) for case in cases}
    floor = max(
        _LEAST_RELEVANCE, _LEAST_OF_THE_BEST * max((share for share, _ in covered.values()), default=0)
    )
    relevance = {
        version: share * (0.8 + 0.2 * scores.get(version, 0.0))
        for version, (share, _) in covered.items()
        if share >= floor * (0.7 if version in vouched else 1.0)
    }
    order = sorted(relevance, key=lambda version: (-relevance[version], covered[version][1].document_id))
    return {version: relevance[version] for version in order}


def _precedents(graph: CaseGraph, versions: list[str]) -> Counter[str]:
    cited = graph.links(version=versions, relation="precedent")
    return Counter(link.target for link in cited)


def _neighbours(graph: CaseGraph, subject: Subject, seeds: list[str], cited: Collection[str]) -> list[Case]:
    """What the best decisions cite, and the appellate decisions that share their criteria on the subject."""
    precedents = graph.cases(case_key=list(cited))
    shared: Counter[str] = Counter()
    for finding in graph.findings(version=seeds):
        shared[finding.ground.concept] += round(100 * subject.covered_by(finding.key.split()))
    concepts = [concept for concept, weight in shared.most_common(_SHARED_CRITERIA) if weight]
    versions = graph.appeals_with(concepts)
    return precedents + graph.cases(version=versions, limit=_MOST_NEIGHBOURS)
