"""From the chosen passages to the answer's lines, each with what it cites."""

from dataclasses import dataclass, field

from legal_assets.query.answers.caveats import caveats, why_void
from legal_assets.query.answers.excerpts import GAP, excerpt, on_one_line
from legal_assets.query.answers.model import Excerpt
from legal_assets.query.answers.passages import Passage, is_live
from legal_assets.query.citations import cite, label
from legal_assets.storage.records import Held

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


def draft_claims(passages: list[Passage], asked: frozenset[str]) -> list[Draft]:
    """Provisions of one article make one claim, so that their lead-in is said once."""
    groups: dict[tuple[object, ...], list[Passage]] = {}
    for passage in passages:
        groups.setdefault(_group(passage.anchor), []).append(passage)
    return [
        _quoting(group, asked) if is_live(group[0].anchor) else _voided(group[0].anchor)
        for group in groups.values()
    ]


def _group(held: Held) -> tuple[object, ...]:
    chunk = held.chunk
    if chunk.article is None or not is_live(held):
        return (held.key,)
    article = (chunk.origin_provision or chunk.span_id).partition("#")[0]
    return held.copy.version, chunk.article, chunk.structure.block, article


def _voided(held: Held) -> Draft:
    return Draft(f"{label(held)}: {why_void(held)}", [held], notes=_notes([held]))


def _quoting(group: list[Passage], asked: frozenset[str]) -> Draft:
    cited = [passage.anchor for passage in group]
    units = {held.ordinal: held for passage in group for held in passage.units}
    excerpts: list[Excerpt] = []
    for ordinal in sorted(units):
        quoted = excerpt(units[ordinal], asked)
        quoted.follows_gap = bool(excerpts) and ordinal - 1 not in units
        excerpts += [quoted] if quoted.passages else []
    words = " ".join(f"{GAP} " * quoted.follows_gap + on_one_line(quoted) for quoted in excerpts)
    warnings = list(dict.fromkeys(caveat for passage in group for caveat in caveats(passage)))
    related = [_RELATED] if all(passage.related for passage in group) else []
    return Draft(f"{_labels(cited)}: “{words}”", cited, excerpts, warnings + related, _notes(cited))


def _labels(cited: list[Held]) -> str:
    """The act is named once: "Lei nº 14.133/2021, art. 75, I; art. 75, II"."""
    first, *others = map(label, sorted(cited, key=lambda held: held.ordinal))
    return "; ".join([first, *(other.removeprefix(f"{cited[0].copy.title}, ") for other in others)])


def _notes(cited: list[Held]) -> list[str]:
    return list(dict.fromkeys(note for held in cited if (note := cite(held, "curto").note)))
