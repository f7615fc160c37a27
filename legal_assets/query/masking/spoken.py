"""Numbers as they are written in digits or said in Portuguese."""

import re

from legal_assets.portuguese.numbers import CARDINALS

# "Meia" (dúzia) is how a six is dictated.
_VALUES = {**CARDINALS, "meia": 6, "mil": 1000}

# These patterns, like all in this package, are matched against flattened text.
NUMBER_WORD = rf"\b(?:{'|'.join(_VALUES)})\b"
NUMERAL = rf"(?:\d+|{NUMBER_WORD})"
_SAID_MARK = r"\b(?:e|ponto|traco|tracinho|hifen|barra|digito|dv)\b"
_GAP = r"[\s.,/()-]"
# Digits and number words in any mix, with the pauses and marks of dictation between them.
NUMBER_RUN = rf"{NUMERAL}(?:{_GAP}{{0,8}}(?:{_SAID_MARK}{_GAP}{{1,4}}){{0,2}}{NUMERAL})*+"

_TOKEN = re.compile(r"\d+|[a-z]+")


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
