"""An act's annexes, and which of them are text for another act."""

import re
from collections.abc import Iterator, Sequence

from legal_assets.core.chunk import Structure
from legal_assets.core.document import Finding
from legal_assets.core.ids import number_of
from legal_assets.portuguese.folding import flatten
from legal_assets.references import find_acts
from legal_assets.statutes.identity.host import Host
from legal_assets.statutes.quotations.clauses import named_targets
from legal_assets.statutes.quotations.targets import Destination, destination_of
from legal_assets.statutes.structure.body import Body
from legal_assets.statutes.structure.formulas import is_title
from legal_assets.statutes.structure.papers import add_text
from legal_assets.statutes.structure.paragraph import Paragraph
from legal_assets.statutes.structure.parts import Part
from legal_assets.statutes.structure.tree import Tree

# An annex that is to replace another act's may say so under its heading: "(Anexo II da Lei nº ...)".
_REPLACES_ANNEX = re.compile(r"(?i)\(\s?anexo\b[^()]{0,30}\b(?:d[ao]|à|ao) [^()]{5,120}\)")
_HEADING_LINES = 3
_NUMBER = r"(?:[ivxl]+|\d+|unico|[b-d])(?:-[a-z])?\b"
_ANNEXES = re.compile(
    rf"\banexos?\b(?: (?P<numbers>{_NUMBER}(?:(?:,| e| a| ao) {_NUMBER})*))?"
    r"(?P<own>,? (?:(?:(?:constantes?|integrantes?) )?(?:d|a |n)est[ae]"
    r"|(?:d[ao]|ao?) presente|que (?:acompanha|integra)))?"
)
_OTHER_TABLE = re.compile(
    r"\b(?:tabela|quadro)s? [^,]{0,60}?\bd[ao] (?:lei|decreto|resolucao|portaria) "
    r"(?!dest).{0,60}?\bpassam? a "
)
_REPLACES = re.compile(
    r"passa\w* a (?:vigorar|viger|ser|ter)|substitu|\balterad|\bacrescid|\bacrescentad|nova redacao"
)
_BECOMES = re.compile(r"\bpassa\w* a ser [ao]s? ")
# "O Anexo da Lei nº 1, alterado pela Lei nº 2" only describes it.
_ORDERS = re.compile(r"\b(?:(?:fica|passa|altera|acrescenta|substitu[aie])(?:m|r|ra|rao)?|nova redacao)\b")


def add_annex(tree: Tree, body: Body, host: Host, part: Part, annexes: Sequence[Part] = ()) -> list[Finding]:
    """`annexes` are all the act's, with `part` among them."""
    heading, *rest = part.paragraphs
    clauses = list(_clauses(tree))
    annex = tree.add(tree.root, part.key, "heading", [heading])
    while rest and len(annex.paragraphs) < _HEADING_LINES and _extends_heading(rest[0]):
        annex.paragraphs.append(rest.pop(0))
    first, findings = len(tree.nodes), []
    if any(paragraph.kind == "caput" for paragraph in rest):
        body.add_articles(annex, rest)
    else:
        findings = add_text(tree, annex, rest)
    replaced = _REPLACES_ANNEX.search(annex.text)
    stated = named_targets(replaced[0], host) if replaced else []
    given = (destination_of(clause, host) for clause in clauses if _gives(flatten(clause), part, annexes))
    destination = Destination(stated, True) if stated else next((one for one in given if one), None)
    if destination is None:
        return findings
    act = destination.act_for(None)
    for node in tree.nodes[first:]:
        node.structure = Structure(
            quoted=True,
            rule="annex_of_other_act",
            confidence="medium",
            block=annex.key,
            target=act.act_id if act else None,
            target_name=destination.name_of(act),
        )
    return [] if act and act.act_id else [Finding("block_without_target", destination.doubt, annex.key)]


def _extends_heading(paragraph: Paragraph) -> bool:
    is_name = is_title(paragraph) and not paragraph.in_table and "$" not in paragraph.text
    is_name = is_name and not paragraph.opens_quote
    return is_name or paragraph.is_note or bool(_REPLACES_ANNEX.match(paragraph.text))


def _clauses(tree: Tree) -> Iterator[str]:
    for node in tree.nodes:
        wording = node.paragraphs[0].wording
        if node.article and "nexo" in wording.lower() and not node.in_quotation:
            yield wording


def _gives(clause: str, annex: Part, annexes: Sequence[Part]) -> bool:
    """ "O Anexo II da Lei nº 1 passa a vigorar na forma do Anexo desta Lei"."""
    named = list(_ANNEXES.finditer(clause))
    own = [one for one in named if one["own"]]
    if (len(own) == len(named) and not _OTHER_TABLE.search(clause)) or not _REPLACES.search(clause):
        return False
    if not own and (not _ORDERS.search(clause) or _is_own_change(clause)):
        return False
    lists = [one["numbers"] for one in own or named if one["numbers"] not in (None, "unico")]
    number = annex.key.partition("-")[2].lower()
    if own and not lists:
        return len(annexes) == 1 or number in ("", "unico") or bool(re.match("anexos", own[0][0]))
    is_sole = len(annexes) == 1 and number in ("", "unico") and not own and "seguinte" not in clause
    return is_sole or any(_is_listed(number, numbers) for numbers in lists)


def _is_own_change(clause: str) -> bool:
    """ "A remuneração passa a ser a do Anexo III, observada a Lei nº 1" changes no act's annex."""
    becomes = _BECOMES.search(clause)
    return becomes is not None and not find_acts(clause[: becomes.start()])


def _is_listed(number: str, numbers: str) -> bool:
    if number in re.findall(_NUMBER, numbers):
        return True
    ranges = re.findall(rf"({_NUMBER}) ao? ({_NUMBER})", numbers)
    return any(_value(low) < _value(number) < _value(high) for low, high in ranges)


def _value(number: str) -> int:
    return number_of("ANEXO", number.partition("-")[0].upper())
