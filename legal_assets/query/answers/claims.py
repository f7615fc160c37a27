"""Choosing what to cite, and making the answer's lines of it, with what a lawyer must be told."""

import re
from collections import Counter
from dataclasses import dataclass, field

from legal_assets.core.held import Held
from legal_assets.portuguese.stems import terms
from legal_assets.query.answers.extracts import (
    GAP,
    SHORT_LIST,
    Extract,
    complete,
    excerpt,
    is_live,
    on_one_line,
    source_type,
)
from legal_assets.query.answers.figures import Figure, lead_of
from legal_assets.query.answers.model import AskParams, Excerpt
from legal_assets.query.answers.relevance import Evidence
from legal_assets.query.citations import cite, label
from legal_assets.references import act_title, is_bill
from legal_assets.references.ids import by_act
from legal_assets.storage.library import Library

# Characters of incisos quoted under the best provision.
_FIRST_LIST = 3000
# The share of their terms from which two texts say the same thing.
_SAME = 0.8
# On the scale of relevance.
_REPETITION_COST = 2.0


def select(library: Library, evidence: list[Evidence], params: AskParams, lines: int) -> list[Extract]:
    """What is named or needed, then by relevance and novelty. A type of source not yet cited is new."""
    words = {one.held.key: frozenset(terms(one.held.chunk.live_text)) for one in evidence}
    named = {one.held.key for one in evidence if one.named}
    passages: list[Extract] = []
    by_media: Counter[str] = Counter()

    def of_its_type(held: Held) -> list[Held]:
        return [one.anchor for one in passages if source_type(one.anchor) == source_type(held)]

    def likeness(held: Held) -> float:
        """A recording that confirms what a document says is a second source, and no repetition."""
        return max((_overlap(words[held.key], words[other.key]) for other in of_its_type(held)), default=0)

    def gain(one: Evidence) -> tuple[bool, bool, bool, float]:
        is_new = not (one.related or of_its_type(one.held))
        return one.named, one.needed, is_new, one.relevance - _REPETITION_COST * likeness(one.held)

    while evidence and len(passages) < min(params.max_citations_total, lines):
        chosen = max(evidence, key=gain)
        passages.append(
            complete(library, chosen.held, SHORT_LIST if passages else _FIRST_LIST, chosen.beside)
        )
        passages[-1].related = chosen.related
        by_media[chosen.held.chunk.media] += 1
        quoted = {held.key for passage in passages for held in passage.units}
        evidence = [
            one
            for one in evidence
            if by_media[one.held.chunk.media] < params.max_citations_per_media
            and one.held.key != chosen.held.key
            and (one.named or (one.held.key not in quoted and likeness(one.held) < _SAME))
            # One notice of a repeal is enough.
            and (one.named or is_live(one.held) or is_live(chosen.held))
        ]
    # The statute comes before the precedent, unless the question names the precedent.
    return sorted(passages, key=lambda one: bool(one.anchor.chunk.decision) and one.anchor.key not in named)


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (len(one | other) or 1)


_DOUBT = re.compile(r"doubtful_(?:amount|number): (.+)")
# Editors' notes that limit a provision which they leave standing.
_LIMITING = re.compile(r"(?i)inconstitucional|suspens|efic[áa]cia|revogad[oa]s? (?:parcialmente|em parte)")


def why_void(held: Held) -> str:
    """For text that is not the rule. Its label says what became of it; this says by which act."""
    superseded = held.chunk.status == "superseded"
    relation, verb = ("amended_by", "Alterado") if superseded else ("repealed_by", "Revogado")
    acts = [link.document_id for link in held.links if link.relation == relation and link.document_id]
    # The warning of a change by a held act already names that act, and its article.
    causes = held.warnings or [f"{verb} {by_act(act_title(act))}." for act in acts[-1:]]
    return " ".join(["não vale como regra.", *causes])


def caveats(passage: Extract) -> list[str]:
    each = [caveat for held in passage.units for caveat in _of_unit(held)]
    return list(dict.fromkeys([*_of_document(passage.anchor), *each, *passage.warnings]))


def _of_document(held: Held) -> list[str]:
    found = []
    if is_bill(held.copy.document_id):
        found.append("É texto de projeto, e não norma em vigor.")
    if held.chunk.decision and held.chunk.decision.second_hand:
        found.append("Ementa de segunda mão, transcrita por terceiros: confira no tribunal.")
    if held.masked:
        found.append("Documento restrito: os dados pessoais estão mascarados.")
    return found


