"""OpenDocument text, through odfdo, with its automatic numbering written out."""

import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from odfdo import Document, Element

from legal_assets.core.errors import InputError
from legal_assets.core.located import Line, Reading
from legal_assets.portuguese.numbers import counter_style, spell_counter
from legal_assets.readers.runs import Run, lines_of, styled_run
from legal_assets.readers.tables import GridCell, table_lines

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, etree.LxmlError, KeyError, ValueError, TypeError)
_PARAGRAPHS = ("text:p", "text:h")
_SPACES = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}
# What a paragraph holds that is no part of its sentence.
_ASIDES = ("text:note", "draw:frame", "draw:custom-shape")
_UNSHOWN = ("office:annotation", "text:tracked-changes", "text:number", "svg:title", "svg:desc")
_UNREAD = {
    "draw:object": "embedded object(s)",
    "draw:object-ole": "embedded object(s)",
    "draw:image": "picture(s)",
}
_MOST_REPEATS = 64


def read_odt(path: Path) -> Reading:
    try:
        document = Document(BytesIO(path.read_bytes()))
        if b"encryption-data" in document.container.get_part("META-INF/manifest.xml"):  # type: ignore
            raise InputError("the document is encrypted: save a copy without the password")
        # A program that sets no styles may leave their part out.
        parts = [document.styles.root] if "styles.xml" in document.parts else []
        parts.append(document.content.root)
        writer, body = _Writer(parts), document.body
        lines = list(writer.blocks(body))
        headers = parts[0].get_elements("//style:header | //style:header-first")
        letterhead = "\n".join(line.text for header in headers for line in writer.blocks(header))
    except _DAMAGE as error:
        raise InputError("the ODT is damaged: save it again") from error
    counts = ((len(body.get_elements(f".//{tag}")), what) for tag, what in _UNREAD.items())
    skipped = [f"{count} {what} in the text were not read" for count, what in counts if count]
    if body.get_elements(".//text:tracked-changes/*"):
        skipped.append("it has tracked changes, which were read as if accepted")
    return Reading(lines + writer.notes, letterhead=letterhead, skipped=skipped)


def _said(element: Element | None, name: str) -> str:
    return (element.get_attribute_string(name) or "") if element is not None else ""


def _count(element: Element | None, name: str) -> int:
    return int(_said(element, name) or 1)


class _Look(NamedTuple):
    struck: bool = False
    raised: bool = False
    capitals: bool = False

    def run(self, text: str) -> Run:
        return styled_run(
            text, struck=self.struck, superscript=self.raised, lifted=False, capitals=self.capitals
        )


class _Writer:
    def __init__(self, parts: list[Element]) -> None:
        found = (style for part in parts for style in part.get_elements("//style:style | //text:list-style"))
        self._styles = {(style.tag, _said(style, "style:name")): style for style in found}
        self._counts: dict[str, dict[int, int]] = {}
        self._label = ""
        self.notes: list[Line] = []

    def blocks(self, parent: Element, numbering: str = "", depth: int = 0) -> Iterator[Line]:
        for element in parent.children:
            if element.tag in _PARAGRAPHS:
                yield from self._paragraph(element)
            elif element.tag == "table:table":
                yield from self._table(element)
            elif element.tag == "text:list":
                name = _said(element, "text:style-name") or numbering
                goes_on = _said(element, "text:continue-numbering") == "true"
                if not (depth or goes_on or _said(element, "text:continue-list")):
                    self._counts[name] = {}
                yield from self.blocks(element, name, depth + 1)
            elif element.tag not in _UNSHOWN:
                if element.tag == "text:list-item":
                    self._number(element, numbering, depth)
                yield from self.blocks(element, numbering, depth)

    def _number(self, item: Element, name: str, depth: int) -> None:
        style = self._styles.get(("text:list-style", name))
        found = style.get_elements("text:list-level-style-number") if style is not None else []
        levels = {_count(level, "text:level"): level for level in found}
        # An item that only holds a deeper list shows no number, and takes none.
        if depth not in levels or not item.children or item.children[0].tag not in _PARAGRAPHS:
            return
        counts = {at: count for at, count in self._counts.get(name, {}).items() if at <= depth}
        following = counts[depth] + 1 if depth in counts else _count(levels[depth], "text:start-value")
        counts[depth] = int(_said(item, "text:start-value") or following)
        self._counts[name] = counts
        shown = range(max(depth - _count(levels[depth], "text:display-levels"), 0) + 1, depth + 1)
        formats = ((counts.get(at, 1), _said(levels.get(at), "style:num-format")) for at in shown)
        number = ".".join(
            spell_counter(count, counter_style(kind)) + "º" * kind.startswith("1º")
            for count, kind in formats
            if kind
        )
        self._label = (
            _said(levels[depth], "style:num-prefix") + number + _said(levels[depth], "style:num-suffix")
        )

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        label, self._label = self._label, ""
        asides: list[Element] = []
        for line in lines_of(label, list(self._runs(paragraph, _Look(), asides))):
            line.heading_level = (
                _count(paragraph, "text:outline-level") if paragraph.tag == "text:h" else None
            )
            yield line
        for aside in asides:
            if aside.tag == "text:note":
                self.notes += self.blocks(aside)
            else:
                yield from self.blocks(aside)

    def _runs(self, element: Element, outer: _Look, asides: list[Element]) -> Iterator[Run]:
        name = _said(element, "text:style-name")
        stroke, position = (
            self._property(name, f"style:text-{p}") for p in ("line-through-style", "position")
        )
        transform = self._property(name, "fo:text-transform")
        look = _Look(
            struck=stroke != "none" if stroke else outer.struck,
            raised=not position.startswith(("0", "-", "sub")) if position else outer.raised,
            capitals=transform == "uppercase" if transform else outer.capitals,
        )
        yield look.run(_SPACES.get(element.tag) or (element.text or "").replace("\n", " "))
        for child in element.children:
            if child.tag in _ASIDES:
                asides.append(child)
            elif child.tag not in _UNSHOWN:
                yield from self._runs(child, look, asides)
            yield look.run((child.tail or "").replace("\n", " "))

    def _property(self, name: str, attribute: str) -> str:
        seen = set()
        while name not in seen and (style := self._styles.get(("style:style", name))) is not None:
            if value := _said(style.get_element("style:text-properties"), attribute):
                return value
            seen.add(name)
            name = _said(style, "style:parent-style-name")
        return ""

    def _table(self, table: Element) -> list[Line]:
        rows = table.get_elements("table:table-row | */table:table-row")
        return table_lines(
            [
                [one for cell in row.get_elements("table:table-cell") for one in self._cells(cell)]
                for row in rows
            ]
        )

    def _cells(self, cell: Element) -> list[GridCell]:
        down, across = (_count(cell, f"table:number-{way}-spanned") for way in ("rows", "columns"))
        repeats = min(_count(cell, "table:number-columns-repeated"), _MOST_REPEATS)
        return [GridCell(list(self.blocks(cell)), down, across) for _ in range(repeats)]
