"""Span ids (`ART-75#PAR-1#INC-II`): their order, their ranges and how a lawyer writes them."""

import re

_ROMAN = (
    (1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL"),
    (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I"),
)  # fmt: skip
_LONGEST_RANGE = 3000
_DIVISIONS = {
    "ANEXO": "Anexo", "PARTE": "Parte", "LIV": "Livro", "TIT": "Título", "CAP": "Capítulo", "SEC": "Seção",
    "SUBSEC": "Subseção", "SUBTIT": "Subtítulo",
}  # fmt: skip
_PLAIN_LABELS = {
    "ADCT": "ADCT",
    "APROVACAO": "ato de aprovação",
    "PENA": "pena",
    "EMENTA": "ementa",
    "PREAMBULO": "preâmbulo",
}
_DOWN_TO_ARTICLE = re.compile(r"(?:[^#]*#)*?ART-[^#]*")
_WORDING_SUFFIX = re.compile(r"~\d+")


def to_roman(number: int) -> str:
    written = ""
    for value, letters in _ROMAN:
        count, number = divmod(number, value)
        written += letters * count
    return written


ROMAN_VALUES = {to_roman(number): number for number in range(1, 400)}


def base_span(span_id: str) -> str:
    """The provision that a superseded or repeated wording (`ART-5~2`) is a wording of."""
    return _WORDING_SUFFIX.sub("", span_id) if "~" in span_id else span_id


def article_of(span_id: str) -> str:
    """The id down to its article: `ADCT#ART-10` of `ADCT#ART-10#INC-II`. With no article, all of it."""
    article = _DOWN_TO_ARTICLE.match(span_id)
    return article[0] if article else span_id


def is_within(span_id: str, ancestor: str) -> bool:
    """Whether it is that provision or hangs from it."""
    return span_id == ancestor or span_id.startswith(ancestor + "#")


def in_range(span_id: str, first: str, last: str) -> bool:
    """Whether it lies in "arts. 89 a 108", which takes in art. 90-A and every inciso on the way."""
    parent, _, low = first.rpartition("#")
    if parent and not span_id.startswith(parent + "#"):
        return False
    part = span_id[len(parent) :].lstrip("#").partition("#")[0]
    same_level = part.partition("-")[0] == low.partition("-")[0]
    return same_level and position(low) <= position(part) <= position(last.rpartition("#")[2])


def position(part: str) -> tuple[int, str]:
    """Where one part of an id comes among its siblings: (4, "A") for `INC-IV-A`."""
    level, _, rest = part.partition("-")
    value, _, letter = rest.partition("-")
    if value.isdecimal():
        return int(value), letter
    if level == "ALI" and len(value) == 1:
        return ord(value) - ord("a") + 1, letter
    return ROMAN_VALUES.get(value, 0), letter


def expand_range(first: str, last: str | None) -> list[str]:
    """A range counted out. Only the act itself can tell which lettered provisions lie in between."""
    if last is None:
        return [first]
    parent, mark, part = first.rpartition("#")
    level, _, value = part.partition("-")
    (low, low_letter), (high, high_letter) = position(part), position(last.rpartition("#")[2])
    if low == high and len(high_letter) == 1 and len(low_letter) <= 1:
        stem = value.partition("-")[0]
        between = [f"{stem}-{chr(code)}" for code in range(ord(low_letter or "@") + 1, ord(high_letter))]
    elif high - low <= _LONGEST_RANGE:
        write = str if value[:1].isdecimal() else _alinea if level == "ALI" else to_roman
        between = [write(number) for number in range(low + 1, high + bool(high_letter))]
    else:
        between = []
    return list(dict.fromkeys([first, *(f"{parent}{mark}{level}-{one}" for one in between), last]))


def _alinea(number: int) -> str:
    return chr(ord("a") + number - 1)


def provision_label(span_id: str) -> str:
    """ "art. 5º, § 1º, I, a". For quoted text, the host's provision. Empty when it has no such name."""
    parts = base_span(span_id).partition("#CIT-")[0].split("#")
    return ", ".join(label for part in parts if (label := _part_label(part)))


def _part_label(part: str) -> str | None:
    level, _, value = part.partition("-")
    if level in _DIVISIONS:
        return f"{_DIVISIONS[level]} {value.replace('UNICO', 'Único')}".strip()
    if value == "UNICO":
        return "artigo único" if level == "ART" else "parágrafo único"
    labels = {"ART": f"art. {_ordinal(value)}", "PAR": f"§ {_ordinal(value)}", "ITE": f"item {value}"}
    return value if level in ("INC", "ALI") else labels.get(level) or _PLAIN_LABELS.get(part)


def _ordinal(value: str) -> str:
    # Lei Complementar 95/1998, art. 10: ordinal up to the ninth, cardinal from there on.
    number, dash, letter = value.partition("-")
    if not number.isdecimal():
        return value
    return (f"{number}º" if int(number) < 10 else dotted(number)) + dash + letter


def dotted(number: str) -> str:
    return f"{int(number):,}".replace(",", ".")
