"""What a text settles for itself: its names for acts, and the year of a number that it repeats."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from legal_assets.portuguese.folding import flatten
from legal_assets.references.courts import COURT
from legal_assets.references.ids import BY_ABBREVIATION, KINDS
from legal_assets.references.model import ActMention
from legal_assets.references.named_acts import named_acts
from legal_assets.references.patterns import UFS

_HEADS = "Lei|Código|Estatuto|Marco|Regulamento|Regimento|Decreto|Resolução|Plano|Política|Pacote|Reforma"
# "Lei das Feiras Livres", "Marco Legal do Saneamento".
PROPER_NAME = (
    rf"(?:(?:Nov[ao] )?(?:{_HEADS}|{_HEADS.upper()}))"
    r"(?:\s(?:(?i:d[aoe]s?|e|sobre|contra|para|em|[aà]o?s?)\s){0,2}"
    r"(?!(?i:art(?:igo)?s?\b|art\d|lei\b|n[º°.o]|d[aoe]s?\b))[A-ZÀ-Ú][^\W\d]++(?:-[^\W\d]++)?){1,8}"
)
_INITIALS = r"[A-Z][A-Za-z]?[A-Z]{1,7}[a-z]?\b"
_CALLED = (
    r"(?:(?:[ao]|ou|aqui|ora|também|mais|popularmente) )?"
    r"(?P<called>(?:(?:doravante|adiante|a seguir|(?:denominad|chamad|designad|referid|apelidad|conhecid)[ao]"
    r"|simplesmente|apenas|como|de|por)\b[ ,]*+){0,5})(?:[ao] )?"
)
_NAME = (
    r"(?:[“\"'‘«](?P<quoted>[^\W\d][\w ./-]{1,60})[”\"'’»]"
    rf"|(?P<name>{PROPER_NAME})|(?P<initials>{_INITIALS}))"
)
_DEFINES = re.compile(rf"[”\"]?(?P<opens>\s?[(\[]|,\s|\s[-–—]\s){_CALLED}{_NAME}")
_DEFINES_AGAIN = re.compile(rf"(?P<opens>,\s|\s?[-–—/]\s?|\sou\s){_CALLED}{_NAME}")
_CLOSES = re.compile(r"\s?(?:[)\],;/]|\.(?!\s?\d)|[-–—]\s|$)")
_APPOSITION_CLOSES = re.compile(r", (?![aoe]s? |d[ao]s? |ou |bem |assim )[a-zà-ÿ]")
_PROPER_NAME = re.compile(PROPER_NAME)
_NAME_BEFORE = re.compile(
    rf"(?P<name>{PROPER_NAME})[”\"]?(?:\s?[(–—-]\s?(?P<initials>{_INITIALS})\)?)?"
    r"(?:(?P<bracket>\s?\()|\s[-–—]\s|,?\s\(?(?:instituíd|aprovad)[ao] pel[ao]\s|(?P<comma>,\s))$"
)
# These stand in brackets after an act without naming it.
_NO_NAME = re.compile(rf"{COURT}|{'|'.join(UFS).lower()}|nr|dou|dje?|[ivxl]+|{'|'.join(KINDS).lower()}")
_NUMBERED = re.compile(r" (?:[nN][º°.o]|\d)")
_GOES_ON = re.compile(r" (?:d[aoe]s? |[A-ZÀ-Ú]|municipal|estadual|local|complementar)")
_NAME_REACH = 140
_MOST_NAMES = 200


def with_years(mentions: list[ActMention]) -> list[ActMention]:
    """ "Lei 21.310" is the "Lei 21.310/2031" of the same text, unless the text has two with that number."""
    whole: dict[tuple[str | None, str | None], dict[str | None, ActMention]] = defaultdict(dict)
    for one in mentions:
        if one.number and one.year:
            whole[one.kind, one.number].setdefault(one.act_id, one)

    def completed(one: ActMention) -> ActMention:
        if one.act_id or one.year or not one.number:
            return one
        fitting = [
            other
            for other in whole[one.kind, one.number].values()
            if one.prefix in (None, other.prefix) and (other.local or not one.local)
        ]
        if len(fitting) != 1:
            return one
        [other] = fitting
        return replace(one, act_id=other.act_id, name=other.name, prefix=other.prefix, local=other.local)

    return [completed(one) for one in mentions] if whole else mentions


def with_defined_names(text: str, flat: str, mentions: list[ActMention]) -> list[ActMention]:
    """Each definition becomes part of its mention, and each other use of the name a mention of that act."""
    meanings: dict[str, list[ActMention]] = defaultdict(list)
    defining = []
    for before, one in zip([None, *mentions], mentions, strict=False):
        names, start, end = _definition(text, one, before)
        for name in names:
            if name in meanings or len(meanings) < _MOST_NAMES:
                meanings[name].append(one)
        if names:
            defining.append(replace(one, start=start, end=end))
    if not defining:
        return mentions
    numbered = [one for one in mentions if one.number]
    kept: list[ActMention] = []
    # Of two that begin together the longer wins, and then the text's own meaning.
    every = [*defining, *numbered, *_uses(text, flat, meanings), *mentions]
    for one in sorted(every, key=lambda one: (one.start, -one.end)):
        if not kept or one.start >= kept[-1].end:
            kept.append(one)
        elif one.number and one.end > kept[-1].end:
            kept[-1] = one
    return kept


def _definition(text: str, act: ActMention, before: ActMention | None) -> tuple[list[str], int, int]:
    """The names given round the mention, and its range with them."""
    names: list[str] = []
    start, end = act.start, act.end
    if not (act.act_id or act.number):
        return names, start, end
    if act.number and text[end - 1] == ")":
        # A name that was read with the number, as in "Estatuto do Feirante (Lei nº 1/2031)".
        inner = [
            one for one in _PROPER_NAME.finditer(text, start, end) if not _NUMBERED.match(text, one.end())
        ]
        names += [one[0] for one in inner if not _is_settled(one[0])]
    found = _DEFINES.match(text, end)
    bracketed = bool(found and found["opens"].strip() in "([")
    while found and _is_definition(text, found, bracketed, names[-1] if names else act.name):
        names.append(found["quoted"] or found["name"] or found["initials"])
        end = found.end() + (bracketed and text.startswith((")", "]"), found.end()))
        found = _DEFINES_AGAIN.match(text, found.end()) if bracketed and len(names) < 3 else None
    lead = text[max(0, start - _NAME_REACH) : start]
    might_be_named = act.number and lead.endswith(("(", "- ", "– ", "— ", "pela ", "pelo ", ", "))
    if might_be_named and (named := _NAME_BEFORE.search(lead)):
        opens = start - len(lead) + named.start()
        is_known = before and before.end > opens and (before.act_id or before.number)
        closed = text.startswith(")", end)
        # After a comma it may be the next item of a list, and in an open bracket only the first of several.
        is_listed = named["comma"] and not _APPOSITION_CLOSES.match(text, end)
        if not is_known and not is_listed and (closed or not named["bracket"]):
            names += filter(None, (named["name"], named["initials"]))
            start, end = opens, end + bool(named["bracket"])
    if not act.year and not act.act_id:
        return [], act.start, act.end
    return [" ".join(name.split()) for name in names], start, end


def _is_settled(name: str) -> bool:
    return any(one.act_id for one in named_acts(name, flatten(name), None))


def _is_definition(text: str, found: re.Match[str], bracketed: bool, known_as: str) -> bool:
    announced = found["called"] and found["called"].strip(" ,") not in ("de", "por", "como", "apenas")
    if not (announced or _CLOSES.match(text, found.end()) or text.startswith(" ou ", found.end())):
        return False
    name = found["quoted"] or found["name"] or found["initials"]
    if (found["initials"] and _NO_NAME.fullmatch(flatten(name))) or not name[0].isupper():
        return False
    if announced or (bracketed and found["quoted"]):
        return True
    if found["initials"]:
        # "Resolução nº 1/2010 (TR)" gives its subject. A name begins as an act's does.
        return bracketed and name[0] in f"CEMN{known_as[0]}" and name.lower() not in BY_ABBREVIATION
    # "a Lei nº 1, a Lei das Feiras e ..." is a list.
    return bracketed or (bool(found["name"]) and "," not in found["opens"])


def _uses(text: str, flat: str, meanings: dict[str, list[ActMention]]) -> Iterator[ActMention]:
    by_spelling = {flatten(name): acts for name, acts in meanings.items()}
    starts = {spelling: [one.start for one in acts] for spelling, acts in by_spelling.items()}
    spellings = "|".join(map(re.escape, sorted(by_spelling, key=len, reverse=True)))
    for use in re.finditer(rf"\b(?:{spellings})(?![\w/]| (?:n[º.]|de \d|\d))", flat):
        # One word, such as "Lei" or "LF", is the name only with its capital and after its definition.
        defined = bisect_right(starts[use[0]], use.start())
        if " " in use[0] or (defined and _stands_alone(text, use)):
            act = by_spelling[use[0]][max(0, defined - 1)]
            yield replace(act, start=use.start(), end=use.end(), year=None, date=None)


def _stands_alone(text: str, use: re.Match[str]) -> bool:
    written = text[use.start() : use.end()]
    return written[0].isupper() and (not written.istitle() or not _GOES_ON.match(text, use.end()))
