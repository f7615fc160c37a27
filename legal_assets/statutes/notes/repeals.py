"""What a repeal note is about: the provision above it, others that it names, or the whole act."""

import re
from collections.abc import Iterator

from legal_assets.core.chunk import Note
from legal_assets.core.document import Finding
from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import flatten
from legal_assets.references import find_acts
from legal_assets.references.legislation import find_provisions
from legal_assets.references.spans import expand_range
from legal_assets.statutes.identity.epigraphs import read_epigraph
from legal_assets.statutes.structure.labels import PROVISIONS
from legal_assets.statutes.structure.paragraph import Paragraph
from legal_assets.statutes.structure.tree import Node

_UNITS = {
    "art": "caput",
    "caput": "caput",
    "par": "paragrafo",
    "§": "paragrafo",
    "inc": "inciso",
    "ali": "alinea",
    "ite": "item",
}
_ABOUT = re.compile(
    rf"\W*(?:(?:nota|obs)\w*\W+)?(?:[oa]s? |est[ea] )?(?P<named>\W?(?P<unit>{'|'.join(_UNITS)}).*?)revogad"
)
# For flattened text. A medida provisória may yet lapse, so its repeal is left to the timeline.
WHOLE_ACT = (
    r"(?:(?:nota|obs|atencao|situacao|status|vigencia)\w*\W+)?"
    r"(?:(?:est[ae] )?(?:norma|lei|decreto|ato|resolucao|portaria|texto|instrucao)(?: [a-z]+)? "
    r"(?:foi |esta )?)?"
    r"(?:[a-z]+mente )?(?:revogad[oa]|revogacao (?:total|integral))(?:\(a\))?"
    r"(?: (?:integralmente|totalmente|expressamente|na integra|no todo)|,? (?:a partir de|em) [^,]{4,30}?,?)*"
    r"(?:\W*$|:? (?:pel[ao](?:\(a\))?|por|conforme|atraves d[ao])(?: art\w*\.? ?\d.{0,20}?)? "
    r"(?:lei|decreto|resolucao|portaria|instrucao|emenda|provimento|deliberacao|ato|lc|rdc|in)\b)"
)
_WHOLE_ACT = re.compile(rf"\W*{WHOLE_ACT}")
_NOT_WHOLLY = re.compile(r"exceto|parcial|em parte|salvo|ressalvad|vigencia encerrada")
_AFTER_EPIGRAPH = re.compile(r"(?<=\d)\.? (?=[-–—(\[])")
_AFTER_EMENTA = re.compile(r"(?<=\.)[\"”]? (?=[(\[])")
_NOTE_LENGTH = 200


def is_repealed(opening: list[Paragraph]) -> bool:
    """Whether an editor's note beside the epigraph says that the whole act was repealed."""
    for paragraph in opening:
        text = paragraph.text
        if paragraph.struck or "revoga" not in text.lower():
            continue
        after = (_AFTER_EPIGRAPH if read_epigraph(paragraph.wording) else _AFTER_EMENTA).finditer(text)
        notes = (flatten(text[start:]) for start in (0, *(one.end() for one in after)))
        if any(_WHOLE_ACT.match(note) and not _NOT_WHOLLY.search(note) for note in notes):
            return True
    return False


def unread_repeals(nodes: list[Node]) -> list[Finding]:
    """A loose line that speaks of a repeal, in words that no rule knows, under text that stays in force."""
    return [
        Finding("doubt", f"this may be a note of repeal, and was not applied: “{line.text}”", node.span_id)
        for node in nodes
        if node.status == "in_force" and node.kind in PROVISIONS and not node.in_quotation
        for line in node.paragraphs[1:]
        if len(line.text) < _NOTE_LENGTH and "revoga" in line.wording.lower() and not line.is_struck
    ]


def repealed_by(note: Note, holder: Node, earlier: list[Node]) -> list[Node] | None:
    """The provisions that a note names by their unit: "Inciso II revogado". None if it names none."""
    about = _ABOUT.match(flatten(note.text)) if note.kind == "revoked" and not note.struck else None
    if about is None or holder.kind not in PROVISIONS or holder.in_quotation:
        return None
    kind = _UNITS[about["unit"]]
    words = note.text[about.start("named") : about.end("named")]
    if find_acts(words):
        return []
    named = find_provisions(words)
    places = [SpanId(span) for one in named for span in expand_range(one.span_id, one.through)]
    if places:
        found = [next(_at(place, holder, earlier), None) for place in places]
    else:
        found = [next((node for node in _upwards(holder) if node.kind == kind), None)]
    whole = about["unit"] != "caput" and " caput" not in about["named"]
    return [one for node in found if node for one in (_with_parts(node) if whole else [node])]


def in_range(node: Node, earlier: list[Node]) -> list[Node]:
    """What "Arts. 2º a 4º (Revogados)" repeals, where the copy has printed those articles above it."""
    label = node.paragraphs[0].label
    if not (label and label.through and node.kind == "caput" and node.status == "revoked"):
        return []
    listed = re.findall(r"\d+", node.text[: label.end]) if " e " in node.text[: label.end] else None
    numbers = set(map(int, listed)) if listed else range(label.value, label.through + 1)
    found = []
    for one in reversed(earlier):
        own = one.paragraphs[0].label if one.kind == "caput" and not one.in_quotation else None
        if own and own.value not in numbers:
            break
        found += _with_parts(one) if own else []
    return found


def _upwards(node: Node | None) -> Iterator[Node]:
    while node and node.kind in PROVISIONS:
        yield node
        node = node.parent


def _at(place: SpanId, holder: Node, earlier: list[Node]) -> Iterator[Node]:
    """The nearest first. A place that names no article is in the holder's."""
    for node in reversed(earlier):
        if not place.has_article and node.article != holder.article:
            return
        path = "#".join(reversed([one.key for one in _upwards(node)]))
        if not node.in_quotation and f"#{path}".endswith(f"#{place}"):
            yield node


def _with_parts(node: Node) -> list[Node]:
    return [node, *(one for child in node.children for one in _with_parts(child))]
