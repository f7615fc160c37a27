"""The operative words of a decision: what was granted or denied, and to which appeal."""

import re
from dataclasses import dataclass
from typing import Literal

from legal_assets.caselaw.layout import Layout, Sentence
from legal_assets.core.located import CharRange

Result = Literal["granted", "partly", "denied", "not_heard", "moot", "other"]
# What is ruled on: an appeal, a writ (habeas corpus, mandado de segurança), or the claim itself.
Subject = Literal["appeal", "clarification", "writ", "claim", "judgment", "case"]

_PART = r"(?:parcialmente|em parte|parcial)"
_GIVE = r"(?:dar|deu|dou|deram|da|dado|dando|de)(?:-se)?(?:-lhes?)?"
_DENY = r"neg(?:ar|ou|o|aram|a|ado|ando|ue)(?:-se)?(?:-lhes?)?"
_WRIT = r"(?:ordem|seguranca|habeas corpus|writ|mandamus|mandado de seguranca)"
_GRANT_WRIT = r"conced(?:er|eu|o|eram|e-se|endo)"
# Where two begin at the same word, the earlier here wins.
_WORDINGS: tuple[tuple[Result, Subject, str], ...] = (
    ("denied", "appeal", rf"{_DENY},? (?:\w+ )?provimento|provimento (?:\w+ ){{0,4}}?negado"
        r"|nao dar provimento"),
    ("denied", "appeal", r"(?:nao[ -]|im|des|in)prov(?:id[oa]s?|imento|er|eu)"),
    ("partly", "appeal", rf"(?:{_GIVE},? )?(?:{_PART},? provimento|provimento,? {_PART})"),
    ("partly", "appeal", rf"{_PART},? provid[oa]s?|prov(?:id[oa]s?|er),? (?:apenas |somente )?{_PART}"),
    ("granted", "appeal", rf"{_GIVE},? (?:total |integral )?provimento|provid[oa]s?|prover|proveu"),
    ("granted", "appeal", r"provimento(?= d[oa]s? (?:recurso|apel|agravo)|\.|$)"),
    ("not_heard", "appeal", r"nao[ -](?:se |o |lhe )?conhec(?:id[oa]s?|imento|er|eu|o|e|eram|endo)"),
    ("not_heard", "appeal", rf"{_DENY} (?:seguimento|conhecimento)|seguimento negado|nao admito|inadmito"
        r"|deixo de conhecer"),
    ("not_heard", "writ", r"(?:indef(?:iro|erir|erid[oa]) liminarmente|liminarmente indeferid[oa])"),
    ("denied", "clarification", r"(?:nao[ -]|des|in)acolh(?:id[oa]s?|er|o|imento)"
        r"|rejei(?:tad[oa]s?|t(?:ar|ou|o)|cao)"),
    ("partly", "clarification", rf"{_PART} acolhid[oa]s?|acolh(?:id[oa]s?|er|eu|o|imento),? {_PART}"),
    ("granted", "clarification", r"acolh(?:id[oa]s?|er|eu|o|imento)"),
    ("partly", "writ", rf"{_PART} concedid[oa]|concedid[oa],? {_PART}|{_GRANT_WRIT},? {_PART}"),
    ("denied", "writ", r"deneg(?:ad[oa]|ar|ou|o|aram|a-se|ando|acao)|nao concedid[oa]"
        rf"|(?:nao|deix\w+ de) {_GRANT_WRIT}(?=[^.]{{0,30}}{_WRIT})"),
    ("granted", "writ", rf"{_GRANT_WRIT}(?=[^.]{{0,30}}{_WRIT})"
        r"|(?<=ordem |ranca |orpus |ficio )concedid[oa]"),
    ("partly", "claim", rf"{_PART},? (?:o pedido )?procedentes?|procedentes?,? {_PART}"),
    ("denied", "claim", r"improcedentes?"),
    ("granted", "claim", r"procedentes?"),
    ("partly", "judgment", rf"sentenca (?:{_PART} (?:reformada|modificada)|reformada,? {_PART})"
        r"|reforma parcial"),
    ("denied", "judgment", r"(?:sentenca|decisao)(?: \w+){0,3} (?:mantida|confirmada)"
        r"|(?:manutencao da|confirmar a) sentenca"),
    ("granted", "judgment", r"(?:sentenca|decisao)(?: \w+){0,3} (?:reformada|anulada|cassada)"
        r"|anulacao da sentenca"),
    ("moot", "appeal", r"prejudicad[oa]s?"),
    ("other", "case", r"homolog(?:o|ar|ou|ad[oa])|extin(?:t[oa]|go|guir|guiu)|afet(?:ar|ou)"
        r"|declar\w+ (?:a )?competen\w+"),
    ("other", "case", r"(?:determin\w+ (?:a|o)) (?:devolucao|sobrestamento|retorno|remessa|redistribuicao"
        r"|baixa|envio|suspensao)"),
    ("other", "case", r"(?:in)?defiro|admito|reconsidero|torno sem efeito"),
)  # fmt: skip
_RULING = re.compile(r"\b(?:" + "|".join(f"({wording})" for _, _, wording in _WORDINGS) + r")\b")

