"""The amounts, terms and percentages that a Portuguese text states, in figures or in words."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from legal_assets.core.text import fold


class Quantity(NamedTuple):
    value: Decimal
    unit: str | None


def _counted(words: str, first: int, step: int) -> dict[str, int]:
    return {
        spelling: first + step * position
        for position, spellings in enumerate(words.split())
        for spelling in spellings.split("/")
    }


_WORDS = {
    **_counted("um/uma dois/duas tres quatro cinco seis sete oito nove dez onze doze treze", 1, 1),
    **_counted("quatorze/catorze quinze dezesseis dezessete dezoito dezenove", 14, 1),
    **_counted("vinte trinta quarenta cinquenta sessenta setenta oitenta noventa", 20, 10),
    **_counted("cem/cento duzentos/duzentas trezentos/trezentas quatrocentos/quatrocentas", 100, 100),
    **_counted("quinhentos/quinhentas seiscentos/seiscentas setecentos/setecentas", 500, 100),
    **_counted("oitocentos/oitocentas novecentos/novecentas", 800, 100),
}
_SCALES = {"mil": 10**3, "milhao": 10**6, "milhoes": 10**6, "bilhao": 10**9, "bilhoes": 10**9}
_UNITS = {
    spelling: spellings.split("/")[0]
    for spellings in ("hora/horas", "dia/dias", "mes/meses", "ano/anos", "%", "real/reais", "terco/tercos")
    for spelling in spellings.split("/")
}
# "de seis a vinte anos", "um milhão de reais": the unit still applies across these.
_BRIDGES = {"a", "e", "ou", "de"}
_TOKEN = re.compile(r"\d{1,15}(?:\.\d{3})*(?:,\d{1,6})?|r\$|%|[a-z]+|[.;:(]")


def quantities(text: str) -> set[Quantity]:
    found: set[Quantity] = set()
    waiting: list[Decimal] = []
    money = False
    for token in (*_joined_numbers(_TOKEN.findall(fold(text).replace("por cento", "%"))), "."):
        if isinstance(token, Decimal):
            waiting.append(token)
        elif token not in _BRIDGES and token != "(":
            unit = "real" if money else _UNITS.get(token)
            # With no unit, "um" is the article.
            found.update(Quantity(value, unit) for value in waiting if unit or value != 1)
            waiting, money = [], token == "r$"
    return found


def _joined_numbers(tokens: list[str]) -> Iterator[Decimal | str]:
    """Turns each run such as "cento e vinte mil" or "50 milhões" into its value."""
    total, group = Decimal(0), Decimal(0)
    for token in tokens:
        under_way = bool(total or group)
        if token in _SCALES:
            total, group = total + (group or 1) * _SCALES[token], Decimal(0)
        elif token in _WORDS and under_way and _continues(group, _WORDS[token]):
            group += _WORDS[token]
        elif token != "e" or not under_way:
            if under_way:
                yield total + group
            total, group = Decimal(0), _value(token)
            if not group:
                yield token
    if total or group:
        yield total + group


def _continues(group: Decimal, value: int) -> bool:
    """ "Vinte e cinco" is one number; "cinco e vinte" is two."""
    return group % 10 ** len(str(value)) == 0


def _value(token: str) -> Decimal:
    if token[0].isdecimal():
        return Decimal(token.replace(".", "").replace(",", "."))
    return Decimal(_WORDS.get(token, 0))
