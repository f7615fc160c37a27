"""Where the host's own numbering stands, and so where its text resumes after a quoted block."""

from itertools import pairwise

from legal_assets.statutes.quotations.clauses import gives_wording
from legal_assets.statutes.structure.formulas import is_final_provision, is_title
from legal_assets.statutes.structure.labels import DIVISIONS, PROVISIONS, Label
from legal_assets.statutes.structure.paragraph import DOUBLE_QUOTES, Paragraph

_LONGEST_LEAD = 3000


class Position:
    def __init__(self) -> None:
        # The open provisions, from the article inwards, and the text of each.
        self.path: list[Paragraph] = []
        self._texts: list[str] = []
        # Whether the innermost one has promised something that has not come yet.
        self.announces = False
        # The end of the unbroken run of articles: a misprinted number does not derail it.
        self._highest: Label | None = None

    @property
    def article(self) -> Paragraph:
        return self.path[0]

    @property
    def leads(self) -> tuple[str, ...]:
        return tuple(reversed(self._texts))

    def enter(self, paragraph: Paragraph) -> None:
        if paragraph.is_note:
            return
        if paragraph.kind in PROVISIONS and (self.path or paragraph.kind == "caput"):
            depth = sum(_rank(above) < _rank(paragraph) for above in self.path)
            self.path[depth:] = [paragraph]
            if paragraph.label and depth == 0 and paragraph.label.follows(self._highest):
                self._highest = paragraph.label
            self._texts[depth:] = [paragraph.wording]
        elif paragraph.kind in DIVISIONS:
            self.path[1:], self._texts[:] = [], [""][: len(self.path)]
        elif self.path:
            # A loose paragraph finishes the sentence before it, or else speaks for itself.
            before = self._texts[-1]
            goes_on = not before.endswith(".") and len(before) < _LONGEST_LEAD
            self._texts[-1] = f"{before} {paragraph.wording}" if goes_on else paragraph.wording
        self.announces = paragraph.leads_in or "seguinte" in paragraph.wording[-40:]

    def end_lead(self) -> None:
        self.announces = False

    def accepts(self, paragraph: Paragraph) -> bool:
        """Whether its label continues the host's numbering, or repeats it for a later wording."""
        if paragraph.label is None or paragraph.kind not in PROVISIONS:
            return False
        sibling = next((above for above in self.path if above.kind == paragraph.kind), None)
        if sibling is None or sibling.label is None:
            return paragraph.label.follows(None)
        reworded = sibling.label.name == paragraph.label.name and (sibling.is_struck or paragraph.is_struck)
        resumes = (
            paragraph.kind == "caput" and paragraph.label.value > 1 and paragraph.label.follows(self._highest)
        )
        return reworded or resumes or paragraph.label.follows(sibling.label)


def _rank(paragraph: Paragraph) -> int:
    return PROVISIONS.index(paragraph.kind)


# The weight of evidence at which an article is the host's beyond doubt.
_CERTAIN = 3
# How many paragraphs past a likely article to look for a likelier one.
_LOOKAHEAD = 1500
_LONGEST_ARTICLE = 300


def resumes_at(paragraphs: list[Paragraph], start: int, position: Position) -> int:
    """The end of the block that starts at `start`."""
    limit: int | None = None
    inside = None
    for at in range(start, len(paragraphs)):
        if limit is None and _may_be_own_article(paragraphs[at], first=at == start):
            limit = _next_own_article(paragraphs, start, position)
        if at == limit:
            return _before_own_headings(paragraphs, start, at)
        if at > start and _resumes_within_article(paragraphs, at, position, inside, paragraphs[start]):
            return at
        inside = _inside_after(paragraphs[at], inside)
    return _before_own_headings(paragraphs, start, len(paragraphs))


def _may_be_own_article(paragraph: Paragraph, *, first: bool) -> bool:
    if paragraph.kind != "caput" or paragraph.is_elided:
        return False
    # A stray mark sometimes opens the host's own next clause.
    return not paragraph.opens_quote or (not first and _acts_as_host(paragraph))


def _acts_as_host(article: Paragraph) -> bool:
    return _is_clause(article) or is_final_provision(article)


def _inside_after(paragraph: Paragraph, inside: bool | None) -> bool | None:
    """Whether a quotation is open after this paragraph; None while no mark shows it."""
    if paragraph.closes_quote:
        return False
    if paragraph.opens_quote:
        return True
    # An article after a closed quotation has lost its opening mark.
    return (inside or None) if paragraph.kind == "caput" else inside


def _is_clause(paragraph: Paragraph) -> bool:
    return paragraph.leads_in and gives_wording(paragraph.wording)


def _next_own_article(paragraphs: list[Paragraph], start: int, position: Position) -> int:
    """The host's next number may come up inside the quotation too, so the candidates are weighed."""
    in_sequence: tuple[int, int] | None = None
    out_of_sequence: int | None = None
    inside, quoted = None, None
    for at in range(start, len(paragraphs)):
        paragraph = paragraphs[at]
        if paragraph.label and paragraph.kind == "caput":
            weight = _weigh(paragraphs, at, start, position, inside, quoted)
            if position.accepts(paragraph) and weight >= _CERTAIN:
                return at
            if position.accepts(paragraph) and weight >= (in_sequence[1] + 1 if in_sequence else -_CERTAIN):
                in_sequence = (at, weight)
            elif out_of_sequence is None and weight >= _needed_out_of_sequence(paragraph.label, position):
                out_of_sequence = at
            if weight >= 2 * _CERTAIN and not _is_nested_clause(paragraphs, at):
                break
            quoted = paragraph.label
        if at - (in_sequence[0] if in_sequence else out_of_sequence or at) > _LOOKAHEAD:
            break
        inside = _inside_after(paragraph, inside)
    return in_sequence[0] if in_sequence else out_of_sequence or len(paragraphs)


