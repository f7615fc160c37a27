"""The articles of an act, each with the blocks that it quotes for other acts."""

from collections.abc import Iterable
from dataclasses import dataclass

from legal_assets.core.chunk import Structure
from legal_assets.core.document import Finding
from legal_assets.core.ids import SpanId
from legal_assets.statutes.identity.host import Host
from legal_assets.statutes.quotations.clauses import gives_wording, named_targets, names_a_provision
from legal_assets.statutes.quotations.starts import (
    FORMER_WORDING,
    Block,
    find_blocks,
    find_inner_blocks,
    find_transcriptions,
)
from legal_assets.statutes.quotations.targets import Destination, find_destination
from legal_assets.statutes.structure.labels import PROVISIONS
from legal_assets.statutes.structure.outline import Outline
from legal_assets.statutes.structure.paragraph import Paragraph
from legal_assets.statutes.structure.prose import add_passages
from legal_assets.statutes.structure.tree import Node, Tree

_DEEPEST_NESTING = 3


@dataclass
class _Quotation:
    scope: Node
    block: Block
    destination: Destination


class Body:
    def __init__(self, tree: Tree, host: Host) -> None:
        self._tree, self._host = tree, host
        self._quotations: list[_Quotation] = []

    def add_articles(self, scope: Node, paragraphs: list[Paragraph]) -> None:
        self._add(Outline(self._tree, scope), paragraphs, find_blocks(paragraphs, self._host), 0)

    def add_promulgated(self, scope: Node, paragraphs: list[Paragraph]) -> None:
        """Vetoed parts that Congress upheld are printed between quotation marks, yet are the act's own."""
        self._add(Outline(self._tree, scope), paragraphs, find_inner_blocks(paragraphs, self._host), 0)

    def add_reasons(self, heading: Node, paragraphs: list[Paragraph]) -> None:
        done = 1
        for block in find_transcriptions(paragraphs):
            add_passages(self._tree, heading, paragraphs[done : block.start])
            outline = Outline(self._tree, self._open(heading, block), quoted=True)
            outline.extend(paragraphs[block.start : block.end])
            done = block.end
        add_passages(self._tree, heading, paragraphs[done:])

    def _add(
        self, outline: Outline, paragraphs: list[Paragraph], blocks: Iterable[Block], depth: int
    ) -> None:
        done = 0
        for block in blocks:
            outline.extend(paragraphs[done : block.start])
            scope = self._open(outline.innermost, block)
            quoted = paragraphs[block.start : block.end]
            inner = find_inner_blocks(quoted, self._host) if depth < _DEEPEST_NESTING else ()
            self._add(Outline(self._tree, scope, quoted=True), quoted, inner, depth + 1)
            done = block.end
        outline.extend(paragraphs[done:])

    def _open(self, clause: Node, block: Block) -> Node:
        if block.rule == FORMER_WORDING:
            scope = self._tree.add(clause, clause.next_key("ANT"), "scope", [])
            scope.status = "superseded"
            return scope
        scope = self._tree.add(clause, clause.next_key("CIT"), "scope", [])
        previous = self._quotations[-1].destination if self._quotations else None
        self._quotations.append(_Quotation(scope, block, find_destination(block, self._host, previous)))
        return scope

    def attribute(self) -> list[Finding]:
        """Once ids are settled: gives each quoted node its `Structure`, and says what looks wrong."""
        findings = []
        for quotation in self._quotations:
            for node in quotation.scope.children:
                self._attribute(quotation, node, SpanId(node.key))
            destination = quotation.destination
            if not any(act.act_id for act in destination.acts):
                findings.append(Finding("block_without_target", destination.doubt, quotation.scope.span_id))
        return findings + [
            Finding("clause_without_block", "no quoted text follows this amending clause", node.span_id)
            for node in self._tree.nodes
            if _is_unanswered(node, self._host)
        ]

    def _attribute(self, quotation: _Quotation, node: Node, path: SpanId) -> None:
        scope, block, destination = quotation.scope, quotation.block, quotation.destination
        act = destination.act_for(path.root)
        provision = _provision(destination, node, path)
        if path == "TXT-1" and "ementa" in block.leads[0].lower():
            node.kind, provision = "ementa", "EMENTA"
        node.structure = Structure(
            quoted=True,
            rule=block.rule,
            confidence=block.confidence if destination.stated or block.confidence == "low" else "medium",
            block=scope.span_id,
            clause_id=f"{self._host.document_id}#{scope.parent.span_id}" if scope.parent else None,
            target=act.act_id if act else None,
            target_name=destination.name_of(act),
            target_provision=provision,
        )
        for child in node.children:
            if child.paragraphs:
                self._attribute(quotation, child, SpanId.of(path, child.key))


def _provision(destination: Destination, node: Node, path: SpanId) -> str | None:
    """A rubric or a loose paragraph is cited as the provision that holds it; a bare dotted line is none."""
    if node.key.startswith("OMI-") or not path.startswith(("ART-", "PAR-", "INC-", "ALI-", "ITE-", "PENA")):
        return None
    return destination.provision_for(path.parent if node.kind in ("rubrica", "passage") else path)


def _is_unanswered(node: Node, host: Host) -> bool:
    last = node.paragraphs[-1]
    if node.kind not in PROVISIONS or node.structure.quoted or node.status != "in_force" or not last.leads_in:
        return False
    return (
        not node.children
        and gives_wording(last.wording)
        and bool(names_a_provision(last.wording) or named_targets(last.wording, host))
    )
