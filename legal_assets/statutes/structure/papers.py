"""A contract or a technical standard to its cláusulas, items and parágrafos, each with a chunk of its own."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile

from legal_assets.core.document import Finding
from legal_assets.portuguese.folding import flatten
from legal_assets.statutes.structure import formulas
from legal_assets.statutes.structure.labels import DIVISIONS, Label
from legal_assets.statutes.structure.numbering import read_bracketed, read_clause, read_decimal
from legal_assets.statutes.structure.paragraph import Paragraph
from legal_assets.statutes.structure.prose import PASSAGE_LENGTH, add_passages, add_prose, fits
from legal_assets.statutes.structure.tree import Node, Tree

_TESTIMONY = re.compile(r"(?:e,? )?(?:assim,? )?por (?:assim )?estarem\b|(?:e,? )?para (?:firmeza|que surta)")
_LISTS = ("inciso", "alinea", "item")
_QUOTATION_REACH = 40
_TITLE_REACH = 6
_NEARLY_ALL = 0.7


def add_text(
    tree: Tree,
    owner: Node,
    paragraphs: list[Paragraph],
    else_as: Callable[[Tree, Node, list[Paragraph]], None] = add_prose,
) -> list[Finding]:
    """By its numbering where it has one, and else as prose."""
    labels = _labels(paragraphs)
    if not _is_numbered(paragraphs, labels):
        else_as(tree, owner, paragraphs)
        return []
    findings, start = [], 0
    annexes = [at for at, paragraph in enumerate(paragraphs) if at and formulas.annex_key(paragraph)]
    first = next(at for at, label in enumerate(labels) if label)
    scope = owner
    for end in [*(at for at in annexes if at > first), len(paragraphs)]:
        findings += _Numbered(tree, scope).add(paragraphs[start:end], labels[start:end])
        if end < len(paragraphs):
            scope, start = (
                tree.add(owner, str(formulas.annex_key(paragraphs[end])), "heading", [paragraphs[end]]),
                end + 1,
            )
    return findings


def has_clauses(paragraphs: list[Paragraph]) -> bool:
    clauses = (read_clause(paragraph.text) for paragraph in paragraphs)
    return any(label and label.value == 1 for label in clauses)


def _labels(paragraphs: list[Paragraph]) -> list[Label | None]:
    """None for a table's rows, for quoted text, and for the entries of a table of contents."""
    labels: list[Label | None] = []
    alinea, quoted_until = None, -1
    for at, paragraph in enumerate(paragraphs):
        text = paragraph.text
        if paragraph.opens_quote and at > quoted_until:
            closes = (
                n for n, one in enumerate(paragraphs[at : at + _QUOTATION_REACH], at) if one.closes_quote
            )
            quoted_until = next(closes, at)
        label = read_clause(text) or read_decimal(text) or read_bracketed(text, alinea) or paragraph.label
        is_row = paragraph.in_table and " | " in text and not read_clause(text)
        labels.append(None if is_row or at <= quoted_until else label)
        alinea = label if label and label.kind == "alinea" else alinea
    names = [label and (label.key, _words(one, label)) for one, label in zip(paragraphs, labels, strict=True)]
    later = Counter(names)
    for at, name in enumerate(names):
        later[name] -= 1
        is_entry = "....." in paragraphs[at].text or paragraphs[at].text[-1] not in ".;:"
        if name and later[name] and is_entry and not any(labels[:at]):
            labels[at] = None
    return labels


def _words(paragraph: Paragraph, label: Label) -> str:
    return re.sub(r"[^a-z]", "", flatten(paragraph.text[label.end : label.end + 100]))[:12]


def _stands_alone(label: Label | None) -> bool:
    return label is not None and (label.kind == "clausula" or "." in label.number)


def _is_numbered(paragraphs: list[Paragraph], labels: list[Label | None]) -> bool:
    """A manual numbers only its headings. Here the sentences themselves have numbers."""
    numbered = [
        (one, label) for one, label in zip(paragraphs, labels, strict=True) if label and _stands_alone(label)
    ]
    if any(label.kind == "clausula" and (label.value == 1 or len(numbered) > 1) for _, label in numbered):
        return True
    items = sum(label is not None and label.kind == "item" for label in labels)
    is_contract = any(map(formulas.heads_contract, paragraphs[:_TITLE_REACH]))
    if items >= 2 and (is_contract or (len(numbered) > 2 and items > _NEARLY_ALL * len(labels))):
        return True
    return sum(one.wording.endswith((".", ";", ":")) and not one.text.isupper() for one, _ in numbered) >= 2


