"""From a question to its likeliest statutes, decisions and other passages, each with its probability."""

import math
from dataclasses import dataclass, field, replace
from functools import partial

from legal_assets.core.held import Held
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.extracts import is_live
from legal_assets.query.answers.figures import figure_asked
from legal_assets.query.answers.question import Question
from legal_assets.query.answers.relevance import (
    DECISIONS,
    PAPERS,
    STATUTES,
    Evidence,
    Measure,
    by_source,
    reread,
    scored,
    source_odds,
)
from legal_assets.query.reader import Reader
from legal_assets.query.search import Hit
from legal_assets.query.search.candidates import Depth
from legal_assets.query.search.matching import Words
from legal_assets.query.search.ranking import merge_twins, own_copies
from legal_assets.query.standing import newer_wordings, with_standing
from legal_assets.query.trace import Trace
from legal_assets.statutes.structure.labels import DIVISIONS
from legal_assets.storage.filters import Filters
from legal_assets.storage.library import Library

_STATUTE_DEPTH, _OTHER_DEPTH = Depth(100, 50), Depth(30, 15)
_RELATED_TERMS = 100
# They name or punish their parent, and stand for it.
_OF_THEIR_PARENT = ("rubrica", "pena")
_STATES_NOTHING = (*DIVISIONS, "heading", "epigrafe", "preambulo", "omissis", "legislacao", "precedentes")
# Sources whose status on the day is worked out, with how many parts of each, and those that are then read.
_JUDGED, _PARTS_JUDGED, MOST_READ = 16, 3, 8
_DECISIONS_READ = 3
# No reading makes an answer of a source this far behind the best, or this unlikely.
_HOPELESS = 4.5
# Of the best part's odds.
_BESIDE = 0.4


@dataclass(slots=True)
class Weighed:
    """Each list has the likeliest first."""

    # These exclude each other: their probabilities add up to at most 1.
    statutes: list[Evidence] = field(default_factory=list)
    # Text that no longer holds, where it is likelier than any that does.
    void: list[Evidence] = field(default_factory=list)
    # Any number of these may answer.
    papers: list[Evidence] = field(default_factory=list)
    decisions: list[Evidence] = field(default_factory=list)


def pool(
    reader: Reader,
    question: Question,
    filters: Filters,
    kinds: tuple[str, ...],
    measure: Measure,
    trace: Trace,
) -> list[Hit]:
    """What the indexes offer of those kinds, by the question's words and by those that statutes use."""
    depth, related = (_STATUTE_DEPTH, _RELATED_TERMS) if kinds == STATUTES else (_OTHER_DEPTH, 0)
    widen = partial(measure.lexicon.related, most=related)

    def search(text: str, filters: Filters) -> list[Hit]:
        return reader.candidates(text, replace(filters, kinds=kinds), depth, widen, trace)

    hits = search(question.text if question.acts else question.prose, filters)
    if kinds == STATUTES and reader.library.documents(question.acts):
        # Inside the act, its own name would only draw the provisions that repeat it.
        hits = search(question.prose, replace(filters, documents=tuple(question.acts))) + hits
    # One act may be held in several projects.
    first = {hit.held.chunk.chunk_id: hit for hit in reversed(hits) if _is_usable(hit.held, question)}
    return list(first.values())


def _is_usable(held: Held, question: Question) -> bool:
    """Asked about one act, another act's rule is no answer, unless it quotes or mentions the first."""
    chunk = held.chunk
    concerns = {chunk.document_id, chunk.origin_reference, *chunk.mentions}
    return chunk.device_type not in _STATES_NOTHING and (
        not question.acts or held.copy.kind != "act" or not concerns.isdisjoint(question.acts)
    )


