"""The evidence for a question: what it names, what answers each thing it asks, and what the graph adds."""

from dataclasses import dataclass, field, replace

from legal_assets.caselaw.authority import binding_of
from legal_assets.core.held import Held
from legal_assets.portuguese.folding import fold
from legal_assets.query.answers.extracts import complete, paragraphs_beside
from legal_assets.query.answers.figures import figure_asked
from legal_assets.query.answers.graph_modes import central_members, neighbours
from legal_assets.query.answers.model import AskRequest
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.relevance import Evidence, Measure
from legal_assets.query.answers.signals import spoken_share
from legal_assets.query.answers.weighing import Weighed, in_newer_wording, weigh
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import open_graph
from legal_assets.query.standing import with_standing
from legal_assets.query.trace import Trace
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library

# On the scale of relevance: above anything that a search finds.
_NAMED = 100.0
# An answer rests on at most this many articles, and none of them far less likely than the best.
_MOST_ARTICLES, _LEAST_SHARE = 3, 0.08
_MOST_PARTS = 3
_LIST_READ = 3000


@dataclass(slots=True)
class Found:
    # What may be cited, the best first.
    evidence: list[Evidence] = field(default_factory=list)
    weighed: Weighed = field(default_factory=Weighed)
    # Of a question that asks several things: each, with the evidence for it, if any.
    parts: dict[str, Evidence | None] = field(default_factory=dict)


def find_evidence(
    reader: Reader, question: Question, request: AskRequest, measure: Measure, trace: Trace
) -> Found:
    """With no community on the subject, `global` answers as `vector` does."""
    library, filters = reader.library, request.search_filters()
    only_names_acts = not (question.named or question.terms or question.notices)
    named = _overview(library, question.acts, filters) if only_names_acts else question.named
    found = Found(
        [
            Evidence(in_newer_wording(library, held, filters), _NAMED, named=True)
            for held in with_standing(library, named)
        ]
    )
    if request.mode == "global" and (members := central_members(reader, question, filters, trace)):
        found.evidence += members
    elif question.needs_search:
        _search(found, reader, question, request, measure, trace)
    if request.mode == "local":
        found.evidence += neighbours(reader, question, found.evidence, filters, measure, trace)
    return found


def _search(
    found: Found, reader: Reader, question: Question, request: AskRequest, measure: Measure, trace: Trace
) -> None:
    weight = request.params.external_weight
    weight = reader.settings.ranking.external_weight if weight is None else weight

    def weighed(asked: Question) -> Weighed:
        return weigh(reader, asked, request.search_filters(), weight, measure, trace)

    found.weighed = weighed(question)
    found.evidence += _answering(reader, found.weighed)
    parts = question.parts if len(question.parts) > 1 else []
    for number, part in enumerate(parts):
        one = _evidence_for(reader.library, part, found.evidence, measure)
        if one is None and number < _MOST_PARTS:
            alone = f"{question.story} {part}".strip()
            one = next(iter(_answering(reader, weighed(replace(question, text=alone, prose=alone)))), None)
            found.evidence += filter(None, [one])
        found.parts[part] = one
        if one:
            one.needed = True


def _answering(reader: Reader, weighed: Weighed) -> list[Evidence]:
    """The statutes, if together they are likely enough, and each other source that is so by itself."""
    least = reader.settings.answers.min_confidence
    best = weighed.statutes[:_MOST_ARTICLES]
    statutes, confidence = [one for one in best if one.probability >= _LEAST_SHARE * best[0].probability], 0.0
    for one in statutes:
        one.needed = confidence < least
        confidence += one.probability
    void, papers, decisions = (
        [one for one in others if one.probability >= least]
        for others in (weighed.void, weighed.papers, weighed.decisions)
    )
    if confidence < least:
        return [*void, *papers, *_most_binding(reader, decisions)]
    # Beside the statute, further decisions are more often on a neighbouring point than on the one asked.
    return [*statutes, *void, *papers, *_most_binding(reader, decisions)[:1]]


def _most_binding(reader: Reader, decisions: list[Evidence]) -> list[Evidence]:
    """Those of the highest rank (CPC, art. 927), and first hand where there is a choice."""
    cases = open_graph(reader).cases_at(one.held.copy.version for one in decisions) if decisions else {}

    def rank(one: Evidence) -> tuple[bool, bool]:
        case = cases.get(one.held.copy.version)
        binds = case is not None and binding_of(case.case_key, case.form, case.panel).binds
        return not binds, bool(one.held.chunk.decision and one.held.chunk.decision.second_hand)

    highest = min(map(rank, decisions), default=None)
    return [one for one in decisions if rank(one) == highest]


def _evidence_for(library: Library, part: str, evidence: list[Evidence], measure: Measure) -> Evidence | None:
    """The first that speaks of this part, or whose article does in a parágrafo, which is then quoted too."""
    figure = figure_asked(part)

    def share(units: list[Held]) -> float:
        has_figure = not figure or any(figure.is_in(fold(held.chunk.live_text)) for held in units)
        return spoken_share(part, units, measure.lexicon) if has_figure else 0

    for one in evidence:
        if share(complete(library, one.held, _LIST_READ, one.beside).units) >= 0.5:
            return one
    for one in evidence[:1]:
        best = max(paragraphs_beside(library, one.held), key=lambda held: share([held]), default=None)
        if best and share([best]) >= 0.5:
            one.beside.append(best)
            return one
    return None


def _overview(library: Library, acts: list[str], filters: Filters) -> list[Held]:
    """What an act is about: Lei Complementar 95/1998, arts. 5º and 7º, put it in the ementa and art. 1º."""
    spans = ((copy.version, span) for copy in library.documents(acts) for span in ("EMENTA", "ART-1"))
    found = {held.chunk.chunk_id: held for held in library.by_spans(spans) if filters.allows(held)}
    return list(found.values())
