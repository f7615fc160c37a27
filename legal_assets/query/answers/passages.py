"""A provision with what it cannot be read without: its lead-in, its list and its penalty."""

from dataclasses import dataclass, field

from legal_assets.query.standing import standing
from legal_assets.query.standing.changes import amending_text
from legal_assets.references import provision_label
from legal_assets.references.spans import article_of, base_span
from legal_assets.storage.library import Library
from legal_assets.storage.records import Held

# Each of these finishes a sentence that its parent begins.
LISTED = ("inciso", "alinea", "item")
_PROVISIONS = ("caput", "paragrafo", *LISTED)


def is_live(held: Held) -> bool:
    return held.chunk.status in ("in_force", "unknown")


def source_type(held: Held) -> tuple[str, bool]:
    """A statute, a scan, a recording and a decision each tell something that the others cannot."""
    return held.chunk.media, held.chunk.decision is not None


@dataclass(slots=True)
class Passage:
    """`anchor` is what is cited. `units` are all that is quoted, the anchor among them."""

    anchor: Held
    units: list[Held]
    warnings: list[str] = field(default_factory=list)
    related: bool = False


def complete(library: Library, anchor: Held, longest_list: int) -> Passage:
    """Items past `longest_list` characters are left out, and a warning says so."""
    if anchor.chunk.device_type not in _PROVISIONS or not is_live(anchor):
        return Passage(anchor, [anchor])
    article = _Article(library, anchor)
    lead_ins = article.lead_ins(anchor)
    listed = article.listed(anchor)
    penalties = article.penalties(anchor, lead_ins)
    standing(library, [*lead_ins, *listed, *penalties])

    opening = [one for held in (*lead_ins, anchor) for one in (*article.rubrics(held), held)]
    live = [held for held in listed if is_live(held)]
    shown = _fitting(live, longest_list)
    passage = Passage(anchor, [*filter(is_live, opening), *shown, *filter(is_live, penalties)])
    if len(shown) < len(live):
        passage.warnings.append(f"A lista continua: faltam {len(live) - len(shown)} de {len(live)} itens.")
    # The copy itself shows no change to these: only another held act does.
    for held in (*lead_ins, *listed, *penalties):
        if not is_live(held) and held.warnings:
            passage.warnings.append(f"Omitido {_place(held)}. {' '.join(held.warnings)}")
    if listed:
        passage.warnings += _later_items(library, anchor, listed)
    return passage


class _Article:
    def __init__(self, library: Library, held: Held) -> None:
        chunk = held.chunk
        # A quoted block is read alone: the clause that brings it in is another act's text.
        host, mark, inside = chunk.span_id.rpartition("#CIT-")
        root = host + mark + inside.partition("#")[0] if mark else article_of(chunk.span_id)
        self._units = {
            one.chunk.chunk_id: one
            for one in library.provision(held.copy, root)
            if one.chunk.structure.block == chunk.structure.block and one.chunk.status != "superseded"
        }

    def lead_ins(self, held: Held) -> list[Held]:
        parent = self._units.get(held.chunk.parent_id or "")
        if parent is None or not (held.chunk.device_type in LISTED or "caput" in held.chunk.live_text):
            return []
        above = self.lead_ins(parent) if parent.chunk.device_type in LISTED else []
        return [*above, parent] if parent.chunk.device_type in _PROVISIONS else above

    def rubrics(self, held: Held) -> list[Held]:
        """The crime's name, which its own words never give."""
        return self._children(held, ("rubrica",))

    def listed(self, held: Held) -> list[Held]:
        return [one for child in self._children(held, LISTED) for one in (child, *self.listed(child))]

    def penalties(self, held: Held, lead_ins: list[Held]) -> list[Held]:
        """Its own and its items'; or else the one that closes the list in which it stands."""
        if own := [one for unit in (held, *self.listed(held)) for one in self._children(unit, ("pena",))]:
            return own
        above = [one for parent in reversed(lead_ins) for one in self._children(parent, ("pena",))]
        return [one for one in above if one.ordinal > held.ordinal][:1]

    def _children(self, held: Held, kinds: tuple[str, ...]) -> list[Held]:
        return [
            one
            for one in self._units.values()
            if one.chunk.parent_id == held.chunk.chunk_id and one.chunk.device_type in kinds
        ]


def _fitting(listed: list[Held], room: int) -> list[Held]:
    for count, held in enumerate(listed):
        room -= len(held.chunk.live_text) - sum(
            len(note.text) for note in held.chunk.notes if not note.struck
        )
        if room < 0:
            return listed[:count]
    return listed


def _later_items(library: Library, anchor: Held, listed: list[Held]) -> list[str]:
    """An original publication lacks the items that other held acts have added to its list."""
    if anchor.chunk.structure.quoted:
        return ["O texto transcrito pode trazer só os itens alterados da lista."]
    span_id = base_span(anchor.chunk.span_id)
    known = {base_span(held.chunk.span_id) for held in listed}
    added = [
        held
        for held in amending_text(library, anchor.chunk.document_id, span_id)
        if held.chunk.device_type in LISTED
        and (held.chunk.origin_provision or "").rpartition("#")[0] == span_id
        and held.chunk.origin_provision not in known
    ]
    return [
        f"Esta cópia não traz {_place(held)}, que está em {held.copy.title}."
        for held in standing(library, added)
        if is_live(held)
    ]


def _place(held: Held) -> str:
    return provision_label(held.chunk.origin_provision or held.chunk.span_id)
