"""The argument for a thesis: its authorities, what stands against it, the outlook and the draft."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from legal_assets.core.errors import UsageError
from legal_assets.portuguese.stems import content_stems
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.authorities import as_authority, as_related
from legal_assets.query.reasoning.bench import (
    Bench,
    coverage_of,
    find_bench,
    listed,
    open_graph,
    provisions_in,
    refer_to,
)
from legal_assets.query.reasoning.divergence import divergence_on
from legal_assets.query.reasoning.draft import draft_of
from legal_assets.query.reasoning.holdings import Holding, Research, research
from legal_assets.query.reasoning.outlook import like_rulings, outlook_of
from legal_assets.query.reasoning.rates import SMALLEST_SAMPLE, Tally, tally_grounds
from legal_assets.query.reasoning.results import (
    Anchor,
    Argument,
    Authority,
    CounterArgument,
    DecisionRef,
    Lado,
    Listed,
    MinisterDelta,
    Provision,
    Step,
)
from legal_assets.query.reasoning.survey import Survey
from legal_assets.query.verify.check import Checker
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Finding, Ground

_MOST_PROVISIONS = 3
# A provision is cited for a holding in its sentence, or in the one before or after.
_NEARBY = 250
# Every decision cites these for its own conduct, whatever its subject.
_RULES_OF_PROCEDURE = ("LEI-13105-2015#", "LEI-5869-1973#", "LEI-9099-1995#", "CF-1988#ART-105")
_SECOND_HAND_SHOWN = 5
_HIGHEST_LEVEL = 3
_CLAUSE = re.compile(r"(?:[^,;.\n]|[,.](?=\S))+")


@dataclass(frozen=True, slots=True)
class _Cited:
    holding: Holding
    finding: Finding
    authority: Authority

    @property
    def decision(self) -> DecisionRef:
        return DecisionRef(**dict(self.authority))


def get_optimal_argument(reader: Reader, fatos: str, pergunta: str) -> Argument:
    """Build the best argument for a thesis. `pergunta` is the thesis as a yes-or-no question, in Portuguese.

    Gives the authorities for it and against it with verbatim quotes, the outlook of each claim and a draft.
    """
    return argue_from(reader, research(reader, open_graph(reader), fatos, pergunta, Bench()))


def get_optimal_argument_by_ministro(
    reader: Reader, fatos: str, pergunta: str, ministro: str, turma: str | None = None
) -> Argument:
    """Build the best argument for a thesis from one judge's decisions alone, optionally on one panel.

    Names may be partial and unaccented ("Nancy Andrighi", "3a Turma"); an unknown one gets suggestions.
    `minister_delta` sets the judge's rate on the subject beside everyone's.
    """
    if not ministro.strip():
        raise UsageError("ministro: it is empty")
    graph = open_graph(reader)
    return argue_from(reader, research(reader, graph, fatos, pergunta, find_bench(graph, ministro, turma)))


def argue_from(reader: Reader, found: Research, lado: Lado = "autor") -> Argument:
    survey, graph = found.survey, found.survey.graph
    checker = Checker(graph.library)
    cited = [
        _Cited(one, one.finding, as_authority(graph, checker, one)) for one in found.on_point if one.finding
    ]
    ours, theirs = ([x for x in cited if x.authority.stance == side] for side in ("favoravel", "contraria"))
    authorities = [one.authority for one in cited]
    provisions = _provisions(survey, ours)
    most = reader.settings.caselaw.max_steps
    second_hand = sorted((x for x in survey.of_the_bench if x.second_hand), key=lambda case: -case.level)
    on_the_subject = {case.version: case for case in (*survey.of_the_bench, *(x.holding.case for x in cited))}
    return Argument(
        lado=lado,
        authorities=authorities,
        related=[as_related(graph, holding, reason) for holding, reason in found.related],
        outlook=outlook_of(survey, lado),
        draft=draft_of(reader.library, found.thesis.asserted, lado, provisions, authorities),
        argument_steps=[_step(found, alike, provisions) for alike in _by_criterion(ours)[:most]],
        counter_arguments=[_counter(survey, alike, ours) for alike in _by_criterion(theirs)[:most]],
        anchor_decision=_anchor(graph, ours),
        overall_strength=_strength(authorities),
        minister_delta=_delta(survey) if survey.bench.label else None,
        second_hand_decisions=[refer_to(graph, case) for case in second_hand[:_SECOND_HAND_SHOWN]],
        coverage=coverage_of(on_the_subject.values(), [*found.notes, *_notes(survey, authorities)]),
        counted={"coverage": listed(on_the_subject.values()), **_counted(survey, authorities)},
    )


def _counted(survey: Survey, authorities: list[Authority]) -> dict[str, list[Listed]]:
    rated = (
        {"minister": survey.of_the_bench, "overall": [*survey.cases.values()]} if survey.bench.label else {}
    )
    return {
        "rulings": listed(like_rulings(survey)),
        **{name: listed(case for case in cases if case.is_counted) for name, cases in rated.items()},
        **{f"{one.document_id}#{each.kind}": each.listed for one in authorities for each in one.treatment},
    }


def _by_criterion(cited: list[_Cited]) -> list[list[_Cited]]:
    alike: dict[Ground, list[_Cited]] = {}
    for one in cited:
        alike.setdefault(one.finding.ground, []).append(one)
    return list(alike.values())


def _step(found: Research, alike: list[_Cited], of_the_argument: list[Provision]) -> Step:
    survey, finding = found.survey, alike[0].finding
    provisions = _cited_beside(survey.graph, alike) or of_the_argument
    spoken_of = {stem for one in alike for stem in content_stems(one.holding.quote)}
    clauses = _CLAUSE.findall(found.fatos)
    return Step(
        fact=max(
            clauses, key=lambda clause: len(spoken_of.intersection(content_stems(clause))), default=""
        ).strip(),
        criterion=finding.label,
        criterion_id=finding.ground.node_id,
        dispositivo=provisions[0].label if provisions else None,
        provisions=provisions,
        supporting_decisions=[one.decision for one in alike],
        verified=all(one.authority.verified for one in alike),
        **dict(tally_grounds(survey.graph, [finding.ground.concept], survey.bench)[finding.ground].rate),
    )


def _counter(survey: Survey, alike: list[_Cited], ours: list[_Cited]) -> CounterArgument:
    return CounterArgument(
        **dict(divergence_on(survey.graph, survey.bench, [(one.holding.case, one.finding) for one in alike])),
        higher_court=bool(ours) and alike[0].holding.case.level > max(one.holding.case.level for one in ours),
        decisions=[one.decision for one in alike],
        verified=all(one.authority.verified for one in alike),
    )


def _provisions(survey: Survey, ours: list[_Cited]) -> list[Provision]:
    """Those cited beside the favourable holdings, then the one on which the like rulings most rest."""
    rulings = {case.version: case for case in like_rulings(survey)} if ours else {}
    # What the dispositivo cites is about interest and costs.
    reasons = [
        link
        for link in survey.graph.links(version=rulings, relation="provision")
        if link.proof.start < rulings[link.proof.version].summary_start
        if not link.target.startswith(_RULES_OF_PROCEDURE)
    ]
    usual = list(provisions_in(reasons).values())[:1]
    found = [*_cited_beside(survey.graph, ours), *(one for one in usual if 3 * one.decisions >= len(rulings))]
    return list({one.node_id: one for one in found}.values())[:_MOST_PROVISIONS]


def _cited_beside(graph: CaseGraph, cited: Iterable[_Cited]) -> list[Provision]:
    proofs = {one.holding.proof.version: one.holding.proof for one in cited}
    beside = []
    for link in graph.links(version=proofs, relation="provision"):
        proof = proofs[link.proof.version]
        gap = max(link.proof.start - proof.end, proof.start - link.proof.end)
        if gap < (0 if link.target.startswith(_RULES_OF_PROCEDURE) else _NEARBY):
            beside.append(link)
    return list(provisions_in(beside).values())[:_MOST_PROVISIONS]


def _anchor(graph: CaseGraph, ours: list[_Cited]) -> Anchor | None:
    """The highest favourable authority, first-hand if any is."""
    if not ours:
        return None
    best = min(ours, key=lambda one: one.holding.case.second_hand)
    case = best.holding.case
    return Anchor(
        **dict(best.decision),
        ementa=graph.quote(case.summary),
        kg_score=round(
            0.6 * best.holding.confidence + 0.2 * (case.authority + case.level / _HIGHEST_LEVEL), 4
        ),
        citation_count=graph.decisions_by("target", [case.case_key]).get(case.case_key, 0),
    )


def _strength(authorities: list[Authority]) -> float | None:
    """Each side weighs as its highest authority, 1 ÷ rank. The lowest rank's weight stands for the unheld."""
    weights = {one.stance: 1 / one.rank for one in reversed(authorities)}
    return round(weights.get("favoravel", 0) / (sum(weights.values()) + 0.1), 4) if authorities else None


