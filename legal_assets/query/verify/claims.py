"""What a brief says in its own words round each reference."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from legal_assets.core.located import CharRange
from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.sentences import sentences
from legal_assets.portuguese.stems import content_stems
from legal_assets.references import Reference
from legal_assets.references.footnotes import Footnote

# A line break that only wraps a sentence.
WRAP = re.compile(r"(?<![.!?\nØ])\n(?!\n)|\n(?=[a-zà-ÿ])")
# A paragraph may also close with a citation in brackets, or announce the next.
_WRAP_IN_A_CLAIM = re.compile(rf"(?!(?<=[:)])\n[A-ZÀ-×])(?:{WRAP.pattern})")
NO_SIGNS = str.maketrans("ÐðØø", "DdOo")
# With no more words than this, a sentence only gives the source of another: "Cf. o art. 14 do CDC."
_BARE = 1


class Claim(NamedTuple):
    """One sentence. `flat` has a run of "ð" for each reference, and of "ø" for each quotation."""

    text: str
    flat: str
    cited: list[tuple[CharRange, Reference]]


def claims_in(
    text: str, references: list[Reference], quotations: Iterable[CharRange], notes: list[Footnote]
) -> Iterator[Claim]:
    """Of each sentence that cites something. What is cited inside a quotation is the quoted author's."""
    letters = list(text.translate(NO_SIGNS))
    for sign, ranges in (("Ð", [(one.start, one.end) for one in references]), ("Ø", quotations)):
        for start, end in ranges:
            stop = end - (sign == "Ø" and text[end - 1] in ".!?")
            letters[start:stop] = sign * (stop - start)
    prose = _WRAP_IN_A_CLAIM.sub(" ", "".join(letters))
    # What follows a colon belongs with what announces it.
    spans = sentences(prose.replace(":", ","))
    starts, note_starts = [start for start, _ in spans], [note.start for note in notes]
    by_sentence = defaultdict(list)
    for one in references:
        if prose[one.start] == "Ð":
            by_sentence[bisect_right(starts, one.start) - 1].append(one)

    def sourced(index: int) -> slice:
        """The words at a footnote's mark, or else the paragraph's sentence before."""
        start = starts[index]
        note = notes[at - 1] if (at := bisect_right(note_starts, start)) else None
        if note and note.mark and start < note.end:
            return slice(starts[bisect_right(starts, note.mark - 1) - 1], note.mark)
        goes_on = index and index - 1 not in by_sentence and "\n" not in prose[spans[index - 1][1] : start]
        return slice(*spans[index - 1]) if goes_on else slice(0, 0)

    for index, cited in by_sentence.items():
        own = slice(*spans[index])
        lead = sourced(index) if len(content_stems(prose[own])) <= _BARE else slice(0, 0)
        shift = lead.stop - lead.start + 1 - own.start
        placed = [((one.start + shift, one.end + shift), one) for one in cited]
        yield Claim(f"{text[lead]} {text[own]}", flatten(f"{prose[lead]} {prose[own]}"), placed)
