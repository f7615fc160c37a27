"""When an effect begins: the words that defer it, and the date they come to."""

import datetime
import re

from dateutil.relativedelta import relativedelta

from legal_assets.core.history import Timing
from legal_assets.portuguese.dates import DATE, MONTH, YEAR, calendar_date, period_in
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import ORDINALS

WHEN = re.compile(
    r"\b(?:a +(?:partir|contar) +d|apos\b(?! +ess)|depois +d|decorrid|na +data +d|no +prazo +d|no +\w+ +dia\b"
    r"|quando\b"
    r"|desde\b|tao +logo|a +medida +que|com +a +(?:entrada|publicacao|edicao|instalacao)"
    rf"|em +(?={DATE}|\d+ +[(dma]))"
)
_FROM = r"(?:\b(?:partir|contar) +de|\bdia|\bem|\bapos|\bdesde|\bvigor +a) +"
_DATE = re.compile(rf"{_FROM}({DATE})")
_MONTH = re.compile(rf"{_FROM}((?:{MONTH}) +de +{YEAR})")
_OWN_START = re.compile(
    r"sua +(?:publicacao|promulgacao|assinatura)|nesta +data|imediatamente\W*$"
    r"|(?:publicacao|promulgacao|vigencia|vigor|publicad[ao])(?: +oficial(?:mente)?)?"
    r"(?: +(?:dest[ae]|da +presente|da +medida|no +diario)\b|\W*$|(?=[,;]| +(?:quanto|em +relacao|para)\b))"
)
_ORDINAL = rf"(?:(?P<figure>\d+)[ºo.]*|(?P<word>{'|'.join(ORDINALS)}))(?: +\(\w+\))? +"
# "no primeiro dia do quarto mês subsequente", "em 1º de janeiro do ano seguinte".
_CALENDAR_UNIT = re.compile(
    rf"\b[dn]o +(?:{_ORDINAL})?(?P<unit>mes|ano|exercicio)\b(?:[ -]+(?:financeiro|fiscal|civil|calendario))?"
    r"(?: +imediatamente)? +(?:subsequente|seguinte|posterior|apos)"
)


def timing_of(condition: str, published: str | None, in_force: Timing) -> Timing:
    """A condition that comes to no date hangs on an event that the act cannot attest."""
    flat = flatten(condition)
    if stated := _DATE.search(flat):
        return Timing(condition, calendar_date(stated[1]))
    if stated := _MONTH.search(flat):
        return Timing(condition, calendar_date(f"1 de {stated[1]}"))
    own_start = _OWN_START.search(flat)
    if own_start is None:
        return Timing(condition, None, certain=False)
    start = in_force.effective_on if "vig" in own_start[0] else published
    if start and len(start) == len("AAAA-MM-DD"):
        start = (datetime.date.fromisoformat(start) + _delay(flat)).isoformat()
    return Timing(condition, start)


def _delay(flat: str) -> relativedelta:
    """Lei Complementar 95/1998, art. 8º, § 1º: the day of publication counts, and force begins the day after
    the last. So 90 days end on the 90th day after publication.
    """
    if unit := _CALENDAR_UNIT.search(flat):
        count = min(int(unit["figure"]), 99) if unit["figure"] else ORDINALS.get(unit["word"], 1)
        if unit["unit"] == "mes":
            return relativedelta(months=count, day=1)
        return relativedelta(years=count, month=1, day=1)
    return period_in(flat.replace("º", "")) or relativedelta()