def _needed_out_of_sequence(label: Label, position: Position) -> int:
    """A copy may skip an article or misprint its number. It takes strong evidence to believe so."""
    ahead = label.value - (position.article.label.value if position.article.label else 0)
    if ahead < 0:
        return 2 * _CERTAIN
    return _CERTAIN - 1 if ahead <= 3 else _CERTAIN


def _is_nested_clause(paragraphs: list[Paragraph], at: int) -> bool:
    """What it introduces is between single quotes, so it is itself between double ones."""
    return any(p.opens_quote and p.text[0] not in DOUBLE_QUOTES for p in paragraphs[at + 1 : at + 2])


def _weigh(
    paragraphs: list[Paragraph],
    at: int,
    start: int,
    position: Position,
    inside: bool | None,
    quoted: Label | None,
) -> int:
    """The evidence that this article is the host's own. `quoted` is the article before it in the block."""
    article = paragraphs[at]
    if not (article.label and _may_be_own_article(article, first=at == start)):
        return -2 * _CERTAIN
    acts_as_host = _acts_as_host(article)
    cues = (
        (3, inside is False),
        (3, acts_as_host),
        (1, paragraphs[start].set_off > article.set_off),
        (-1, inside is True and not acts_as_host),
        (-1, at == start),
        (-1, quoted is not None and article.label.follows(quoted)),
        (-2, article.set_off > position.article.set_off),
        (-3, not acts_as_host and _ends_as_quotation(paragraphs, at)),
        # The host's own "Art. 6º-A" came by amendment, and has an editor's note to say so.
        (-3, bool(article.label.suffix) and article.wording == article.text),
        (-3, article.opens_quote),
        (-4, inside is True and _is_nested_clause(paragraphs, at)),
    )
    return sum(weight for weight, seen in cues if seen)


def _ends_as_quotation(paragraphs: list[Paragraph], at: int) -> bool:
    """Whether a closing mark or a dotted line comes before the next article, heading or quotation starts."""
    for count, paragraph in enumerate(paragraphs[at : at + _LONGEST_ARTICLE]):
        if count and (paragraph.opens_quote or paragraph.kind in ("caput", *DIVISIONS)):
            return False
        if paragraph.closes_quote or (paragraph.is_elided and not paragraph.in_table):
            return True
        if _is_clause(paragraph):
            return False
    return False


def _resumes_within_article(
    paragraphs: list[Paragraph], at: int, position: Position, inside: bool | None, first: Paragraph
) -> bool:
    """A § or inciso of the amending article itself, after the quotation that `first` began."""
    paragraph = paragraphs[at]
    if paragraph.opens_quote or paragraph.is_elided or paragraph.kind == "caput":
        return False
    nested = first.text[0] in DOUBLE_QUOTES and _is_nested_clause(paragraphs, at)
    if (inside is False or position.accepts(paragraph)) and _is_clause(paragraph):
        return not nested
    if not position.accepts(paragraph):
        return False
    introduces = paragraph.leads_in and any(p.opens_quote for p in paragraphs[at + 1 : at + 2])
    if introduces and not nested and (inside is False or paragraph.kind == position.path[-1].kind):
        return True
    if inside is not False:
        return inside is None and first.set_off > paragraph.set_off and first.kind == paragraph.kind
    return not (_ends_as_quotation(paragraphs, at) or _reopens_unannounced(paragraphs, at))


def _reopens_unannounced(paragraphs: list[Paragraph], at: int) -> bool:
    """A mark that closed too early is followed by more quotations, with no clause to introduce them."""
    for before, paragraph in pairwise(paragraphs[at : at + _LONGEST_ARTICLE]):
        if paragraph.opens_quote or paragraph.kind == "caput":
            return paragraph.opens_quote and not before.leads_in
    return False


def _before_own_headings(paragraphs: list[Paragraph], start: int, end: int) -> int:
    """The headings and the rubric above the host's next article are the host's."""
    at = end
    while at > start:
        paragraph = paragraphs[at - 1]
        heading = paragraph.kind in DIVISIONS or is_title(paragraph) or paragraph.is_note
        named_above = not paragraph.label and any(
            p.kind in DIVISIONS for p in paragraphs[max(at - 3, start) : at]
        )
        if paragraph.opens_quote or paragraph.closes_quote or not (heading or named_above):
            break
        at -= 1
    while at < end and paragraphs[at].is_note:
        at += 1
    if at > start and paragraphs[at - 1].closes_quote:
        return at
    has_rubric = start < at == end - 1 < len(paragraphs) - 1 and paragraphs[at - 1].wording.endswith(".")
    divisions = (i for i in range(max(at, start + 1), end) if paragraphs[i].kind in DIVISIONS)
    return at if has_rubric and not paragraphs[at].in_table else next(divisions, end)
