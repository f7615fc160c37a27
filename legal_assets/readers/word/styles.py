"""Looking a property up as Word does: on the element itself, then along its chain of styles."""

from collections.abc import Iterator
from typing import TypeAlias

from docx.oxml.ns import qn
from lxml import etree

Element: TypeAlias = etree._Element

VALUE = qn("w:val")


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = None if element is None else element.find(qn(f"w:{name}"))
    return element


def value(element: Element | None, *path: str) -> str | None:
    found = child(element, *path)
    return None if found is None else found.get(VALUE, "")


def integer(text: str | None, default: int = 0) -> int:
    try:
        return int(text or "")
    except ValueError:
        return default


class Styles:
    def __init__(self, root: Element) -> None:
        self._by_id = {style.get(qn("w:styleId")): style for style in root.iterfind(qn("w:style"))}

    def of_paragraph(self, paragraph: Element) -> list[Element]:
        """The paragraph and its styles, nearest first. Each may have a `pPr`."""
        return [paragraph, *self._chain(value(paragraph, "pPr", "pStyle"))]

    def of_run(self, run: Element, paragraph_styles: list[Element]) -> list[Element]:
        """The run and its styles, nearest first. Each may have an `rPr`."""
        return [run, *self._chain(value(run, "rPr", "rStyle")), *paragraph_styles[1:]]

    def _chain(self, name: str | None) -> Iterator[Element]:
        seen = set()
        while name and name not in seen and (style := self._by_id.get(name)) is not None:
            seen.add(name)
            yield style
            name = value(style, "basedOn")


def inherited(holders: list[Element], *path: str) -> str | None:
    return next((found for holder in holders if (found := value(holder, *path)) is not None), None)


def is_on(holders: list[Element], name: str) -> bool:
    return inherited(holders, "rPr", name) not in (None, "0", "false", "off")
