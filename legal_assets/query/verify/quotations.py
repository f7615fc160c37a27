"""The stretches of a brief that are set off as someone's words: between marks, or as a block."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from legal_assets.portuguese.folding import flatten
from legal_assets.portuguese.sentences import is_shouted, trimmed
from legal_assets.references import Reference

# Words that hand over to a text's own, in flattened prose.
ANNOUNCES = (
    r"(?:verbis|litteris|textual\w*|transcr\w+|vejamos|(?:veja|confira|leia)m?(?:-se)?|teor|redacao|dicao"
    r"|diccao|tese|ementa(?:d[oa])?|segundo [ao] qual|seguintes termos|garante"
    r"|dispo(?:e|em|ndo|r|sto)|preve(?:em|ndo|r)?|di(?:z|zem|zendo|zer)"
    r"|(?:estabelec|prescrev|defin|estatu|decid|entend|conclu|exig)(?:em?|i|[ei](?:u|ndo|r))"
    r"|(?:determin|rez|preceitu|enunci|assegur|consagr|afirm|assent|consign|fix|acrescent)(?:am?|ou|ando|ar))"
)
_MARK = re.compile(
    r"""(?P<opens>[“«„‘]|(?<![^\s(\[:—–-])["'](?=[^\s,;)]))|[”»]|(?<=\S)["'’](?!\w)|(?<=\w )"(?=[.,;)])"""
)
_SINGLE_MARKS = "'‘’"
_BLOCK_OPENS = re.compile(r"(?::|\bverbis[.,]?(?=[^\S\n]*\n))\s*+(?=[A-ZÀ-Ý§]|[(\[]\.\.|1\. )")
_HANDS_OVER = re.compile(rf"\b{ANNOUNCES}(?: que| o seguinte)?[ ,.:]*$")
_ARTICLE = re.compile(r"(?:Art(?:igo)?\b\.? ?\d|§|Parágrafo único)")
_NEXT_ARTICLE = re.compile(r"\n\s*+(?=Art\. ?\d)")
# A paragraph ends at a blank line or after closing punctuation, unless a provision's next unit follows.
_BLOCK_ENDS = re.compile(
    r"(?:[.!?)\]…:;][^\S\n]*+\n|\n[^\S\n]*+\n)"
    r"(?!\s*+(?:§|Parágrafo único|Pena ?[-–—:]|[IVXLC]+(?:-[A-Z])? ?[-–—] (?![A-ZÀ-Ý ]{4})"
    r"|[a-zà-ÿ]|[(\[]?(?:\.\.|…)))"
)
_BRACKET_OPENS = re.compile(r"\([^()]{0,60}$")
_BRACKET_ENDS_PARAGRAPH = re.compile(
    r"(?:[^()]|\([^()]{0,80}\)){0,400}+\)[^\n\w]{0,4}(?:\([^()]{0,30}\)\.?)?(?=\r?\n|$)"
)
_ITEM_FOLLOWS = re.compile(r"\s*(\d\d?)\. ")
_HEADING_ENDS = re.compile(r"\s?[:.–—-]\s+(?=[A-ZÀ-Ý])")
_LONGEST = 20_000
_LONGEST_UNCLOSED = 300


class Quotation(NamedTuple):
    """`start` and `end` bound the words; `outer` also takes in their marks."""

    start: int
    end: int
    outer: tuple[int, int]
    # "marked", "unclosed", "block", or "transcript" for a block that is plainly a copy of something.
    form: str
    # The citation that it carries within itself, at its head or in brackets at its foot.
    signed: Reference | None = None


def find_quotations(text: str, references: list[Reference]) -> list[Quotation]:
    """In order. One inside another is part of the outer one's words."""
    finder = _Finder(text, references)
    kept: list[Quotation] = []
    for one in sorted([*finder.marked(), *finder.blocks()], key=lambda one: (one.outer[0], -one.outer[1])):
        if one.start < one.end and (not kept or one.outer[0] >= kept[-1].outer[1]):
            kept.append(one)
    return kept


class _Finder:
    def __init__(self, text: str, references: list[Reference]) -> None:
        self._text, self._references = text, references
        self._starts = [reference.start for reference in references]
        self._ends = {reference.end for reference in references}
        # Each citation of a case in brackets that close a paragraph, by where they open.
        self._feet = {
            opens.start(): (reference, closes.end())
            for reference in reversed(references)
            if reference.case
            and (opens := _BRACKET_OPENS.search(text, max(0, reference.start - 61), reference.start))
            and (closes := _BRACKET_ENDS_PARAGRAPH.match(text, reference.end))
        }
        self._foot_starts = sorted(self._feet)

    def marked(self) -> Iterator[Quotation]:
        """Typists mix the styles, so any double mark closes any other."""
        pending: dict[bool, list[int]] = {True: [], False: []}
        pairs = []
        for mark in _MARK.finditer(self._text):
            opened = pending[mark[0] in _SINGLE_MARKS]
            if mark["opens"]:
                opened.append(mark.start())
            elif opened and mark.start() - opened[-1] <= _LONGEST:
                pairs.append((opened.pop(), mark.end()))
        covered = 0
        for start, end in sorted(pairs):
            if start >= covered:
                covered = end
                yield self._signed(
                    Quotation(*trimmed(self._text, start + 1, end - 1), (start, end), "marked")
                )
        for start in pending[False]:
            stop = _MARK.search(self._text, start + 1, start + _LONGEST_UNCLOSED)
            limit = stop.start() if stop else start + _LONGEST_UNCLOSED
            words = self._text[start + 1 : limit].partition("\n")[0].partition(". ")[0]
            end = start + 1 + len(words)
            yield Quotation(*trimmed(self._text, start + 1, end), (start, end), "unclosed")

    def blocks(self) -> Iterator[Quotation]:
        text, position = self._text, 0
        while colon := _BLOCK_OPENS.search(text, position):
            start = position = colon.end()
            lead = flatten(text[max(0, colon.start() - 40) : colon.start() + len(colon[0].strip())])
            plain = bool(_HANDS_OVER.search(lead) or _ARTICLE.match(text, start))
            if not (plain or "\n" in colon[0] or colon.start() in self._ends):
                continue
            while True:
                block = self._block(start, plain)
                end = position = block.outer[1]
                # Prose that quotes is the writer's own, and so is a citation that follows "confira-se:".
                cites = self._reference_at(start) and not (block.signed or _ARTICLE.match(text, start))
                quotes = block.form == "block" and _MARK.search(text, start, end)
                if cites or quotes:
                    break
                yield block
                start = trimmed(text, end, end + 20)[0]
                if _NEXT_ARTICLE.search(text, end, start + 7):
                    plain = False
                elif not (block.signed and is_shouted(text[start : start + 60])):
                    break

    def _block(self, start: int, plain: bool) -> Quotation:
        """One paragraph, or an article with its units, or an ementa down to its citation."""
        text, limit = self._text, min(start + _LONGEST, len(self._text))
        stop = _BLOCK_ENDS.search(text, start, limit)
        end = stop.start() + 1 if stop else limit
        end = following.start() if (following := _NEXT_ARTICLE.search(text, start, end)) else end
        is_ementa = is_shouted(text[start : start + 60])
        index = bisect_left(self._foot_starts, start)
        for opens in self._foot_starts[index : index + 20]:
            if opens >= (limit if is_ementa else end):
                break
            reference, closes = self._feet[opens]
            item = _ITEM_FOLLOWS.match(text, closes)
            # An item of an ementa may close with a citation of its own.
            if not (item and f"\n{int(item[1]) - 1}. " in text[start:opens]):
                form = "transcript" if plain or is_ementa else "block"
                return Quotation(*trimmed(text, start, opens), (start, closes), form, reference)
        start, end = trimmed(text, start, end)
        return self._signed(Quotation(start, end, (start, end), "transcript" if plain else "block"))

    def _signed(self, quotation: Quotation) -> Quotation:
        """ "Súmula 7/STJ: A pretensão ...", or "... (REsp 1/SP, Rel. ...)" with the marks round it all."""
        text, (start, end) = self._text, quotation[:2]
        head = self._reference_at(start)
        if head and (head.act or head.case) and (words := _HEADING_ENDS.match(text, head.end, end)):
            return quotation._replace(start=words.end(), signed=head)
        index = bisect_left(self._foot_starts, end) - 1
        if index >= 0 and (opens := self._foot_starts[index]) > start and self._feet[opens][1] >= end:
            return quotation._replace(end=trimmed(text, start, opens)[1], signed=self._feet[opens][0])
        return quotation

    def _reference_at(self, start: int) -> Reference | None:
        index = bisect_left(self._starts, start)
        return self._references[index] if self._starts[index : index + 1] == [start] else None
