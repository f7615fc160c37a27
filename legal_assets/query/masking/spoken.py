"""Numbers as they are written in digits or said in Portuguese."""

import re

from legal_assets.core.text import fold

_UNITS = (
    "zero um dois tres quatro cinco seis sete oito nove dez onze doze treze quatorze quinze dezesseis "
    "dezessete dezoito dezenove"
)
_TENS = "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa"
_HUNDREDS = "cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos"
_VALUES = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
    **{word: 100 * value for value, word in enumerate(_HUNDREDS.split(), start=1)},
    # "Meia" (dúzia) is how a six is dictated.
    **{"uma": 1, "duas": 2, "meia": 6, "catorze": 14, "cem": 100, "mil": 1000},
}

# These patterns, like all in this package, are matched against `plain` text.
NUMBER_WORD = rf"\b(?:{'|'.join(_VALUES)})\b"
NUMERAL = rf"(?:\d+|{NUMBER_WORD})"
_SAID_MARK = r"\b(?:e|ponto|traco|tracinho|hifen|barra|digito|dv)\b"
_GAP = r"[\s.,/()…-]"
# Digits and number words in any mix, with the pauses and marks of dictation between them.
NUMBER_RUN = rf"{NUMERAL}(?:{_GAP}{{0,8}}(?:{_SAID_MARK}{_GAP}{{1,4}}){{0,2}}{NUMERAL})*+"

_TOKEN = re.compile(r"\d+|[a-z]+")
_DASHES = dict.fromkeys("‐‑‒–—−", "-")


class _PlainCharacters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = _DASHES.get(character) or fold(character)
        self[code] = folded if len(folded) == 1 else " "
        return self[code]


_PLAIN = _PlainCharacters()


def plain(text: str) -> str:
    """Lower case, with no accents and one kind of dash, and every character still in its place."""
    return text.translate(_PLAIN)


def digits_of(run: str) -> str:
    """ "cento e vinte e tres, meia 7" gives "12367"."""
    groups: list[str] = []
    previous = None
    for token in _TOKEN.findall(run):
        if token.isdigit():
            groups.append(token)
        elif token in _VALUES:
            value = str(_VALUES[token])
            if previous == "e" and groups and groups[-1].endswith("0" * len(value)):
                groups[-1] = groups[-1][: -len(value)] + value
            else:
                groups.append(value)
        previous = token
    return "".join(groups)
