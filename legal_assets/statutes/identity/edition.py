"""What a copy is, by its own text: compiled, original, fragment or erratum, and which articles it lacks."""

from itertools import pairwise

from legal_assets.core.document import Edition, Finding
from legal_assets.references import provision_label
from legal_assets.statutes.identity.epigraphs import last_year
from legal_assets.statutes.notes.editors import CHANGES, is_aside
from legal_assets.statutes.structure.formulas import is_final_provision
from legal_assets.statutes.structure.labels import PROVISIONS, Label
from legal_assets.statutes.structure.parts import Part
from legal_assets.statutes.structure.tree import Node, Tree

# A copy that lacks more than this share of its articles is an excerpt.
_MOST_MISSING = 0.3


def amended_through(tree: Tree) -> str | None:
    """The year of the latest amendment that an editor's note records."""
    notes = (
        note.text
        for node in tree.nodes
        for note in node.notes
        if note.kind in CHANGES and not is_aside(note.text, node.text)
    )
    years = list(filter(None, map(last_year, notes)))
    return str(max(years)) if years else None


def edition(tree: Tree, parts: list[Part], year: int | None) -> Edition:
    kinds = {part.kind for part in parts}
    if "body" not in kinds:
        return "erratum" if "erratum" in kinds else "fragment"
    articles = _articles(tree.root)
    numbers = {
        number for _, label in articles for number in range(label.value, (label.through or label.value) + 1)
    }
    ends = bool(kinds & {"closing", "annex"}) or any(
        is_final_provision(node.paragraphs[0]) for node, _ in articles[-5:]
    )
    if 1 not in numbers or not ends or len(numbers) < (1 - _MOST_MISSING) * articles[-1][1].value:
        return "fragment"
    latest = amended_through(tree)
    is_amended = latest is not None and int(latest) >= (year or 0)
    return "compiled" if is_amended or any(map(_shows_amendment, tree.nodes)) else "original"


def _shows_amendment(node: Node) -> bool:
    is_own = node.kind in PROVISIONS and not node.structure.quoted
    return is_own and (node.status == "revoked" or node.paragraphs[0].is_struck)


def article_gaps(tree: Tree) -> list[Finding]:
    findings = []
    for scope in [tree.root, *(node for node in tree.root.children if node.kind in ("scope", "heading"))]:
        articles = _articles(scope)
        ordered = sorted(articles, key=lambda article: (article[1].value, article[1].suffix))
        for (_, before), (node, label) in pairwise([(scope, Label("caput", "0")), *ordered]):
            first = (before.through or before.value) + 1
            if label.value > first:
                missing = [provision_label(f"ART-{number}") for number in sorted({first, label.value - 1})]
                findings.append(Finding("article_gap", f"missing: {' to '.join(missing)}", node.span_id))
    return findings


def _articles(scope: Node) -> list[tuple[Node, Label]]:
    labelled = ((node, node.paragraphs[0].label) for node in scope.children if node.kind == "caput")
    return [(node, label) for node, label in labelled if label]
