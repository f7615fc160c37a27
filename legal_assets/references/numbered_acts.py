"""Acts cited by kind and number: "Lei nº 8.666, de 21 de junho de 1993", "LC 123/06", "Leis nºs X e Y"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from legal_assets.core.text import slug
from legal_assets.portuguese.dates import DATE, YEAR, full_year, iso_date
from legal_assets.references.defined_names import PROPER_NAME
from legal_assets.references.ids import (
    BY_ABBREVIATION,
    BY_NUMBER,
    CONNECTIVES,
    KINDS,
    act_id,
    act_name,
    plain_number,
    spell_out,
)
from legal_assets.references.issuers import ISSUER, issuer_code
from legal_assets.references.model import ActMention
from legal_assets.references.patterns import NUMBER, NUMBER_SIGN, STATE_NAME, UF, last_digit, state_code

# The look-ahead lets the scan pass over most words at once.
_KIND = re.compile(
    r"\b(?=[acdeilmopr][acdeilmnoprt.]|l ?\d)(?:"
    + "|".join(f"(?P<{code}>{kind.spelling})" for code, kind in KINDS.items())
    + r")(?![a-z])"
)
_SPHERE = re.compile(
    r" +\(? ?(?:(?P<federal>federa(?:l|is)|fed(?=\.))|(?P<df>distrita(?:l|is))|estadua(?:l|is)"
    r"|municipa(?:l|is)|locais|local|paulistas?|mineiras?|gauchas?|catarinenses?|fluminenses?"
    r"|paranaenses?|baianas?)\b(?: ?\))?"
)
_ISSUER_WORD = re.compile(rf"[ ./-]{{1,4}}(?!{NUMBER_SIGN})([a-z]{{1,20}}\d?)\b")
_QUALIFIER = re.compile(
    r"normativ[ao]s?|conjunt[ao]s?|(?:inter)?ministeria(?:l|is)|administrativas?|regulamentar|declaratorio"
    r"|institucional|complementar|homologatoria"
)
_NUMBERED = (
    rf"(?P<sign>{NUMBER_SIGN} *+)?(?P<number>{NUMBER}(?:-[a-z]\b|(?P<reissue> ?- ?\d\d?(?![\d.]\d))|))"
    r"(?![ºª%]|,\d\d\b)"
    rf"(?: ?/ ?(?P<short>{YEAR}|\d\d(?![\d/])))?"
    rf"(?:\.(?= de \d))?(?:[ ,]*+(?:de[ ,]*+)?(?P<date>{DATE})|[ ,]*+de +(?:[a-z]+ +de +)?(?P<year>{YEAR}))?"
)
_FIRST = re.compile(rf"[ ,.-]{{0,8}}{_NUMBERED}")
_NEXT = re.compile(
    rf"(?: *\([^()]{{1,150}}\))?(?:[ ,;]++(?:e|ou) +| *[,;] *+)(?:(?:d?[ao]s?) +(?:de +)?)?{_NUMBERED}"
)
# An ementa describes each act of its list before it goes on to the next.
_LATER = re.compile(rf"[,;] +(?:e +)?(?=(?:{NUMBER_SIGN} *)?{NUMBER},? +de +{DATE}){_NUMBERED}")
_LIST_REACH = 400
_PLACE = re.compile(
    rf"[ ,]*+(?:d[oe] +(?:estado +d[aoe] +(?P<state>{STATE_NAME}|{UF})|(?P<df>distrito +federal|df)\b"
    rf"|(?P<town>municipio +d[aoe] +)|(?P<here>estado|municipio)\b(?! +d[aoe]))|[/-] ?(?P<uf>{UF})"
    r"|\( ?(?P<unnamed>estadual|municipal) ?\))"
)
_STATE_ALONE = re.compile(rf"[ ,]*+d[aoe] +({STATE_NAME})")
_PROPER_NAME = re.compile(r"[A-ZÀ-Ú][\w']+(?: (?:d[aoe]s? )?[A-ZÀ-Ú][\w']+){0,4}")
_NAME_THEN_NUMBER = re.compile(rf"{PROPER_NAME}[”\"]?(?:,? |,? ?\(| [-–—] )(?:de )?(?=[nN\d])")
_LOCAL = re.compile(r"\b(?:municip|estad[ou]|distrit)")
_TRAILING_ISSUER = re.compile(r"(?:,? +d[ao] +| ?[/-] ?)([A-Z]{2,10}(?:[/-][A-Z]{2,10}){0,3})\b")
_NAMED_BEFORE = re.compile(
    rf"(?: +(?:{_QUALIFIER.pattern}))?(?: +d[ao])? +({ISSUER})(?=[ ,]+(?:{NUMBER_SIGN}|\d))"
)
_NAMED_AFTER = re.compile(rf",? +d[ao] +(?:plenario +d[ao] +)?({ISSUER})")
_OF_A_TOWN = re.compile(r",? +de +(?=[A-ZÀ-Ú])")
# Words that are also ordinary Portuguese or Latin, and abbreviations of something else.
_NEEDS_CAPITAL = frozenset(
    {"in", "instrucao", "res", "rn", "ren", "del", "ato", "provimento", "circular", "deliberacao"}
)


class _Whose(NamedTuple):
    """The jurisdiction or issuer that the words state, and where they end."""

    end: int
    prefix: str | None = None
    local: bool = False


def numbered_acts(text: str, flat: str) -> Iterator[ActMention]:
    position, limit = 0, last_digit(flat)
    while word := _KIND.search(flat, position, limit):
        position = word.end()
        kind = str(word.lastgroup)
        whose = _before_number(text, flat, position, kind)
        first = _FIRST.match(flat, whose.end)
        if first is None or not _is_act_number(text, word, first):
            first, whose = _after_name(text, flat, word, whose)
        if first is None:
            continue
        numbers = _list_from(flat, first, plural=word[0].split()[0].split("-")[0].endswith("s"))
        after = _after_number(text, flat, numbers[-1].end(), kind, whose)
        for number in numbers:
            start = word.start() if number is first else number.start("sign" if number["sign"] else "number")
            position = after.end if number is numbers[-1] else number.end()
            yield _mention(start, position, kind, number, after)


def _before_number(text: str, flat: str, position: int, kind: str) -> _Whose:
    if sphere := _SPHERE.match(flat, position):
        whose = _Whose(sphere.end(), "DF" if sphere["df"] else None, local=not sphere["federal"])
        return _place(text, flat, whose.end, whose)
    if not KINDS[kind].by_issuer:
        return _place(text, flat, position, _Whose(position))
    if named := _NAMED_BEFORE.match(flat, position):
        return _Whose(named.end(), issuer_code(named[1]))
    issuer: list[str] = []
    for _ in range(8):
        word = _ISSUER_WORD.match(flat, position)
        if word is None:
            break
        # "Instrução Normativa - IN nº 5" repeats its kind.
        repeats = not issuer and re.fullmatch(KINDS[kind].spelling, word[1])
        if word[1] not in CONNECTIVES and not _QUALIFIER.fullmatch(word[1]) and not repeats:
            if not text[word.start(1)].isupper():
                break
            issuer.append(word[1].upper())
        position = word.end()
    return _Whose(position, "-".join(issuer) or None)


def _after_name(
    text: str, flat: str, word: re.Match[str], whose: _Whose
) -> tuple[re.Match[str] | None, _Whose]:
    """The number of "Lei Orgânica das Feiras, 21.742/2031", which counts only with its year."""
    name = _NAME_THEN_NUMBER.match(text, word.start()) if word.lastgroup in ("LEI", "LC", "DEC") else None
    number = name and _FIRST.match(flat, name.end())
    if not name or not number or not (number["short"] or number["date"] or number["year"]):
        return None, whose
    if not (number["sign"] or len(number["number"]) >= 4):
        return None, whose
    return number, whose._replace(local=whose.local or bool(_LOCAL.search(flat, *name.span())))


def _is_act_number(text: str, word: re.Match[str], number: re.Match[str]) -> bool:
    dated = number["short"] or number["date"] or number["year"]
    if (
        "." in number.string[word.end() : number.start("number")][:2]
        and len(word[0]) > 4
        and not word[0].endswith("compl")
    ):
        return False  # The sentence ended: "... nos termos da lei. 2. O recurso ..."
    if word[0] in _NEEDS_CAPITAL:
        return bool(dated or number["sign"]) and (text[word.start()].isupper() or bool(number["short"]))
    if dated or number["sign"]:
        return True
    if "," in number.string[number.start() : number.start("number")]:
        return False
    return len(number["number"]) >= 4 or (word.lastgroup != "LEI" and text[word.start()].isupper())


def _list_from(flat: str, first: re.Match[str], plural: bool) -> list[re.Match[str]]:
    numbers = [first]
    while True:
        end = numbers[-1].end()
        following = _NEXT.match(flat, end)
        if following and not _continues_list(following, plural):
            following = None
        if following is None and plural:
            other_kind = _KIND.search(flat, end, end + _LIST_REACH)
            following = _LATER.search(flat, end, other_kind.start() if other_kind else end + _LIST_REACH)
        if following is None:
            return numbers
        numbers.append(following)


def _continues_list(number: re.Match[str], plural: bool) -> bool:
    dated = bool(number["short"] or number["date"] or number["year"])
    long = len(number["number"]) >= 4
    return (dated or long or bool(number["sign"])) if plural else dated and long


def _after_number(text: str, flat: str, position: int, kind: str, whose: _Whose) -> _Whose:
    if KINDS[kind].by_issuer and not whose.prefix:
        named = _NAMED_AFTER.match(flat, position)
        issuer = _TRAILING_ISSUER.match(text, position)
        if named and named.end() >= (issuer.end() if issuer else 0):
            return _Whose(named.end(), issuer_code(named[1]))
        if issuer and issuer[1].lower() not in BY_ABBREVIATION:
            return _Whose(issuer.end(), slug(issuer[1]).upper(), whose.local)
    return _place(text, flat, position, whose._replace(end=position))


def _place(text: str, flat: str, position: int, whose: _Whose) -> _Whose:
    place = _PLACE.match(flat, position)
    if place is None:
        state = _STATE_ALONE.match(flat, position) if whose.local else None
        # "Lei Municipal nº 1, de São Paulo" is the city's: only an "estadual" is settled by a state's name.
        if state and "estadua" in flat[max(0, position - 80) : position]:
            return _Whose(state.end(), state_code(state[1]), local=True)
        of = _OF_A_TOWN.match(text, position) if whose.local and not whose.prefix else None
        if (
            of
            and "municipa" in flat[max(0, position - 80) : position]
            and (town := _PROPER_NAME.match(text, of.end()))
        ):
            return _Whose(town.end(), slug(town[0]).upper(), True)
        return whose
    if place["town"]:
        town = _PROPER_NAME.match(text, place.end())
        return _Whose(town.end(), slug(town[0]).upper(), True) if town else whose._replace(local=True)
    if place["uf"] and not text[place.start("uf") : place.end()].isupper():
        return whose
    name = place["state"] or place["df"] or place["uf"]
    return _Whose(place.end(), state_code(name) if name else whose.prefix, local=True)


def _mention(start: int, end: int, kind: str, found: re.Match[str], whose: _Whose) -> ActMention:
    number, year = plain_number(found["number"]), _year(found)
    if found["reissue"] and kind != "MP":
        # Only a medida provisória is re-issued: elsewhere "8.666-93" gives the year.
        number, _, tail = number.partition("-")
        year = year or (full_year(tail) if len(tail) == 2 else None)
    identifier = None
    if whose.prefix or not whose.local:
        if year:
            identifier = act_id(kind, number, year, whose.prefix)
        elif not whose.prefix:
            identifier = BY_NUMBER.get(f"{kind}-{number}")
    name = act_name(identifier) if identifier else spell_out(kind, number, year, whose.prefix)
    date = iso_date(found["date"]) if found["date"] else None
    return ActMention(start, end, identifier, name, kind, number, year, whose.prefix, whose.local, date=date)


def _year(found: re.Match[str]) -> int | None:
    if found["date"]:
        return int(iso_date(found["date"])[:4])
    written = found["year"] or found["short"]
    return full_year(written) if written else None
