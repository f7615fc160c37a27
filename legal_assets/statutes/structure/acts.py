"""One act's paragraphs to its spans and its `DocumentInfo`, part by part."""

import re

from legal_assets.core.chunk import Structure
from legal_assets.statutes.identity import edition
from legal_assets.statutes.identity.naming import identify
from legal_assets.statutes.notes.status import PROMULGATED, settle
from legal_assets.statutes.quotations.clauses import Host, named_targets
from legal_assets.statutes.structure.body import Body
from legal_assets.statutes.structure.formulas import is_title
from legal_assets.statutes.structure.opening import read_opening
from legal_assets.statutes.structure.paragraph import Paragraph, mend_lists
from legal_assets.statutes.structure.parts import Part, split_parts
from legal_assets.statutes.structure.prose import PASSAGE_LENGTH, add_passages, add_prose
from legal_assets.statutes.structure.splitting import Act
from legal_assets.statutes.structure.tree import ParsedText, Tree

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


_APPROVES = re.compile(r"(?i)\baprovad[oa]")


def parse_act(act: Act, fallback_id: str) -> ParsedText:
    mend_lists(act.paragraphs)
    parts = split_parts(act.paragraphs)
    top = parts.pop(0).paragraphs if parts[0].kind == "opening" else []
    bodies = [part for part in parts if part.kind == "body"]
    _choose_plain_ids(bodies)
    opening = read_opening(top, has_body=bool(bodies))
    closing = next((part.paragraphs[0].text for part in parts if part.kind == "closing"), "")
    info, host = identify(act, opening, closing, fallback_id)

    tree = Tree()
    body = Body(tree, host)
    add_passages(tree, tree.add(tree.root, "CABECALHO", "scope", []), act.cover)
    for kind, paragraphs in opening.pieces:
        _add_whole(tree, kind, paragraphs)
    for part in parts:
        _add_part(tree, body, host, part)
    settle(tree)

    info.findings = body.attribute() + edition.article_gaps(tree)
    info.edition = edition.edition(tree, parts, host.year) if act.epigraph else "fragment"
    info.amended_through = edition.amended_through(tree) if info.edition != "original" else None
    if edition.is_repealed(top):
        for node in tree.nodes:
            node.status = "revoked" if node.status in ("in_force", "unknown") else node.status
    return ParsedText(info, *tree.flatten())


def _choose_plain_ids(bodies: list[Part]) -> None:
    """Lawyers mean the consolidation by "art. 3º da CLT", so the approving decree takes the prefix."""
    approves = any(_APPROVES.search(first.text[:200]) for body in bodies[:1] for first in body.articles[:1])
    if approves and len(bodies) > 1 and bodies[1].key == "ANEXO":
        bodies[0].key, bodies[1].key = "APROVACAO", ""


def _add_whole(tree: Tree, kind: str, paragraphs: list[Paragraph]) -> None:
    """One span of its kind, with passages under it for what does not fit."""
    if kind == "passage":
        add_passages(tree, tree.root, paragraphs)
        return
    taken, length = 1, len(paragraphs[0].text)
    while taken < len(paragraphs) and (length := length + len(paragraphs[taken].text)) < 2 * PASSAGE_LENGTH:
        taken += 1
    add_passages(tree, tree.add(tree.root, kind.upper(), kind, paragraphs[:taken]), paragraphs[taken:])


def _add_part(tree: Tree, body: Body, host: Host, part: Part) -> None:
    paragraphs = part.paragraphs
    match part.kind:
        case "body":
            body.add_articles(
                tree.add(tree.root, part.key, "scope", []) if part.key else tree.root, paragraphs
            )
        case "closing":
            _add_whole(tree, "fecho", paragraphs)
        case "annex":
            add_annex(tree, body, host, part)
        case "promulgation":
            first = len(tree.nodes)
            body.add_promulgated(tree.root, paragraphs)
            for node in tree.nodes[first:]:
                node.structure = Structure(rule=PROMULGATED)
        case "erratum":
            # It prints the wrong wording beside the right one.
            scope = tree.add(tree.root, "RETIFICACAO", "scope", [])
            scope.status = "unknown"
            add_passages(tree, scope, paragraphs)
        case _:
            add_passages(tree, tree.root, paragraphs)
