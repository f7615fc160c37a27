"""Word's styles and automatic numbering, written out. "Art. 1º" and "I -" are often in no run at all."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from docx.oxml.ns import qn
from lxml import etree

from legal_assets.portuguese.numbers import CounterStyle, spell_counter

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


_STYLES: dict[str | None, CounterStyle] = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
}
_PLACEHOLDER = re.compile(r"%([1-9])")


class Numbering:
    """Ask for each paragraph's label once, in the document's order."""

    def __init__(self, root: Element | None) -> None:
        self._lists = _by_attribute(root, "num", "numId")
        self._definitions = _by_attribute(root, "abstractNum", "abstractNumId")
        # Lists that share a definition count on from one another, unless they state a new start.
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[Element, int]] = set()

    def label(self, styles: list[Element]) -> str:
        numbered = self._lists.get(inherited(styles, "pPr", "numPr", "numId"))
        definition = self._definition(numbered)
        if numbered is None or definition is None:
            return ""
        depth = _depth(styles, definition)
        overrides = _by_attribute(numbered, "lvlOverride", "ilvl")
        levels = _by_attribute(definition, "lvl", "ilvl")
        levels |= {key: own for key, item in overrides.items() if (own := child(item, "lvl")) is not None}

        counts = self._counts[definition]
        restart = value(overrides.get(str(depth)), "startOverride")
        if restart is not None and (numbered, depth) not in self._started:
            counts[depth] = integer(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else _start(levels.get(str(depth)))
        self._started.add((numbered, depth))
        for deeper in [other for other in counts if other > depth]:
            # Articles count on through the chapters: their level never restarts.
            if depth < integer(value(levels.get(str(deeper)), "lvlRestart"), deeper):
                del counts[deeper]

        def spell(placeholder: re.Match[str]) -> str:
            shown = int(placeholder[1]) - 1
            level = levels.get(str(shown))
            return _spell(counts.get(shown, _start(level)), value(level, "numFmt"))

        level = levels.get(str(depth))
        return (
            "•"
            if value(level, "numFmt") == "bullet"
            else _PLACEHOLDER.sub(spell, value(level, "lvlText") or "")
        )

    def _definition(self, numbered: Element | None) -> Element | None:
        definition = self._definitions.get(value(numbered, "abstractNumId"))
        if link := value(definition, "numStyleLink"):
            return next(
                (other for other in self._definitions.values() if value(other, "styleLink") == link), None
            )
        return definition


def _depth(styles: list[Element], definition: Element) -> int:
    stated = inherited(styles, "pPr", "numPr", "ilvl")
    if stated is not None:
        return integer(stated)
    names = {style.get(qn("w:styleId")) for style in styles[1:]}
    tied = (link.getparent() for link in definition.iter(qn("w:pStyle")) if link.get(VALUE) in names)
    return next((integer(level.get(qn("w:ilvl"))) for level in tied if level is not None), 0)


def _start(level: Element | None) -> int:
    return integer(value(level, "start"), 1)


def _spell(number: int, number_format: str | None) -> str:
    match number_format:
        case "none":
            return ""
        case "ordinal":
            return f"{number}º"
        case "decimalZero":
            return f"{number:02}"
        case _:
            return spell_counter(number, _STYLES.get(number_format, "1"))


def _by_attribute(parent: Element | None, tag: str, attribute: str) -> dict[str | None, Element]:
    children = [] if parent is None else parent.findall(qn(f"w:{tag}"))
    return {element.get(qn(f"w:{attribute}")): element for element in children}
