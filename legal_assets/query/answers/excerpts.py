"""Which words of a chunk may be quoted as the rule. Whatever comes from here is verbatim."""

import re

from legal_assets.core.located import CharRange
from legal_assets.query.answers.model import Excerpt
from legal_assets.statutes.notes import without_notes
from legal_assets.storage.indexes.terms import terms
from legal_assets.storage.records import Held

GAP = "[…]"
_LONGEST_PROSE = 600
# A provision is quoted whole, since its last words may be the exception. Only a table or annex is this long.
_LONGEST_PROVISION = 2000
# "art. 5º", "Min. Nancy" and "n. 7" do not end a sentence.
_SENTENCE_END = re.compile(r"(?:(?<=[^\W\d_]{5})|(?<=[\d)]{2})|(?<=[A-Z]{3}))[.!?](?=\s+[A-ZÀ-Ú\d])|\n")
# The amending act's own marks around what it quotes.
_HOST_MARKS = re.compile(
    r"""^["“‘']{1,2}|(?<=[.:;])\s?["”’']{1,2}\s?(?:\((?:NR|AC)\))?\W{0,3}$|\((?:NR|AC)\)\W{0,3}$"""
)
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
        wording = _HOST_MARKS.sub(lambda marks: " " * len(marks[0]), wording)
    left_out = {at for start, end in held.chunk.struck for at in range(start, end)}
    # Notes and marks were blanked in place, so they are wherever the two differ.
    marks = "".join(
        "x" if at in left_out or blanked != letter else "."
        for at, (letter, blanked) in enumerate(zip(text, wording, strict=False))
    )
    return [run.span() for run in re.finditer(r"\.+", marks)]


def _best_window(text: str, asked: frozenset[str], longest: int) -> CharRange:
    """The run of whole sentences that fits and holds most of the terms; the first of equals."""
    ends = [*(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
    sentences = list(zip([0, *ends], ends, strict=False))
    matched = [asked.intersection(terms(text[start:end])) for start, end in sentences]
    best, best_score = (0, len(text)), (-1, -1)
    for first, (start, _) in enumerate(sentences):
        last = first
        while last + 1 < len(sentences) and sentences[last + 1][1] - start <= longest:
            last += 1
        score = len(frozenset().union(*matched[first : last + 1])), len(matched[first])
        if score > best_score:
            best, best_score = (start, sentences[last][1]), score
    start, end = best
    # Text with no full stops, such as a table, is cut between words.
    limit = start + _LONGEST_PROVISION
    return (start, end) if end <= limit else (start, max(text.rfind(" ", start, limit), start + longest))