class _Numbered:
    def __init__(self, tree: Tree, scope: Node) -> None:
        self._tree, self._scope = tree, scope
        self._open: list[tuple[Label, Node]] = []
        self._heading: Node | None = None
        self._top: Label | None = None
        self._findings: list[Finding] = []
        # The law's own § and incisos, under an article that the paper transcribes.
        self._in_article = False

    def add(self, paragraphs: list[Paragraph], labels: list[Label | None]) -> list[Finding]:
        has_clauses = any(label and label.kind == "clausula" for label in labels)
        starts = [
            at
            for at, label in enumerate(labels)
            if _stands_alone(label) or (label and label.kind == "item" and not has_clauses)
        ]
        if not starts:
            add_prose(self._tree, self._scope, paragraphs)
            return []
        closings = (at for at in range(starts[-1] + 1, len(paragraphs)) if _closes(paragraphs[at]))
        end = next(closings, _signatures_at(paragraphs))
        add_prose(self._tree, self._scope, paragraphs[: starts[0]])
        for at in range(starts[0], end):
            label, following = labels[at], labels[at + 1] if at + 1 < end else None
            if label and self._takes(label):
                self._add_unit(label, paragraphs[at], is_top=self._is_top(label, following, has_clauses))
            else:
                self._add_loose(paragraphs[at], following)
        if end < len(paragraphs):
            closing = self._tree.add(self._scope, "FECHO", "fecho", [paragraphs[end]])
            add_passages(self._tree, closing, paragraphs[end + 1 :])
        return self._findings

    def _takes(self, label: Label) -> bool:
        self._in_article = label.kind == "caput" or (self._in_article and not _stands_alone(label))
        return not self._in_article and label.kind in ("clausula", "paragrafo", *_LISTS)

    def _is_top(self, label: Label, following: Label | None, has_clauses: bool) -> bool:
        """ "5. DO PREÇO" is a cláusula in all but name. A list inside one may reach 5 too."""
        if label.kind != "item" or "." in label.number or has_clauses:
            return label.kind == "clausula"
        heads_items = following is not None and following.number.startswith(f"{label.number}.")
        listed = next(
            (one for one, _ in self._open[1:] if one.kind == "item" and "." not in one.number), None
        )
        goes_on = label.follows(self._top) and not (listed and label.follows(listed))
        return heads_items or goes_on or not self._open

    def _add_unit(self, label: Label, paragraph: Paragraph, *, is_top: bool) -> None:
        if is_top:
            self._open = []
            if self._top and label.kind == self._top.kind and not label.follows(self._top):
                detail = f"the numbering goes from {self._top.key} to {label.key}"
                self._findings.append(Finding("doubt", detail))
            self._top = label
        elif "." in label.number:
            self._open = [(one, node) for one, node in self._open if _holds(one, label)]
        else:
            kinds = [
                None if "." in one.number or not at else one.kind for at, (one, _) in enumerate(self._open)
            ]
            alike = (at for at, kind in enumerate(kinds) if kind == label.kind)
            lists = (at for at, kind in enumerate(kinds) if label.kind == "paragrafo" and kind in _LISTS)
            depth = next(alike, next(lists, len(kinds)))
            # A parágrafo is the cláusula's, unless an item has just begun a series of its own.
            is_of_clause = label.kind == "paragrafo" and self._open and self._open[0][0].kind == "clausula"
            has_own = is_of_clause and any(child.key == label.key for child in self._open[0][1].children)
            self._open = self._open[: 1 if is_of_clause and not has_own else depth]
        node = self._tree.add(
            self._open[-1][1] if self._open else self._scope, label.key, label.kind, [paragraph]
        )
        if not self._open and self._heading:
            node.parent = self._heading
        paragraph.label = label
        self._open.append((label, node))

    def _add_loose(self, paragraph: Paragraph, following: Label | None) -> None:
        is_heading = paragraph.kind in DIVISIONS or (
            formulas.is_title(paragraph) and paragraph.text.isupper()
        )
        if is_heading and following and following.kind == "clausula":
            self._heading = self._tree.add(self._scope, self._scope.next_key("HEAD"), "heading", [paragraph])
            self._open = []
            return
        owner, last = self._open[-1][1] if self._open else self._scope, self._tree.nodes[-1]
        if last.kind != "heading" and fits(last, paragraph, 2 * PASSAGE_LENGTH):
            last.paragraphs.append(paragraph)
        else:
            self._tree.add(owner, owner.next_key("TXT"), "passage", [paragraph])


def _holds(outer: Label, item: Label) -> bool:
    return outer.kind == "clausula" or (outer.kind == "item" and item.number.startswith(f"{outer.number}."))


def _signatures_at(paragraphs: list[Paragraph]) -> int:
    """With no place and date, the names after the last full stop."""
    names = sum(1 for _ in takewhile(_is_name, reversed(paragraphs)))
    return len(paragraphs) - names * (names < len(paragraphs) and paragraphs[-names - 1].text.endswith("."))


def _is_name(paragraph: Paragraph) -> bool:
    return (
        formulas.is_title(paragraph) and not read_clause(paragraph.text) and not read_decimal(paragraph.text)
    )


def _closes(paragraph: Paragraph) -> bool:
    return formulas.is_closing(paragraph) or bool(_TESTIMONY.match(flatten(paragraph.text[:40])))
