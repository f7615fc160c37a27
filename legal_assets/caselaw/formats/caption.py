"""What a decision's full text says of itself: the caption at its head and the date at its foot."""

import re
from dataclasses import dataclass

from legal_assets.portuguese.dates import date_in
from legal_assets.portuguese.folding import flatten
from legal_assets.references.courts import court_in

_HEAD = 2500
_CASE = re.compile(
    r"(?:^|\n|(?<=Justiça ))(?P<classe>[A-Z][A-Za-zÀ-ÿ /]{1,200}?)(?: \(\d+\))? N[º°o.]{1,2} ?"
    r"(?P<numero>\d[\d.-]{0,28}\d|\d)(?: ?[-/] ?(?P<uf>[A-Z]{2})\b)?(?:\s\((?P<registro>\d{4}/\d{7}-\d)\))?"
)
_PROCESS = re.compile(
    r"Processo(?: Digital)?(?: [Nn][º°o.]{1,2})?:?\s(?P<numero>\d{7}-\d\d\.\d{4}\.\d\.\d\d\.\d{4})"
)
_NEXT_LABEL = r"(?=\n| [A-Z.]{5,}(?: P/ ?ACÓRDÃO)? ?:|$)"
_RELATOR = re.compile(rf"\bRELATORA?(?:\(A\))? ?: ?([^\n:]{{5,90}}?){_NEXT_LABEL}")
_RELATOR_ACORDAO = re.compile(rf"\bR(?:EL)?\. ?P/ ?AC[ÓO]RD[ÃA]O ?: ?([^\n:]{{5,90}}?){_NEXT_LABEL}")
_TRIAL_JUDGE = re.compile(r"Ju[ií]za?(?:\(a\))? de Direito: ?([^\n]{5,90})")
_PANEL = re.compile(r"(?i)acordam os \w+ da (?:egr[ée]gia )?(\w+ (?:turma|seção)|corte especial)")
_FORM = re.compile(r"\b(?:S ?E ?N ?T ?E ?N ?Ç ?A|DECISÃO|ACÓRDÃO)\b(?=\n| [A-ZÀ-Ý\d][a-zà-ÿ. ]|$)")
_SIGNED = re.compile(r"(?:^|\n|\. )[A-ZÀ-Ý][\w ()/–-]{2,40}, (?:em )?(\d{1,2}º? de \w+ de \d{4})")
_OFFICE = r"(?i:(?:ju[ií]za?|desembargadora?|ministr[oa])\b[^,\n]{0,50}?)"
_NAME = r"(?P<name>[A-ZÀ-Ý][A-Za-zÀ-ÿ' ]{5,80}?)"
# Lei 11.419/2006. Clerks sign too, so the office must be a judge's.
_SIGNERS = (
    re.compile(rf"assinado (?:\w+ )?por {_NAME} ?, (?P<office>{_OFFICE}) ?(?:,|\bem\b|\n|$)"),
    re.compile(rf"assinado \w+ pel[oa](?:\(a\))? (?P<office>{_OFFICE}),? {_NAME} em\s"),
    re.compile(rf"\n{_NAME}\s(?P<office>{_OFFICE}Relatora?|Relatora?)\s*$"),
)
_SIGNED_ON = re.compile(r"(?:Data e Hora:|assinado \w+ (?:por|pel[oa])[^\n]{5,140}? em)\s(\d\d/\d\d/\d{4})")
_JUDGED_ON = re.compile(
    r"(?i)(?:^|\n)(?:data d[eo] julgamento|julgad[oa] em|sess[ãa]o de) ?:? ?([^\n]{8,25})"
)
_LETTERHEAD = re.compile(r"poder judiciario|(?:superior|supremo) tribunal|tribunal (?:de justica|regional)")
_PARTY_LABEL = re.compile(
    r"\b(?:recorrente|agravante|apelante|impetrante|embargante|requerente|relatora?)s? ?:"
)
_ADDRESSED_TO_A_COURT = re.compile(
    r"excelentissim|\bexm[oa]\b[^\n]{0,30}\bjui|\begregi[oa]\b|\bvem\b.{0,40}\bpresenca|razoes d[eo]"
)


@dataclass(frozen=True, slots=True)
class Caption:
    """As written. What the text does not state is empty."""

    tribunal: str
    classe: str
    numero: str
    uf: str
    registro: str
    orgao: str
    relator: str
    relator_acordao: str
    form: str
    date: str


def read_caption(text: str) -> Caption:
    head = text[:_HEAD]
    case = _CASE.search(head, 0, 600) or _PROCESS.search(head)
    named = case.groupdict("") if case else {}
    court = court_in(head[: case.start() if case else 0], spelled_out=True)
    panel = _PANEL.search(text)
    form = _FORM.search(head)
    # With no title, an "acordam" in a text that one judge signs is a quotation.
    by_panel = bool(panel) and not (_is_single(form) if form else _SIGNED_ON.search(text))
    return Caption(
        # Only the STJ has the registro. Its letterhead is often dropped as a running header.
        tribunal=court or ("STJ" if named.get("registro") else ""),
        classe=named.get("classe", "").removeprefix("Superior Tribunal de Justiça").strip(),
        numero=named.get("numero", ""),
        uf=named.get("uf", ""),
        registro=named.get("registro", ""),
        orgao=panel[1] if panel and not _is_single(form) else "",
        relator=_first(_RELATOR, head)
        or _first(_TRIAL_JUDGE, head)
        or _signer(text, alone=not by_panel and (_is_single(form) or not form)),
        relator_acordao=_first(_RELATOR_ACORDAO, head),
        form=form[0].replace(" ", "") if form else "",
        date=date_in(_first(_JUDGED_ON, head)) or _day_signed(text, by_panel=by_panel) or "",
    )


def _signer(text: str, *, alone: bool) -> str:
    """An acórdão may be signed by the panel's president, so there the signature must say "Relator"."""
    signatures = [found for pattern in _SIGNERS for found in pattern.finditer(text)]
    theirs = (one for one in signatures if alone or "relator" in one["office"].lower())
    return next((one["name"] for one in theirs), "")


def _day_signed(text: str, *, by_panel: bool) -> str | None:
    """A panel's text gives the day of the session first. A judge's own signature comes last."""
    places, signatures = _SIGNED.findall(text), _SIGNED_ON.findall(text)
    days = places + signatures
    return date_in(days[0 if by_panel else -1]) if days else None


def _is_single(form: re.Match[str] | None) -> bool:
    """A single judge's text may quote a panel's acórdão, and its date."""
    return form is not None and form[0] != "ACÓRDÃO"


def opens_as_a_decision(first_page: str) -> bool:
    """A court's letterhead or registro, a case number and labelled parties. A brief has an addressee."""
    text = "\n".join(" ".join(line.split()) for line in first_page.splitlines())
    case = _CASE.search(text, 0, 600) or _PROCESS.search(text, 0, _HEAD)
    if case is None:
        return False
    plain = flatten(text)
    before, after = plain[: case.start() + 40], plain[case.end() : case.end() + 900]
    from_a_court = bool(_LETTERHEAD.search(before)) or bool(case.groupdict().get("registro"))
    titled = bool(_FORM.search(text) or re.search(r"\b(?:EMENTA|RELATORA? ?:)", text))
    addressed = _ADDRESSED_TO_A_COURT.search(before) or "ministerio publico" in before
    return from_a_court and titled and bool(_PARTY_LABEL.search(after)) and not addressed


def _first(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found[1] if found else ""
