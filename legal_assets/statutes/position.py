"""Where the host act's own numbering stands, and so what may come next in it."""

from legal_assets.statutes.labels import DIVISIONS, PROVISIONS, Label
from legal_assets.statutes.paragraph import Paragraph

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
