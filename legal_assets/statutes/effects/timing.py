"""When an effect begins: the words that defer it, and the date they come to."""

import datetime
import re
from typing import NamedTuple

from legal_assets.core.document import Document
from legal_assets.portuguese.dates import DATE, calendar_date, period_in
from legal_assets.portuguese.folding import flatten
from legal_assets.statutes.effects.wording import bare_text

WHEN = re.compile(
    r"\b(?:a +(?:partir|contar) +d|apos\b(?! +ess)|depois +d|decorrid|na +data +d|no +prazo +d|no +\w+ +dia\b"
    r"|quando\b"
    r"|desde\b|tao +logo|a +medida +que|com +a +(?:entrada|publicacao|edicao|instalacao)"
    rf"|em +(?={DATE}|\d+ +[(dma]))"
)
_DATE = re.compile(rf"(?:\b(?:partir|contar) +de|\bdia|\bem|\bapos|\bdesde) +({DATE})")
_OWN_START = re.compile(
    r"(?:sua +(?:publicacao|promulgacao)|(?:publicacao|promulgacao|vigencia|vigor)(?: +oficial)?"
    r"(?: +(?:dest[ae]|da +presente|da +medida)\b|\W*$))"
)
_ENTERS_INTO_FORCE = re.compile(r"(?:est[ae]|[ao] +presente) [a-z -]{3,30} entra(?:ra)? +em +vigor,? *")


class Timing(NamedTuple):
    condition: str | None = None
    effective_on: str | None = None
    certain: bool = True


def timing_of(condition: str, published: str | None, in_force: Timing) -> Timing:
    """A condition that comes to no date hangs on an event that the act cannot attest."""
    flat = flatten(condition)
    if stated := _DATE.search(flat):
        return Timing(condition, calendar_date(stated[1]))
    own_start = _OWN_START.search(flat)
    if own_start is None:
        return Timing(condition, None, certain=False)
    start = in_force.effective_on if "vig" in own_start[0] else published
    period = period_in(flat.replace("º", ""))
    if period and start and len(start) == len("AAAA-MM-DD"):
        start = (datetime.date.fromisoformat(start) + period).isoformat()
    return Timing(condition, start)


def entry_into_force(document: Document) -> Timing:
    """Nothing that an act does holds during its vacatio legis."""
    published = Timing(None, document.info.date)
    for chunk in reversed(document.chunks):
        if "em vigor" not in chunk.text or chunk.structure.quoted or chunk.status != "in_force":
            continue
        text = bare_text(chunk)
        if clause := _ENTERS_INTO_FORCE.match(flatten(text)):
            words = re.split(r"[,;:]|\.(?: |$)", text[clause.end() :])[0]
            timing = timing_of(f"entra em vigor {words}", document.info.date, published)
            deferred = timing.effective_on and timing.effective_on > (document.info.date or "")
            return timing if deferred else published
    return published