def _delta(found: Survey) -> MinisterDelta:
    theirs, overall = Tally.of(found.of_the_bench), Tally.of(found.cases.values())
    note = (
        f"{found.bench.label}: o autor venceu {theirs.wins} de {theirs.n} decisões de mérito sobre o "
        f"assunto; no conjunto examinado, {overall.wins} de {overall.n}."
    )
    comparable = theirs.share is not None and overall.share is not None
    return MinisterDelta(
        ministro=found.bench.judge.label if found.bench.judge else None,
        turma=found.bench.panel.label if found.bench.panel else None,
        minister=theirs.rate,
        overall=overall.rate,
        delta=round((theirs.share or 0.0) - (overall.share or 0.0), 4) if comparable else None,
        note=note if comparable else f"{note} A evidência de primeira mão é insuficiente para uma taxa.",
    )


def _notes(found: Survey, authorities: list[Authority]) -> list[str]:
    whose = f" de {found.bench.label}" if found.bench.label else ""
    rulings = len(like_rulings(found))
    notes = [
        (whose, f"Foram consideradas só as decisões{whose}."),
        (
            authorities and all(one.stance == "contraria" for one in authorities),
            "O que o acervo tem sobre a questão é contrário à tese.",
        ),
        (authorities, "O lado de cada precedente foi lido por um modelo, que pode errar: leia o trecho."),
        (
            any(one.rank <= 6 for one in authorities),
            "A vigência dos enunciados é a que consta do catálogo ingerido, e não foi conferida no tribunal.",
        ),
        (
            any(case.second_hand for case in found.of_the_bench),
            "Ementas de segunda mão vêm marcadas: não são verificadas nem entram nas taxas.",
        ),
        (
            rulings < SMALLEST_SAMPLE and (authorities or found.of_the_bench),
            f"A evidência de primeira mão{whose} é insuficiente para uma taxa: {rulings} sentença(s) de "
            f"mérito com fatos parecidos, e o mínimo é {SMALLEST_SAMPLE}.",
        ),
        (
            rulings >= SMALLEST_SAMPLE,
            "As taxas descrevem as sentenças do acervo, que pode não representar o foro.",
        ),
    ]
    return [note for applies, note in notes if applies]
