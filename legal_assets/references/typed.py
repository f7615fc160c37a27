"""References as people type them into a search box: any case, any order, no accents, words left out."""

import re
from dataclasses import replace

from legal_assets.portuguese.dates import YEAR, full_year
from legal_assets.portuguese.folding import flatten
from legal_assets.references.find import find_acts, find_references
from legal_assets.references.ids import BY_ABBREVIATION, BY_NAME, act_name, act_year, plain_number
from legal_assets.references.legislation import find_provisions
from legal_assets.references.model import ActMention, Reference
from legal_assets.references.provisions import placed_in
from legal_assets.references.urns import read_urn

_SHORT_NAMES = {**BY_ABBREVIATION, "constituicao": BY_NAME["constituicao",]}
_SHORT_NAME = re.compile(rf"\b(?:{'|'.join(_SHORT_NAMES)})\b")
# "14.133", "8666/93", "l14133", "lei 605": not the number of an article, which has its label before it.
_BARE_NUMBER = re.compile(
    r"(?P<label>\bart[a-z]*[ .]*+|[\d,] +[ae] +)?(?:\b(?P<law>l|lei)[ .]*+|(?<![\w./-]))"
    rf"(?P<number>\d\d?\.?\d{{3}}|\d{{1,3}}(?(law)|(?=/)))(?![\dº])(?:/(?P<year>{YEAR}|\d\d\b))?"
)
_NUMBER_FIRST = re.compile(r"[ ,]*+\d{1,4}[ºo°]?(?:$|[ ,.-])")
_SPACED_LETTER = re.compile(r"(\bart[a-z]*[ .]*+[\d.]+[ºo]?) (e)(?= +d[ao]\b| *$)", re.IGNORECASE)
# "art. 75 - II" and "art. 75, 2" both mean the inciso.
_DASH_BETWEEN = re.compile(r" [-–] (?![a-hj-uw-z]\b)", re.IGNORECASE)
_BARE_INCISO = re.compile(r"(\bart(?:igo)?[ .]*+\d[\d.]*+[ºo°]?),? (?=\d\d?(?: +d[ao]\b| *$))", re.IGNORECASE)
_SPACED_YEAR = re.compile(rf" +({YEAR})")
# "CC 186" is an article of the Código Civil; a conflito de competência has a longer number, or a UF.
_CIVIL_CODE_ARTICLE = re.compile(r"cc[ .]*[\d.]{1,5}", re.IGNORECASE)
_LONGEST_TYPED = 200


def read_typed(text: str) -> list[Reference]:
    """An act given by a bare number has no `kind`; a provision given with no act has no `act`."""
    if urn := read_urn(text):
        return [urn]
    if act_year(identifier := text.strip().upper()):
        return [
            Reference("act", 0, len(text), text, ActMention(0, len(text), identifier, act_name(identifier)))
        ]
    in_prose = find_references(text)
    if len(text) > _LONGEST_TYPED:
        return in_prose
    # Capitals are what tells "RE 1234" and "CC" from words, in prose.
    shouted = text.upper() if len(text.upper()) == len(text) else text
    if cases := _cases(in_prose) or _cases(find_references(shouted)):
        return [*(one for one in in_prose if not one.case), *cases]
    acts = find_acts(text) or find_acts(shouted) or _unmarked_act(text)
    if len(acts) > 1:
        return in_prose
    return _with_provisions(text, acts[0] if acts else None)


def _cases(references: list[Reference]) -> list[Reference]:
    return [one for one in references if one.case and not _CIVIL_CODE_ARTICLE.fullmatch(one.text)]


def _unmarked_act(text: str) -> list[ActMention]:
    flat = flatten(text)
    if name := _SHORT_NAME.search(flat):
        identifier = _SHORT_NAMES[name[0]][0]
        return [ActMention(*name.span(), identifier, act_name(identifier))]
    numbers = [found for found in _BARE_NUMBER.finditer(flat) if not found["label"]]
    if not numbers:
        return []
    found = numbers[-1]
    year = full_year(found["year"]) if found["year"] else None
    kind = "LEI" if found["law"] else None
    return [
        ActMention(
            *found.span(), None, text[found.start() : found.end()], kind, plain_number(found["number"]), year
        )
    ]


def _with_provisions(text: str, act: ActMention | None) -> list[Reference]:
    """With one act in so few words, every provision is that act's, wherever it stands."""
    rest = text
    if act:
        if act.number and not act.year and (year := _SPACED_YEAR.match(text, act.end)):
            act = replace(act, end=year.end(), year=full_year(year[1]))
        rest = text[: act.start] + " " * (act.end - act.start) + text[act.end :]
    rest = _SPACED_LETTER.sub(r"\1-\2", rest)
    rest = _BARE_INCISO.sub(r"\1, inciso ", _DASH_BETWEEN.sub(", ", rest))
    if act and "art" not in rest.lower() and _NUMBER_FIRST.match(rest):
        rest = f"art. {rest.lstrip(' ,')}"
    provisions = placed_in([one for one in find_provisions(rest) if act or "ART-" in one.span_id], act)
    if provisions:
        return [Reference("provision", 0, len(text), text, act, provisions)]
    return [Reference("act", act.start, act.end, text[act.start : act.end], act)] if act else []
