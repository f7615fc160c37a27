"""Finding street and e-mail addresses, written or spoken."""

import re
from collections.abc import Iterator

from legal_assets.core.located import CharRange
from legal_assets.query.masking.spoken import NUMBER_WORD, NUMERAL

_SAID_SIGN = r"[\s,.]{1,3}(?:ponto|underline|underscore|traco|hifen)[\s,.]{1,3}"
_LOCAL_PART = r"(?<![\w.+-])[\w.+-]{1,64}+"
_EMAIL = re.compile(
    rf"{_LOCAL_PART}(?:{_SAID_SIGN}[\w.-]{{1,64}}+){{0,5}}"
    r"(?:\s?@\s?|\s?[(\[]at[)\]]\s?|[\s,.(\[]{1,3}arroba[\s,.)\]]{1,3})"
    rf"[\w-]{{1,64}}+(?:\s\w{{1,20}})??(?:(?:\.|{_SAID_SIGN})[\w-]{{1,64}}+){{1,5}}"
)
# A transcript may spell the name out, or leave the domain unfinished: take all that follows the cue.
_ANNOUNCED_EMAIL = re.compile(r"\be-?mail(?: del[ae])?(?: e\b|:)\s(?P<value>[^@:;?]{1,80}?\barroba\s\w+)")
_CODES = re.compile(
    r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b"  # A random Pix key
    r"|\bbr\d{2}(?: ?[0-9a-z]){25}\b"  # IBAN
    r"|(?<![\d./-])\d{2}\.?\d{3}-\d{3}(?![./-]?\d)"  # CEP
)

_STREET = re.compile(
    r"\b(?:(?:rua|avenida|travessa|alameda|praca|rodovia|estrada|largo|viela|beco|ladeira|quadra|condominio"
    r"|sitio|chacara|av|sq[ns]w?|shi[ns]|qn[a-z]|q[il])\b\.?"
    r"|(?:(?<!\bp\. )(?<!\bp\.)r|trav|tv|al|rod|pca?)\.)\s{1,3}+"
    # Neither a ruling's "P. R. I." nor a law's heading, such as "Do Condomínio Edilício".
    r"(?!(?:[^\n\d,.]{0,40}\n)?(?:art|(?:sub)?secao|capitulo)\b)"
)
_HOME_CUE = re.compile(
    r"\b(?:mor[oa]\w*|resid\w+|domicili\w+|endereco|situad[oa]|localizad[oa]|sede|fica)\b[^.;]{0,30}$"
)
_NUMBER_SIGN = r"(?:(?:n[º°o.]{0,3}|numero|km)\s{0,2})?"
_HOUSE = rf"(?:{_NUMBER_SIGN}{NUMERAL}(?:(?:\.|\s(?:e\s)?){NUMERAL}){{0,6}}(?:-?[a-d]\b)?|s/n[º°o]?)"
_NAME_WORD = r"(?:(?:[a-z]{1,3}|prof|pres|brig|cons|visc|marq)\.|[\w'-]{1,30}+)"
_NUMBERED = re.compile(
    # A street can be named after a date: "Rua 25 de Março, 100".
    rf"{_NAME_WORD}(?:\s{_NAME_WORD}){{0,6}}?[\s,.-]{{1,3}}(?<![a-z]){_HOUSE}(?!\w)"
)
_UNNUMBERED = re.compile(r"[\w'-]{1,30}(?:\s[\w'-]{1,30}){0,4}")
_PROPER_NAME = re.compile(r"(?:(?:d[aeo]s?\s)?(?:[A-ZÀ-Ý][\w'-]{0,30}|\d{1,4})\s{0,2}){1,7}(?<!\s)")
_COMPLEMENT = re.compile(
    r"[\s,./-]{1,4}(?:n[oa]\s)?(?:(?:apartamento|apto?|bloco|bl|casa|sala|lote|lt|quadra|qd|conjunto|conj|cj"
    rf"|torre|andar|unidade)\b\.?\s?(?:{_HOUSE}|[a-z]\b)|\d{{1,2}}[º°o]\s?andar|n[º°.]{{1,2}}\s?\d+|fundos\b"
    r"|bairro\s[\w'-]{1,30}(?:\s(?!cep\b|e\b|em\b|n[ao]\b)[\w'-]{1,30}){0,2})"
)
_SAID_HOUSE = re.compile(rf"\d|\bnumero\b|,\s{NUMBER_WORD}")
_NOT_A_NAME = re.compile(r"\b(?:por|para|que|com|em|ha|as?|os?|ou|sem|durante|ate|n[ao]s?|pel[ao]|desde)\s")


def addresses(original: str, text: str) -> Iterator[CharRange]:
    """`text` is the flattened form of `original`, whose capitals tell a name from ordinary words."""
    if any(sign in text for sign in ("@", "arroba", "(at)", "[at]")):
        yield from (found.span() for found in _EMAIL.finditer(text))
        yield from (found.span("value") for found in _ANNOUNCED_EMAIL.finditer(text))
    yield from (found.span() for found in _CODES.finditer(text))
    for street in _STREET.finditer(text):
        if end := _street_end(original, text, street):
            while complement := _COMPLEMENT.match(text, end):
                end = complement.end()
            yield street.end(), end


def _street_end(original: str, text: str, street: re.Match[str]) -> int | None:
    start = street.end()
    named, numbered = _PROPER_NAME.match(original, start), _NUMBERED.match(text, start)
    announced = _HOME_CUE.search(text, max(0, street.start() - 50), street.start())
    if street[0].rstrip().endswith(".") and not (original[street.start()].isupper() and numbered):
        # "A r. sentença" is the respeitável one, and "na rua." ends a sentence.
        return numbered.end() if numbered and announced else None
    if numbered and (announced or _reads_as_address(numbered[0], named is not None)):
        return max(numbered.end(), named.end() if named else 0)
    found = named or (announced and _UNNUMBERED.match(text, start))
    return found.end() if found else None


def _reads_as_address(words: str, named: bool) -> bool:
    """ "das flores, 120" does; "por mais de 2" does not."""
    return bool(named or _SAID_HOUSE.search(words)) and not _NOT_A_NAME.search(words)
