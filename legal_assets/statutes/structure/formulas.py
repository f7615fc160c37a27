"""The set phrases that mark the parts of an act: preamble, closing, annex, promulgation and erratum."""

import re

from legal_assets.portuguese.dates import DATE, in_figures
from legal_assets.portuguese.folding import flatten
from legal_assets.statutes.structure.paragraph import Paragraph

_AUTHORITY = (
    r"(?:vice.?)?president|governador|prefeit|ministr|secretari|diretor|superintendent|mesas? d|congresso|"
    r"camara|assembleia|conselho|plenario|senado|procurador|corregedor|tribunal|chefe|reitor|comissao|"
    r"subsecretari|defensor|coordenador|interventor|comandante|advogad|gerente|controlador|povo d"
)
_VERBS = r"\bdecret[ao]u?\b|resolve|promulg|sancion|atribuic|faco saber|faz saber|aprovou"
_PREAMBLE = re.compile(
    rf"[oa] p r e s i d|[oa]s? ?(?:{_AUTHORITY})(?=.{{0,60}}$|.{{0,600}}?(?:{_VERBS}))"
    r"|(?:faco|fazemos) saber|.{0,150}?\bprefeit[oa]\b.{0,200}?\b(?:sanciono|promulgo|faz saber)"
    r"|faz saber|nos, (?:os )?representantes"
    r"|p ?r ?e ?a ?m ?b ?u ?l ?o$|.{0,200}?\b(?:no uso d[aeo]s? (?:suas? )?(?:atribui|compet)|faco saber)"
)
_ENACTS = re.compile(r"(?:d ?e ?c ?r ?e ?t ?a|r ?e ?s ?o ?l ?v ?e ?m?|recomenda|determina|delibera) ?:$")
_PLACE_AND_DATE = re.compile(
    rf"[a-z][^;:]{{2,110}}?[,.-] ?(?:em |aos? )?(?P<date>{DATE})"
    r"(?:\W{0,3}$|\W{1,4}\d{1,3} ?\.?[ºo]? )"
)
_ERAS = re.compile(r"\d ?\.?[ºo]?\W{0,2}d[ae] (?:independencia|republica)")
_ANNEX = re.compile(
    r"(?:A ?N ?E ?X ?O|Anexo)(?: ?(?:N[º°] ?)?(?P<number>[IVXLC]{1,8}|\d{1,3}|[A-Z]|[ÚU](?i:nico))"
    r"(?:-(?P<suffix>[A-Z]))?(?![\wÀ-ú]))?(?:$| ?[-–—:(]|\.$| [A-ZÀ-ÚÀ]+\b)"
)
_PROMULGATION = re.compile(
    r"\bpromulg[oa]\b.{0,200}?"
    r"(?:partes? (?:vetad|mantid)|(?:seguintes?|abaixo) (?:parte|dispositivo|artigo|§))"
)
_ERRATUM = re.compile(
    r"\W{0,3}(?:r ?e ?t ?i ?f ?i ?c ?a ?c ?(?:a ?o|oes)|errata)\W{0,5}$|(?:na pag.{0,200})?onde se le\b"
)
_FINAL = re.compile(
    r"\b(?:est[ae]|presente) [a-z -]{3,30}? (?:entra(?:ra)?|passa a) (?:em )?vig"
    r"|^\W*(?:revogam-se|revoga-se|(?:ficam?|sao) revogad)"
)
_DRAFT_WORD = r"(?:minuta|anteprojeto|rascunho|esboco|versao preliminar)\b"
_DRAFT = re.compile(
    rf"\W{{0,4}}(?:(?:anexo\b.{{0,12}}?)?{_DRAFT_WORD}|(?:proposta|modelo|sugestao) de )"
    rf"|.*[(\[-] ?{_DRAFT_WORD}\W*$"
)
_PRIVATE_PAPER = re.compile(
    r"\W{0,4}(?:(?:parecer|nota tecnica|contrato|estatuto social)"
    r"(?:\W*$| (?:n[ºo.]|de |juridico|tecnico|social|particular|administrativo))"
    r"|instrumento particular|(?:\w+ )?termo (?:aditivo|de (?:acordo|compromisso|rescisao))"
    r"|aditivo (?:ao|contratual)|notificacao extrajudicial|(?:acordo|convencao) coletiv)"
)
_REASONS = re.compile(
    r"\W*(?:justifica(?:cao|tiva)s?|exposicao(?:de)?motivos|mensagem(?:justificativa)?|razoesd[oe]veto"
    r"|legislacaocitada)(?:\W*$|n[ºo.]|(?:d[oa]|ao?)(?:projeto|propos|emenda)|anexada)"
)
_ANNEXED_TEXT = re.compile(
    r"(?:acordo|tratado|convencao|convenio|protocolo|pacto|ajuste|memorando|regulamento|regimento|estatuto)\b"
)
_DISCLAIMER = re.compile(r"\W{0,2}este (?:texto|conteudo) nao substitui")
_LONGEST_MARK = 160


