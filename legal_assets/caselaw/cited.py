"""The provisions and precedents that a decision relies on, each with the sentence that cites it."""

import re
from collections.abc import Iterator

from legal_assets.caselaw.identity import case_key, case_name, statement_key
from legal_assets.caselaw.layout import Layout
from legal_assets.caselaw.record import Cited
from legal_assets.core.ids import SpanId, split_chunk_id
from legal_assets.core.located import CharRange
from legal_assets.references import Reference, act_id, act_name, provision_label
from legal_assets.references.case_classes import class_codes
from legal_assets.references.courts import (
    CNJ_DIGITS,
    COURT_OF_CLASS,
    court_named,
    court_of_number,
)

_BLOCK = re.compile(r"LEG:(?:(?!LEG:).)*", re.DOTALL)
_FEDERAL_ACT = re.compile(r"LEG:FED ([A-Z]{3})\S*:(\d{1,9}|\*+) ANO:(\d{4})")
_KINDS = {
    "LEI": "LEI", "LCP": "LC", "DEL": "DL", "DEC": "DEC", "MPR": "MP", "EMC": "EC", "CFB": "CF", "CFD": "CF",
}  # fmt: skip
_ARTICLE = re.compile(r"ART:0*(\d{1,5})([A-Z])?\b")
_SUMULA = re.compile(r"SUM:0*(\d{1,4})\b")
_SUMULA_COURT = re.compile(r"SUM\((ST[FJ])\)")
_MOST_IN_A_RANGE = 5


def article_label(chunk_id: str) -> str:
    """ "Código de Defesa do Consumidor, art. 14"."""
    act, span_id = split_chunk_id(chunk_id)
    return ", ".join(part for part in (act_name(act), provision_label(span_id)) if part)


def read_cited(layout: Layout, references: list[Reference], tribunal: str) -> tuple[list[Cited], list[Cited]]:
    """Provisions, by article, and precedents. A provision only quoted from others is left out."""
    provisions: dict[tuple[str, CharRange], Cited] = {}
    precedents: dict[str, Cited] = {}
    for reference in references:
        sentence = layout.at(reference.start)
        if sentence.role in ("caption", "report") or sentence.section == "legislacao":
            continue
        proof = layout.quote(sentence)
        if precedent := precedent_of(reference, tribunal):
            precedents.setdefault(precedent[0], Cited(target=precedent[0], label=precedent[1], proof=proof))
        elif reference.act_id and sentence.role != "quoted":
            for span_id in reference.span_ids[:_MOST_IN_A_RANGE]:
                if (article := SpanId(span_id).article).startswith(("ART-", "ADCT#ART-")):
                    target = f"{reference.act_id}#{article}"
                    provisions[target, proof] = Cited(target=target, label=article_label(target), proof=proof)
    for cited in _listed(layout):
        if "#" in cited.target:
            provisions[cited.target, cited.proof] = cited
        else:
            precedents.setdefault(cited.target, cited)
    return list(provisions.values()), list(precedents.values())


def precedent_of(reference: Reference, citing_court: str) -> tuple[str, str] | None:
    """None unless the citation settles whose it is: every court has its Súmula 7."""
    case = reference.case
    if case is None or not case.numero.isdecimal():
        return None
    if reference.kind != "decision":
        classe = case.classe or ("Súmula" if reference.kind == "sumula" else "Tema")
        court = "STF" if "Vinculante" in classe else case.tribunal
        label = f"{classe} {case.numero}/{court}"
        return (statement_key(court, classe, case.numero, case.orgao), label) if court else None
    base = "".join(class_codes(case.classe or "")[-1:])
    # A superior court cites its own decisions without naming itself.
    own = citing_court if court_named(citing_court).has_ministers and base else None
    # The states' courts hear ADIs too, and are then named.
    usual = "STF" if base == "ADI" and len(case.numero) < CNJ_DIGITS else None
    court = COURT_OF_CLASS.get(base) or usual or case.tribunal or court_of_number(case.numero) or own
    if not court:
        return None
    return case_key(
        court, case.classe, case.numero
    ), f"{court}, {case_name(case.classe, case.numero, case.uf)}"


def _listed(layout: Layout) -> Iterator[Cited]:
    """The STJ's own coded list, `referenciasLegislativas`."""
    for block in _BLOCK.finditer(layout.text, *layout.sections.get("legislacao", (0, 0))):
        proof = layout.at(block.start()).span
        if court := _SUMULA_COURT.search(block[0]):
            for number in _SUMULA.findall(block[0]):
                yield Cited(
                    target=case_key(court[1], "Súmula", number),
                    label=f"Súmula {number}/{court[1]}",
                    proof=proof,
                )
        elif (act := _FEDERAL_ACT.match(block[0])) and act[1] in _KINDS:
            if act[2].startswith("*") != (_KINDS[act[1]] == "CF"):
                continue
            part = "ADCT#" if "ADCT" in block[0] else ""
            for number, letter in _ARTICLE.findall(block[0]):
                target = f"{act_id(_KINDS[act[1]], act[2], act[3])}#{part}ART-{number}" + (
                    f"-{letter}" if letter else ""
                )
                yield Cited(target=target, label=article_label(target), proof=proof)
