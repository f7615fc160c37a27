"""What is quoted: a provision with its lead-in, list and penalty, and of each its live words, verbatim."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from legal_assets.core.held import Held
from legal_assets.core.ids import SpanId
from legal_assets.core.located import CharRange
from legal_assets.portuguese.folding import fold
from legal_assets.portuguese.sentences import sentences
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.model import Excerpt
from legal_assets.query.standing import belongs, subjects_of, text_on_day, with_standing
from legal_assets.references import provision_label
from legal_assets.statutes.effects import bare_text
from legal_assets.statutes.notes.editors import without_notes
from legal_assets.storage.library import Library
from legal_assets.timeline.text import HOST_MARKS

# Each of these finishes a sentence that its parent begins.
LISTED = ("inciso", "alinea", "item")
_PROVISIONS = ("caput", "paragrafo", *LISTED)
# In characters, for a provision that is not the main one.
SHORT_LIST = 700
_EXCEPTS = re.compile(
    r"nao (?:se aplica|abrange|compreende|incide)|excetua|exclu(?:i|em)-se|ficam? (?:exclu|ressalv)"
)
_WHOLE_CAPUT = re.compile(r"(?i)caput|este artigo")
_PARTS_NAMED = re.compile(r"(?:incisos?|§§?) ?((?:(?:[IVXLC]+\b|\d+)[º°o]?(?:, | e )?)+)")
_NUMBER = re.compile(r"[IVXLC]+|\d+")
_OPENING, _MOST_EXCEPTIONS = 200, 2


def is_live(held: Held) -> bool:
    return held.chunk.status in ("in_force", "unknown")


def source_type(held: Held) -> tuple[str, bool]:
    """A statute, a scan, a recording and a decision each tell something that the others cannot."""
    return held.chunk.media, held.chunk.decision is not None


@dataclass(slots=True)
class Extract:
    """`anchor` is what is cited. `units` are all that is quoted, the anchor among them."""

    anchor: Held
    units: list[Held]
    warnings: list[str] = field(default_factory=list)
    related: bool = False
    # The keys of its article's units, in reading order.
    article: list[str] = field(default_factory=list)
    # Those of `units` that belong to another part of the article.
    beside: list[Held] = field(default_factory=list)


def complete(library: Library, anchor: Held, longest_list: int, beside: Sequence[Held] = ()) -> Extract:
    """With the parágrafos that make an exception to it, and the parts of its article that are `beside`."""
    if anchor.chunk.device_type not in _PROVISIONS or not is_live(anchor):
        return Extract(anchor, [anchor])
    article = _Article(library, anchor)
    passage = _in_context(library, article, anchor, longest_list)
    exceptions = [one for one in article.paragraphs() if _makes_exception(one, anchor)][:_MOST_EXCEPTIONS]
    for other in filter(is_live, [*beside, *with_standing(library, exceptions)]):
        if other.key in article.keys and other.key not in {held.key for held in passage.units}:
            added = _in_context(library, article, other, min(longest_list, SHORT_LIST))
            passage.beside += [held for held in added.units if held not in passage.units]
            passage.units = list({held.key: held for held in (*passage.units, *added.units)}.values())
            passage.warnings += added.warnings
    return passage


def paragraphs_beside(library: Library, anchor: Held) -> list[Held]:
    is_provision = anchor.chunk.device_type in _PROVISIONS
    found = _Article(library, anchor).paragraphs() if is_provision else []
    return list(filter(is_live, with_standing(library, found)))


def _makes_exception(paragraph: Held, anchor: Held) -> bool:
    """To the anchor by its number, or to its whole caput. LC 95/1998, art. 11, III, c, puts them there."""
    text = bare_text(paragraph.chunk)
    if not _EXCEPTS.search(fold(text)[:_OPENING]):
        return False
    numbers = {
        number.upper() for numbers in _PARTS_NAMED.findall(text) for number in _NUMBER.findall(numbers)
    }
    if numbers:
        below = _spot(anchor).lineage[len(_spot(anchor).article.keys) :]
        return bool(below) and below[0].leaf.value in numbers
    return "PAR-" not in _spot(anchor) and bool(_WHOLE_CAPUT.search(text))


def _in_context(library: Library, article: "_Article", anchor: Held, longest_list: int) -> Extract:
    """Items past `longest_list` characters are left out, and a warning says so."""
    lead_ins = article.lead_ins(anchor)
    found = lead_ins, article.listed(anchor), article.penalties(anchor, lead_ins)
    lead_ins, listed, penalties = (with_standing(library, units) for units in found)

    opening = [one for held in (*lead_ins, anchor) for one in (*article.rubrics(held), held)]
    live = [held for held in listed if is_live(held)]
    shown = _fitting(live, longest_list)
    passage = Extract(
        anchor, [*filter(is_live, opening), *shown, *filter(is_live, penalties)], article=article.keys
    )
    if len(shown) < len(live):
        passage.warnings.append(f"A lista continua: faltam {len(live) - len(shown)} de {len(live)} itens.")
    # The copy itself shows no change to these: only another held act does.
    for held in (*lead_ins, *listed, *penalties):
        if held.chunk.status in ("revoked", "not_yet") and held.warnings and belongs(library, held):
            passage.warnings.append(f"Omitido {_place(held)}. {' '.join(held.warnings)}")
    if listed and article.is_partial:
        passage.warnings.append("O texto transcrito pode trazer só os itens alterados da lista.")
    return passage


class _Article:
    """As it read on the day. Text with no history is read as it is printed."""

    def __init__(self, library: Library, held: Held) -> None:
        chunk = held.chunk
        subject = subjects_of(library, [held]).get(held.key) if held.validity.place else None
        if subject:
            units = [*(text_on_day(library, subject, [held.place.article]) | {held.place: held}).values()]
        else:
            # A quoted block is read alone: the clause that brings it in is another act's text.
            printed = library.provision(held.copy, chunk.span_id.block or chunk.span_id.article)
            units = [one for one in printed if one.chunk.structure.block == chunk.structure.block]
        self._units = {_spot(one): one for one in units if one.chunk.status != "superseded"}
        self.keys = [one.key for one in self._units.values()]
        self.is_partial = chunk.structure.quoted and not (subject and subject.own)

    def lead_ins(self, held: Held) -> list[Held]:
        parent = self._units.get(_spot(held).parent)
        if parent is None or not (held.chunk.device_type in LISTED or "caput" in held.chunk.live_text):
            return []
        above = self.lead_ins(parent) if parent.chunk.device_type in LISTED else []
        return [*above, parent] if parent.chunk.device_type in _PROVISIONS else above

    def paragraphs(self) -> list[Held]:
        return [one for one in self._units.values() if one.chunk.device_type == "paragrafo"]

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
        return [one for one in above if _spot(one).order > _spot(held).order][:1]

    def _children(self, held: Held, kinds: tuple[str, ...]) -> list[Held]:
        return [
            one
            for spot, one in self._units.items()
            if spot.parent == _spot(held) and one.chunk.device_type in kinds
        ]


def _spot(held: Held) -> SpanId:
    return held.validity.place or held.chunk.span_id


def _fitting(listed: list[Held], room: int) -> list[Held]:
    for count, held in enumerate(listed):
        room -= len(held.chunk.live_text) - sum(
            len(note.text) for note in held.chunk.notes if not note.struck
        )
        if room < 0:
            return listed[:count]
    return listed


def _place(held: Held) -> str:
    return provision_label(held.place)


GAP = "[…]"
_LONGEST_PROSE = 600
# A provision is quoted whole, since its last words may be the exception. Only a table or annex is this long.
_LONGEST_PROVISION = 2000
_HAS_WORDS = re.compile(r"\w")


def excerpt(held: Held, asked: frozenset[str]) -> Excerpt:
    """Its live wording without editors' notes; of a long one, the sentences nearest the `asked` terms."""
    text = held.chunk.text
    kept = _live_ranges(held)
    longest = _LONGEST_PROVISION if held.copy.kind == "act" else _LONGEST_PROSE
    whole = sum(end - start for start, end in kept) <= longest
    if not whole:
        low, high = _best_window(text, asked, longest)
        kept = [(max(start, low), min(end, high)) for start, end in kept]
    passages = [text[start:end].strip() for start, end in kept if _HAS_WORDS.search(text[start:end])]
    return Excerpt(
        unit_id=held.chunk.chunk_id,
        device_type=held.chunk.device_type,
        passages=passages,
        shortened=not whole,
    )