_HEARD_IN_PART = re.compile(rf"{_PART},? (?:se )?conhec|conhec\w+(?:-se)?,? (?:apenas )?{_PART}")
# "Dar provimento ao agravo PARA negar provimento ao recurso": what follows is the consequence.
_CONSEQUENCE = re.compile(r"\bpara\b|a fim de|reconsider|novo (?:exame|julgamento)")
_VOTE_COUNT = re.compile(r"\b(?:por|a) (?:unanimidade|maioria)")
_CLARIFICATION = re.compile(r"embargos|aclaratorios|declaratorios|\brecursos?\b")
_NAMES_AN_APPEAL = re.compile(r"recurso|agravo|apel[ao]|embargos|aclaratorios|remessa|reexame necessario")
_HISTORY = re.compile(r"\b(?:deu|negou|conheceu|foi|foram)\b")
_SIDE_ISSUE = re.compile(r"preliminar|prejudicial|\btese\b|alegacao|gratuidade|agravo retido")
_LONGEST_CLOSING_SENTENCE = 130
_CLOSING_SENTENCES = 8


@dataclass(frozen=True, slots=True)
class Ruling:
    result: Result
    subject: Subject
    # The words around it, folded: they name the appeal and often the appellant.
    clause: str
    # It follows from the ruling before it, and is not the result of another appeal.
    consequence: bool
    proof: CharRange


def operative_rulings(layout: Layout) -> list[Ruling]:
    """From the acórdão or the dispositivo, in order."""
    return _rulings_in(layout.having("ruling"))


def closing_rulings(layout: Layout) -> list[Ruling]:
    """From the ementa's last words; failing those, from the end of its header."""
    body = [s for s in layout.ementa if s.role == "reasoning"]
    header = [s for s in layout.ementa if s.role == "header"]
    late = [s for s in layout.ementa if s.role in ("thesis", "references") and len(s.plain) < 60]
    found = [_rulings_in(_closing(part)) for part in (body, header, late)]
    decisive = (rulings for rulings in found if any(r.subject in ("appeal", "writ") for r in rulings))
    return next(decisive, found[0] or found[1])


def _closing(sentences: list[Sentence]) -> list[Sentence]:
    """The last sentence that rules on an appeal, with the short ones beside it."""
    tail = sentences[-_CLOSING_SENTENCES:]
    ruled = [n for n, sentence in enumerate(tail) if _rulings_in([sentence])]
    if not ruled:
        return []
    on_appeal = [n for n in ruled if _NAMES_AN_APPEAL.search(tail[n].plain[:60])]
    first = last = ruled[-1]
    if on_appeal and (
        last - on_appeal[-1] <= 2 or len(tail[on_appeal[-1]].plain) < _LONGEST_CLOSING_SENTENCE
    ):
        first = on_appeal[-1]
    while first - 1 in on_appeal and _is_a_formula(tail[first - 1].plain):
        first -= 1
    return tail[first : last + 1]


def _is_a_formula(plain: str) -> bool:
    """ "Recurso da ré provido", and not "O tribunal deu provimento à apelação", which tells the history."""
    return len(plain) < _LONGEST_CLOSING_SENTENCE and not _HISTORY.search(plain)


def _rulings_in(sentences: list[Sentence]) -> list[Ruling]:
    rulings: list[Ruling] = []
    for sentence in sentences:
        plain = sentence.plain
        # Votes cast along the way come before the count: "após o voto-vista negando provimento, por maioria".
        count = _VOTE_COUNT.search(plain) if "voto" in plain.partition("por ")[0] else None
        matches = list(_RULING.finditer(plain, count.end() if count else 0))
        before = len(rulings)
        for position, match in enumerate(matches):
            result, subject, _ = _WORDINGS[(match.lastindex or 1) - 1]
            opening = matches[position - 1].end() if position else 0
            closing = matches[position + 1].start() if position + 1 < len(matches) else len(plain)
            # "Recurso da ré provido" names the appeal first; "dar provimento ao recurso da ré", after.
            leads = re.search(r"[ai]d[oa]s?\b", match[0]) or plain[: match.start()].endswith(" se ")
            clause = plain[opening : match.end()] if leads else plain[match.start() : closing]
            if (
                subject != "case"
                and _SIDE_ISSUE.search(clause[:60])
                and not _NAMES_AN_APPEAL.search(clause[-60:])
            ):
                continue
            if subject == "clarification" and not _CLARIFICATION.search(clause):
                continue
            if (
                result == "granted"
                and subject == "appeal"
                and _HEARD_IN_PART.search(plain[opening : match.start()])
            ):
                result = "partly"
            follows = len(rulings) > before and (
                rulings[-1].consequence or bool(_CONSEQUENCE.search(plain[opening : match.start()]))
            )
            rulings.append(Ruling(result, subject, clause, follows, sentence.span))
    return rulings
