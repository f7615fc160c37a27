"""One reading to its acts: a gazette or booklet holds many, a brief that cites laws holds none."""

from dataclasses import dataclass
from itertools import pairwise, takewhile

from legal_assets.portuguese.folding import flatten
from legal_assets.references.ids import BILLS
from legal_assets.statutes.identity.epigraphs import Epigraph, heads_other_matter, read_epigraph
from legal_assets.statutes.structure import formulas
from legal_assets.statutes.structure.labels import DIVISIONS
from legal_assets.statutes.structure.numbering import read_decimal
from legal_assets.statutes.structure.papers import has_clauses
from legal_assets.statutes.structure.paragraph import Paragraph

# How far below its epigraph an act may begin: Planalto lists dozens of "Vide" links in between.
_OPENING_REACH = 120
# A letterhead or a site's menu has less prose than this, and stays with its act.
_COVER_PROSE = 1200
_PROSE_LINE = 120
_SIGNATURE_LINE = 90
_LETTERHEAD_LINES = 12


@dataclass
class Act:
    """`cover` is what stands above its epigraph and stays with it. `letterhead` may say whose act it is."""

    epigraph: Epigraph | None
    paragraphs: list[Paragraph]
    cover: list[Paragraph]
    letterhead: str


def split_acts(paragraphs: list[Paragraph], page_header: str = "") -> tuple[list[Act], list[Paragraph]]:
    """The acts, and the text that belongs to none of them."""
    starts = _before_reasons(paragraphs, _act_starts(paragraphs))
    if starts and _only_proposes(paragraphs, *starts[0]):
        starts = []
    if not starts:
        if not _is_articulated(paragraphs) or _is_contract(paragraphs):
            return [], paragraphs
        return [Act(_named_by_preamble(paragraphs), paragraphs, [], page_header)], []
    cover = paragraphs[: starts[0][0]]
    above = [paragraph.text[:_PROSE_LINE] for paragraph in cover[:_LETTERHEAD_LINES]]
    letterhead = "\n".join([*above, page_header])
    if len(starts) == 1 and _prose(cover) < _COVER_PROSE and not _other_matter_follows(paragraphs):
        return [Act(starts[0][1], paragraphs[len(cover) :], cover, letterhead)], []
    acts, other = [], cover
    limits = [*(at for at, _ in starts[1:]), len(paragraphs)]
    for (start, epigraph), limit in zip(starts, limits, strict=True):
        end = _act_end(paragraphs, start, limit)
        acts.append(Act(epigraph, paragraphs[start:end], [], letterhead))
        other += paragraphs[end:limit]
    return acts, other


def _before_reasons(
    paragraphs: list[Paragraph], starts: list[tuple[int, Epigraph]]
) -> list[tuple[int, Epigraph]]:
    """A bill is followed by extracts of the laws that it cites, and those are no copies of them."""
    if len(starts) < 2 or starts[0][1].kind not in BILLS:
        return starts
    reasons = (at for at in range(starts[0][0], starts[1][0]) if formulas.heads_reasons(paragraphs[at]))
    cited = next(reasons, None) and not any(epigraph.kind in BILLS for _, epigraph in starts[1:])
    return starts[:1] if cited else starts


def _is_contract(paragraphs: list[Paragraph]) -> bool:
    """Its cláusulas come before any article. A gazette may print a contract before its first act."""
    own = list(takewhile(lambda paragraph: paragraph.kind != "caput", paragraphs))
    is_gazette = any(
        "diario oficial" in flatten(paragraph.text[:60]) for paragraph in own[:_LETTERHEAD_LINES]
    )
    return not is_gazette and has_clauses(own)


def _only_proposes(paragraphs: list[Paragraph], epigraph_at: int, epigraph: Epigraph) -> bool:
    """A draft, an opinion or a contract may carry an epigraph, and is not that act."""
    top = paragraphs[: min(epigraph_at, _LETTERHEAD_LINES)]
    beside = paragraphs[max(0, epigraph_at - 3) : epigraph_at + 2]
    marked = any(map(formulas.marks_draft, [*top, *beside])) or any(map(formulas.heads_private_paper, top))
    marked = marked or _is_contract(paragraphs[:epigraph_at])
    # A bill's id already says that it only proposes.
    return marked and epigraph.kind not in BILLS


def _named_by_preamble(paragraphs: list[Paragraph]) -> Epigraph | None:
    """The Constitution has no epigraph of its own: its preamble ends with its name."""
    preambles = (paragraph for paragraph in paragraphs[:10] if formulas.opens_preamble(paragraph))
    names = (read_epigraph(paragraph.wording.rpartition("a seguinte ")[2]) for paragraph in preambles)
    return next((name for name in names if name and name.kind == "CF"), None)


def _other_matter_follows(paragraphs: list[Paragraph]) -> bool:
    """As on a gazette's page. An act's own annexes may have any heading."""
    for paragraph in paragraphs:
        if formulas.annex_key(paragraph):
            return False
        if _heads_other_matter(paragraph):
            return True
    return False


def _act_starts(paragraphs: list[Paragraph]) -> list[tuple[int, Epigraph]]:
    found = [(at, epigraph) for at in range(len(paragraphs)) if (epigraph := _epigraph_at(paragraphs, at))]
    starts: list[tuple[int, Epigraph]] = []
    for (at, epigraph), limit in zip(found, [*(at for at, _ in found[1:]), len(paragraphs)], strict=False):
        below = paragraphs[at + 1 : min(limit, at + _OPENING_REACH)]
        # The epigraph is printed again above an erratum and above the promulgation of vetoed parts.
        repeated = starts and starts[-1][1].names_same_act(epigraph) and not _starts_anew(epigraph, below)
        if not repeated and not _is_transcribed(paragraphs, at) and _opens_act(epigraph, below):
            starts.append((at, epigraph))
    return starts or [
        (at, epigraph) for at, epigraph in found[:1] if _heads_excerpt(paragraphs, at, epigraph)
    ]


