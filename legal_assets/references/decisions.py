"""Court decisions cited by class and number, or by a case number alone."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from legal_assets.portuguese.dates import DATE, YEAR, full_year
from legal_assets.portuguese.numbers import digits
from legal_assets.references.case_classes import CLASS, UNMISTAKABLE, class_chain, class_code
from legal_assets.references.case_details import with_details
from legal_assets.references.courts import (
    CNJ_NUMBER,
    COURT,
    COURT_OF_CLASS,
    check_digits_ok,
    cnj_digits,
    court_before,
    court_code,
)
from legal_assets.references.model import CaseCitation, Reference
from legal_assets.references.patterns import NUMBER_SIGN, STATE_NAME, UF, last_digit, state_code

_CLASS = re.compile(rf"\b(?=[acdehimpqrst]){CLASS}")
_NEXT_CLASS = re.compile(rf"(?:(?: ?\.)? +(?:n[ao]s?|em) +| ?- ?(?:e-)?| )({CLASS})")
_NUMBER = (
    rf"(?P<cited>)(?P<sign>{NUMBER_SIGN}[ .:]*+)?(?:(?P<court>tst)[ -]+(?:[a-z]{{1,5}} ?- ?){{1,6}})?"
    rf"(?:(?P<cnj>{CNJ_NUMBER})|(?P<number>\d{{1,20}}+(?:\.\d{{1,7}}+|\. \d{{3}}(?= ?[/-])){{0,5}}+)"
    r"(?P<digit>-\d{1,7}(?:\.\d{1,4}){0,5}(?!\d))?)(?![ºª%]|,\d\d\b)"
    rf"(?:/(?P<year>{YEAR}|\d\d(?![\d/]))|/\d{{3,5}}\b)?"
)
_FIRST = re.compile(rf"(?: ?\.)?[ :-]{{0,6}}(?:\( ?[a-z]{{2,6}} ?\) *)?(?:de +(?=n))?{_NUMBER}")
_ANOTHER = re.compile(rf"(?:-[\dªa-z ]{{4,12}}?(?= ?[,;e]))?(?: ?[,;] ?| ?,? e ){_NUMBER}")
# The STF writes the inner appeals after the number: "RE 590.927 AgR-ED/SP".
_SUFFIX = re.compile(r"[ /-]{1,3}(agr|ed|edv|mc|qo|rg)\b")
_STATE = re.compile(rf" ?[/-] ?({UF}|{STATE_NAME})")
_DATE = re.compile(DATE)
# Case-law sites leave out the slash: "REsp: 2106600 SP 2023/0393714-0, Relator: ...".
_LOOSE_STATE = re.compile(rf" ({UF})(?= \d{{4}}/|,)")
_REGISTRY = re.compile(r" ?\( ?\d{4}/\d{7}-\d ?\)| \d{4}/\d{7}-\d\b")
_COURT_AFTER = re.compile(rf"(?: ?[/-] ?|,? +d[ao] +)({COURT})")
_COURT_OPENS = re.compile(rf"(?:^|[(;:.|]) *{COURT} ?[,-] ?$")
_BARE_NUMBER = re.compile(
    rf"(?<![\d.-])(?=\d)(?:(?P<cnj>{CNJ_NUMBER})"
    r"|\d{4}\.\d\d\.\d\d?\.\d{6}-\d\b"  # The federal courts, before the CNJ's numbering.
    r"|\d\.\d{4}\.\d\d\.\d{6}-\d/\d{3}"  # TJMG.
    r"|20\d{12} ?(?:ap[cor]|agi|adi|hbc|msg)\b"  # TJDFT.
    r"|(?:19|20)\d\d/\d{7}-\d\b"  # The STJ's registry.
    r"|\d{1,7}/\d{4}-\d{3}-\d\d-\d\d[.-]\d\b"  # The labour courts.
    r"|\d{3}\.\d{3}/(?:\d\d|\d{4}) ?- ?\d\b)"  # TCU.
)
# A law report's volume and page, as older decisions are cited: "RTJ 164/793".
_REPORT = re.compile(
    r"\b(?=[jr])(?P<report>rtj|rstj|rtfr|rt|rda|rf|rjtjesp|rjtjergs|jtj|jta|jtacrsp)[ ,]++"
    r"(?:vol(?:ume|\.) *+)?(?P<volume>\d{1,4}) ?/ ?(?P<page>\d{1,4})(?![\d/]|[.-]\d{4})"
)
_COURT_OF_REPORT = {"RTJ": "STF", "RSTJ": "STJ", "RTFR": "TFR"}
# Everyday words, which are a citation only with "nº" or a year: "a decisão 2 dias depois" is not.
_EVERYDAY = frozenset({"Decisão", "Acórdão", "Pet", "Ag", "Inq", "Prestação de Contas", "Representação"})
# So few are brought that one digit is a whole number: "IAC 1".
_RARE = frozenset({"ADC", "ADO", "IAC", "IRDR"})
_NOT_APPEALS = frozenset({"Acórdão", "Decisão", "Processo", "AO"})
_LONGEST_CHAIN = 12


class _Class(NamedTuple):
    """One class of a chain, as it stands in the flattened text."""

    written: str
    start: int
    end: int

    @property
    def code(self) -> str:
        return class_code(self.written)

    @property
    def is_abbreviated(self) -> bool:
        return len(self.written) <= len("agint")

    @property
    def is_plural(self) -> bool:
        first = self.written.split()[0]
        return first.endswith("s") and len(first) > len("rms") and first not in ("embargos", "habeas")


def find_decisions(text: str, flat: str) -> list[Reference]:
    cited = list(_by_class(text, flat))
    covered = {position for one in cited for position in range(one.start, one.end)}
    others = [*_by_number_alone(text, flat), *_by_report(text, flat)]
    cited += [one for one in others if one.start not in covered]
    cited.sort(key=lambda one: one.start)
    limits = [one.start for one in cited[1:]] + [len(text)]
    return [with_details(one, text, flat, limit) for one, limit in zip(cited, limits, strict=False)]


def _by_class(text: str, flat: str) -> Iterator[Reference]:
    position, limit = 0, last_digit(flat)
    while first := _CLASS.search(flat, position, limit):
        chain = _chain(flat, first)
        innermost, position = chain[-1], chain[-1].end
        number = _FIRST.match(flat, position)
        start, as_printed = chain[0].start, text[innermost.start : position]
        if number is None or not _is_citation(innermost, as_printed, number, _heading_court(flat, start)):
            continue
        codes = [one.code for one in chain]
        while True:
            reference = _reference(text, flat, start, codes, number)
            yield reference
            position = reference.end
            number = _ANOTHER.match(flat, position)
            if number is None or not _continues_list(innermost, number):
                break
            start = number.start("cited")


def _chain(flat: str, first: re.Match[str]) -> list[_Class]:
    """ "EDcl no AgInt no REsp", outermost first."""
    chain = [_Class(first[0], *first.span())]
    while len(chain) < _LONGEST_CHAIN and (inner := _NEXT_CLASS.match(flat, chain[-1].end)):
        chain.append(_Class(inner[1], *inner.span(1)))
    while len(chain) > 1 and chain[0].code in _NOT_APPEALS:
        del chain[0]  # "a decisão no REsp 1" cites the REsp.
    return chain


def _continues_list(case_class: _Class, number: re.Match[str]) -> bool:
    if _is_date(number):
        return False
    is_long = number["cnj"] or len(digits(number["number"])) >= 4
    in_plural_list = case_class.is_plural and ";" not in number[0][:3]
    return bool(_is_located(number) or (number["sign"] and is_long) or in_plural_list)


def _heading_court(flat: str, start: int) -> str | None:
    """The court that opens a citation, as in "(STJ, REsp 1)". In "do STF, REsp 1" it may close the prose."""
    return court_before(flat, start) if _COURT_OPENS.search(flat, max(0, start - 45), start) else None


def _is_citation(case_class: _Class, as_printed: str, number: re.Match[str], court: str | None) -> bool:
    """The more things a class's name can mean, the more the number must look like a case's."""
    if number["cnj"]:
        return True
    sentence_ended = "." in number[0][:2] and not case_class.is_abbreviated
    if sentence_ended or _is_date(number):
        return False
    code, size = case_class.code, len(digits(number["number"] + (number["digit"] or "")))
    marked = bool(number["sign"] or court) or _is_located(number)
    if code == "Processo":
        return len(digits(number[0])) >= 7
    if as_printed in _RARE:
        return True
    if code in UNMISTAKABLE:
        return marked or size >= (2 if case_class.is_abbreviated else 3) or code == "ADC"
    if case_class.is_abbreviated and as_printed.islower():
        return _is_located(number) and size >= 3 and code != "AO"
    if code in _EVERYDAY and not case_class.is_abbreviated:
        return marked or bool(number["year"]) or size >= 5
    is_civil_code = code == "CC" and number["number"] in ("1916", "2002")
    return (marked or size >= 3) and not is_civil_code


def _is_located(number: re.Match[str]) -> bool:
    return bool(_STATE.match(number.string, number.end()))


def _is_date(number: re.Match[str]) -> bool:
    return not number["cnj"] and bool(_DATE.match(number.string, number.start("number")))


def _reference(text: str, flat: str, start: int, codes: list[str], number: re.Match[str]) -> Reference:
    end, uf = number.end(), None
    outer: list[str] = []
    for _ in range(6):
        if suffix := _SUFFIX.match(flat, end):
            outer.insert(0, class_code(suffix[1]))
            end = suffix.end()
        elif uf is None and (state := _STATE.match(flat, end) or _LOOSE_STATE.match(flat, end)):
            if not _is_state(text, state):
                break
            uf, end = state_code(state[1]), state.end()
    if registry := _REGISTRY.match(flat, end):
        end = registry.end()
    court = _COURT_AFTER.match(flat, end)
    end = court.end() if court else end
    stated = number["court"] or (court and court[1])
    implied = _heading_court(flat, start) or COURT_OF_CLASS.get(codes[-1]) or court_before(flat, start)
    case = replace(
        _numbered(number["cnj"], number["number"], number["digit"]),
        classe=None if codes == ["Processo"] else class_chain([*outer, *codes]),
        uf=uf,
        tribunal=court_code(stated) if stated else implied,
        year=full_year(number["year"]) if number["year"] else None,
    )
    return Reference("decision", start, end, text[start:end], case=case)


def _is_state(text: str, state: re.Match[str]) -> bool:
    """ "REsp 1 - se o autor ..." is not from Sergipe."""
    return "/" in state[0] or text[state.start(1)].isupper()


def _numbered(cnj: str | None, number: str, digit: str | None) -> CaseCitation:
    if cnj:
        return CaseCitation(cnj_digits(cnj), check_digits_ok=check_digits_ok(cnj_digits(cnj)))
    # Until the 2000s the higher courts printed a check digit after the number: "RE 120.134-7".
    is_check_digit = digit is not None and len(digit) == 2 and len(digits(number)) <= 7
    return CaseCitation(digits(number + ("" if is_check_digit else digit or "")).lstrip("0") or "0")


def _by_report(text: str, flat: str) -> Iterator[Reference]:
    for found in _REPORT.finditer(flat):
        if (report := text[found.start() : found.end("report")]).isupper():
            place = f"{found['volume']}/{found['page']}"
            case = CaseCitation(place, report, tribunal=_COURT_OF_REPORT.get(report))
            yield Reference("decision", *found.span(), text[found.start() : found.end()], case=case)


def _by_number_alone(text: str, flat: str) -> Iterator[Reference]:
    for found in _BARE_NUMBER.finditer(flat):
        case = replace(_numbered(found["cnj"], found[0], None), tribunal=court_before(flat, found.start()))
        yield Reference("decision", *found.span(), text[found.start() : found.end()], case=case)
