"""What a decision's full text says of itself: the caption at its head and the date at its foot."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from legal_assets.portuguese.dates import date_in
from legal_assets.portuguese.folding import flatten, flatten_lines
from legal_assets.references.case_classes import CLASS, class_codes
from legal_assets.references.courts import CNJ_NUMBER, court_in
from legal_assets.references.patterns import NUMBER_SIGN, STATE_NAME, UF, state_code

_HEAD = 2500
_CELL_BORDER = re.compile(r"(?: ?:)? \| (?:: \| )?")
_CASE = re.compile(
    r"(?:^|\n|(?<=Justiça ))(?P<classe>[A-Z][A-Za-zÀ-ÿ /]{1,200}?)(?: \(\d+\))? N[º°o.]{1,2} ?"
    r"(?P<numero>\d[\d.-]{0,28}\d|\d)(?: ?[-/] ?(?P<uf>[A-Z]{2})\b)?(?:\s\((?P<registro>\d{4}/\d{7}-\d)\))?"
)
# For flattened text: with no "nº", as the STF prints it, or inside the acórdão's first sentence.
_BY_CLASS = re.compile(
    rf"(?:^|autos de |classe: ?|processo {NUMBER_SIGN} )(?P<classe>(?!acordao|decis|proc|autos){CLASS}"
    rf"(?:(?:[ .-]|n[oa]s? |em )+{CLASS}){{0,6}}"
    rf"(?: civel| criminal| trabalhista)?)(?: \(\d+\))?[ :-]+(?:{NUMBER_SIGN} ?)?"
    rf"(?P<numero>{CNJ_NUMBER}|\d[\d.-]{{1,28}}\d)(?:[ /-]+(?P<uf>{STATE_NAME}|{UF}))?",
    re.MULTILINE,
)
_PROCESS = re.compile(
    rf"\b(?:processo|autos|proc\.|cnj|numero(?: unico)?|numeracao unica)(?: digital)?(?: {NUMBER_SIGN})?:?\s"
    rf"(?:(?P<classe>[a-z][a-z/ -]{{0,40}}?)[ -]+)?(?P<numero>{CNJ_NUMBER})"
)
_NEXT_LABEL = r"(?=\n| [A-Z.]{5,}(?: P/ ?ACÓRDÃO|\([A/S]+\))? ?:|$)"
_RELATOR = re.compile(
    rf"(?:\bRELATORA?|(?:^|\n)(?:\d\. )?Relatora?)(?: ?\([Aa]\))?(?: ?: ?| (?=Des|Min|Ju))"
    rf"([^\n:]{{5,90}}?){_NEXT_LABEL}"
)
_RELATOR_ACORDAO = re.compile(rf"\bR(?:EL)?\. ?P/ ?AC[ÓO]RD[ÃA]O ?: ?([^\n:]{{5,90}}?){_NEXT_LABEL}")
_CAPTION_GOES_ON = re.compile(r"(?i)[^\n]{0,40}\nrelatora?(?:\(a\))? ?[:|]")
_TRIAL_JUDGE = re.compile(r"Ju[ií]za?(?:\(a\))? de Direito: ?([^\n]{5,90})")
_PANEL = re.compile(r"(?i)acordam os \w+ da (?:egr[ée]gia )?(\w+ (?:turma|seção)|corte especial)")
_NAMED_PANEL = re.compile(
    r"(?i)(?:^|\n)(?:\d\d/\d\d/\d{4} |[óo]rg[ãa]o(?: julgador)? ?:? |\()"
    r"(\w+ (?:turma|seção|câmara)[\w ]{0,30}|plenário)\)?\n"
)
_FORM = re.compile(
    r"\b(?:S ?E ?N ?T ?E ?N ?Ç ?A|D ?E ?C ?I ?S ?Ã ?O(?: MONOCRÁTICA)?|A ?C ?Ó ?R ?D ?Ã ?O)\b"
    r"(?=:?\n|:? [A-ZÀ-Ý\d][a-zà-ÿ. ]|$)|(?<=\n)(?:Sentença|Decisão|Acórdão)(?=\n)|A C Ó R D Ã O"
)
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
    r"(?i)(?:^|\n)(?:(?:data d[aeo] (?:sess[ãa]o d[eo] )?(?:julgamento|sess[ãa]o|decis[ãa]o)|julgad[oa] em"
    r"|sess[ãa]o de|julgamento(?=:)) ?:? ?|(?=\d\d/\d\d/\d{4} (?:\w+ turma|plen[áa]rio)\b))([^\n]{8,25})"
)
_LETTERHEAD = re.compile(
    r"poder judiciario|(?:superior|supremo) tribunal|tribunal (?:de justica|regional|superior|de contas)"
    r"|justica (?:federal|do trabalho|eleitoral|militar)|turma (?:recursal|nacional)"
)
_PARTY_LABEL = re.compile(
    r"\b(?:recorrente|agravante|apelante|impetrante|embargante|requerente|reclamante|exequente|paciente|autora?"
    r"|relatora?|(?:rec|ag|imp|emb|req|ap|recl|pac)te)s?\.?"
    r"(?: ?:| ?\((?:a|e?s|a/s)\))"
    r"|\bvistos,? (?:e )?relatados"
)
_ADDRESSED_TO_A_COURT = re.compile(
    r"excelentissim|\bexm[oa]\b[^\n]{0,30}\b(?:jui|des|min)|\begregi[oa]\b|\bvem\b.{0,40}\bpresenca"
    r"|razoes d[eo]"
    r"|ministerio publico|^(?:ao?|douto) (?:mm\.? )?(?:juizo|tribunal|superior|supremo|turma|colend)"
    r"|^(?:parecer|memoria(?:l|is)|minuta|peticao|nota tecnica|modelo|informativo|noticias?"
    r"|certidao|mandado de cit)\b",
    re.MULTILINE,
)
_ACT = re.compile(
    rf"(?:lei|decreto|resolucao|portaria|provimento|instrucao normativa)\b[^\n\d]{{0,30}}{NUMBER_SIGN} ?\d"
)
_TITLED = re.compile(r"\b(?:E ?M ?E ?N ?T ?A|RELATORA? ?:)|\n(?:Ementa\b|ACÓRDÃO N)")
# The TCU's acórdão is a numbered form, which ends with the day.
_SESSION = re.compile(r"\n\d\d?\. Data da Sessão: ?([\d/]{8,10})")
# A caption has names and labels. A sentence this long, above the number, is someone's prose about the case.
_PROSE = re.compile(r"[^\n]{160}")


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


class _Case(NamedTuple):
    start: int = 0
    end: int = 0
    classe: str = ""
    numero: str = ""
    uf: str = ""
    registro: str = ""


def _case_in(head: str) -> _Case:
    """A "Voto nº 123" or an "Acórdão nº 456" may stand above the case's own number."""
    numbered, flat = _CASE.search(head, 0, 600), flatten_lines(head)
    is_sure = numbered and (
        numbered["registro"] or set(class_codes(numbered["classe"])) - {"Acórdão", "Decisão"}
    )
    others = filter(None, (_BY_CLASS.search(flat, 0, 600), _PROCESS.search(flat)))
    found = numbered if is_sure else min(others, key=lambda one: one.start(), default=numbered)
    if found is None:
        return _Case()
    parts = {name: head[slice(*found.span(name))] for name in found.groupdict()}
    uf = state_code(flatten(parts.get("uf", "")))
    return _Case(
        *found.span(),
        re.sub(r"\.(?= |$)", "", parts["classe"]),
        parts["numero"],
        uf,
        parts.get("registro", ""),
    )


