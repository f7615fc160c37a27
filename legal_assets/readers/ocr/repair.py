"""Undoing the usual OCR damage to labels, and flagging the numbers that a person should check."""

import re
from collections.abc import Callable, Sequence

from legal_assets.core.located import Line

_START = r"""^([“"‘']? ?)"""
_UPPER, _LOWER, _CONSONANT = "[A-ZÀ-Ú]", "[a-zà-ú]", "[bcdfgmnpqrstvxz]"
_LOOKALIKE_DIGITS = str.maketrans("lI|O", "1110")
_LOOKALIKE_ROMANS = str.maketrans("l1|!", "IIII")
_ROMAN = re.compile(r"(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})")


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


# In order: later ones count on the earlier.
_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # A degree sign is right only in a temperature or in coordinates.
    (r"(?<=\d)°(?! ?[CF]\b| ?\d{1,2} ?['’])|(?<=\b[NnlI])°|(?<=\b[Nn]\.)°", "º"),
    (r"""(?<![“"])\b([Nn])["”“](?=\.? ?\d)""", r"\1º"),
    (r"º[º°]+", "º"),
    (r"\b(LEI|DECRETO|PORTARIA|RESOLUÇÃO|COMPLEMENTAR)(?=Nº)", r"\1 "),
    (rf"{_START}A(?:rt|ri|rl|it) ?[,.:]+ ?(?=[\dlI|]{{1,4}}(?:[º\"”o. -]|$))", r"\1Art. "),
    (r"\b([Aa]rts?),(?= ?\d)", r"\1."),
    # "$" is a currency only after its letters (R$, Cr$, US$) or before an amount.
    (r"(?<![\w$])(?<!\bR )[$S](?= ?[1-9lI][ºo](?!\w))", "§"),
    (rf"{_START}\$(?= ?\d\d?(?:\.? {_UPPER}|\.? [-–(]|-[A-Z]))", r"\1§"),
    (r"(?<![\w$])\$\$(?= ?\d)", "§§"),
    (rf"{_START}[58] (?=[1-9][ºo][ .-]+{_UPPER})", r"\1§ "),
    (rf"{_START}Par[aáà]gra[ft]o [úùu]n[ilí]c[o0]\b", r"\1Parágrafo único"),
    (rf"""{_START}((?:Art(?:igo|\.)|§) ?[1-9])["”*segq](?=[ .-]+{_UPPER})""", r"\1\2º"),
    (r"((?:\b[Aa]rt(?:igo)?s?\.?|§) ?)([\dlI|][\dlI|O]{0,3})([ºo]?)(?![\w$]|[.,]\d\d(?!\d))", _label_number),
    (rf"(?<=\dº)(?={_UPPER}{_LOWER}|[AO] {_LOWER})|(?<=^§)(?=\d)", " "),
    (rf"{_START}([IVXLl1|!]{{1,7}})(?= ?[-–—] ?\D)", _roman),
    (r"(\b(?:[Ii]ncisos?|[Ii]tem|CAP[ÍI]TULO|T[ÍI]TULO|SEÇÃO|Seção) )([IVXl1|]{1,7})(?!\w)", _roman),
    # 0 for o: the article that opens a provision, then within a word.
    (rf"{_START}((?:Art\w*\.?|§|Parágrafo) ?\w+\.?(?: [-–])? )0(?= [^\W\d])", r"\1\2O"),
    (rf"^0(?= {_UPPER}[^\W\d]{{2}})|(?<={_UPPER}{{3}} )[o0](?= {_UPPER}{{3}})", "O"),
    (rf"(?<={_LOWER}{{2}})0(?={_LOWER}|[,.;]?(?: |$))|(?<=\b[dna])0(?=s? )", "o"),
    (rf"(?<={_UPPER}{{2}})0(?={_UPPER}{{2}})|(?<=Ã)0", "O"),
    # l for I or i, where no Portuguese word has one.
    (r"\bLe[l1í]\b", "Lei"),
    (r"\bLE[l1]\b", "LEI"),
    (rf"(?<={_UPPER}{{2}})l(?={_UPPER})|(?<=\b{_UPPER})l(?={_UPPER}{{2}})", "I"),
    (rf"(?<={_LOWER}{_CONSONANT})l(?={_CONSONANT}{_LOWER})", "i"),
    # These letters have the same shape in both cases.
    (rf"(?<={_UPPER}{{2}})[cçosuvxz]{{1,3}}(?={_UPPER}{{2,}}\b)", lambda match: match[0].upper()),
]
_REPAIRS = [(re.compile(pattern), replacement) for pattern, replacement in _RULES]

