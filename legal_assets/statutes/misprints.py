"""Labels that the sequence of provisions shows to be misprinted."""

import re
from itertools import pairwise

from legal_assets.statutes.labels import PROVISIONS, Label
from legal_assets.statutes.paragraph import Paragraph

_LOOSE_LABEL = re.compile(r"(?P<inciso>[IVXL]{1,7})(?= [^\W\d])|(?P<alinea>[a-z])(?:\.| ?[-–])(?= )")


def mend_lists(paragraphs: list[Paragraph]) -> None:
    """Right after "II -", "III perda de membro" is an inciso that has lost its dash."""
    last: dict[str, Label] = {}
    for before, paragraph in pairwise(paragraphs):
        if paragraph.label is None and (loose := _LOOSE_LABEL.match(paragraph.text)):
            kind = str(loose.lastgroup)
            label = Label(kind, loose[kind], end=loose.end())
            if label.follows(last.get(kind)) and (kind in last or before.leads_in):
                paragraph.label = label
        if paragraph.label and paragraph.kind in PROVISIONS:
            above = PROVISIONS[: PROVISIONS.index(paragraph.kind)]
            last = {kind: label for kind, label in last.items() if kind in above}
            last[paragraph.label.kind] = paragraph.label
