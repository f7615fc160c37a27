"""What a citation states after the number: "relatora Ministra X, Terceira Turma, julgado em 1/2/2020"."""

import re
from dataclasses import replace
from typing import Any

from legal_assets.portuguese.dates import DATE, iso_date
from legal_assets.portuguese.numbers import ORDINALS
from legal_assets.references.courts import COURT, court_code
from legal_assets.references.model import Reference

_PANEL = (
    rf"(?:(?P<rank>{'|'.join(ORDINALS)}|\d\d?) ?\.?[ªaº]?\.? *(?P<body>turma|secao|camara|t\b\.?)"
    r"(?: +(?:de +direito +(?:privado|publico|criminal)|civel|criminal|recursal))?"
    r"|(?P<whole>corte +especial|orgao +especial|tribunal +pleno|plenario|pleno))"
)
_PANEL_ALONE = re.compile(rf"\b{_PANEL}")
# "STJ. 3ª Turma. REsp ..."
_HEADING = re.compile(rf"\b(?P<court>{COURT})[ .,-]{{1,4}}{_PANEL}[ .,-]{{1,4}}$")
_WHOLE_COURT = {"corte": "Corte Especial", "orgao": "Órgão Especial"}
_TITLE = (
    r"(?:(?:ministr[ao]|min|des(?:embargadora?|a)?|juiza?|federal|convocad[ao]|sra?|exm[ao]"
    r"|eminente|originari[ao])(?![a-z])[ .ªº]*+(?:\( ?a ?\)[ .]*+)?)"
)
_RELATOR = (
    r"(?:(?:d[ae]|sob +a) +)?(?:relatoria +d[ao]|relatad[ao] +pel[ao]|relatora?|rela?|red)(?![a-z])[ .ªº]*+"
    r"(?:\( ?a ?\))?[ .:]*+"
    rf"(?P<writer>(?:p(?:/|ara) *(?:o +)?)?acordao[ :]*+)?(?:[ao] +)?{_TITLE}{{0,4}}"
)
# The details follow one another with only marks between them: anything else is the writer's prose again.
_DETAIL = re.compile(
    r"[ ,;.(-]*+(?:(?:d[ao]|pel[ao]) +)?"
    r"(?:(?<=\()(?:des|juiz)[^()]{0,60}\)|"
    rf"(?P<relator>{_RELATOR}|{_TITLE}{{1,4}})|(?:[ts]\d +- +|orgao +julgador[ :]+)?{_PANEL}"
    rf"|(?:julgad[ao]s?|julgamento|julg|j|data +d[eo] +julgamento)\b[ .:]*+(?:em[ :]++)?(?P<judged>{DATE})"
    r"|(?:dje?n?|dju|dejt|public(?:ad[ao])?|data +d[ae] +publicacao)\b"
    rf"(?:[ .:]|-\d+|de\b|em\b|no\b|dje?\b|divulg)*+(?P<published>{DATE})"
    rf"|(?P<court>{COURT})|(?:por +)?(?:unanim(?:e|idade)|maioria)\b)"
)
_NAME = re.compile(r"[A-ZÀ-Ú][\w'’]++(?:\s{1,2}(?:(?:d[aeo]s?|e)\s)?[A-ZÀ-Ú](?:[\w'’]++|\.)){0,6}")
_REACH = 400


def panel_name(flat: str) -> str | None:
    """One spelling for a panel: "3ª Turma" for "Terceira Turma", "T3 - TERCEIRA TURMA" and "3a turma"."""
    found = _PANEL_ALONE.search(flat)
    return _panel(found) if found else None


def _panel(found: re.Match[str]) -> str:
    if found["whole"]:
        return _WHOLE_COURT.get(found["whole"][:5], "Pleno")
    body = {"s": "Seção", "c": "Câmara", "t": "Turma"}[found["body"][0]]
    return f"{ORDINALS.get(found['rank'], found['rank'])}ª {body}"


def with_details(reference: Reference, text: str, flat: str, limit: int) -> Reference:
    """The reference with what is stated of it before `limit`. Its offsets stay those of class and number."""
    assert reference.case is not None
    heading = _HEADING.search(flat, max(0, reference.start - 40), reference.start)
    stated: dict[str, Any] = (
        {"tribunal": court_code(heading["court"]), "orgao": _panel(heading)} if heading else {}
    )
    position, limit = reference.end, min(limit, reference.end + _REACH)
    while detail := _DETAIL.match(flat, position, limit):
        position = detail.end()
        if detail["relator"]:
            name = _NAME.match(text, position, limit)
            if name is None:
                break
            panel = _PANEL_ALONE.search(flat, position, name.end())
            position = panel.start() if panel else name.end()
            if not detail["writer"]:
                stated.setdefault("relator", " ".join(text[name.start() : position].split()))
        else:
            stated = _stated(detail) | stated
    if reference.case.tribunal:
        stated.pop("tribunal", None)
    return replace(reference, case=replace(reference.case, **stated)) if stated else reference


def _stated(detail: re.Match[str]) -> dict[str, str]:
    if detail["rank"] or detail["whole"]:
        return {"orgao": _panel(detail)}
    if detail["court"]:
        return {"tribunal": court_code(detail["court"])}
    dates = {"date": detail["judged"], "published": detail["published"]}
    return {name: iso_date(written) for name, written in dates.items() if written}