def _of_unit(held: Held) -> list[str]:
    chunk = held.chunk
    notes = [note for note in chunk.notes if not note.struck]
    to_see = [note.text.strip("() ") for note in notes if note.kind == "see" or _LIMITING.search(note.text)]
    unsaid = [text for text in to_see if not any(text in warning for warning in held.warnings)]
    found = [*held.warnings, *([f"O texto traz a nota: {'; '.join(unsaid)}."] if unsaid else [])]
    if doubts := [match[1] for flag in chunk.flags if (match := _DOUBT.fullmatch(flag))]:
        reading, original = (
            ("Transcrição", "ouça a gravação")
            if chunk.media == "av"
            else ("Leitura por OCR", "confira na imagem")
        )
        found.append(f"{reading} duvidosa de {'; '.join(doubts)}: {original}.")
    if chunk.decision:
        found += [f"O trecho {flag}." for flag in chunk.flags if not _DOUBT.fullmatch(flag)]
    return found


_RELATED = "Fonte ligada às demais por citação ou alteração; pode não tratar da pergunta."


@dataclass(slots=True)
class Draft:
    """A claim whose citations have no numbers yet."""

    statement: str
    cited: list[Held]
    excerpts: list[Excerpt] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Whose text it is, where that is not the document's own.
    notes: list[str] = field(default_factory=list)
    # The words that give the figure asked for, and what that figure has since become.
    lead: str | None = None
    updates: list[str] = field(default_factory=list)


def draft_claims(passages: list[Extract], asked: frozenset[str]) -> list[Draft]:
    """Provisions of one article make one claim, so that their lead-in is said once."""
    groups: dict[tuple[object, ...], list[Extract]] = {}
    for passage in passages:
        groups.setdefault(_group(passage.anchor), []).append(passage)
    return [
        _quoting(group, asked) if is_live(group[0].anchor) else _voided(group[0].anchor)
        for group in groups.values()
    ]


def lead_with(figure: Figure, draft: Draft, passage: Extract) -> None:
    own = {held.chunk.chunk_id: held for held in passage.units if held not in passage.beside}
    if found := lead_of(figure, [one for one in draft.excerpts if one.unit_id in own]):
        quoted, draft.lead = found
        amounts = own[quoted.unit_id].validity.amounts
        draft.updates = [f"{one.current}, {by_act(act_title(one.by))}" for one in amounts]


def _group(held: Held) -> tuple[object, ...]:
    chunk = held.chunk
    if chunk.article is None or not is_live(held):
        return (held.key,)
    if held.validity.place:
        return (
            held.copy.project,
            chunk.origin_reference if chunk.structure.quoted else chunk.document_id,
            held.place.article,
        )
    article = chunk.place.root
    return held.copy.version, chunk.article, chunk.structure.block, article


def _voided(held: Held) -> Draft:
    return Draft(f"{label(held)}: {why_void(held)}", [held], notes=_notes([held]))


def _quoting(group: list[Extract], asked: frozenset[str]) -> Draft:
    cited = [passage.anchor for passage in group]
    keys = list(dict.fromkeys(key for passage in group for key in (*passage.article, passage.anchor.key)))
    units = {keys.index(held.key): held for passage in group for held in passage.units if held.key in keys}
    excerpts: list[Excerpt] = []
    for turn in sorted(units):
        quoted = excerpt(units[turn], asked)
        quoted.follows_gap = bool(excerpts) and turn - 1 not in units
        excerpts += [quoted] if quoted.passages else []
    words = " ".join(f"{GAP} " * quoted.follows_gap + on_one_line(quoted) for quoted in excerpts)
    warnings = list(dict.fromkeys(caveat for passage in group for caveat in caveats(passage)))
    related = [_RELATED] if all(passage.related for passage in group) else []
    copies = {held.copy.version for held in cited}
    elsewhere = {held.copy.version: held for held in units.values() if held.copy.version not in copies}
    also = [f"Também transcrito: {'; '.join(map(label, elsewhere.values()))}."] if elsewhere else []
    return Draft(f"{_labels(cited)}: “{words}”", cited, excerpts, warnings + related, _notes(cited) + also)


def _labels(cited: list[Held]) -> str:
    """The act is named once: "Lei nº 14.133/2021, art. 75, I; art. 75, II"."""
    first, *others = map(label, sorted(cited, key=lambda held: (held.place.order, held.ordinal)))
    return "; ".join([first, *(other.removeprefix(f"{cited[0].copy.title}, ") for other in others)])


def _notes(cited: list[Held]) -> list[str]:
    return list(dict.fromkeys(note for held in cited if (note := cite(held, "curto").note)))
