"""An annex, or the ADCT: its heading, then articles numbered anew or else passages."""

import re

from legal_assets.core.chunk import Structure
from legal_assets.statutes.body import Body
from legal_assets.statutes.clauses import Host, named_targets
from legal_assets.statutes.formulas import is_title
from legal_assets.statutes.paragraph import Paragraph
from legal_assets.statutes.parts import Part
from legal_assets.statutes.passages import add_prose
from legal_assets.statutes.tree import Tree

# An annex that is to replace another act's says so under its heading: "(Anexo II da Lei nº ...)".
_REPLACES_ANNEX = re.compile(r"(?i)\(\s?anexo\b[^()]{0,30}\b(?:d[ao]|à|ao) [^()]{5,120}\)")
_HEADING_LINES = 3


def add_annex(tree: Tree, body: Body, host: Host, part: Part) -> None:
    heading, *rest = part.paragraphs
    annex = tree.add(tree.root, part.key, "heading", [heading])
    while rest and len(annex.paragraphs) < _HEADING_LINES and _extends_heading(rest[0]):
        annex.paragraphs.append(rest.pop(0))
    first = len(tree.nodes)
    if any(paragraph.kind == "caput" for paragraph in rest):
        body.add_articles(annex, rest)
    else:
        add_prose(tree, annex, rest)
    replaced = _REPLACES_ANNEX.search(annex.text)
    if replaced and (targets := named_targets(replaced[0], host)):
        for node in tree.nodes[first:]:
            node.structure = Structure(
                quoted=True,
                rule="annex_of_other_act",
                confidence="medium",
                block=annex.key,
                target=targets[0].act_id,
                target_name=targets[0].name,
            )


def _extends_heading(paragraph: Paragraph) -> bool:
    is_name = is_title(paragraph) and not paragraph.in_table
    return is_name or paragraph.is_note or bool(_REPLACES_ANNEX.match(paragraph.text))
