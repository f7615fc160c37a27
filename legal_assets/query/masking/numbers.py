"""Finding personal numbers, by their shape or by the words before them."""

import re
from collections.abc import Iterator

from legal_assets.core.located import CharRange
from legal_assets.query.masking.kinds import (
    BLOT,
    CASE_LABELS,
    PERSONAL_LABELS,
    PUBLIC_LABELS,
    ROW_END,
    labelled,
    with_row_ends,
)
from legal_assets.query.masking.spoken import NUMBER_RUN, NUMBER_WORD, digits_of


def _alone(*patterns: str) -> re.Pattern[str]:
    """Any of them, where it is not part of a longer number."""
    return re.compile(rf"(?=[\d(+r])(?<!\d)(?<!\d[.,/-])(?:{'|'.join(patterns)})(?![.,/-]?\d)")


# These identify a company, a case, a day or a sum, and a lawyer needs them.
_PUBLIC = _alone(
    r"\d{2}\.?\d{3}\.?\d{3}/\s?\d{4}-?\s?\d{2}",  # CNPJ
    r"\d{1,7}-?\d{2}\.\d{4}\.\d\.?\d{2}\.\d{4}",  # The CNJ's case number
    r"\d{4,5}\.\d{6}/\d{2,4}-\d{2}",  # A federal administrative case
    r"(?:19|20)\d{2}/\d{7}-\d",  # The STJ's register
    r"[0-3]?\d(?P<mark>[/.])[01]?\d(?P=mark)(?:19|20)\d{2}",
    r"(?:19|20)\d{2}-[01]\d-[0-3]\d",
    r"(?:19|20)\d{2}-(?:19|20)\d{2}",
    r"0[3589]00[ .-]?\d{2,3}[ .-]?\d{4}",  # A service line, which no person has
    r"\d{4}(?:[ .]?\d{4}){10}",  # An invoice's access key
    r"r\$\s?\d[\d.]{0,20}(?:,\d{2})?",
)
# The label of a public record outweighs a likeness to a phone or a card.
_RECORD_NUMBER = re.compile(
    rf"\b(?:{CASE_LABELS}|{PUBLIC_LABELS})\b\.?:? (?:n(?:\.?[º°o]\.?|\.) ?)?"
    r"(\d{4,5}-\d{4}|\d{4}(?:[ .-]\d{4}){3})(?![.,/-]?\d)"
)
# A CNPJ may have letters in all but its check digits. With no marks, only those tell it.
_MARKED_CNPJ = re.compile(r"\b[a-z\d]{2}\.[a-z\d]{3}\.[a-z\d]{3}/\s?[a-z\d]{4}-\s?\d\d(?!\d)")
_BARE_CNPJ = re.compile(r"\b(?:[a-z\d]{12}\d\d|\d{7}000\d{3})\b", re.ASCII)
_PERSONAL = _alone(
    r"\d{9}-\d{2}|\d{1,2}\.\d{3}\.\d{3}-\d{2}",  # CPF
    r"\d{3}(?P<gap>[ -])\d{3}(?P=gap)\d{3}[ -]\d{2}",
    r"\d(?:[ ,-]{1,2}\d){7,}",  # Dictated, and transcribed one digit at a time
    r"\d{1,3}\.\d{3}\.\d{3}-[\dx](?![a-z])",  # RG, or a benefit
    r"\d{3}\.\d{5}\.\d{2}-\d",  # NIT, PIS
    r"[12789]\d\d(?:[ .]\d{4}){3}",  # CNS
    r"(?:\+\s?55\s?)?\(0?\d{2}\)\s?(?:9[\s.]?)?\d{4}[\s.-]{0,3}\d{4}",  # Phones
    r"(?:\+\s?55[\s-]?)?(?:[1-9]{2}[\s-])?(?:9[\s.]?\d{4}|[2-5]\d{3})-\s?\d{4}",
    r"(?:\+\s?55\s?)?[1-9]{2}\s9\s?\d{4}\s?\d{4}|9\d{4} \d{4}",
    r"\+\d{1,3}(?:[\s-]?\d){8,12}",
    r"\d{4}(?:[ .-]\d{4}){3}",  # A payment card
)
# Nothing else has this shape, so it counts even between other numbers, as in a CSV line.
_CPF = re.compile(r"(?<!\d)(?<!\d\.)\d{3}\.\s?\d{3}\.\s?\d{3}\s?[-./]\s?\d{2}(?!\d)")
_MERCOSUL_PLATE = re.compile(r"\b[a-z]{3}-?\d[a-z]\d\d\b")
_CUE = re.compile(
    rf"\b(?:(?P<personal>{PERSONAL_LABELS})|(?P<case>{CASE_LABELS})|(?P<public>{PUBLIC_LABELS}))(?![a-z])"
)
# What may stand between a cue and its number: "RG nº MG-", "conta corrente de número", "o CPF dela é".
_ONLY_FILLER = re.compile(
    rf"(?:[^\w{BLOT}{ROW_END}]|[ºª]"
    r"|\b(?:n|nr|no|num|numero|sob|o|e|eh|de|del[ae]|mf|ssp|corrente|bancaria|final|mg|sp)(?![a-z]))*+"
)
# "guia nº": the number is of whatever that word names.
_NAMED = re.compile(r"\b(?!(?:o|de|sob|com)\b)[a-z][a-z.]+ n(?:\.?[º°o]\.?|\.) ?$")
# "1.200,00", "465/2021", and a quantity repeated in words: "50.000 (cinquenta mil".
_SUM_OR_ACT = re.compile(r"\d{1,3}(?:\.?\d{3})*(?:,\d\d|/(?:19|20)\d\d|(?:/\d{1,3})? \([a-z ]+)")
_QUANTITY = re.compile(r"\s?(?:%|(?:de )?(?:reais|dias|meses|anos|horas|por cento|milhoes|bilhoes)\b)")
_CHECK_LETTER = re.compile(r"[\s-]{0,3}x\b")
_ACCOUNT = re.compile(r"[\d.]{4,}-\d")
_RUN = re.compile(NUMBER_RUN)
_UNBROKEN = re.compile(r"(?<!\d)\d{9,11}(?!\d)")
_WORD = re.compile(NUMBER_WORD)
_READ = "z" * 11
_CUE_REACH = 70
_NEAR = 30
_LONG = 7


