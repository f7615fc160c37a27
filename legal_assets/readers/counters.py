"""The numbers that HTML lists and Word draw by themselves, and that are in no text run."""

from typing import Literal

CounterStyle = Literal["1", "a", "A", "i", "I"]

_ROMAN = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"),
    (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip


def spell_counter(number: int, style: CounterStyle) -> str:
    if style == "1" or not 0 < number < 4000:
        return str(number)
    if style in "aA":
        repeats, letter = divmod(number - 1, 26)
        return chr(ord(style) + letter) * (repeats + 1)
    roman = ""
    for value, letters in _ROMAN:
        count, number = divmod(number, value)
        roman += letters * count
    return roman if style == "I" else roman.lower()
