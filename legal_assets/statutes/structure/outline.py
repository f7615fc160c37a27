"""Labelled paragraphs to the hierarchy, from livro to item, with rubrics, penalties and dotted lines."""

import re

from legal_assets.statutes.structure.formulas import is_title
from legal_assets.statutes.structure.labels import DIVISIONS, PROVISIONS, Label
from legal_assets.statutes.structure.numbering import read_decimal
from legal_assets.statutes.structure.paragraph import Paragraph
from legal_assets.statutes.structure.prose import PASSAGE_LENGTH, fits
from legal_assets.statutes.structure.tree import Node, Tree

_DIVISION_RANK = {kind: rank for rank, kind in enumerate((*DIVISIONS, "heading"))}
# Joined to the provision above it, a label that was not understood would pass its repeal on to that one.
_OTHERS_GONE = re.compile(r"(?:Art|ART|§|Par[áa]g|Inciso|Al[íi]nea|Itens|[IVXL]+\b).{0,80}\(\s?(?i:revogad)")


class Outline:
    """Builds under `scope`: an act's body, an annex, or one quoted block."""

    def __init__(self, tree: Tree, scope: Node, *, quoted: bool = False) -> None:
        self._tree, self._scope, self._quoted = tree, scope, quoted
        self._divisions: list[Node] = []
        self._provisions: list[tuple[int, Node]] = []
        self._rubrics: list[Node] = []
        self._last: Node | None = None

    @property
    def innermost(self) -> Node:
        if self._provisions:
            return self._provisions[-1][1]
        return self._divisions[-1] if self._divisions else self._scope

    def extend(self, paragraphs: list[Paragraph]) -> None:
        """Takes a stretch with no quoted block in it."""
        self._last = None
        for at, paragraph in enumerate(paragraphs):
            label = paragraph.label or self._decimal(paragraph)
            if label and label.kind in DIVISIONS:
                self._last = self._add_division(label.kind, label.key, paragraph)
            elif label and self._takes(paragraph):
                self._last = self._add_provision(label, paragraph)
            elif self._last and self._completes(self._last, paragraph):
                self._last.paragraphs.append(paragraph)
            else:
                self._last = self._add_unlabelled(paragraph, paragraphs[at + 1 : at + 5])

    def _decimal(self, paragraph: Paragraph) -> Label | None:
        """ "2.1 O prato é de aço." is an item. In a quoted list of goods or rates, the number is a code."""
        is_own_sentence = not self._quoted and paragraph.wording.endswith((".", ";", ":"))
        return read_decimal(paragraph.text) if is_own_sentence else None

    def _takes(self, paragraph: Paragraph) -> bool:
        """Outside an article, or in a table's row, "1." and "a)" only number a list."""
        if paragraph.kind == "caput":
            return True
        is_row = paragraph.in_table and " | " in paragraph.text
        return not is_row and (self._quoted or bool(self._provisions))

    def _add_division(self, kind: str, key: str, paragraph: Paragraph) -> Node:
        self._provisions.clear()
        self._divisions = [
            node for node in self._divisions if _DIVISION_RANK[node.kind] < _DIVISION_RANK[kind]
        ]
        self._divisions.append(self._tree.add(self.innermost, key, kind, [paragraph]))
        return self._divisions[-1]

    def _add_provision(self, label: Label, paragraph: Paragraph) -> Node:
        # A penalty belongs to the caput or § that defines the crime, even when it follows their incisos.
        rank = PROVISIONS.index("inciso" if label.kind == "pena" else label.kind)
        self._provisions = [(depth, node) for depth, node in self._provisions if depth < rank]
        kind = "omissis" if paragraph.is_elided else label.kind
        node = self._tree.add(
            self.innermost if self._provisions else self._scope, label.key, kind, [paragraph]
        )
        if label.kind == "caput":
            node.parent = self._divisions[-1] if self._divisions else node.parent
            node.article = node.article if self._quoted else label.name.replace("UNICO", "único")
        if label.kind != "pena":
            self._provisions.append((rank, node))
        for rubric in self._rubrics:
            rubric.parent, rubric.article = node, node.article
        node.children += self._rubrics
        self._rubrics = []
        return node

    def _completes(self, node: Node, paragraph: Paragraph) -> bool:
        """A note, a stray closing mark, or a heading's name."""
        if paragraph.is_note or not (paragraph.is_elided or paragraph.wording.strip("\"“”'‘’ .;(NR)")):
            return True
        if node.kind not in DIVISIONS or paragraph.is_elided or len(paragraph.text) > 400:
            return False
        first = node.paragraphs[0]
        names = [
            first.wording[first.label.end if first.label else 0 :],
            *(p.wording for p in node.paragraphs[1:] if not p.is_struck),
        ]
        name = "".join(names).strip(' -–—.:"“”')
        return not name or (name.isupper() and paragraph.wording.isupper() and len(node.paragraphs) < 4)

    def _add_unlabelled(self, paragraph: Paragraph, ahead: list[Paragraph]) -> Node:
        owner = self.innermost
        if paragraph.is_elided:
            return self._tree.add(owner, owner.next_key("OMI"), "omissis", [paragraph])
        if headed := self._heads(paragraph, ahead):
            if headed.kind == "caput" and paragraph.wording.isupper() and not self._rubrics:
                return self._add_division("heading", self._scope.next_key("HEAD"), paragraph)
            self._rubrics.append(Node("RUB", "rubrica", [paragraph]))
            self._tree.nodes.append(self._rubrics[-1])
            return self._rubrics[-1]
        last = self._last
        if (
            last
            and last.kind in (*PROVISIONS, "pena", "passage")
            and fits(last, paragraph, 2 * PASSAGE_LENGTH)
            and not _OTHERS_GONE.match(paragraph.text)
        ):
            last.paragraphs.append(paragraph)
            return last
        return self._tree.add(owner, owner.next_key("TXT"), "passage", [paragraph])

    def _heads(self, paragraph: Paragraph, ahead: list[Paragraph]) -> Paragraph | None:
        """The provision that this paragraph is the rubric of."""
        if not _is_rubric(paragraph):
            return None
        last = self._last
        if last and not self._rubrics and last.kind in (*PROVISIONS, "passage"):
            # It continues a list or a table.
            before = last.paragraphs[-1]
            if (
                (before.leads_in and before.label is None)
                or paragraph.in_table > last.paragraphs[0].in_table
                or is_title(before)
            ):
                return None
        for following in ahead:
            if following.kind in PROVISIONS[:3] and self._takes(following):
                return following
            if not (
                following.is_note
                or (
                    _is_rubric(following)
                    and (
                        paragraph.is_struck
                        or following.is_struck
                        or paragraph.wording.isupper() > following.wording.isupper()
                    )
                )
            ):
                break
        return None


def _is_rubric(paragraph: Paragraph) -> bool:
    return is_title(paragraph) and "$" not in paragraph.text and not _OTHERS_GONE.match(paragraph.text)
