"""A reasoning chain as a lawyer reads it in a terminal."""

from legal_assets.interfaces.cli.common import say
from legal_assets.interfaces.cli.render import Json

_DECISIONS_SHOWN = 2
_TRENDS = {"growing": "em alta", "stable": "estável", "declining": "em queda"}


def render_argument(chain: Json) -> None:
    _steps(chain["argument_steps"])
    _counter_arguments(chain["counter_arguments"])
    if trends := [one for one in chain["temporal_strength"] if one["trend"] in _TRENDS]:
        _heading("Tendências")
        for one in trends:
            say(f"{one['criterion']}: {_TRENDS[one['trend']]}. {one['note']}")
    if anchor := chain["anchor_decision"]:
        _heading("Decisão a citar primeiro")
        _decision(anchor)
    if chain["second_hand_decisions"] and (chain["minister_delta"] or not chain["argument_steps"]):
        _heading("Ementas de segunda mão")
        for decision in chain["second_hand_decisions"]:
            _decision(decision)
    _coverage(chain)


def _steps(steps: list[Json]) -> None:
    if steps:
        _heading("Argumentos")
    for number, step in enumerate(steps, start=1):
        say(f"{number}. {step['criterion']}", "bold")
        say(f"   Fato: {step['fact']}")
        if step["provisions"]:
            say(f"   Dispositivos: {'; '.join(one['label'] for one in step['provisions'])}")
        say(f"   {_rate(step)}")
        for decision in step["supporting_decisions"][:_DECISIONS_SHOWN]:
            _decision(decision)


def _counter_arguments(counters: list[Json]) -> None:
    if counters:
        _heading("Em sentido contrário")
    for counter in counters:
        say(
            f"- {counter['criterion']}" + (" [INSTÂNCIA SUPERIOR]" if counter["higher_court"] else ""), "bold"
        )
        if counter["dissenting_ministers"]:
            say(f"   Divergem: {', '.join(counter['dissenting_ministers'])}")
        for decision in counter["decisions"][:_DECISIONS_SHOWN]:
            _decision(decision)


def _coverage(chain: Json) -> None:
    coverage = chain["coverage"]
    _heading("Base")
    if coverage["decisions"]:
        courts = ", ".join(f"{court}: {count}" for court, count in coverage["courts"].items())
        years = f", de {coverage['years'][0]} a {coverage['years'][-1]}" if coverage["years"] else ""
        say(f"{coverage['decisions']} decisões ({courts}){years}; {coverage['second_hand']} de segunda mão.")
    if chain["overall_strength"] is not None:
        say(f"Força no acervo: {chain['overall_strength']:.0%}.")
    if chain["minister_delta"]:
        say(chain["minister_delta"]["note"])
    for note in coverage["notes"]:
        say(note, "yellow")


def _rate(step: Json) -> str:
    if step["success_rate"] is None:
        return f"Poucas decisões de mérito para uma taxa (n = {step['n']})."
    low, high = step["interval"]
    return (
        f"O autor venceu {step['wins']} de {step['n']} "
        f"({step['success_rate']:.0%}; intervalo de {low:.0%} a {high:.0%})."
    )


def _decision(decision: Json) -> None:
    mark = (
        " [SEGUNDA MÃO]" if decision["second_hand"] else "" if decision["verified"] else " [NÃO VERIFICADA]"
    )
    say(f"   “{' '.join(decision['quote'].split())}”")
    say(f"      {decision['citation']}{mark}", "dim")
    for warning in decision["warnings"]:
        say(f"      ↳ {warning}", "yellow")


def _heading(title: str) -> None:
    say(f"\n{title.upper()}", "bold cyan")