def weigh(
    reader: Reader, question: Question, filters: Filters, weight: float, measure: Measure, trace: Trace
) -> Weighed:
    """`weight` is that of external text."""
    pools = [
        pool(reader, question, filters, kinds, measure, trace) for kinds in (STATUTES, PAPERS, DECISIONS)
    ]
    with trace.stage("evidence") as stage:
        statutes, decisions = (scored(question, hits, measure, weight) for hits in (pools[0], pools[2]))
        # Of many papers one is always the nearest, though the question is about the law.
        papers = scored(question, pools[1], measure, weight, statutes + decisions)
        statutes = _on_the_day(reader.library, _rule_before_cases(question, statutes), filters)
        live, void = (
            by_source(hit for hit in statutes if is_live(hit.held) == wanted) for wanted in (True, False)
        )
        lists = [
            _with_a_chance(live[:MOST_READ]),
            [one for one in void[:1] if not live or source_odds(one) > source_odds(live[0])],
            _with_a_chance(_of_each_media(by_source(_on_the_day(reader.library, papers, filters)))),
            _with_a_chance(by_source(_on_the_day(reader.library, decisions, filters))[:_DECISIONS_READ]),
        ]
        stage.count = sum(map(len, pools))
    with trace.stage("rerank") as stage:
        sources = [source for one in lists for source in one]
        odds = iter(reread(reader, question, sources, measure))
        found = Weighed(*([_evidence(source, next(odds)) for source in one] for one in lists))
        stage.count, stage.unit_ids = len(sources), [source[0].held.chunk.chunk_id for source in sources]
    in_force = sum(math.exp(one.relevance) for one in found.statutes)
    for evidence in (found.statutes, found.void, found.papers, found.decisions):
        evidence.sort(key=lambda one: -one.relevance)
        for one in evidence:
            own = math.exp(one.relevance)
            rivals = (
                in_force - own if evidence is found.statutes else in_force if evidence is found.void else 0
            )
            one.probability = own / (1 + own + rivals)
    return found


def _rule_before_cases(question: Question, hits: list[Hit]) -> list[Hit]:
    """A caput with all that is asked stands for its article, whose special cases may repeat the words."""
    figure = figure_asked(question.prose)

    def has_all(held: Held) -> bool:
        is_general = held.chunk.device_type == "caput" and is_live(held) and not held.chunk.structure.quoted
        named = {*Words.of(held).own, *terms(held.chunk.heading or "")} if is_general else set()
        return set() < question.specific_terms <= named and (not figure or figure.may_be_in(held))

    found = []
    for source in by_source(hits):
        caput = next((hit for hit in source if has_all(hit.held)), None)
        found += [replace(caput, score=sum(hit.score for hit in source))] if caput else source
    return found


def _on_the_day(library: Library, hits: list[Hit], filters: Filters) -> list[Hit]:
    """The leading ones, in the day's wording, and in the act's own copy where that has the same."""
    sources = by_source(hits)
    leading = [
        hit for source in sources[:_JUDGED] + _of_each_media(sources) for hit in source[:_PARTS_JUDGED]
    ]
    parents = library.parents(hit.held for hit in leading if hit.held.chunk.device_type in _OF_THEIR_PARENT)
    leading = [replace(hit, held=parents.get(hit.held.key, hit.held)) for hit in leading]
    leading += [Hit(held, 0) for held in own_copies(library, [hit.held for hit in leading])]
    best: dict[str, Hit] = {}
    for hit, held in zip(leading, with_standing(library, (hit.held for hit in leading)), strict=True):
        held = in_newer_wording(library, held, filters)
        if filters.allows(held) and held.chunk.device_type not in _STATES_NOTHING:
            best.setdefault(held.chunk.chunk_id, replace(hit, held=held))
    return sorted((hit for hit in merge_twins(list(best.values())) if hit.score), key=lambda hit: -hit.score)


def in_newer_wording(library: Library, held: Held, filters: Filters) -> Held:
    """Where a later held act rewrote a provision, that act's wording takes its place."""
    return next(filter(filters.allows, with_standing(library, newer_wordings(library, [held]))), held)


def _of_each_media(sources: list[list[Hit]]) -> list[list[Hit]]:
    """Typed documents would crowd out a scan or a recording."""
    media = [source[0].held.chunk.media for source in sources]
    return [source for at, source in enumerate(sources) if media[:at].count(media[at]) < MOST_READ]


def _with_a_chance(sources: list[list[Hit]]) -> list[list[Hit]]:
    least = max([0, *map(source_odds, sources)]) - _HOPELESS
    return [source for source in sources if source_odds(source) >= least]


def _evidence(source: list[Hit], relevance: float) -> Evidence:
    best, *others = source
    near = [hit.held for hit in others if hit.score >= _BESIDE * best.score and best.held.copy.kind == "act"]
    return Evidence(best.held, relevance, beside=near)
