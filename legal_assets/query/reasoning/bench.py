"""Opening the graph for a caller, finding the judge or panel that they mean, and showing its decisions."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from rapidfuzz import fuzz, process

from legal_assets.caselaw.identity import court_name, judge_key, panel_key, titled
from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.query.reader import Reader
from legal_assets.query.reasoning.results import Coverage, DecisionRef, Listed, Provision
from legal_assets.references.courts import court_level
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case, Link, Passage
from legal_assets.storage.library import Library

_LONGEST_SUMMARY = 700


def open_graph(reader: Reader, without: Collection[str] = ()) -> CaseGraph:
    """Copies that the caller may see only masked stay out: a masked quote could not be verbatim."""
    return CaseGraph(Library(reader.library.engine, reader.access.clear_view), without)


def refer_to(graph: CaseGraph, case: Case, proof: Passage | None = None) -> DecisionRef:
    """With no passage given, it quotes the start of the ementa."""
    quote = graph.quote(proof or case.summary)
    if proof is None and len(quote) > _LONGEST_SUMMARY:
        quote = quote[: max(quote.rfind(". ", 0, _LONGEST_SUMMARY) + 1, 0) or _LONGEST_SUMMARY]
    return DecisionRef(
        node_id=case.node_id,
        document_id=case.document_id,
        citation=case.title,
        processo=case.processo,
        tribunal=case.tribunal,
        ministro=case.judge,
        orgao=case.panel,
        date=case.date,
        outcome=case.outcome,
        merits=case.merits,
        winner=case.winner,
        second_hand=case.second_hand,
        quote=quote,
        verified=bool(quote) and not case.second_hand,
        warnings=list(case.warnings),
    )


def listed(cases: Iterable[Case]) -> list[Listed]:
    return [
        Listed(
            document_id=one.document_id,
            citation=one.title,
            tribunal=one.tribunal,
            claimant_won=one.claimant_won,
        )
        for one in cases
    ]


def coverage_of(cases: Collection[Case], notes: Iterable[str] = ()) -> Coverage:
    second_hand = sum(case.second_hand for case in cases)
    return Coverage(
        decisions=len(cases),
        first_hand=len(cases) - second_hand,
        second_hand=second_hand,
        courts=dict(Counter(case.tribunal for case in cases).most_common()),
        years=sorted({int(case.date[:4]) for case in cases if case.date}),
        notes=[*notes] if cases else ["Não encontrei decisões sobre esse assunto no acervo.", *notes],
    )


def provisions_in(links: Collection[Link]) -> dict[str, Provision]:
    """By target, the most cited first."""
    by_target = {link.target: link for link in links}
    counts = Counter(target for target, _ in sorted({(link.target, link.proof.version) for link in links}))
    return {
        target: Provision(node_id=by_target[target].node_id, label=by_target[target].label, decisions=count)
        for target, count in counts.most_common()
    }


_SUGGESTIONS = 5


@dataclass(frozen=True, slots=True)
class Name:
    """A judge or panel of one court, with every key under which it is held."""

    label: str
    tribunal: str
    keys: frozenset[str]


@dataclass(frozen=True, slots=True)
class Bench:
    """Whose decisions count. With none given, everyone's."""

    judge: Name | None = None
    panel: Name | None = None
    tribunal: str | None = None
    # ISO. What has no date is not known to be that recent.
    since: str | None = None

    def __bool__(self) -> bool:
        return bool(self.judge or self.panel or self.tribunal or self.since)

    @property
    def label(self) -> str:
        return ", ".join(titled(name.label) for name in (self.judge, self.panel) if name)

    @property
    def where(self) -> dict[str, Any]:
        """For the graph's queries."""
        named = {"judge_key": self.judge, "panel_key": self.panel}
        keys: dict[str, Collection[str]] = {field: name.keys for field, name in named.items() if name}
        courts = {name.tribunal for name in named.values() if name} | set(filter(None, [self.tribunal]))
        keys |= {"since": self.since} if self.since else {}
        # A judge of one court decided nothing in a panel of another.
        return keys | {"tribunal": courts if len(courts) == 1 else ()} if courts else keys

    def decided(self, case: Case) -> bool:
        named = (self.judge, case.judge_key), (self.panel, case.panel_key)
        theirs = all(case.tribunal == name.tribunal and key in name.keys for name, key in named if name)
        return theirs and self.tribunal in (None, case.tribunal) and (case.date or "") >= (self.since or "")