def read_caption(text: str) -> Caption:
    head = _CELL_BORDER.sub(": ", text[:_HEAD])
    case = _case_in(head)
    in_number = court_in(case.classe) if "-" in case.classe else None
    court = in_number or court_in(head[: case.start], spelled_out=True)
    panel = _PANEL.search(text)
    title = _FORM.search(head)
    form = title[0].replace(" ", "").upper() if title else ""
    # With no title, an "acordam" in a text that one judge signs is a quotation.
    by_panel = form == "ACÓRDÃO" or (bool(panel) and not (form or _SIGNED_ON.search(text)))
    return Caption(
        # Only the STJ has the registro. Its letterhead is often dropped as a running header.
        tribunal=court or ("STJ" if case.registro else ""),
        classe=case.classe.removeprefix("Superior Tribunal de Justiça").removeprefix(f"{court}-").strip(),
        numero=case.numero,
        uf=case.uf,
        registro=case.registro,
        orgao="" if _is_single(form) else _first(_NAMED_PANEL, head[:600]) or _first(_PANEL, text),
        relator=_first(_RELATOR, head)
        or _first(_TRIAL_JUDGE, head)
        or _signer(text, alone=not by_panel and (_is_single(form) or not form)),
        relator_acordao=_first(_RELATOR_ACORDAO, head),
        form=form,
        date=date_in(_first(_JUDGED_ON, head) or _first(_SESSION, text))
        or _day_signed(text, by_panel=by_panel)
        or "",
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


def _is_single(form: str) -> bool:
    """A single judge's text may quote a panel's acórdão, and its date."""
    return form not in ("", "ACÓRDÃO")


def opens_as_a_decision(first_page: str) -> bool:
    """A court's letterhead or registro, a case number and labelled parties. A brief has an addressee."""
    text = "\n".join(" ".join(line.split()) for line in first_page.splitlines() if line.strip())[: 2 * _HEAD]
    text = _CELL_BORDER.sub(": ", text)
    case = _case_in(text[:_HEAD])
    above = text[: text.rfind("\n", 0, case.start + 1) + 1]
    if not case.numero or _PROSE.search(above) or above.endswith(":\n"):
        return False
    plain = flatten_lines(text)
    before, around = plain[: case.start + 40], plain[max(case.start - 200, 0) : case.end + 900]
    # A site may show the court's name only in its logo. Its caption then opens the page.
    is_captioned = case.start < 100 and bool(_RELATOR.search(text, 0, case.end + 900))
    from_a_court = bool(_LETTERHEAD.search(before) or case.registro) or is_captioned
    titled = bool(_FORM.search(text) or _TITLED.search(text))
    # An electoral court's resolution has a case number and a relator too.
    is_other = _ADDRESSED_TO_A_COURT.search(before) or any(map(_ACT.match, before.splitlines()))
    has_parties = _PARTY_LABEL.search(around) or "vistos, relatados" in plain
    return from_a_court and titled and bool(has_parties) and not is_other


def count_cases(text: str) -> int:
    """How many cases have a caption in it, as on a page of search results."""
    captions = (one for one in _CASE.finditer(text) if _CAPTION_GOES_ON.match(text, one.end()))
    return len({found["numero"] for found in captions})


def _first(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found[1] if found else ""
