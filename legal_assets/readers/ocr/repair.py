"""Undoing the usual OCR damage to labels, and flagging the numbers that a person should check."""

import re
from collections.abc import Sequence

_QUOTE = r"""[“"‘']?\s?"""
_LOOKALIKE_DIGITS = str.maketrans("lI|Oo", "11100")
_LOOKALIKE_ROMANS = str.maketrans("l1|!ivx", "IIIIIVX")
_ROMAN = re.compile(r"(?=.)L?X{0,3}(?:IX|IV|V?I{0,3})|XL(?:IX|IV|V?I{0,3})")

# In order: later ones count on the earlier.
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # A degree sign is right only in a temperature or in coordinates.
        (r"(?<=\d)°(?! ?[CF]\b| ?\d{1,2} ?['’])|(?<=\b[Nn])°|(?<=\b[Nn]\.)°|(?<=\b[lI])°", "º"),
        (r"º[º°]+", "º"),
        (rf"^({_QUOTE})A(?:rt|RT|ri|rl|it|n)\s?[,.:]+\s?(?=[\dlI|]{{1,4}}(?:[ºo°.\s-]|$))", r"\1Art. "),
        # "$" is a currency only after its letters (R$, Cr$, US$) or before an amount.
        (r"(?<![\w$])(?<!\bR )[$S](?= ?[1-9lI][ºo](?!\w))", "§"),
        (rf"^({_QUOTE})[$](?= ?\d\d?(?:\.? |\.?$|-[A-Z]))", r"\1§"),
        (r"(?<![\w$])\$\$(?= ?\d)", "§§"),
        (rf"^({_QUOTE})[58] (?=[1-9]º[ .-]+[A-ZÀ-Ú(])", r"\1§ "),
        (rf"^({_QUOTE})Par[aáà]gra[ft]o [uúùÚU]n[ilí]c[o0]\b", r"\1Parágrafo único"),
        (
            r"(?<=[.;:º-] )0(?= [A-ZÀ-Úa-zà-ú][a-zà-úA-ZÀ-Ú]{2})(?<!R\$ 0)|^0(?= [A-ZÀ-Ú][a-zà-úA-ZÀ-Ú]{2})",
            "O",
        ),
        (r"(?<=[a-zà-ú]{2})0(?=[a-zà-ú]|[,.;]? |[,.;]?$)|(?<=\b[dna])0(?=s? )", "o"),
        (r"(?<=[A-ZÀ-Ú]{2})0(?=[A-ZÀ-Ú]{2})|(?<=Ã)0", "O"),
        (r"\bLe[l1í]\b", "Lei"),
        (r"\bLE[l1]\b", "LEI"),
        (r"(?<=[A-ZÀ-Ú]{2})l(?=[A-ZÀ-Ú])|(?<=\b[A-ZÀ-Ú])l(?=[A-ZÀ-Ú]{2})", "I"),
        (r"(?<=[A-ZÀ-Ú]{3} )o(?= [A-ZÀ-Ú]{3})", "O"),
    )
]
_NUMBERED_LABEL = re.compile(r"((?:\b[Aa]rt(?:igo)?s?\.?|§) ?)([\dlI|][\dlI|O]{0,3})([ºo]?)(?![\w$])")
_INCISO = re.compile(rf"^({_QUOTE})([IVXLl1|!]{{1,7}})(?= ?[-–—] ?\D)")
_NAMED_ROMAN = re.compile(
    r"(\b(?:[Ii]ncisos?|[Ii]tem|CAP[ÍI]TULO|T[ÍI]TULO|SEÇÃO|Seção) )([IVXl1|]{1,7})(?!\w)"
)

_AMOUNT = re.compile(
    r"\b(?:R|Cr|CR|Cz|NCr|NCz|US) ?\$ ?[^\s()]{0,30}[^\s().,;:]"
    r"|(?<![\w.,/])(?=[^\s]{0,9}\d)[\dOolISB]{1,3}(?:[.,][\dOolISB]{3}){0,5}(?:,|(?<=[.,]\d{3})\.)[\dOolISB]{2}(?![\w/]|[.,-]\d)"
)
_WELL_FORMED_AMOUNT = re.compile(r"(?:\w+ ?\$ ?)?(?:[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d*|0)(?:,\d{1,4})?")
_NUMBER = re.compile(r"\d(?:[\d.,/-]*\d)?")
_SURE_DIGIT = 0.85


def repair(text: str) -> str:
    """Amounts are never touched: a wrong digit that looks right is worse than one that looks wrong."""
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    text = _NUMBERED_LABEL.sub(_label_number, text)
    return _NAMED_ROMAN.sub(_roman, _INCISO.sub(_roman, text))


def doubts(text: str, certainty: Sequence[float]) -> list[str]:
    """Flags for the amounts and other numbers that are malformed, or that the engine was unsure of."""

    def unsure(match: re.Match[str]) -> bool:
        return any(certainty[i] < _SURE_DIGIT for i in range(*match.span()) if text[i].isdigit())

    amounts = [m for m in _AMOUNT.finditer(text) if unsure(m) or not _WELL_FORMED_AMOUNT.fullmatch(m[0])]
    numbers = [
        number
        for number in _NUMBER.finditer(text)
        if unsure(number) and not any(amount.start() <= number.start() < amount.end() for amount in amounts)
    ]
    return [f"doubtful_amount: {m[0]}" for m in amounts] + [f"doubtful_number: {m[0]}" for m in numbers]


def _label_number(match: re.Match[str]) -> str:
    label, number, ordinal = match.groups()
    # Treaties number their articles I, II, III.
    if not ordinal and set(number) <= set("Il|") and number != "l":
        return match[0]
    return label + number.translate(_LOOKALIKE_DIGITS) + (ordinal and "º")


def _roman(match: re.Match[str]) -> str:
    before, numeral = match.groups()
    repaired = numeral.translate(_LOOKALIKE_ROMANS)
    # "1 -" and "11 -" are as likely items as they are incisos.
    return before + repaired if not numeral.isdigit() and _ROMAN.fullmatch(repaired) else match[0]