def personal_numbers(text: str) -> Iterator[CharRange]:
    """`text` is flattened."""
    whole = with_row_ends(text)
    text = _PUBLIC.sub(_blotted, _MARKED_CNPJ.sub(_blotted, whole))
    text = _BARE_CNPJ.sub(lambda found: _blotted(found) if _is_cnpj(found[0]) else found[0], text)
    text = _RECORD_NUMBER.sub(lambda found: found[0].replace(found[1], BLOT * len(found[1])), text)
    yield from labelled(whole, text)
    yield from (
        found.span() for shape in (_CPF, _PERSONAL, _MERCOSUL_PLATE) for found in shape.finditer(text)
    )
    # A whole CPF ends its run: the number of the next paragraph is no part of it.
    text = _CPF.sub(lambda found: _READ.ljust(len(found[0]), "z"), text)
    hidden_until = -_CUE_REACH
    for run in _RUN.finditer(text):
        if len(digits_of(run[0])) < 2:
            continue
        reach = max(0, run.start() - _CUE_REACH)
        cues = list(_CUE.finditer(text, reach, run.start()))
        cue = cues[-1] if cues else None
        kind = cue.lastgroup if cue else None
        announced = bool(cue and _ONLY_FILLER.fullmatch(text, cue.end(), run.start()))
        named = bool(_NAMED.search(text, reach, run.start()))
        # Dictation goes on after an interruption, and one cue can announce several numbers.
        goes_on = run.start() - hidden_until < _CUE_REACH and not (cue and cue.start() >= hidden_until)
        kind = "personal" if goes_on else kind
        between = text[hidden_until if goes_on else cue.end() if cue else reach : run.start()]
        # A cue that has had its number reaches only a near one, unless that is dictated.
        moved_on = named or len(between) > _NEAR or between[-1:].isalpha()
        spent = (goes_on or _READ in between) and moved_on and not _WORD.search(run[0])
        if not announced and (spent or "|" in between or ROW_END in between):
            kind = None
        if _is_personal(run, kind, announced):
            hidden_until = (_CHECK_LETTER.match(text, run.end()) or run).end()
            yield run.start(), hidden_until
        else:
            # A sole trader's business name ends in the owner's CPF, with no marks and no cue.
            for found in _UNBROKEN.finditer(text, *run.span()):
                # A spreadsheet drops a CPF's leading zeros.
                likely = len(found[0]) == 11 or is_cpf(found[0].zfill(11))
                if is_cpf(found[0]) or (likely and not (kind == "case" or announced or named)):
                    yield found.span()


def _blotted(found: re.Match[str]) -> str:
    return BLOT * len(found[0])


def _is_personal(run: re.Match[str], cue: str | None, announced: bool) -> bool:
    digits, words = digits_of(run[0]), _WORD.findall(run[0])
    if cue in ("case", "public") and announced:
        return False
    if (is_cpf(digits) and "mil" not in words) or (cue == "personal" and announced and len(digits) > 2):
        return True
    if _QUANTITY.match(run.string, run.end()) or _SUM_OR_ACT.fullmatch(run[0]):
        return False
    # Sums and years are said with "mil"; long strings of other number words are being dictated.
    dictated = 0 if "mil" in words else len(words)
    if cue == "personal":
        is_long = len(digits) >= _LONG or bool(_ACCOUNT.fullmatch(run[0]))
        return announced or is_long or (dictated > 1 and " e " not in run[0]) or dictated > 2
    return dictated > 3 and len(digits) > _LONG and not (cue and len(digits) > 11)


def is_cpf(digits: str) -> bool:
    return len(digits) == 11 and _checks(digits, weights=10)


def _is_cnpj(code: str) -> bool:
    return _checks(code.upper().zfill(14), weights=8)


def _checks(code: str, weights: int) -> bool:
    """Whether the last two digits check the rest, modulo 11. From the right, weights cycle from 2 up."""
    values = [ord(character) - ord("0") for character in reversed(code)]
    return all(
        sum(value * (2 + place % weights) for place, value in enumerate(values[at + 1 :])) * 10 % 11 % 10
        == values[at]
        for at in (0, 1)
    )