def find_bench(
    graph: CaseGraph,
    ministro: str | None,
    turma: str | None,
    tribunal: str | None = None,
    since: str | None = None,
) -> Bench:
    judge = find_judge(graph, ministro) if ministro and ministro.strip() else None
    court = (court_name(tribunal) or "?") if tribunal and tribunal.strip() else None
    panel = _find_panel(graph, turma, judge.tribunal if judge else court) if turma and turma.strip() else None
    return Bench(judge, panel, court, since)


def find_judge(graph: CaseGraph, typed: str) -> Name:
    """By the whole name or a part of it. A minister comes before a judge of a lower court."""
    held = _names(graph, "judge")
    words = set(judge_key(typed).split())
    exact = [name for key, name in held if set(key.split()) == words]
    partial = [name for key, name in held if words and _are_one_name(words, set(key.split()))]
    matches = exact or partial
    if not matches:
        raise _unknown("ministro", typed, judge_key(typed), held)
    top = max(matches, key=_level)
    rivals = [name for name in matches if _level(name) == _level(top)]
    fullest = max(rivals, key=lambda name: len(_words(name)))
    if not exact and any(not _words(name) <= _words(fullest) for name in rivals):
        options = ", ".join(sorted({titled(name.label) for name in rivals})[:10])
        raise UsageError(f"ministro: {typed!r} pode ser mais de um: {options}")
    # Courts print one judge's name in shorter and longer forms.
    spellings = (
        key for key, name in held if name.tribunal == fullest.tribunal and _same_judge(name, fullest)
    )
    return Name(fullest.label, fullest.tribunal, frozenset(spellings))


def _find_panel(graph: CaseGraph, typed: str, court: str | None) -> Name:
    held = _names(graph, "panel")
    wanted = panel_key(typed)
    wanted = f"{wanted} turma" if wanted.isdecimal() else wanted
    matches = [name for key, name in held if wanted in (key, f"{key} {name.tribunal.lower()}")]
    if not matches:
        raise _unknown("turma", typed, wanted, held)
    # Many courts have a Terceira Turma.
    return max(matches, key=lambda name: (name.tribunal == court, _level(name)))


def _names(graph: CaseGraph, field: Literal["judge", "panel"]) -> list[tuple[str, Name]]:
    return [(key, Name(label, court, frozenset({key}))) for key, label, court in graph.names(field)]


def _words(name: Name) -> set[str]:
    return set(min(name.keys).split())


def _level(name: Name) -> int:
    return court_level(name.tribunal, "acordao")


def _are_one_name(typed: set[str], held: set[str]) -> bool:
    return typed <= held or (len(held) > 1 and held <= typed)


def _same_judge(one: Name, other: Name) -> bool:
    shorter, longer = sorted((min(one.keys), min(other.keys)), key=len)
    words = set(shorter.split())
    # Father and son differ by a last word alone.
    kin = (set(longer.split()) - words) & {"filho", "junior", "neto", "sobrinho"}
    return shorter == longer or (len(words) > 1 and words <= set(longer.split()) and not kin)


def _unknown(field: str, typed: str, key: str, held: Collection[tuple[str, Name]]) -> NotFoundError:
    labels = {held_key: titled(name.label) for held_key, name in held}
    closest = process.extract(key[:100], list(labels), scorer=fuzz.WRatio, limit=_SUGGESTIONS)
    suggestions = "; ".join(labels[found[0]] for found in closest)
    return NotFoundError(
        f"{field}: não encontrei {typed[:100]!r} no acervo."
        + (f" Sugestões: {suggestions}" if suggestions else "")
    )
