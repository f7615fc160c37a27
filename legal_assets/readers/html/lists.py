"""The numbers that a browser draws and the markup does not hold: those of lists, and CSS counters."""

import re
from collections import defaultdict

from selectolax.lexbor import LexborHTMLParser, LexborNode

from legal_assets.portuguese.numbers import CounterStyle, counter_style, spell_counter
from legal_assets.readers.html.styles import Declared

_STYLES: dict[str, CounterStyle | None] = {
    **dict.fromkeys(("none", "disc", "circle", "square")),
    **{"decimal": "1", "upper-roman": "I", "lower-roman": "i"},
    **{"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"},
}
_LIST_STYLE = re.compile(rf"list-style(?:-type)?\s*:[^;]*?\b({'|'.join(_STYLES)})\b", re.IGNORECASE)
_CHANGE = re.compile(r"counter-(reset|set|increment)\s*:([^;!]*)")
_NAME_AND_VALUE = re.compile(r"([A-Za-z_][\w-]*)(?:\s+(-?\d{1,6}))?")
_CONTENT = re.compile(r"content\s*:((?:\"[^\"]*\"|'[^']*'|[^;])*)")
_PIECE = re.compile(
    r"""counter(?P<nested>s)?\(\s*(?P<name>[\w-]+)(?:\s*,\s*["'](?P<between>[^"']*)["'])?"""
    r"""(?:\s*,\s*(?P<style>[\w-]+))?\s*\)|(?P<mark>["'])(?P<text>.*?)(?P=mark)"""
)
_ESCAPE = re.compile(r"\\0*([0-9a-fA-F]{1,4}) ?")


def markers(tree: LexborHTMLParser, declared: Declared) -> dict[int, str]:
    """What is drawn before each numbered element, by its `mem_id`."""
    counts: dict[int, int] = {}
    drawn = {item.mem_id: _list_marker(item, declared, counts) for item in tree.css("li")}
    return drawn | _counted(tree, declared, counts) if declared.before else drawn


def _declarations(node: LexborNode, declared: Declared) -> str:
    return declared.own.get(node.mem_id, "") + (node.attributes.get("style") or "")


def _list_marker(item: LexborNode, declared: Declared, counts: dict[int, int]) -> str:
    """`counts` is kept for each list, and for each of its items."""
    parent = item.parent
    if parent is None:
        return ""
    stated, first = item.attributes.get("value") or "", parent.attributes.get("start") or ""
    number = counts.get(parent.mem_id, int(first[:6]) - 1 if first.isdecimal() else 0) + 1
    number = counts[parent.mem_id] = counts[item.mem_id] = int(stated[:6]) if stated.isdecimal() else number
    style: CounterStyle | None = "1" if parent.tag == "ol" else None
    for node in (parent, item):
        if named := _LIST_STYLE.findall(_declarations(node, declared)):
            style = _STYLES[named[-1].lower()]
        elif (kind := node.attributes.get("type")) and len(kind) == 1:
            style = counter_style(kind)
    # Lists stand for incisos and alíneas, which the law writes "I -" and "a)".
    return spell_counter(number, style) + {"I": " - ", "a": ") "}.get(style, ". ") if style else ""


def _counted(tree: LexborHTMLParser, declared: Declared, counts: dict[int, int]) -> dict[int, str]:
    """A counter lasts until the element that holds its reset ends. Each is kept as [depth, value]."""
    counters: dict[str, list[list[int]]] = defaultdict(list)
    depths: dict[int, int] = {}
    drawn = {}
    for node in tree.css("*"):
        depth = depths[node.mem_id] = depths.get(node.parent.mem_id, 0) + 1 if node.parent else 0
        for nested in counters.values():
            nested[:] = [counter for counter in nested if counter[0] <= depth]
        marker = declared.before.get(node.mem_id, "")
        _apply(_declarations(node, declared) + ";" + marker, counters, depth)
        counters["list-item"] = [[depth, counts.get(node.mem_id, 0)]]
        if contents := _CONTENT.findall(marker):
            drawn[node.mem_id] = (
                "".join(_spelled(one, counters) for one in _PIECE.finditer(contents[-1])) + " "
            )
    return drawn


def _apply(declarations: str, counters: dict[str, list[list[int]]], depth: int) -> None:
    changes = dict(_CHANGE.findall(declarations))
    for change in ("reset", "increment", "set"):
        for name, value in _NAME_AND_VALUE.findall(changes.get(change, "")):
            nested = counters[name]
            if not nested or (change == "reset" and nested[-1][0] < depth):
                nested.append([depth, 0])
            nested[-1][1] = nested[-1][1] + int(value or 1) if change == "increment" else int(value or 0)


def _spelled(piece: re.Match[str], counters: dict[str, list[list[int]]]) -> str:
    if not piece["name"]:
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), piece["text"])
    nested = counters[piece["name"]] if piece["nested"] else counters[piece["name"]][-1:]
    style = _STYLES.get(piece["style"] or "") or "1"
    return (piece["between"] or "").join(spell_counter(value, style) for _, value in nested)
