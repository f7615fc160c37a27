"""Numbers in figures, words and Roman numerals, and the amounts and periods that a text states."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Literal, NamedTuple, cast, get_args

from legal_assets.portuguese.folding import fold

CounterStyle = Literal["1", "a", "A", "i", "I"]


class Quantity(NamedTuple):
    value: Decimal
    unit: str | None


def _counted(words: str, first: int, step: int) -> dict[str, int]:
    return {
        spelling: first + step * position
        for position, spellings in enumerate(words.split())
        for spelling in spellings.split("/")
    }


CARDINALS = {
    **_counted("zero um/uma dois/duas tres quatro cinco seis sete oito nove dez onze doze treze", 0, 1),
    **_counted("quatorze/catorze quinze dezesseis dezessete dezoito dezenove", 14, 1),
    **_counted("vinte trinta quarenta cinquenta sessenta setenta oitenta noventa", 20, 10),
    **_counted("cem/cento duzentos/duzentas trezentos/trezentas quatrocentos/quatrocentas", 100, 100),
    **_counted("quinhentos/quinhentas seiscentos/seiscentas setecentos/setecentas", 500, 100),
    **_counted("oitocentos/oitocentas novecentos/novecentas", 800, 100),
}
ORDINALS = _counted(
    "primeiro/primeira segundo/segunda terceiro/terceira quarto/quarta quinto/quinta sexto/sexta "
    "setimo/setima oitavo/oitava nono/nona decimo/decima",
    1,
    1,
)
_TENTHS = _counted("decim vigesim trigesim quadragesim quinquagesim sexagesim septuagesim/setuagesim", 10, 10)
_IN_WORDS = {
    **{word: value for word, value in CARDINALS.items() if 0 < value < 100},
    **ORDINALS,
    **{stem + ending: value for stem, value in _TENTHS.items() for ending in "oa"},
}
_TENS, _ONES = (
    "|".join(w for w, n in _IN_WORDS.items() if test(n)) for test in (lambda n: n % 10 == 0, lambda n: n < 10)
)
# For flattened text: a label's number up to 99, such as "vigesima primeira" or "vinte e um".
IN_WORDS = rf"(?:(?:{_TENS})(?:[ -]| e )(?:{_ONES})|{'|'.join(_IN_WORDS)})\b"
# The letters that a typewriter or a scanner gives for digits.
LOOKALIKES = str.maketrans("OolISB", "001158")
_ROMAN = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9,
    "V": 5, "IV": 4, "I": 1,
}  # fmt: skip
MONEY = r"R\$ ?\d+(?:\.\d{3})*(?:,\d\d)?"
_SCALES = {"mil": 10**3, "milhao": 10**6, "milhoes": 10**6, "bilhao": 10**9, "bilhoes": 10**9}
_UNITS = {
    spelling: spellings.split("/")[0]
    for spellings in ("hora/horas", "dia/dias", "mes/meses", "ano/anos", "%", "real/reais", "terco/tercos")
    for spelling in spellings.split("/")
}
# "de seis a vinte anos", "um milhão de reais": the unit still applies across these.
_BRIDGES = {"a", "e", "ou", "de"}
_TOKEN = re.compile(r"\d{1,15}(?:\.\d{3})*(?:,\d{1,6})?|r\$|%|[a-z]+|[.;:(]")


def digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def dotted(number: str | int) -> str:
    """ "14.133"."""
    return f"{int(number):,}".replace(",", ".")


def to_roman(number: int) -> str:
    written = ""
    for letters, value in _ROMAN.items():
        count, number = divmod(number, value)
        written += letters * count
    return written


def from_roman(numeral: str) -> int:
    """0 for anything else. A misspelt one, such as "IIII", has its evident value."""
    values = [_ROMAN.get(letter, 0) for letter in numeral]
    signed = (-value if value < after else value for value, after in pairwise([*values, 0]))
    return sum(signed) if all(values) else 0


def from_words(written: str) -> int:
    """Of what `IN_WORDS` matched. 0 for anything else."""
    return sum(_IN_WORDS.get(word, 0) for word in re.split("[ -]", written))


def counter_style(sample: str) -> CounterStyle:
    """From the first number of a list, as HTML and OpenDocument state it."""
    return cast(CounterStyle, sample) if sample in get_args(CounterStyle) else "1"


def spell_counter(number: int, style: CounterStyle) -> str:
    """A list's number, as HTML and Word draw it."""
    if style == "1" or not 0 < number < 4000:
        return str(number)
    if style in "aA":
        repeats, letter = divmod(number - 1, 26)
        return chr(ord(style) + letter) * (repeats + 1)
    return to_roman(number) if style == "I" else to_roman(number).lower()


def quantities(text: str) -> list[Quantity]:
    """In order, with repeats."""
    found: list[Quantity] = []
    waiting: list[Decimal] = []
    money = False
    for token in (*_joined_numbers(_TOKEN.findall(fold(text).replace("por cento", "%"))), "."):
        if isinstance(token, Decimal):
            waiting.append(token)
        elif token not in _BRIDGES and token not in ORDINALS and token != "(":
            unit = "real" if money else _UNITS.get(token)
            # With no unit, "um" is the article.
            found += [Quantity(value, unit) for value in waiting if unit or value != 1]
            waiting, money = [], token == "r$"
    return found


def _joined_numbers(tokens: list[str]) -> Iterator[Decimal | str]:
    """Turns each run such as "cento e vinte mil" or "50 milhões" into its value."""
    total, group = Decimal(0), Decimal(0)
    for token in tokens:
        under_way = bool(total or group)
        if token in _SCALES:
            total, group = total + (group or 1) * _SCALES[token], Decimal(0)
        elif token in CARDINALS and under_way and _continues(group, CARDINALS[token]):
            group += CARDINALS[token]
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
    return Decimal(CARDINALS.get(token, 0))
