"""LexML URNs of provisions, read and written: `urn:lex:br:federal:lei:2021-04-01;14133!art75_cpt_inc2`."""

import re

from legal_assets.core.ids import SpanId, number_of
from legal_assets.portuguese.numbers import to_roman
from legal_assets.references.ids import KINDS, act_id, act_name
from legal_assets.references.model import ActMention, Provision, Reference

_URN = re.compile(
    r"urn:lex:br:(?P<type>federal:[a-z.]+):(?P<year>\d{4})(?:-\d\d-\d\d)?;(?P<number>\d{1,9}(?:-\w\w?)?)"
    r"(?:@[^!]*)?(?:!(?P<fragment>[a-z0-9_-]+))?"
)
_PART = re.compile(r"(art|par|inc|ali|ite)(\d{1,4})(u?)((?:-\d\d?)*)")
_LEVELS = {"ART": "art", "PAR": "par", "INC": "inc", "ALI": "ali", "ITE": "ite", "CIT": "alt"}
_KIND_OF_TYPE = {kind.urn: code for code, kind in KINDS.items() if kind.urn} | {"federal:constituicao": "CF"}


def read_urn(text: str) -> Reference | None:
    urn = _URN.fullmatch(text.strip().lower())
    if urn is None or urn["type"] not in _KIND_OF_TYPE:
        return None
    identifier = act_id(_KIND_OF_TYPE[urn["type"]], urn["number"], urn["year"])
    act = ActMention(0, len(text), identifier, act_name(identifier))
    span_id = "#".join(_span_part(*part) for part in _PART.findall(urn["fragment"] or ""))
    provisions = (Provision(span_id, 0, len(text)),) if span_id else ()
    return Reference("provision" if provisions else "act", 0, len(text), text, act, provisions)


def _span_part(level: str, number: str, sole: str, insertions: str) -> str:
    """LexML counts what the law letters: art. 337-E is `art337-5`, and alínea b is `ali2`."""
    value = number
    if sole:
        value = "UNICO"
    elif level == "inc":
        value = to_roman(int(number))
    elif level == "ali":
        value = _letter(number).lower()
    return "-".join([level.upper(), value, *map(_letter, insertions.split("-")[1:])])


def _letter(number: str) -> str:
    return chr(ord("A") + int(number) - 1)


def provision_urn(act_urn: str, span_id: SpanId) -> str:
    """With LexML's fragment, as in `!art75_cpt_inc2`, where the span is a provision; else the act's alone."""
    pieces: list[str] = []
    for level, value, letters in (SpanId(key).leaf for key in span_id.keys):
        if level == "ITE" and "." in value:
            return act_urn
        if level not in _LEVELS or "~" in span_id or any(len(one) > 1 for one in letters.split("-")):
            return act_urn
        if level not in ("ART", "PAR") and pieces and pieces[-1].startswith("art"):
            pieces.append("cpt")
        number = "1u" if value == "UNICO" else number_of(level, value)
        suffix = "".join(f"-{ord(letter) - ord('A') + 1}" for letter in letters.replace("-", ""))
        pieces.append(f"{_LEVELS[level]}{number}{suffix}")
    return f"{act_urn}!{'_'.join(pieces)}"