def _heads_excerpt(paragraphs: list[Paragraph], at: int, epigraph: Epigraph) -> bool:
    """An excerpt or an erratum has no preamble and no first article, only its epigraph at the top."""
    if _prose(paragraphs[:at]):
        return False
    rest = paragraphs[at + 1 :]
    if epigraph.kind == "NR":
        items = (read_decimal(paragraph.text) for paragraph in rest[:_OPENING_REACH])
        return epigraph.formal and any(
            item and item.number.startswith(f"{epigraph.number}.") for item in items
        )
    if not epigraph.kind:
        return False
    if _is_articulated(rest) or any(map(formulas.opens_erratum, paragraphs[: at + 5])):
        return True
    has_article = any(paragraph.kind == "caput" for paragraph in rest[:5])
    loose = _prose([paragraph for paragraph in rest if not paragraph.label])
    return bool(epigraph.date) and (has_article or epigraph.formal) and loose < _COVER_PROSE


def _epigraph_at(paragraphs: list[Paragraph], at: int) -> Epigraph | None:
    paragraph = paragraphs[at]
    epigraph = None if paragraph.label else read_epigraph(paragraph.wording.strip())
    if (
        epigraph
        and not epigraph.date
        and at + 1 < len(paragraphs)
        and paragraphs[at + 1].text[:3] in ("DE ", "De ")
    ):
        return read_epigraph(f"{paragraph.text} {paragraphs[at + 1].text}")
    return epigraph


def _starts_anew(epigraph: Epigraph, below: list[Paragraph]) -> bool:
    """In a gazette, two bodies may each publish their "Portaria nº 1"."""
    is_law = epigraph.kind in ("LEI", "LC", "CF", "DL", "DEC", "MP", "EC")
    return not is_law and any(map(formulas.opens_preamble, below[:5]))


def _is_transcribed(paragraphs: list[Paragraph], at: int) -> bool:
    """A sentence introduces it: a brief, or another act, is quoting it."""
    return at > 0 and paragraphs[at - 1].leads_in and len(paragraphs[at - 1].text) > 25


def _opens_act(epigraph: Epigraph, below: list[Paragraph]) -> bool:
    """A preamble or a first article comes soon. A cover or an index names acts too, and has neither."""
    if epigraph.kind == "NR":
        return False
    if not epigraph.kind and not any(paragraph.kind == "caput" for paragraph in below):
        return False
    for count, paragraph in enumerate(below):
        if formulas.opens_preamble(paragraph):
            return _prose([p for p in below[:count] if not p.is_note]) < 4 * _COVER_PROSE
        if paragraph.label and paragraph.kind == "caput":
            is_first = paragraph.label.value == 1 and not paragraph.opens_quote
            return is_first and (epigraph.formal or (not _prose(below[1:count]) and _is_articulated(below)))
    return False


def _act_end(paragraphs: list[Paragraph], start: int, limit: int) -> int:
    """After its signatures, unless an annex or a promulgation follows them."""
    end = next((at for at in range(start + 1, limit) if _heads_other_matter(paragraphs[at])), limit)
    articles = [at for at in range(start, end) if paragraphs[at].kind == "caput"]
    if not articles:
        return end
    at = articles[-1] + 1
    while at < end and not formulas.is_title(paragraphs[at]):
        at += 1
    signed = at
    while at < end and not formulas.annex_key(paragraphs[at]):
        if len(paragraphs[at].text) > _SIGNATURE_LINE and not formulas.is_disclaimer(paragraphs[at]):
            break
        at += 1
    if any(formulas.annex_key(paragraph) for paragraph in paragraphs[articles[-1] : min(at + 2, end)]):
        return end
    # The signer's name is in capitals, and so is the next section's heading.
    return next(
        (i for i in range(signed + 1, at) if paragraphs[i].text.isupper() and len(paragraphs[i].text) > 8), at
    )


def _heads_other_matter(paragraph: Paragraph) -> bool:
    text = paragraph.text
    return (
        heads_other_matter(text)
        and not paragraph.in_table
        and not read_epigraph(text)
        and not text.startswith(("ATO DAS", "RETIF"))
    )


def _prose(paragraphs: list[Paragraph]) -> int:
    return sum(len(p.text) for p in paragraphs if len(p.text) > _PROSE_LINE and "....." not in p.text)


def _is_articulated(paragraphs: list[Paragraph]) -> bool:
    """It is made of articles, as against prose that transcribes a few."""
    articles = [p.label for p in paragraphs if p.label and p.kind == "caput" and not p.opens_quote]
    if not articles:
        return False
    labelled = sum(len(p.text) for p in paragraphs if p.label)
    loose = (p for p in paragraphs if not p.label and not p.in_table and len(p.text) > 60)
    prose = sum(len(p.text) for p in loose if not p.text.startswith(("CONSIDERANDO", "Considerando")))
    if paragraphs[0].kind in ("caput", *DIVISIONS) and not paragraphs[0].opens_quote:
        return labelled > prose
    first = next(at for at, paragraph in enumerate(paragraphs) if paragraph.kind == "caput")
    if _is_transcribed(paragraphs, first) and not any(map(formulas.opens_preamble, paragraphs[:first])):
        return False
    in_sequence = sum(after.follows(before) for before, after in pairwise(articles))
    return in_sequence > 0 and labelled > (1 if in_sequence > 3 else 2) * prose
