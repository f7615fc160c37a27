"""Status and ids. Of several wordings of one provision, the live one takes the plain id and the rest `~N`."""

from collections import defaultdict

from legal_assets.core.chunk import Status
from legal_assets.statutes.identity.host import Host
from legal_assets.statutes.notes.editors import CHANGES, read_notes, read_status, without_notes
from legal_assets.statutes.notes.repeals import in_range, repealed_by
from legal_assets.statutes.structure.labels import PROVISIONS
from legal_assets.statutes.structure.tree import Node, Tree

PROMULGATED = "promulgated_veto"
# These complete their parent's sentence, and fall with it. A § can outlive its caput.
_DEPENDENT = ("inciso", "alinea", "item", "pena", "rubrica", "passage", "scope", "omissis")
# The share of words that two wordings of one provision have in common.
_ALIKE = 0.6


def settle(tree: Tree, host: Host | None = None) -> None:
    repealed: list[Node] = []
    for at, node in enumerate(tree.nodes):
        first, text, struck = node.paragraphs[0], node.text, node.struck
        node.notes = notes = read_notes(text, struck, host or Host(""))
        label_end = first.label.end if first.label else 0
        status = read_status(text, struck, notes, label_end)
        if status == "revoked" and not struck:
            status, named = _repeal_named(node, label_end, tree.nodes[: at + 1])
            repealed += named
        # A note in a heading or among loose paragraphs may speak of something else.
        speaks_for_itself = node.kind in (*PROVISIONS, "pena", "rubrica") or struck or len(text) < 200
        if node.status == "in_force" and speaks_for_itself and node.kind != "epigrafe":
            node.status = status
        if first.label and first.label.through:
            repealed += in_range(node, tree.nodes[:at])
    for node in repealed:
        node.status = "revoked" if node.status == "in_force" else node.status
    amended = any(note.kind in CHANGES and note.act for node in tree.nodes for note in node.notes)
    _name_children(tree.root, amended)


def _repeal_named(node: Node, label_end: int, so_far: list[Node]) -> tuple[Status, list[Node]]:
    """ "- Inciso II revogado" may be printed under inciso III, and "Artigo revogado" under the last §."""
    subjects = [(note, repealed_by(note, node, so_far)) for note in node.notes]
    own = [note for note, named in subjects if named is None or node in named]
    is_emptied = not any(map(str.isalpha, without_notes(node.text)[label_end:]))
    status: Status = "revoked" if is_emptied else read_status(node.text, [], own, label_end)
    return status, [one for _, named in subjects for one in named or ()]


def _name_children(owner: Node, amended: bool) -> None:
    wordings: dict[str, list[Node]] = defaultdict(list)
    for child in owner.children:
        wordings[child.key].append(child)
        _inherit(owner, child)
    prefix = f"{owner.span_id}#" if owner.span_id else ""
    for key, nodes in wordings.items():
        live = _choose(nodes, owner.children if amended else []) if len(nodes) > 1 else nodes[0]
        live.span_id = prefix + key
        for count, node in enumerate((node for node in nodes if node is not live), 1):
            node.span_id = f"{prefix}{key}~{count}"
    for child in owner.children:
        _name_children(child, amended)


def _inherit(owner: Node, child: Node) -> None:
    if (
        owner.status == "in_force"
        or child.status != "in_force"
        or owner.kind not in (*PROVISIONS, "scope", "pena")
    ):
        return
    falls = child.kind in _DEPENDENT or owner.status == "superseded" or owner.kind == "scope"
    child.status = owner.status if falls else "unknown"


def _choose(nodes: list[Node], siblings: list[Node]) -> Node:
    """The live wording. The others are marked superseded where the text shows that they were replaced."""
    standing = [node for node in nodes if node.status != "superseded" and node.kind != "omissis"]
    live = (standing or [node for node in reversed(nodes) if node.kind != "omissis"] or nodes)[0]
    for later in standing[1:]:
        if _replaces(later, live, siblings):
            live.status, live = "superseded", later
    for node in nodes[nodes.index(live) + 1 :]:
        repeats = node.structure.rule == PROMULGATED and node.kind != "omissis"
        if repeats and any(note.kind in CHANGES for note in live.notes):
            # The body has it already, as amended since.
            node.status = "superseded"
            continue
        if node.status == "superseded" or node.kind == "omissis":
            _hand_over(node, live)
    return live


def _replaces(later: Node, earlier: Node, siblings: list[Node]) -> bool:
    """A copy that has lost its strike-through still prints each new wording right after the old one."""
    if later.kind not in PROVISIONS:
        return False
    if later.structure.rule == PROMULGATED:
        return earlier.status == "vetoed"
    if earlier.status in ("vetoed", "revoked"):
        return later.status == "in_force" or later.status == earlier.status == "revoked"
    if any(note.act and note.kind in CHANGES for note in later.notes):
        return True
    if not siblings:
        return False
    between = siblings[siblings.index(earlier) : siblings.index(later)]
    if any(node.key != later.key for node in between):
        return False
    # Unlike wordings under one label are a slip in the numbering, and both stand.
    old, new = (set(node.paragraphs[0].wording.lower().split()) for node in (earlier, later))
    return later.status == "revoked" or len(old & new) >= _ALIKE * min(len(old), len(new))


def _hand_over(dead: Node, live: Node) -> None:
    """What is printed unstruck below a lapsed wording, or below a dotted line, belongs to the live one."""
    moved = [child for child in dead.children if child.status != "superseded" and child.kind != "rubrica"]
    if dead.kind == "omissis":
        moved = [child for child in moved if not child.key.startswith("OMI-")]
    dead.children = [child for child in dead.children if child not in moved]
    live.children += moved
    for child in moved:
        child.parent = live
