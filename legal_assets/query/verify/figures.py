"""Whether the period, amount or percentage that a brief gives as a provision's is the provision's."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from legal_assets.core.held import Held
from legal_assets.core.located import CharRange
from legal_assets.core.text import one_line
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import CARDINALS, quantities
from legal_assets.portuguese.stems import content_stems
from legal_assets.query.lookup.outcome import Outcome, live_text
from legal_assets.query.verify.claims import Claim
from legal_assets.statutes.effects import bare_text

# What each unit measures, and its size: a period counts in hours, with the civil month of 30 days.
_UNITS = {
    "hora": ("period", 1), "dia": ("period", 24), "mes": ("period", 720), "ano": ("period", 8640),
    "%": ("share", 1), "por cento": ("share", 1), "rea": ("money", 1), "salario": ("wages", 1),
    "vezes": ("wages", 1),
}  # fmt: skip
_YEARS = {"bien": 2, "trien": 3, "quadrien": 4, "quinquen": 5, "decen": 10, "vinten": 20}
_PIECE = rf"(?:\d[\d.]*+(?:,\d+)?|(?:{'|'.join(CARDINALS)}|mil|[mb]ilh(?:ao|oes))\b)"
_IN_WORDS = r"(?: ?\([a-z ,]{2,120}\))?"
_NUMBER = rf"{_PIECE}(?: (?:e )?(?!\d){_PIECE}){{0,12}}"
_FIGURE = re.compile(
    rf"(?:r\$ ?(?P<money>{_NUMBER})|(?<![\w/,.-])(?:(?P<low>{_NUMBER}){_IN_WORDS} (?:a|e|ou|ate) (?=\d)"
    rf"|(?P<low_in_words>{_NUMBER}){_IN_WORDS} (?:a|ou|ate|e o maximo de) )?"
    rf"(?P<number>{_NUMBER}){_IN_WORDS} ?(?:de )?"
    r"(?P<unit>(?:hora|dia|ano)s?\b(?!-)|mes(?:es)?\b|%|por cento|reais|salarios?[ -]minimos?"
    r"|vezes o (?:valor do )?salario[ -]minimo)"
    rf"|\b(?P<years>{'|'.join(_YEARS)})(?:al|io|ari[ao])\b){_IN_WORDS}"
)
_IS_A_RANGE = re.compile(r" (?:a|ate|e o maximo de) ")
_CEILING = r"\b(?:ate|maxim[ao]|limite|teto|(?:nao|nem|nunca) (?:\w+ ){0,2}(?:exced|ultrapass|superior)\w*)"
_FLOOR = r"\b(?:minim[ao]|(?:pelo|ao) menos|(?:nao|nem|nunca) (?:\w+ ){0,2}inferior\w*)"
_THRESHOLD = r"\b(?:exced\w+|(?:inferior|superior|maior|menor)(?:es)?|mais|menos|acima|abaixo)"
_LIMIT = re.compile(rf"(?:(?P<ceiling>{_CEILING})|(?P<floor>{_FLOOR})|{_THRESHOLD})(?: \w{{1,3}}){{0,2}} $")

_RULES = (
    r"(?:preve(?:em)?|dispoem?|(?:estabelec|prescrev|defin|exig|conced|confer|garant|admit|permit)em?"
    r"|(?:fix|determin|estipul|assegur|comin|limit|autoriz|preceitu|facult|assinal|rez)am?|impoe|pune|diz"
    r"|traz|estatui|da)"
)
# The text between a reference and a figure, in either order, when the one is given as the other's.
_STATES = re.compile(
    rf"[ ,)]*(?:[^;,]{{0,60}}, )?(?:(?!\d)[\w-]+ ){{0,3}}?{_RULES}\b(?<!\w da)(?P<rest>[^;ð]*)"
    r"|,? (?:e|sao) de "
)
_STATED_IN = re.compile(
    r"[ ,]*(?:[a-z]+ ){0,8}?(?:(?:(?:previst|fixad|estabelecid|estipulad|dispost|contid|cominad|assinalad"
    r"|definid|exigid|insculpid)[ao]s?|constante) (?:[dn]|pel)[ao]s?|de que (?:trata|cuida)m? [ao]s?"
    r"|a que (?:se refere|alude)m? [ao]s?) |(?: uteis| corridos)? d[ao]s? "
)
# The sentence tells what happened in the case, or what is asked or ordered in it.
_TELLS_FACTS = re.compile(
    r"\b(?:\w{3,}(?:ou|aram|eram|iram|ava|avam|[ei]u)|foi|foram|houve|teve|fez|era|tinha"
    r"|(?:fix|arbitr|conden|major|reduz|julg|defir|conced|determin|aplic|mantenh)o"
    r"|requer(?:-se)?|pede|pleiteia|pugna|condenar|aguarde-se"
    r"|(?:decorrid|transcorrid|passad|ajuizad|condenad)[ao]s?"
    r"|no caso (?:dos|em|concreto)|na especie|in casu)\b"
)
_TURNS = re.compile(r";|\b(?:mas|porem|contudo|todavia|entretanto|enquanto|embora|e nao|ao passo)\b")
_DENIED = re.compile(r"\b(?:nao (?:e|sao|ha|se aplica)|e nao|em vez|ao inves|afast\w+|inaplica\w+)\b[^,;]*$")
# In characters: round a figure, and between it and its reference.
_NEAR, _REACH = 90, 300
# Stems on each side of a figure that say what it is for.
_SIDE = 4
# Of those, how many it shares with the provision's figure when it is surely about the same thing.
_SAME_THING, _SAME_WORDS = 2, 4


class Figure(NamedTuple):
    start: int
    end: int
    measure: str
    values: tuple[Decimal, ...]


class _Printed(NamedTuple):
    """A figure of the held text, with the least and the most that it allows."""

    figure: Figure
    words: str
    around: set[str]
    allows: tuple[Decimal, Decimal]


def figures_in(flat: str) -> Iterator[Figure]:
    for found in _FIGURE.finditer(flat):
        if found["years"]:
            yield Figure(*found.span(), "period", (Decimal(_YEARS[found["years"]] * _UNITS["ano"][1]),))
            continue
        measure, size = next(of for unit, of in _UNITS.items() if (found["unit"] or "reais").startswith(unit))
        numbers = filter(None, found.group("money", "low", "low_in_words", "number"))
        values = tuple(one.value * size for number in numbers for one in quantities(f"{number} reais"))
        if values:
            yield Figure(*found.span(), measure, values)


class Figures:
    """Reads each provision once."""

    def __init__(self) -> None:
        self._printed: dict[str, list[_Printed]] = {}

    def check(self, claim: Claim, outcomes: list[list[Outcome]]) -> None:
        """A figure is wrong only if nothing that its sentence cites has it."""
        stated = list(figures_in(claim.flat))
        held = [[(one, each) for one in own for each in self._of(one)] for own in outcomes] if stated else []
        known = _values(each.figure for own in held for _, each in own)
        for figure in stated:
            index = min(range(len(held)), key=lambda at: _distance(figure, *claim.cited[at][0]))
            alike = [pair for pair in held[index] if pair[1].figure.measure == figure.measure]
            is_settled = all(one.status == "found" and not one.finding for one in outcomes[index])
            if not alike or not is_settled or _values([figure]) <= known:
                continue
            around = _around(claim.flat, figure)
            outcome, closest = max(alike, key=lambda pair: len(pair[1].around & around))
            # The sentence has the provision's figure too, and sets another beside it.
            if _values([closest.figure]) <= _values(stated):
                continue
            shared = len(closest.around & around)
            meant = [closest] if shared >= _SAME_WORDS else [each for _, each in alike]
            is_allowed = any(each.allows[0] <= figure.values[0] <= each.allows[1] for each in meant)
            if _is_given_as_the_rule(claim.flat, figure, claim.cited[index][0], shared, is_allowed):
                printed = "”, “".join(list(dict.fromkeys(each.words for _, each in alike))[:6])
                said = one_line(claim.text[figure.start : figure.end])
                outcome.status, outcome.finding = "mismatch", "figure"
                outcome.warnings.append(f"A peça diz “{said}”, mas o texto citado traz “{printed}”.")

    def _of(self, outcome: Outcome) -> Iterator[_Printed]:
        # A ruling's figures are those of its own case, and a range or a whole act has too many.
        for one in live_text(outcome) if len(outcome.asked) == 1 else ():
            if one.chunk.article or one.chunk.device_type == "tese":
                if one.key not in self._printed:
                    self._printed[one.key] = list(_printed_in(one))
                yield from self._printed[one.key]


def _printed_in(held: Held) -> Iterator[_Printed]:
    text = one_line("; ".join([bare_text(held.chunk), *(one.current for one in held.validity.amounts)]))
    flat, before = flatten(text), None
    # "Pena - reclusão, de um a quatro anos" and "Em três anos:" say what they are for only by their place.
    placed = set(content_stems(held.chunk.context)[-_SIDE:] if len(text) < _NEAR else ())
    for figure in figures_in(flat):
        low, high, limit = min(figure.values), max(figure.values), _limit(flat, figure)
        if before and _IS_A_RANGE.fullmatch(flat, before.end, figure.start):
            low = before.values[0]
        elif limit and low == high and not _IS_A_RANGE.match(flat, figure.end):
            low, high = low if limit["floor"] else Decimal(0), high if limit["ceiling"] else Decimal("inf")
        yield _Printed(figure, text[figure.start : figure.end], _around(flat, figure) | placed, (low, high))
        before = figure


def _values(figures: Iterable[Figure]) -> set[tuple[str, Decimal]]:
    return {(figure.measure, value) for figure in figures for value in figure.values}


def _around(flat: str, figure: Figure) -> set[str]:
    before, after = flat[max(0, figure.start - _NEAR) : figure.start], flat[figure.end : figure.end + _NEAR]
    return {*content_stems(before)[-_SIDE:], *content_stems(after)[:_SIDE]}


def _limit(flat: str, figure: Figure) -> re.Match[str] | None:
    return _LIMIT.search(flat, max(0, figure.start - _NEAR), figure.start)


def _distance(figure: Figure, start: int, end: int) -> int:
    return max(start - figure.end, figure.start - end)


def _is_given_as_the_rule(flat: str, figure: Figure, cited: CharRange, shared: int, is_allowed: bool) -> bool:
    """As against a fact of the case, or a figure that applies the rule within its bounds."""
    is_after = figure.start >= cited[1]
    gap = flat[cited[1] : figure.start] if is_after else flat[figure.end : cited[0]]
    if _DENIED.search(flat, max(0, figure.start - _NEAR // 2), figure.start):
        return False
    is_a_bound = len(figure.values) > 1 or _limit(flat, figure) or _IS_A_RANGE.match(flat, figure.end)
    applies_it = is_allowed and not is_a_bound
    first, last = min(cited[0], figure.start), max(cited[1], figure.end)
    opening = _TURNS.split(flat[max(0, first - _REACH) : first])[-1].rpartition(":")[2]
    clause = opening + gap + re.split("[,;]", flat[last : last + _REACH])[0]
    if shared >= _SAME_WORDS and not applies_it and not _TELLS_FACTS.search(clause):
        return True
    if len(gap) > _REACH or _TURNS.search(gap):
        return False
    if states := _STATES.fullmatch(gap) if is_after else None:
        return not _TELLS_FACTS.search(states["rest"] or "")
    if not is_after and _STATED_IN.fullmatch(gap):
        return not applies_it or figure.measure == "period"
    if applies_it:
        return False
    # No fact of the case makes a rate that the provision forbids a right one.
    if _TELLS_FACTS.search(clause):
        return figure.measure == "share" and shared >= _SAME_THING
    return shared >= 1
