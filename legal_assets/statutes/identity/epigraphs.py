"""The epigraph, "LEI Nº 14.133, DE 1º DE ABRIL DE 2021": the line in which an act names itself."""

import re
from dataclasses import dataclass, replace

from legal_assets.portuguese.dates import DATE, YEAR, calendar_date, full_year, in_figures
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.numbers import LOOKALIKES
from legal_assets.references import find_acts
from legal_assets.references.ids import KINDS, plain_number

# Acts that one authority makes for its own staff, and that are seldom cited by number.
_OTHER_KINDS = r"ordem de servico|despachos?|edital|aviso|extratos?|decretos?|portarias?|atos?|retificacao"
_KIND = "|".join(f"(?P<{code}>{kind.spelling})" for code, kind in KINDS.items())
_EPIGRAPH = re.compile(
    rf"[#*\s]{{0,4}}(?:{_KIND})(?P<issuer>(?:[ /-]{{1,3}}[a-z]{{2,20}}){{0,6}}?)[ .]{{0,3}}"
    r"(?P<sign>n(?:umero)?[ .ºo/'\"²?9-]{0,4}?[ .ºo/-]{0,4})?"
    r"(?P<number>(?<!\d)\d{1,3}(?: ?\. ?\d ?\d ?\d| \d{3}(?= ?,)){1,2}(?!\d)|\d{1,7})"
    r"(?P<reissue>-(?:\d\d?|[a-z])\b)?"
    rf"(?: ?/ ?(?P<short>{YEAR}|\d\d\b))?"
)
_WHEN = re.compile(rf"(?P<date>{DATE})|{YEAR}")
_CONSTITUTION = re.compile(
    r"constituicao (?:da republica federativa do brasil|federal)(?:,? (?:de )?(?P<year>\d{4}))?\W{0,2}$"
)
_STANDARD = re.compile(
    r"[#*\s]{0,4}(?:norma regulamentadora(?: -)?(?: nr)?|nr)"
    r"[ -]{0,3}(?:n[ºo.]+ ?)?(?P<number>\d\d?)(?: ?[-:( ] ?[a-z]|$)"
)
# A kind that the table lacks is still an act's, if all the rest is in its place.
_UNLISTED = re.compile(
    r"(?!contrato|termo|parecer|nota|oficio|processo|edital|extrato|aviso|despacho|ata |acordao|mensagem"
    r"|anexo|memorando|convenio|exposicao|retifica|diario|pregao)"
    rf"[a-z][a-z /-]{{4,60}}? n[ .ºo]{{1,3}}(?P<number>\d[\d.]{{0,6}})"
    rf"(?:/(?:{YEAR})|,? de (?P<date>{DATE}))\.?$"
)
# The number after its sign, or a year. "1o" is an ordinal, and "12B" a later act.
_SPOILT_NUMBER = re.compile(
    r"(?:(?<=[Nn.][º°.])|(?<=[Nn.][º°.] )|(?<=[ /])(?=[12][\dOolI]{3}\b))"
    r"(?=[\d.]*[OlI]|[\d.]*[oSB]\.?\d)(?=[OlI.]*\d)[\dOolISB.]{2,9}(?!\w)"
)
# Most paragraphs are turned away here.
_MAY_NAME = re.compile(r"[^\d,;]{0,150}(?:,[^\d,;]{0,8})?\d|(?i:constitui)")
_NOT_A_TITLE = re.compile(r"\.{4}|(?:\. ){4}")
_ANY_HEADING = re.compile(rf"(?:{_OTHER_KINDS})\b(?: d[eoa] | n[ºo.]|$)")
_DATE_REACH = 60


@dataclass(frozen=True, slots=True)
class Epigraph:
    kind: str
    number: str
    year: int | None
    date: str | None = None
    issuer: str | None = None
    # In capitals and with nothing after the date, as no sentence that cites an act would be.
    formal: bool = False
    # Its number has a letter for a digit: "1.5O7".
    mended: bool = False

    def names_same_act(self, other: "Epigraph") -> bool:
        years = {self.year, other.year} - {None}
        return (self.kind, self.number) == (other.kind, other.number) and len(years) < 2


def read_epigraph(text: str) -> Epigraph | None:
    """One of a kind that is not known has an empty `kind`."""
    head = text[:240]
    if not head.lstrip("#* ")[:1].isalpha() or not _MAY_NAME.match(head) or _NOT_A_TITLE.search(head):
        return None
    if _SPOILT_NUMBER.search(head, 0, 90):
        mended = _read(_SPOILT_NUMBER.sub(lambda spoilt: spoilt[0].translate(LOOKALIKES), head))
        return mended and replace(mended, mended=True)
    return _read(head)


def _read_other(head: str, flat: str) -> Epigraph | None:
    if standard := _STANDARD.match(flat):
        return Epigraph("NR", plain_number(standard["number"]), None, formal=not head.endswith("."))
    unlisted = _UNLISTED.match(flat) if head[:5].isupper() else None
    if not unlisted:
        return None
    date = unlisted["date"] and calendar_date(unlisted["date"])
    return Epigraph("", plain_number(unlisted["number"]), last_year(head), date)


def _read(head: str) -> Epigraph | None:
    flat = flatten(head)
    if constitution := _CONSTITUTION.match(flat):
        year = int(constitution["year"] or 1988)
        return Epigraph("CF", "", year, "1988-10-05" if year == 1988 else None, formal=head.isupper())
    match = _EPIGRAPH.match(flat)
    if not match or (match["issuer"] and not match["sign"]):
        return _read_other(head, flat)
    when = _WHEN.search(flat, match.end(), match.end() + _DATE_REACH)
    rest = head[when.end() if when else match.end() :].strip(" .*()")
    capitals = head[: match.start("issuer")].isupper()
    if rest and not capitals:
        return None
    kind = next(code for code in KINDS if match[code])
    date = calendar_date(when["date"]) if when and when["date"] else None
    written_year = date[:4] if date else match["short"] or (when and when[0][-5:].strip("/-. "))
    cited = find_acts(head) if match["issuer"] or KINDS[kind].by_issuer else []
    return Epigraph(
        kind=kind,
        number=plain_number(match["number"] + (match["reissue"] or "")),
        year=full_year(match["short"] or written_year) if written_year else None,
        date=date,
        issuer=cited[0].prefix if cited else None,
        formal=capitals and not rest,
    )


def heads_other_matter(text: str) -> bool:
    """In a gazette: the heading of an unnumbered act or a notice, which ends the act before it."""
    return text[:5].isupper() and bool(_ANY_HEADING.match(flatten(text[:40])))


def last_year(text: str) -> int | None:
    """It holds even where OCR has spoilt the day."""
    years = re.findall(rf"\b{YEAR}", in_figures(flatten(text)))
    return full_year(years[-1]) if years else None


def last_date(text: str) -> str | None:
    dates = [match["date"] for match in _WHEN.finditer(in_figures(flatten(text))) if match["date"]]
    return calendar_date(dates[-1]) if dates else None