def on_one_line(quoted: Excerpt) -> str:
    words = " ".join(f" {GAP} ".join(quoted.passages).split())
    return f"{words} —" if quoted.device_type == "rubrica" else words


def _live_ranges(held: Held) -> list[CharRange]:
    text = held.chunk.text
    wording = without_notes(text) if held.copy.kind == "act" else text
    if held.chunk.structure.quoted:
        wording = HOST_MARKS.sub(lambda marks: " " * len(marks[0]), wording)
    left_out = {at for start, end in held.chunk.struck for at in range(start, end)}
    # Notes and marks were blanked in place, so they are wherever the two differ.
    marks = "".join(
        "x" if at in left_out or blanked != letter else "."
        for at, (letter, blanked) in enumerate(zip(text, wording, strict=False))
    )
    return [run.span() for run in re.finditer(r"\.+", marks)]


def _best_window(text: str, asked: frozenset[str], longest: int) -> CharRange:
    """The run of whole sentences that fits and holds most of the terms; the first of equals."""
    spans = sentences(text, longest=_LONGEST_PROVISION)
    matched = [asked.intersection(terms(text[start:end])) for start, end in spans]
    best, best_score = (0, len(text)), (-1, -1)
    for first, (start, _) in enumerate(spans):
        last = first
        while last + 1 < len(spans) and spans[last + 1][1] - start <= longest:
            last += 1
        score = len(frozenset().union(*matched[first : last + 1])), len(matched[first])
        if score > best_score:
            best, best_score = (start, spans[last][1]), score
    return best
