"""Finding the judge or panel that a user means."""

from collections.abc import Collection
from dataclasses import dataclass

from rapidfuzz import fuzz, process
from sqlalchemy import func

from legal_assets.caselaw.names import court_level, court_name, judge_key, panel_key, titled
from legal_assets.core.errors import NotFoundError, UsageError
from legal_assets.storage.graph import CaseGraph
from legal_assets.storage.graph.nodes import Case
from legal_assets.storage.graph.reading import Condition
from legal_assets.storage.graph.tables import graph_decisions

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

    def __bool__(self) -> bool:
        return bool(self.judge or self.panel or self.tribunal)

    @property
    def label(self) -> str:
        return ", ".join(titled(name.label) for name in (self.judge, self.panel) if name)

    @property
    def conditions(self) -> list[Condition]:
        named = (self.judge, graph_decisions.c.judge_key), (self.panel, graph_decisions.c.panel_key)
        court = graph_decisions.c.tribunal
        conditions: list[Condition] = [
            column.in_(name.keys) & (court == name.tribunal) for name, column in named if name
        ]
        return [*conditions, court == self.tribunal] if self.tribunal else conditions

    def decided(self, case: Case) -> bool:
        named = (self.judge, case.judge_key), (self.panel, case.panel_key)
        return self.tribunal in (None, case.tribunal) and all(
            case.tribunal == name.tribunal and key in name.keys for name, key in named if name
        )


def find_bench(
    graph: CaseGraph, ministro: str | None, turma: str | None, tribunal: str | None = None
) -> Bench:
    judge = find_judge(graph, ministro) if ministro and ministro.strip() else None
    court = (court_name(tribunal) or "?") if tribunal and tribunal.strip() else None
    panel = _find_panel(graph, turma, judge.tribunal if judge else court) if turma and turma.strip() else None
    return Bench(judge, panel, court)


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


def _names(graph: CaseGraph, field: str) -> list[tuple[str, Name]]:
    key, tribunal = graph_decisions.c[f"{field}_key"], graph_decisions.c.tribunal
    query = graph.select(graph_decisions, key, func.max(graph_decisions.c[field]), tribunal).where(
        key.is_not(None)
    )
    rows = graph.rows(query.group_by(key, tribunal).order_by(func.count().desc(), key, tribunal))
    return [(row[0], Name(row[1], row[2], frozenset({row[0]}))) for row in rows]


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
