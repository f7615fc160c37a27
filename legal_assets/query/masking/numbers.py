"""Finding CPF, RG, phone and bank numbers, by their shape or by the words before them."""

import re
from collections.abc import Iterator

from legal_assets.core.located import CharRange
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
    r"r\$\s?\d[\d.]{0,20}(?:,\d{2})?",
)
_PERSONAL = _alone(
    r"\d{9}-\d{2}",  # CPF
    r"\d{3}(?P<gap>[ -])\d{3}(?P=gap)\d{3}[ -]\d{2}",
    r"\d(?:[ ,-]{1,2}\d){7,}",  # Dictated, and transcribed one digit at a time
    r"\d{1,2}\.\d{3}\.\d{3}-[\dx](?![a-z])",  # RG
    r"(?:\+\s?55\s?)?\(0?\d{2}\)\s?(?:9[\s.]?)?\d{4}[\s.-]{0,3}\d{4}",  # Phones
    r"(?:\+\s?55[\s-]?)?(?:[1-9]{2}[\s-])?(?:9[\s.]?\d{4}|[2-5]\d{3})-\s?\d{4}",
    r"(?:\+\s?55\s?)?[1-9]{2}\s9\s?\d{4}\s?\d{4}|9\d{4} \d{4}",
    r"\+\d{1,3}(?:[\s-]?\d){8,12}",
    r"\d{4}(?:[ .-]\d{4}){3}",  # A payment card
)
# Nothing else has this shape, so it counts even between other numbers, as in a CSV line.
_CPF = re.compile(r"(?<!\d)(?<!\d\.)\d{3}\.\s?\d{3}\.\s?\d{3}\s?[-./]\s?\d{2}(?!\d)")
_CUE = re.compile(
    r"\b(?:(?P<personal>c\.?p\.?f|ce pe efe|cic|cadastro de pessoas? fisicas?"
    r"|r\.?g|erre ge|registro geral|identidade|cnh|passaporte|pis|pasep|ctps|titulo de eleitor|cep"
    r"|tel|telefones?|fone|cel|celular|whats(?:app)?|zap|fax|ddd|contato|ligar?|ligue"
    r"|(?:meu|seu) numero|numero del[ae]"
    r"|agencia|ag|conta|c/c|c\.c|poupanca|pix|cartao|dados bancarios)"
    r"|(?P<case>processos?|autos|protocolo|resp|recurso|apelacao|agravo|acordao)"
    r"|(?P<public>cnpj|leis?|decretos?|arts?|artigos?|sumulas?|portaria|resolucao|contrato|edital|pregao|oab"
    r"|valor|fls))(?![a-z])"
)
# What may stand between a cue and its number: "RG nº MG-", "conta corrente de número", "o CPF dela é".
_ONLY_FILLER = re.compile(
    r"(?:[\W_ºª]|\b(?:n|nr|no|num|numero|sob|o|e|eh|de|del[ae]|mf|ssp|corrente|bancaria|final|mg|sp)(?![a-z]))*+"
)
_QUANTITY = re.compile(r"\s?(?:%|(?:de )?(?:reais|dias|meses|anos|horas|por cento|milhoes|bilhoes)\b)")
_CHECK_LETTER = re.compile(r"[\s-]{0,3}x\b")
_ACCOUNT = re.compile(r"[\d.]{4,}-\d")
_RUN = re.compile(NUMBER_RUN)
_UNBROKEN = re.compile(r"(?<!\d)\d{11}(?!\d)")
_WORD = re.compile(NUMBER_WORD)
_CUE_REACH = 70
_LONG = 7


def personal_numbers(text: str) -> Iterator[CharRange]:
    """`text` is `plain`."""
    text = _PUBLIC.sub(lambda found: "#" * len(found[0]), text)
    yield from (found.span() for shape in (_CPF, _PERSONAL) for found in shape.finditer(text))
    # A whole CPF ends its run: the number of the next paragraph is no part of it.
    text = _CPF.sub(lambda found: "z" * len(found[0]), text)
    hidden_until = -_CUE_REACH
    for run in _RUN.finditer(text):
        if len(digits_of(run[0])) < 2:
            continue
        cues = list(_CUE.finditer(text, max(0, run.start() - _CUE_REACH), run.start()))
        cue = cues[-1] if cues else None
        kind = cue.lastgroup if cue else None
        announced = bool(cue and _ONLY_FILLER.fullmatch(text, cue.end(), run.start()))
        # Dictation goes on after an interruption, and one cue can announce several numbers.
        if run.start() - hidden_until < _CUE_REACH and not (cue and cue.start() >= hidden_until):
            kind = "personal"
        if _is_personal(run, kind, announced):
            hidden_until = (_CHECK_LETTER.match(text, run.end()) or run).end()
            yield run.start(), hidden_until
        else:
            # A sole trader's business name ends in the owner's CPF, with no marks and no cue.
            for found in _UNBROKEN.finditer(text, *run.span()):
                if is_cpf(found[0]) or kind != "case":
                    yield found.span()


def _is_personal(run: re.Match[str], cue: str | None, announced: bool) -> bool:
    digits, words = digits_of(run[0]), _WORD.findall(run[0])
    if cue in ("case", "public") and announced:
        return False
    if is_cpf(digits) or (cue == "personal" and announced and len(digits) > 2):
        return True
    if _QUANTITY.match(run.string, run.end()):
        return False
    # Sums and years are said with "mil"; long strings of other number words are being dictated.
    dictated = 0 if "mil" in words else len(words)
    if cue == "personal":
        is_long = len(digits) >= _LONG or bool(_ACCOUNT.fullmatch(run[0]))
        return announced or is_long or (dictated > 1 and " e " not in run[0]) or dictated > 2
    return dictated > 3 and len(digits) > _LONG and not (cue and len(digits) > 11)


def is_cpf(digits: str) -> bool:
    """Whether the last two of eleven digits check the others."""
    return len(digits) == 11 and all(
        sum(int(digit) * (size + 1 - place) for place, digit in enumerate(digits[:size])) * 10 % 11 % 10
        == int(digits[size])
        for size in (9, 10)
    )
