"""Cutting a reply into pages that a client accepts. Each page has the shape of the whole."""

import json
import re
from collections.abc import Iterable
from typing import Any

MOST_CHARACTERS = 40_000
# For the fields that say which page it is.
_MARGIN = 200
# A value up to this size is never cut, and is repeated on every page that shows part of its record.
_SMALL = 400
# A record has fewer. A mapping with more has data for keys, and is cut like a list.
_MOST_FIELDS = 60
_WORDS = re.compile(r"\S{1,30}|\s")


def size(value: Any) -> int:
    """With spaces and escapes, since a client may write the JSON out again."""
    return len(json.dumps(value))


def pages_of(reply: dict[str, Any]) -> list[dict[str, Any]]:
    """Lists are cut between items. Only an item too large for a page is cut inside."""
    return _cut(reply, MOST_CHARACTERS - _MARGIN)


def without_empty(value: Any) -> Any:
    """False and 0 say something, and stay."""
    if isinstance(value, list):
        return list(map(without_empty, value))
    if not isinstance(value, dict):
        return value
    kept = ((name, without_empty(inner)) for name, inner in value.items())
    return {name: inner for name, inner in kept if inner not in (None, "", [], {})}


def _cut(value: Any, room: int) -> list[Any]:
    if size(value) <= max(room, _SMALL):
        return [value]
    if isinstance(value, str):
        return ["".join(words) for words in _packed(_WORDS.findall(value), room)]
    if isinstance(value, list):
        return _packed((part for item in value for part in _cut(item, room - 2)), room)
    frame = _frame(value)
    room -= size(frame)
    fields = {
        name: _cut(inner, room - size([name, None]))
        for name, inner in value.items()
        if name not in frame or frame[name] != inner
    }
    pages: list[dict[str, Any]] = []
    # Those that need no cutting go first, so that the first page says as much as it can.
    for name, parts in sorted(fields.items(), key=lambda field: len(field[1]) > 1):
        # A mapping of data keeps its order.
        at = 0 if frame else max(len(pages) - 1, 0)
        for part in parts:
            while at < len(pages) and size(pages[at] | {name: part}) > room:
                at += 1
            if at == len(pages):
                pages.append({})
            pages[at][name] = part
            at += 1
    return [frame | page for page in pages] or [frame]


def _frame(value: Any) -> Any:
    """What is left of it on a page that shows none of its large parts."""
    if size(value) <= _SMALL:
        return value
    if isinstance(value, dict) and len(value) <= _MOST_FIELDS:
        return {name: _frame(inner) for name, inner in value.items()}
    return type(value)()


def _packed(items: Iterable[Any], room: int) -> list[list[Any]]:
    groups: list[list[Any]] = []
    used = 0
    for item in items:
        needed = size([item])
        if not groups or used + needed > room:
            groups.append([])
            used = 0
        groups[-1].append(item)
        used += needed
    return groups
