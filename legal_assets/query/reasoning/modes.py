"""Support from the graph for the `local` and `global` modes of a query."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import zip_longest

from legal_assets.core.held import Held
from legal_assets.core.ids import split_chunk_id
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.bench import Bench, open_graph
from legal_assets.query.reasoning.survey import survey
from legal_assets.query.standing import with_standing
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Link, Passage

_MOST_SEEDS = 10
_NEIGHBOURS_A_SEED = 3
_MOST_COMMUNITIES = 4
_MEMBERS_QUOTED = 3
_AMENDMENTS = ("inserts", "amends", "repeals", "amended_by", "repealed_by")


def local_neighbours(reader: Reader, held: list[Held]) -> list[Held]:
    """The chunks one edge from these hits, each hit's nearest first, and none of the hits themselves.

    For a provision: its amendments and the decisions that apply it. For a passage: what it cites.
    """
    graph, seeds = open_graph(reader), held[:_MOST_SEEDS]
    found = [
        _cited_by(reader, graph, seed) if seed.chunk.decision else _around_provision(reader, graph, seed)
        for seed in seeds
    ]
    in_turn = {one.key: one for rank in zip_longest(*found) for one in rank if one}
    hits = {one.key for one in held}
    return [one for key, one in in_turn.items() if key not in hits]


def global_evidence(reader: Reader, question: str) -> list[tuple[str, list[Held]]]:
    """The communities of decisions that bear most on a question, with passages of their central members."""
    found = survey(reader, open_graph(reader), question, Bench())
    members: dict[str, list[Case]] = defaultdict(list)
    for case in found.cases.values():
        if case.community:
            members[case.community].append(case)
    sharing = Counter((found.cases[x.proof.version].community, x.ground.concept) for x in found.findings)
    ties: Counter[str] = Counter()
    for finding in found.findings:
        ties[finding.proof.version] += (
            sharing[found.cases[finding.proof.version].community, finding.ground.concept] - 1
        )

    def centrality(case: Case) -> float:
        """Relevance, raised by being cited and by sharing criteria with the rest of its community."""
        tied = ties[case.version] / (max(ties[other.version] for other in members[case.community or ""]) or 1)
        return (
            found.relevance[case.version]
            * (1 + case.authority + 0.5 * tied)
            * (0.6 if case.second_hand else 1)
        )

    weights = {
        name: sum(found.relevance[case.version] ** 2 for case in cases) for name, cases in members.items()
    }
    evidence = []
    for name in sorted(weights, key=lambda name: (-weights[name], name))[:_MOST_COMMUNITIES]:
        central = sorted(members[name], key=centrality, reverse=True)[:_MEMBERS_QUOTED]
        evidence.append(
            (name, _chunks_at(reader, (found.passages.get(case.version, case.summary) for case in central)))
        )
    return evidence


def _cited_by(reader: Reader, graph: CaseGraph, seed: Held) -> list[Held]:
    links = graph.links(version=seed.copy.version)
    links.sort(key=lambda link: max(link.proof.start - seed.chunk.end, seed.chunk.start - link.proof.end, 0))
    provisions = _provisions(reader, [link.target for link in links if link.relation == "provision"])
    keys = [link.target for link in links if link.relation == "precedent"]
    precedents = sorted(graph.cases(case_key=keys), key=lambda case: keys.index(case.case_key))
    return provisions[:_NEIGHBOURS_A_SEED] + _chunks_at(reader, (case.summary for case in precedents[:1]))


def _around_provision(reader: Reader, graph: CaseGraph, seed: Held) -> list[Held]:
    chunk = seed.chunk
    [seed] = with_standing(reader.library, [seed])
    amending = [f"{x.document_id}#{x.span_id}" for x in seed.links if x.relation in _AMENDMENTS and x.span_id]
    # Decisions cite quoted text as the act's it belongs to, never as its host's.
    act = chunk.origin_reference if chunk.is_external_material else chunk.document_id
    citing = graph.links(target=f"{act}#{chunk.place.article}", second_hand=False)
    return _provisions(reader, amending)[:_NEIGHBOURS_A_SEED] + _chunks_at(reader, _leading(graph, citing))


def _leading(graph: CaseGraph, citing: list[Link]) -> list[Passage]:
    proofs = {link.proof.version: link.proof for link in reversed(citing)}
    cases = sorted(
        graph.cases_at(proofs).values(), key=lambda case: (-case.level, -case.authority, not case.merits)
    )
    return [proofs[case.version] for case in cases[:_NEIGHBOURS_A_SEED]]


def _provisions(reader: Reader, chunk_ids: list[str]) -> list[Held]:
    """Those that are held, in the order given."""
    wanted = [split_chunk_id(chunk_id) for chunk_id in dict.fromkeys(chunk_ids)]
    versions = {
        copy.document_id: copy.version for copy in reader.library.documents({act for act, _ in wanted})
    }
    held = reader.library.by_spans((versions[act], span) for act, span in wanted if act in versions)
    return sorted(held, key=lambda one: chunk_ids.index(one.chunk.chunk_id))


def _chunks_at(reader: Reader, passages: Iterable[Passage]) -> list[Held]:
    """The chunk in which each begins."""
    starts = {passage.version: passage.start for passage in passages}
    found: dict[str, Held] = {}
    for one in reader.library.text_of(*reader.library.by_versions(starts)):
        if one.chunk.start <= starts[one.copy.version]:
            found[one.copy.version] = one
    return [found[version] for version in starts if version in found]
