"""Cutting a súmula or a tese into its points: each answers one question, and is quoted whole."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from legal_assets.core.located import CharRange
from legal_assets.portuguese.sentences import is_abbreviated, is_shouted, sentences, trimmed

_ITEM = re.compile(
    r"(?:^|(?<=[.;:)”\"]) ?(?:e )?)"
    r"(?:\((?P<enclosed>[ivx]{1,4}|[IVX]{1,4}|[a-h\d])(?:, [\w ]{1,20})?\)"
    r"|(?P<label>[ivx]{1,4}|[IVX]{1,4}|[a-h]|(?<!\d\.)\d\d?(?:\.\d)?)(?:\.?\)|\.(?= )| ?[-–](?= ))) ?(?=\S)"
)
# The TST prints its subject, in capitals, before the text.
_RUBRIC = re.compile(r"[^a-zà-ÿ]{8,}?(?:\((?:posi|nega)tivo\))?[ .-]+(?=(?:[AOÉÀ] |[A-ZÀ-Ý])[a-zà-ÿ])")
_LONGEST_POINT = 900
_SHORTEST_POINT = 30


class Point(NamedTuple):
    span: CharRange
    # The item's own number or letter, such as "IV".
    label: str = ""


def statement_points(text: str) -> list[Point]:
    items = list(_items(text))
    starts = [(0, ""), *((item.end(), item["enclosed"] or item["label"]) for item in items)]
    ends = [*(item.start() for item in items), len(text)]
    points: list[Point] = []
    for (start, label), end in zip(starts, ends, strict=True):
        rubric = _RUBRIC.match(text, start, end)
        start, end = trimmed(text, rubric.end() if rubric else start, end, " ;")
        whole = [(start, end)] if end - start <= _LONGEST_POINT else sentences(text, start, end)
        points += [Point(span, label) for span in whole if _says_something(text[slice(*span)])]
    return points


def _items(text: str) -> Iterator[re.Match[str]]:
    """Those that only complete a lead-in ("são devidos: a) ...") stay with it."""
    completing = not _ITEM.match(text)
    for item in _ITEM.finditer(text):
        before = text[: item.start()]
        if is_abbreviated(before, surely=True) or before.count("(") > before.count(")"):
            continue
        completing = not text[item.end()].isupper() and (completing or before.rstrip().endswith(":"))
        if not completing:
            yield item


def _says_something(point: str) -> bool:
    return len(point) >= _SHORTEST_POINT and not point.endswith(":") and not is_shouted(point)
