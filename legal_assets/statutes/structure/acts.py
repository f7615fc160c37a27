"""One act's paragraphs to its spans and its `DocumentInfo`, part by part."""

import re

from legal_assets.core.chunk import Structure
from legal_assets.core.document import Finding
from legal_assets.core.labels import Labels
from legal_assets.statutes.identity import edition
from legal_assets.statutes.identity.naming import as_attachment, identify
from legal_assets.statutes.notes.repeals import is_repealed, unread_repeals
from legal_assets.statutes.notes.status import PROMULGATED, settle
from legal_assets.statutes.structure.annexes import add_annex
from legal_assets.statutes.structure.body import Body
from legal_assets.statutes.structure.misprints import mend_labels
from legal_assets.statutes.structure.opening import read_opening
from legal_assets.statutes.structure.papers import add_text
from legal_assets.statutes.structure.paragraph import Paragraph
from legal_assets.statutes.structure.parts import Part, split_parts
from legal_assets.statutes.structure.prose import PASSAGE_LENGTH, add_passages
from legal_assets.statutes.structure.splitting import Act
from legal_assets.statutes.structure.tree import ParsedText, Tree

_APPROVES = re.compile(r"(?i)^(?!.*promulgad).*\baprovad[oa]")


def parse_act(
    act: Act, fallback_id: str, stated: Labels | None = None, *, attached: bool = False
) -> ParsedText:
    findings = mend_labels(act.paragraphs)
    parts = split_parts(act.paragraphs)
    top = parts.pop(0).paragraphs if parts[0].kind == "opening" else []
    bodies = [part for part in parts if part.kind == "body"]
    _choose_plain_ids(bodies)
    opening = read_opening(top, has_body=bool(bodies))
    closing = next((part.paragraphs for part in parts if part.kind == "closing"), [])
    info, host = identify(act, opening, "\n".join(one.text for one in closing), fallback_id, stated)
    if attached:
        info, host = as_attachment(info, host, fallback_id)

    tree = Tree()
    body = Body(tree, host)
    add_passages(tree, tree.add(tree.root, "CABECALHO", "scope", []), act.cover)
    for kind, paragraphs in opening.pieces:
        if kind == "passage" and not bodies:
            findings += add_text(tree, tree.root, paragraphs, else_as=add_passages)
        else:
            _add_whole(tree, kind, paragraphs)
    annexes = [part for part in parts if part.kind == "annex"]
    for part in parts:
        findings += (
            add_annex(tree, body, host, part, annexes)
            if part.kind == "annex"
            else _add_part(tree, body, part)
        )
    settle(tree, host)

    info.findings += findings + body.attribute() + edition.article_gaps(tree) + unread_repeals(tree.nodes)
    info.edition = edition.edition(tree, parts, host.year) if act.epigraph else "fragment"
    info.amended_through = edition.amended_through(tree) if info.edition != "original" else None
    # Above the epigraph, a bare "Revogada" may be an entry of the site's menu.
    above = [paragraph for paragraph in act.cover[-2:] if any(map(str.isdecimal, paragraph.text))]
    if is_repealed(above + (top if bodies else top[:4])):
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


def _add_part(tree: Tree, body: Body, part: Part) -> list[Finding]:
    paragraphs = part.paragraphs
    match part.kind:
        case "body":
            body.add_articles(
                tree.add(tree.root, part.key, "scope", []) if part.key else tree.root, paragraphs
            )
        case "closing":
            _add_whole(tree, "fecho", paragraphs)
        case "reasons":
            body.add_reasons(tree.add(tree.root, part.key, "heading", paragraphs[:1]), paragraphs)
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
            return add_text(tree, tree.root, paragraphs, else_as=add_passages)
    return []
