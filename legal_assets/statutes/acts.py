"""One act's paragraphs to its spans and its `DocumentInfo`."""

import re

from legal_assets.core.chunk import Structure
from legal_assets.core.document import DocumentInfo
from legal_assets.references import act_id, act_title, act_urn
from legal_assets.statutes import edition, formulas
from legal_assets.statutes.body import Body
from legal_assets.statutes.clauses import Host, named_targets
from legal_assets.statutes.epigraphs import last_date, last_year, read_epigraph
from legal_assets.statutes.issuers import issuer_prefix, jurisdiction
from legal_assets.statutes.misreadings import mend_ordinals
from legal_assets.statutes.opening import Opening, read_opening
from legal_assets.statutes.paragraph import Paragraph
from legal_assets.statutes.parts import Part, split_parts
from legal_assets.statutes.passages import PASSAGE_LENGTH, add_passages, add_prose
from legal_assets.statutes.spans import ParsedText
from legal_assets.statutes.splitting import Act
from legal_assets.statutes.tree import Node, Tree
from legal_assets.statutes.wordings import settle

_APPROVES = re.compile(r"(?i)\baprovad[oa]")
# An annex that is to replace another act's says so under its heading: "(Anexo II da Lei nº ...)".
_REPLACES_ANNEX = re.compile(r"(?i)\(\s?anexo\b[^()]{0,30}\b(?:d[ao]|à|ao) [^()]{5,120}\)")


def identify(act: Act, fallback_id: str) -> tuple[DocumentInfo, Host, list[Part], Opening]:
    mend_ordinals(act.paragraphs)
    parts = split_parts(act.paragraphs)
    top = parts.pop(0).paragraphs if parts[0].kind == "opening" else []
    has_body = any(part.kind == "body" for part in parts)
    opening = read_opening(
        top, has_epigraph=bool(top and read_epigraph(top[0].wording.strip())), has_body=has_body
    )
    closing = next((part.paragraphs[0].text for part in parts if part.kind == "closing"), "")
    preamble = opening.text_of("preambulo")
    surroundings = "\n".join([act.letterhead, closing])
    info = DocumentInfo(fallback_id, "act", "", ementa=opening.ementa or None, date=last_date(closing))
    year = last_year(closing)
    if epigraph := act.epigraph:
        year = epigraph.year or year
        info.date = epigraph.date or (info.date if info.date and info.date[:4] == str(year) else None)
        info.title = act.paragraphs[0].text[:120]
        if year:
            prefix = issuer_prefix(epigraph, preamble, surroundings, fallback_id)
            info.document_id = act_id(epigraph.kind, epigraph.number, year, prefix)
            info.title = act_title(info.document_id)
            info.urn = act_urn(info.document_id, info.date)
    host = Host(info.document_id, year, jurisdiction(preamble, surroundings, fallback_id), opening.ementa)
    return info, host, parts, opening


def parse_act(act: Act, fallback_id: str) -> ParsedText:
    info, host, parts, opening = identify(act, fallback_id)
    tree = Tree()
    body = Body(tree, host)
    add_passages(tree, tree.add(tree.root, "CABECALHO", "scope", []), act.cover)
    for kind, paragraphs in opening.pieces:
        _add_whole(tree, kind, paragraphs)
    heading = "\n".join(p.text for _, group in opening.pieces for p in group if not p.struck)
    approves = _approves_what_follows(parts)
    for part in parts:
        _add_part(tree, body, host, part, _scope_key(part, parts, approves))
    settle(tree)
    info.findings = body.attribute() + edition.article_gaps(tree)
    info.edition = edition.edition(tree, parts, host.year) if act.epigraph else "fragment"
    info.amended_through = edition.amended_through(tree) if info.edition != "original" else None
    if edition.is_repealed(heading):
        for node in tree.nodes:
            node.status = "revoked" if node.status in ("in_force", "unknown") else node.status
    return ParsedText(info, *tree.flatten())


def _add_whole(tree: Tree, kind: str, paragraphs: list[Paragraph]) -> None:
    """One span of its kind, with passages under it for what does not fit."""
    if kind == "passage":
        add_prose(tree, tree.root, paragraphs)
        return
    taken, length = 1, len(paragraphs[0].text)
    while taken < len(paragraphs) and (length := length + len(paragraphs[taken].text)) < 2 * PASSAGE_LENGTH:
        taken += 1
    add_passages(tree, tree.add(tree.root, kind.upper(), kind, paragraphs[:taken]), paragraphs[taken:])


def _approves_what_follows(parts: list[Part]) -> bool:
    bodies = [part for part in parts if part.kind == "body"]
    first = next((p for p in bodies[0].paragraphs if p.kind == "caput"), None) if len(bodies) > 1 else None
    return first is not None and bool(_APPROVES.search(first.text[:200]))


def _scope_key(part: Part, parts: list[Part], approves: bool) -> str | None:
    """ "Art. 3º da CLT" is the consolidation's, so there it is the approving decree that takes a prefix."""
    if part.kind != "body":
        return None
    order = sum(
        other.kind == "body" for other in parts[: next(at for at, one in enumerate(parts) if one is part)]
    )
    if order == int(approves):
        return None
    return "APROVACAO" if order == 0 else part.key


def _add_part(tree: Tree, body: Body, host: Host, part: Part, key: str | None) -> None:
    paragraphs = part.paragraphs
    match part.kind:
        case "body":
            body.add_articles(tree.add(tree.root, key, "scope", []) if key else tree.root, paragraphs)
        case "closing":
            _add_whole(tree, "fecho", paragraphs)
        case "annex":
            _add_annex(tree, body, host, part)
        case "promulgation":
            first = len(tree.nodes)
            body.add_promulgated(tree.root, paragraphs)
            for node in tree.nodes[first:]:
                node.structure = Structure(rule="promulgated_veto")
        case "erratum":
            # It prints the wrong wording beside the right one.
            scope = tree.add(tree.root, "RETIFICACAO", "scope", [])
            scope.status = "unknown"
            add_passages(tree, scope, paragraphs)
        case _:
            add_prose(tree, tree.root, paragraphs)


def _add_annex(tree: Tree, body: Body, host: Host, part: Part) -> None:
    heading, *rest = part.paragraphs
    annex = tree.add(tree.root, part.key or "ANEXO", "heading", [heading])
    while rest and len(annex.paragraphs) < 4 and _extends_heading(annex, rest[0]):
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
                True, "annex_of_other_act", "medium", annex.key, None, targets[0].act_id, targets[0].name
            )


def _extends_heading(annex: Node, paragraph: Paragraph) -> bool:
    is_name = formulas.is_title(paragraph) and not paragraph.in_table and len(annex.paragraphs) < 3
    return paragraph.is_note or is_name or bool(_REPLACES_ANNEX.match(paragraph.text))
