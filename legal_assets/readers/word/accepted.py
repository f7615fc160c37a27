"""A brief's text as it would be with every tracked change accepted, and the runs that each stretch is in."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import NamedTuple

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from legal_assets.core.errors import InputError
from legal_assets.readers.runs import RAISED_DIGITS
from legal_assets.readers.word.numbering import Element, Numbering, Styles, child, value
from legal_assets.readers.word.paragraphs import DELETED, FALLBACK, located_runs, numbering_part, text_of_part

# Marks what a report appends to a brief, so that checking the brief again passes over it.
APPENDIX_TAG = "legal-assets-conferencia"

_NOTES = {"footnote": RELATIONSHIP_TYPE.FOOTNOTES, "endnote": RELATIONSHIP_TYPE.ENDNOTES}
_NOTE_MARKS = {qn(f"w:{kind}Reference"): kind for kind in _NOTES}


class _Piece(NamedTuple):
    start: int
    end: int
    run: Element
    # False where the run only stands for the text: a note's mark, or the frame of a text box.
    holds_it: bool


class AcceptedText:
    """Notes follow the body, each opened by the raised number that stands at its mark."""

    def __init__(self, document: Document) -> None:
        self._styles, self._numbering = Styles(document.styles.element), Numbering(numbering_part(document))
        self._written: list[str] = []
        self._length = 0
        self._pieces: list[_Piece] = []
        self._notes = dict(_notes_of(document))
        self._called: list[tuple[Element, Element]] = []
        for paragraph in _paragraphs(document.element.body):
            frames = list(paragraph.iterancestors(qn("w:r")))
            self._read(paragraph, frames[-1] if frames else None, "\n\n")
        for number, (note, mark) in enumerate(list(self._called), start=1):
            self._write("\n\n" + str(number).translate(RAISED_DIGITS) + " ")
            for paragraph in _paragraphs(note):
                self._read(paragraph, mark, " ")
        self.text = "".join(self._written)

    @classmethod
    def written_into(cls, document: Document, text: str) -> "AcceptedText":
        """Gives an empty document a paragraph for each line, keeping the text's own offsets."""
        written = cls(document)
        for line in re.finditer(r"\S[^\r\n]*", text):
            run = document.add_paragraph().add_run(line[0])
            written._pieces.append(_Piece(*line.span(), run.element, holds_it=True))
        written.text = text
        return written

    def runs_at(self, ranges: Iterable[tuple[int, int]]) -> list[tuple[Element, Element]]:
        """The first and last run of each. Runs are split so that they hold no more than the range."""
        ranges, starts = list(ranges), [one.start for one in self._pieces]
        for cut in sorted({edge for one in ranges for edge in one}, reverse=True):
            index = bisect_right(starts, cut) - 1
            piece = self._pieces[index]
            if piece.holds_it and piece.start < cut < piece.end:
                tail = piece._replace(start=cut, run=_split(piece.run, cut - piece.start))
                self._pieces[index : index + 1] = [piece._replace(end=cut), tail]
        starts = [one.start for one in self._pieces]

        def run_at(position: int) -> Element:
            return self._pieces[max(0, bisect_right(starts, position) - 1)].run

        return [(run_at(start), run_at(end - 1)) for start, end in ranges]

    def _read(self, paragraph: Element, anchor: Element | None, ending: str) -> None:
        holders, opened = self._styles.of_paragraph(paragraph), self._length
        mark = child(paragraph, "pPr", "rPr")
        runs_on = mark is not None and any(one.tag in DELETED for one in mark)
        label = "" if runs_on else self._numbering.label(holders)
        for element, run in located_runs(paragraph, self._styles, holders):
            if run.struck or element.tag != qn("w:r"):
                continue
            if run.text and label:
                self._write(f"{label} ")
                label = ""
            own = "".join(map(text_of_part, element))
            text = run.text if len(run.text) == len(own) else own
            self._write(text.translate(RAISED_DIGITS) if run.raised else text, element, anchor)
            for part in element:
                if (
                    note := self._notes.pop((_NOTE_MARKS.get(part.tag), part.get(qn("w:id"))), None)
                ) is not None:
                    stands_for = element if anchor is None else anchor
                    self._called.append((note, stands_for))
                    self._write(str(len(self._called)).translate(RAISED_DIGITS), element, stands_for)
        if self._length > opened and not runs_on:
            self._write(ending)

    def _write(self, text: str, run: Element | None = None, anchor: Element | None = None) -> None:
        if text and run is not None:
            held = run if anchor is None else anchor
            self._pieces.append(_Piece(self._length, self._length + len(text), held, anchor is None))
        self._written.append(text)
        self._length += len(text)


def is_appendix(element: Element) -> bool:
    return element.tag == qn("w:sdt") and value(element, "sdtPr", "tag") == APPENDIX_TAG


def _paragraphs(parent: Element) -> Iterator[Element]:
    for element in parent:
        is_gone = element.tag in (*DELETED, FALLBACK) or child(element, "trPr", "del") is not None
        if not is_gone and not is_appendix(element):
            if element.tag == qn("w:p"):
                yield element
            yield from _paragraphs(element)


def _notes_of(document: Document) -> Iterator[tuple[tuple[str | None, str | None], Element]]:
    for kind, relationship in _NOTES.items():
        for link in document.part.rels.values():
            if link.reltype == relationship and not link.is_external:
                try:
                    notes = parse_xml(link.target_part.blob)
                except etree.LxmlError as error:
                    raise InputError(f"the DOCX is damaged: its {kind}s cannot be read") from error
                yield from (((kind, note.get(qn("w:id"))), note) for note in notes)


def _split(run: Element, at: int) -> Element:
    """Leaves that many characters in the run, and gives the new one that follows it with the rest."""
    rest = deepcopy(run)
    for part, twin in zip(list(run), list(rest), strict=True):
        text = text_of_part(part)
        if part.tag == qn("w:rPr"):
            continue
        if at <= 0:
            run.remove(part)
        elif at >= len(text):
            rest.remove(twin)
        else:
            for one, words in ((part, text[:at]), (twin, text[at:])):
                one.text = words
                one.set(qn("xml:space"), "preserve")
        at -= len(text)
    run.addnext(rest)
    return rest