def _flat(paragraph: Paragraph, limit: int = 700) -> str:
    return flatten(paragraph.wording[:limit]).strip()


def opens_preamble(paragraph: Paragraph) -> bool:
    flat = _flat(paragraph)
    return not paragraph.label and bool(_PREAMBLE.match(flat) or _ENACTS.match(flat))


def is_closing(paragraph: Paragraph) -> bool:
    """The place and date of signature: "Brasília, 1º de abril de 2021; 200º da Independência ..."."""
    if paragraph.label or paragraph.in_table or len(paragraph.text) > 400 or not paragraph.text[0].isupper():
        return False
    flat = in_figures(_flat(paragraph))
    if _ERAS.search(flat):
        return True
    dated = _PLACE_AND_DATE.match(flat)
    return dated is not None and not re.search(r"\d{2}|\bn[ºo.]? ?\d", flat[: dated.start("date")])


def annex_key(paragraph: Paragraph) -> str | None:
    """The prefix of the ids under this heading, when it is an annex's or the ADCT's."""
    if paragraph.text[0] != "A" or len(paragraph.wording) > 250:
        return None
    if _flat(paragraph).startswith("ato das disposicoes constitucionais transitorias"):
        return "ADCT"
    match = _ANNEX.match(paragraph.wording)
    if not match:
        return None
    return "-".join(filter(None, ["ANEXO", flatten(match["number"] or "").upper(), match["suffix"]]))


def opens_promulgation(paragraph: Paragraph) -> bool:
    """Congress overrode a veto, and the vetoed parts are published after the act (Constituição, art. 66)."""
    return not paragraph.label and bool(_PROMULGATION.search(_flat(paragraph)))


def opens_erratum(paragraph: Paragraph) -> bool:
    return not paragraph.label and bool(_ERRATUM.match(_flat(paragraph)))


def heads_reasons(paragraph: Paragraph) -> bool:
    """What a bill's author or a government writes in its support, which is no part of the act."""
    text = paragraph.text
    is_heading = text[0] in "JEMRL" and len(text) <= _LONGEST_MARK and not paragraph.in_table
    return is_heading and bool(_REASONS.match(flatten(text).replace(" ", "")))


def heads_annexed_text(paragraph: Paragraph) -> bool:
    """A treaty or a regulation, printed after the signatures with no "ANEXO" above it."""
    return bool(_ANNEXED_TEXT.match(_flat(paragraph, 20)))


def is_final_provision(paragraph: Paragraph) -> bool:
    """Entry into force or repeal, with which an act ends."""
    start = paragraph.label.end if paragraph.label else 0
    return bool(_FINAL.search(flatten(paragraph.text[start : start + 120])))


def marks_draft(paragraph: Paragraph) -> bool:
    return len(paragraph.text) <= _LONGEST_MARK and bool(_DRAFT.match(_flat(paragraph)))


def heads_contract(paragraph: Paragraph) -> bool:
    return heads_private_paper(paragraph) and not re.search("parecer|nota tecnica", _flat(paragraph, 20))


def heads_private_paper(paragraph: Paragraph) -> bool:
    return len(paragraph.text) <= _LONGEST_MARK and bool(_PRIVATE_PAPER.match(_flat(paragraph)))


def is_disclaimer(paragraph: Paragraph) -> bool:
    return bool(_DISCLAIMER.match(_flat(paragraph, 60)))


def is_title(paragraph: Paragraph) -> bool:
    """Shaped as a heading, a rubric or a signature: short, and no sentence."""
    words = paragraph.wording.strip("\"“”'‘’ ")
    return (
        not paragraph.label
        and 2 < len(words) <= 200
        and words[0].isupper()
        and " | " not in words
        and (words[-1] not in ".;:," or (words[-1] == "." and words.isupper()))
    )
