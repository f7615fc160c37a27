"""Judges whom the acórdão itself records as outvoted."""

import re

from legal_assets.caselaw.analysis import Dissent
from legal_assets.caselaw.layout import Layout
from legal_assets.caselaw.names import judge_key, judge_name

_TITLE = (
    r"(?:[oa]s? )?(?:(?:exm|sr|sra|senhor)[a-z]{0,2}\.? ){0,2}"
    r"(?:ministr[oa]s?|desembargador\w*(?: federa\w+)?|des\.) "
)
_OUTVOTED = re.compile(rf"\bvencid[oa]s?,? (?:em parte,? |parcialmente,? )?(?={_TITLE})")
_NEXT_NAME = re.compile(rf"(?: ?\([^()]{{0,60}}\))?(?:, | e )?(?:{_TITLE})?")
_NAME = re.compile(r"[A-ZÀ-Ý][\w'-]+(?: (?:d[aeo]s? )?(?!(?:E|QUE|NOS?|VOTARAM)\b)[A-ZÀ-Ý][\w'-]+){0,5}")
# In an acórdão typed in capitals, case does not tell a name from the words after it.
_NOT_A_NAME = re.compile(
    r"(?:que|nos?|na|em|os|as|dar|negar|conhec|conced|deneg|julg|rejeit|acolh|vot|lavr|quanto)(?:\b"
    r"|[aeo][rmu])"
)


def read_dissents(layout: Layout, relator: str | None) -> list[Dissent]:
    found: dict[str, Dissent] = {}
    for sentence in layout.having("ruling"):
        for outvoted in _OUTVOTED.finditer(layout.plain, sentence.start, sentence.end):
            position = outvoted.end()
            while (gap := _NEXT_NAME.match(layout.plain, position, sentence.end)) and gap[0]:
                name = _NAME.match(layout.text, gap.end(), sentence.end)
                if not name or _NOT_A_NAME.match(layout.plain, name.start()):
                    break
                position = name.end()
                judge = relator if name[0].lower() in ("relator", "relatora") else judge_name(name[0])
                if judge and " " in judge:
                    found.setdefault(judge_key(judge), Dissent(judge=judge, proof=sentence.span))
    return list(found.values())