_DIGIT_LIKE = r"[\dOolISB]"
_AMOUNT = re.compile(
    r"\b(?:R|Cr|CR|Cz|NCr|NCz|US) ?\$ ?[^\s()]{0,30}[^\s().,;:]"
    rf"|(?<![\w.,/])(?=\S{{0,9}}\d){_DIGIT_LIKE}{{1,3}}(?:[.,]{_DIGIT_LIKE}{{3}}){{0,5}}"
    rf"(?:,|(?<=[.,]\d{{3}})\.){_DIGIT_LIKE}{{2}}(?![\w/]|[.,-]\d)"
)
_WELL_FORMED_AMOUNT = re.compile(r"(?:\w+ ?\$ ?)?(?:[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d*|0)(?:,\d{1,4})?")
_NUMBER = re.compile(r"\d+(?:[.,/-]\d+)*")
_SURE_DIGIT = 0.85


def repair(text: str) -> str:
    """Amounts are never touched: a wrong digit that looks right is worse than one that looks wrong."""
    amounts = _AMOUNT.findall(text)
    for pattern, replacement in _REPAIRS:
        repaired = pattern.sub(replacement, text)
        if repaired != text and _AMOUNT.findall(repaired) == amounts:
            text = repaired
    return text


def doubts(text: str, certainty: Sequence[float]) -> list[tuple[str, str]]:
    """Each number that the engine was unsure of, and each malformed amount, after the name of its flag."""

    def unsure(match: re.Match[str]) -> bool:
        return any(certainty[i] < _SURE_DIGIT for i in range(*match.span()) if text[i].isdigit())

    amounts = [m for m in _AMOUNT.finditer(text) if unsure(m) or not _WELL_FORMED_AMOUNT.fullmatch(m[0])]
    numbers = [
        number
        for number in _NUMBER.finditer(text)
        if unsure(number) and not any(amount.start() <= number.start() < amount.end() for amount in amounts)
    ]
    return [("doubtful_amount", " ".join(m[0].split())) for m in amounts] + [
        ("doubtful_number", m[0]) for m in numbers
    ]


_LABEL = re.compile(r"(?P<kind>Art(?:igo|\.)?|§) ?(?P<number>\d{1,4})")
# Only the first nine articles and paragraphs are ordinals (LC 95/1998, art. 10).
_MISREAD_ORDINAL = re.compile(r"([1-9])[0289]")


def restore_ordinals(lines: Sequence[Line]) -> None:
    """Only where the labels around it leave no other reading. The line is flagged with what was read."""
    labels = [(line, label) for line in lines if (label := _LABEL.match(line.text))]
    last = {"A": 0, "§": 0}
    for index, (line, label) in enumerate(labels):
        kind, number = label["kind"][0], int(label["number"])
        due, doubt = last[kind] + 1, f"doubtful_number: {number}"
        if (misread := _MISREAD_ORDINAL.fullmatch(label["number"])) and int(misread[1]) == due:
            later = (int(other["number"]) for _, other in labels[index + 1 :] if other["kind"][0] == kind)
            following = next(later, None)
            fills_gap = kind == "A" and following == due + 1
            # A true "Art. 32" is followed by the 33rd, or, when it is quoted, by the article that was due.
            if fills_gap or (doubt in line.flags and following not in (number + 1, due)):
                line.text = f"{line.text[: label.end() - 1]}º{line.text[label.end() :]}"
                line.flags = [*(flag for flag in line.flags if flag != doubt), f"repaired_label: {label[0]}"]
                number = due
        last[kind] = number
        if kind == "A":
            last["§"] = 0
