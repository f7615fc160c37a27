"""Which act a quoted block goes into, and which of its provisions each quoted one is."""

import re
from dataclasses import dataclass, field, replace

from legal_assets.core.ids import SpanId
from legal_assets.portuguese.folding import flatten
from legal_assets.references import ActMention, find_acts
from legal_assets.statutes.identity.host import Host
from legal_assets.statutes.quotations.clauses import (
    cited_provisions,
    named_targets,
    refers_back,
    speaks_of_change,
    titled_act,
)
from legal_assets.statutes.quotations.starts import TRANSCRIPTION, Block

_LEVELS = ("ART", "PAR", "INC", "ALI", "ITE")
_NAMES_AN_ACT = re.compile(
    r"\b(?:Lei|Decreto|Código|Estatuto|Regulamento|Regimento|Resolução|Portaria)\b"
    r"[^,;:()]{0,70}?(?=[,;:(]| passa| fica|$)"
)
_SAME_THING = re.compile(
    r"[ ,(-]*(?:que (?:institui\w*|aprov\w+|dispoe sobre|cri\w+) [ao] |(?:aprovad|instituid)[ao] pel[ao] )?"
)


@dataclass
class Destination:
    acts: list[ActMention]
    # False when the clause names no act, and the act comes from an earlier clause or the ementa.
    stated: bool
    # The words that name it, when they match no known act.
    words: str | None = None
    cited: list[tuple[str | None, str]] = field(default_factory=list)

    def act_for(self, article: str | None) -> ActMention | None:
        """One clause may amend several acts: "O art. 3º da Lei X e o art. 5º da Lei Y passam a ..."."""
        owners = {act for act, span_id in self.cited if SpanId(span_id).root == article}
        return next((act for act in self.acts if act.act_id in owners), self.acts[0] if self.acts else None)

    def name_of(self, act: ActMention | None) -> str | None:
        name = act.name if act else self.words
        return name.encode()[:128].decode(errors="ignore") if name else None

    @property
    def doubt(self) -> str:
        """For one that has no id."""
        named = self.name_of(self.act_for(None))
        return f"cannot tell which act “{named}” is" if named else "its clause names no act"

    def provision_for(self, path: SpanId) -> str | None:
        """The target's span id for a quoted `path`, which may start below the article: `INC-IV`."""
        act = self.act_for(path.root)
        prefix = f"{act.part}#" if act and act.part else ""
        if path.startswith("ART-"):
            return prefix + path
        first = path.root
        level = _LEVELS.index(first[:3]) if first[:3] in _LEVELS else 2
        cited = [
            SpanId(span_id.removeprefix(prefix)).keys
            for owner, span_id in self.cited
            if not act or owner in (None, act.act_id) or len(self.acts) == 1
        ]
        cited = [parts for parts in cited if parts[0].startswith("ART-")]
        exact = [parts for parts in cited if first in parts]
        holders = {
            "#".join(part for part in parts if part[:3] in _LEVELS[:level]) for parts in exact or cited
        }
        return f"{prefix}{holders.pop()}#{path}" if len(holders) == 1 else None


def destination_of(clause: str, host: Host) -> Destination | None:
    """By the clause's own words."""
    acts, titled = named_targets(clause, host), titled_act(clause)
    if titled is None or any(act.act_id and act.end > titled.start("title") for act in acts):
        return Destination(acts, True) if acts else None
    # An act that is numbered before the title, and not in passing, is the one that it stands for.
    numbered = [act for act in acts if act.number] or _numbered_in_ementa(titled["title"], host)
    return Destination(numbered, bool(acts) or not numbered, titled["title"])


def _numbered_in_ementa(title: str, host: Host) -> list[ActMention]:
    """ "Altera a Lei nº 500, que institui o Código de Posturas"."""
    flat = flatten(host.ementa)
    start = flat.find(flatten(title))
    end = start + len(title)
    return [
        host.changed(act, host.ementa)
        for act in find_acts(host.ementa, host.year)
        if start >= 0 and act.number
        if _SAME_THING.fullmatch(flat[act.end : start] if act.end <= start else flat[end : act.start])
    ][:1]


def find_destination(block: Block, host: Host, previous: Destination | None) -> Destination:
    cited = [one for lead in block.leads for one in cited_provisions(lead, host)]
    for lead in block.leads:
        if named := destination_of(lead, host):
            return replace(named, cited=cited)
    clause = block.leads[0]
    if previous and refers_back(clause):
        return Destination(previous.acts, True, previous.words, cited)
    if words := _NAMES_AN_ACT.search(re.sub(r"(?i)\bd?est[ae] (?:lei|decreto)", "", clause)):
        return Destination([], True, words[0].strip(), cited)
    # "Art. 2º O art. 7º passa a vigorar ...", in an act that amends one other act and says so in its ementa.
    announced = (
        named_targets(host.ementa, host)
        if speaks_of_change(host.ementa) and block.rule != TRANSCRIPTION
        else []
    )
    if len(announced) == 1 and (
        previous is None or [a.act_id for a in previous.acts] == [announced[0].act_id]
    ):
        return Destination(announced, False, cited=cited)
    return Destination([], False, cited=cited)
